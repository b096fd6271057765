package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stemma/internal/segment/anchor"
)

const longestQuoteLine = 1 << 20

func locateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "locate FILE",
		Short: "Find quotes in a file, and say which have changed",
		Long: `Read JSON lines {"exact", "prefix", "suffix"} from standard input, and print a line for each:` +
			"\nfound, changed, ambiguous or lost. Nothing is stored, and no network is used.",
		Example: `  echo '{"exact": "debate helps weak judges"}' | stemma locate paper.html`,
		Args:    cobra.MatchAll(needs("a file"), cobra.MaximumNArgs(1)),
		RunE:    locateQuotes,
	}
}

// located is a line of locate's output.
type located struct {
	Status     anchor.Status  `json:"status"`
	Passage    string         `json:"passage"`
	Text       string         `json:"text"`
	Start      int            `json:"start"`
	End        int            `json:"end"`
	EndPassage string         `json:"end_passage,omitempty"`
	Difference []anchor.Piece `json:"difference,omitempty"`
	Error      string         `json:"error,omitempty"`
}

func locateQuotes(command *cobra.Command, args []string) error {
	text, err := divideFile(command.Context(), args[0])
	if err != nil {
		return fmt.Errorf("%s: %w", printable(args[0]), err)
	}
	finder, encoder := anchor.Prepare(text), json.NewEncoder(command.OutOrStdout())
	encoder.SetEscapeHTML(false)
	lines := bufio.NewScanner(transform.NewReader(command.InOrStdin(), unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestQuoteLine)
	number, failed := 1, 0
	for ; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		answer, err := locateLine(finder, lines.Bytes())
		if err != nil {
			// A bad line still gets its answer, so that the others stay in step.
			answer = located{Status: anchor.Lost, Error: fmt.Sprintf("line %d: %v", number, err)}
			command.PrintErrln(answer.Error)
			failed++
		}
		if err := errors.Join(encoder.Encode(answer), command.Context().Err()); err != nil {
			return err
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("line %d is longer than the limit of %d MB", number, longestQuoteLine>>20)
	case err != nil:
		return fmt.Errorf("read line %d: %w", number, err)
	case failed > 0:
		return fmt.Errorf("%d of the lines could not be read", failed)
	}
	return nil
}

func locateLine(finder *anchor.Finder, line []byte) (located, error) {
	if !utf8.Valid(line) {
		return located{}, errors.New("it is not UTF-8; save the quotes as UTF-8")
	}
	var quote anchor.Quote
	if err := json.Unmarshal(line, &quote); err != nil {
		return located{}, fmt.Errorf(`want one JSON object a line, such as {"exact": "some words"}: %w`, err)
	}
	if quote.Exact == "" {
		return located{}, errors.New(`"exact" is missing or empty`)
	}
	result := finder.Locate(quote)
	at := result.Anchor
	answer := located{Status: result.Status, Passage: at.Passage, Text: at.Exact, Start: at.Start, End: at.End, EndPassage: at.EndPassage}
	if result.Status == anchor.Changed {
		answer.Difference = anchor.Difference(quote.Exact, at.Exact)
	}
	return answer, nil
}
