package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stemma/cmd/internal/terminal"
)

const longestJSONLine = 1 << 20

// jsonLines is a command that reads questions from standard input, and prints one answer for each.
type jsonLines[Question, Answer any] struct {
	// example shows a good line to whoever sent a bad one.
	example string
	answer  func(Question) (Answer, error)
	// refusal is what a bad line gets, so that the other answers stay in step with their lines.
	refusal func(problem string) Answer
	// ahead is how many later lines may be worked on beside the one that is next. Above 0, answer must allow that.
	ahead int
}

// reply is the answer to a line, or why there is none.
type reply[Answer any] struct {
	answer Answer
	err    error
}

// run prints each answer as soon as it and those before it are there, without waiting for more input.
func (j jsonLines[Question, Answer]) run(command *cobra.Command) error {
	ctx, stop := context.WithCancel(command.Context())
	defer stop()
	replies := make(chan chan reply[Answer], j.ahead)
	var readErr error
	go func() {
		defer close(replies)
		readErr = j.read(ctx, command.InOrStdin(), replies)
	}()
	for failed := 0; ; {
		var next chan reply[Answer]
		select {
		case next = <-replies:
		case <-ctx.Done():
			return ctx.Err()
		}
		if next == nil {
			if readErr == nil && failed > 0 {
				return fmt.Errorf("%d of the lines could not be read", failed)
			}
			return readErr
		}
		r := <-next
		if err := ctx.Err(); err != nil {
			return err
		}
		if r.err != nil {
			command.PrintErrln(r.err)
			r.answer = j.refusal(r.err.Error())
			failed++
		}
		if err := printJSON(command.OutOrStdout(), r.answer); err != nil {
			return err
		}
	}
}

// read starts the work on each line once there is room for its reply.
func (j jsonLines[Question, Answer]) read(ctx context.Context, input io.Reader, replies chan<- chan reply[Answer]) error {
	lines := bufio.NewScanner(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestJSONLine)
	number := 1
	for ; lines.Scan(); number++ {
		// Files that were joined keep their byte order marks.
		line := bytes.Clone(bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF"))))
		if len(line) == 0 {
			continue
		}
		next := make(chan reply[Answer], 1)
		select {
		case replies <- next:
		case <-ctx.Done():
			return ctx.Err()
		}
		go func(number int) {
			answer, err := j.answerLine(line)
			if err != nil {
				err = fmt.Errorf("line %d: %w", number, err)
			}
			next <- reply[Answer]{answer, err}
		}(number)
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than the limit of %d MB", number, longestJSONLine>>20)
	} else if err != nil {
		return fmt.Errorf("read line %d: %w", number, err)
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

// onlyStandardInput tells whoever names a file how to send it.
func onlyStandardInput(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s reads standard input: %s < %s", command.Name(), command.CommandPath(), terminal.Printable(args[0]))
	}
	return nil
}
