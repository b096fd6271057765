// Package questions measures the evidence table: whether the papers that answer a question get a row, and the right stance.
package questions

import (
	"bytes"
	"context"
	_ "embed" // For the written questions.
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"stemma/cmd/measure/datafolder"
	"stemma/cmd/measure/recorded"
	"stemma/readings"
	"stemma/readings/questions"
)

// written has model-labelled questions on the same papers. Two of them no paper answers.
//
//go:embed written.jsonl
var written []byte

// fresh has model-labelled questions that are held out: look at their score, and do not tune to their rows.
//
//go:embed fresh.jsonl
var fresh []byte

type options struct {
	set, corpus, data string
	rows              bool
}

// Command takes the folder of the labelled questions.
func Command(flags *flag.FlagSet) func(context.Context) error {
	var o options
	flags.StringVar(&o.set, "set", "../shared/labelled/review-questions", "the `folder` that holds dev.jsonl")
	flags.StringVar(&o.corpus, "corpus", "../shared/corpus/arxiv-html", "the `folder` of the papers")
	flags.StringVar(&o.data, "data", "", "a data `folder` to keep, so that a later run need not add the papers again")
	flags.BoolVar(&o.rows, "rows", false, "print every row, except those of the held-out questions")
	return func(ctx context.Context) error {
		return recorded.WithLocal(func(models *recorded.Reader) error { return measure(ctx, o, models) })
	}
}

func measure(ctx context.Context, o options, models *recorded.Reader) (err error) {
	review, err := os.ReadFile(filepath.Join(o.set, "dev.jsonl"))
	if err != nil {
		return err
	}
	if o.data == "" {
		scratch, err := os.MkdirTemp("", "questions")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		o.data = filepath.Join(scratch, "data")
	}
	a, err := datafolder.Open(ctx, o.data, o.corpus, models)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.Close(ctx)) }()
	if err := a.Index.CatchUpVectors(ctx); err != nil {
		return err
	}
	// The recorded models have an id of their own. Without vectors under it, sentences would be picked by words alone.
	if made, err := a.Questions.Vectors.Texts(ctx); err != nil {
		return err
	} else if len(made) == 0 {
		return fmt.Errorf("%s has no sentence vectors that this measure made; give -data a new folder", o.data)
	}
	if err := report(ctx, a.Questions, "review questions", review, o.rows); err != nil {
		return err
	}
	if err := report(ctx, a.Questions, "written questions", written, o.rows); err != nil {
		return err
	}
	return report(ctx, a.Questions, "held-out questions", fresh, false)
}

func report(ctx context.Context, s questions.Service, name string, set []byte, printRows bool) error {
	var total score
	lines := json.NewDecoder(bytes.NewReader(set))
	for n := 1; lines.More(); n++ {
		var item labelled
		if err := lines.Decode(&item); err != nil {
			return fmt.Errorf("%s, line %d: %w", name, n, err)
		}
		table, err := s.Ask(ctx, readings.Caller{Owner: true}, questions.Question{Text: item.Question, Limit: depth}, nil)
		if err != nil {
			return fmt.Errorf("ask %q: %w", item.Question, err)
		} else if table.ByWords {
			return errors.New("the models were not used")
		}
		total.add(item, table)
		if printRows {
			item.print(table)
		}
	}
	fmt.Printf("%s: %s\n", name, total)
	return nil
}
