package cli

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
)

const longestJSONLine = 1 << 20

// jsonLines is a command that reads questions from standard input, and prints one answer for each.
type jsonLines[Question, Answer any] struct {
	// example shows a good line to whoever sent a bad one.
	example string
	answer  func(Question) (Answer, error)
	// refusal is what a bad line gets, so that the other answers stay in step with their lines.
	refusal func(problem string) Answer
}

func (j jsonLines[Question, Answer]) run(command *cobra.Command) error {
	lines := bufio.NewScanner(transform.NewReader(command.InOrStdin(), unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestJSONLine)
	number, failed := 1, 0
	for ; lines.Scan(); number++ {
		// Files that were joined keep their byte order marks.
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		answer, err := j.answerLine(line)
		if err != nil {
			problem := fmt.Sprintf("line %d: %v", number, err)
			command.PrintErrln(problem)
			answer = j.refusal(problem)
			failed++
		}
		if err := errors.Join(printJSON(command.OutOrStdout(), answer), command.Context().Err()); err != nil {
			return err
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("line %d is longer than the limit of %d MB", number, longestJSONLine>>20)
	case err != nil:
		return fmt.Errorf("read line %d: %w", number, err)
	case failed > 0:
		return fmt.Errorf("%d of the lines could not be read", failed)
	}
	return nil
}

func (j jsonLines[Question, Answer]) answerLine(line []byte) (none Answer, _ error) {
	if !utf8.Valid(line) {
		return none, errors.New("it is not UTF-8; save the file as UTF-8")
	}
	var question Question
	err := json.Unmarshal(line, &question)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return none, fmt.Errorf("%q must be a %s", wrong.Field, wrong.Type)
	} else if ok {
		return none, fmt.Errorf("want one JSON object a line, such as %s", j.example)
	} else if err != nil {
		return none, fmt.Errorf("want one JSON object a line, such as %s: %w", j.example, err)
	}
	return j.answer(question)
}
