package cli

import (
	"errors"
	"fmt"

	"stemma/cmd/internal/terminal"

	"github.com/spf13/cobra"

	"stemma/segment/anchor"
)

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
		return fmt.Errorf("%s: %w", terminal.Printable(args[0]), err)
	}
	finder := anchor.Prepare(text)
	return jsonLines[anchor.Quote, located]{
		example: `{"exact": "some words"}`,
		answer:  func(quote anchor.Quote) (located, error) { return locateQuote(finder, quote) },
		refusal: func(problem string) located { return located{Status: anchor.Lost, Error: problem} },
	}.run(command)
}

func locateQuote(finder *anchor.Finder, quote anchor.Quote) (located, error) {
	if quote.Exact == "" {
		return located{}, errors.New(`"exact" is missing or empty`)
	}
	result := finder.Check(quote)
	at := result.Anchor
	answer := located{Status: result.Status, Passage: at.Passage, Text: at.Exact, Start: at.Start, End: at.End, EndPassage: at.EndPassage}
	if result.Status == anchor.Changed {
		answer.Difference = anchor.Difference(quote.Exact, at.Exact)
	}
	return answer, nil
}
