// Package newsources keeps kept questions alive. It checks each source that comes later against the few questions
// that it may bear on, and judges a suggested row again when the wording or the text has changed under it.
package newsources

import (
	"context"
	"slices"
	"sync"

	"stemma/graph"
	"stemma/readings/assist/model"
	"stemma/readings/kept"
	"stemma/readings/questions"
)

// Checker does the checks: by the models if its Judge has a reader, and otherwise by words.
type Checker struct {
	Judge questions.Service
	// CatchUp returns once it is known which sources are copies.
	CatchUp func(context.Context) error

	mutex sync.Mutex
	// embedded has the vector of each kept wording.
	embedded map[string][]float32
}

func (c *Checker) byWords() bool { return c.Judge.Reader == nil }

// Lacking picks the sources that have a check or a row to be done.
func (c *Checker) Lacking(ctx context.Context, sources []*graph.Source) (lacking []*graph.Source, _ error) {
	all, err := loadKept(ctx, c.Judge.Graph)
	if err != nil || len(all.claims) == 0 {
		return nil, err
	}
	for _, source := range sources {
		if due, err := c.dueFor(ctx, all, source); err != nil {
			return nil, err
		} else if due.check != nil || len(due.again) > 0 {
			lacking = append(lacking, source)
		}
	}
	return lacking, nil
}

// Check does what is due for a source. It is harmless to repeat.
func (c *Checker) Check(ctx context.Context, source *graph.Source) error {
	// A claim that is reworded while it is judged is due again, and this job may stand for that one too.
	for more := true; more; {
		write, err := c.judge(ctx, source.Key)
		if err != nil || write == nil {
			return err
		}
		if err := c.Judge.Graph.Update(ctx, "", func(tx *graph.Tx) error {
			err := write(tx)
			more = !tx.IsEmpty()
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

// judged is what a source says of one claim.
type judged struct {
	claim graph.Key
	kept.Suggestion
}

// judge does the slow work, and gives the edit that stores it, or nil if nothing is due.
func (c *Checker) judge(ctx context.Context, key graph.Key) (func(*graph.Tx) error, error) {
	g := c.Judge.Graph
	all, err := loadKept(ctx, g)
	if err != nil || len(all.claims) == 0 {
		return nil, err
	}
	source, err := graph.Find[graph.Source](ctx, g, key)
	if source == nil || source.State != graph.SourceStored || source.CurrentText == "" {
		return nil, err
	}
	due, err := c.dueFor(ctx, all, source)
	if err != nil || due.check == nil && len(due.again) == 0 {
		return nil, err
	}
	if err := c.CatchUp(ctx); err != nil {
		return nil, err
	}
	var near []*graph.Claim
	if due.check != nil {
		if near, err = c.candidates(ctx, all, due.newTo, source); err != nil {
			return nil, err
		}
	}
	var found []judged
	done := map[graph.Key]bool{}
	for _, claim := range slices.Concat(due.again, near) {
		question, err := kept.Load(ctx, g, claim)
		if err != nil {
			return nil, err
		} else if done[question.Standing.Key] {
			continue
		}
		done[question.Standing.Key] = true
		one := kept.Suggestion{Source: source, Wording: question.Standing.Wording, New: due.check != nil && slices.Contains(due.newTo, claim)}
		if !question.IsSettled(source.Key) {
			if one.Finding, err = c.Judge.Judge(ctx, one.Wording, source); err != nil {
				return nil, err
			} else if one.ByWords && !c.byWords() {
				return nil, model.ErrUnavailable
			}
		}
		found = append(found, judged{claim.Key, one})
	}
	return func(tx *graph.Tx) error { return c.store(ctx, tx, source, due.check, found) }, nil
}

// store writes nothing if the source's text has changed meanwhile, since that has a check of its own.
func (c *Checker) store(ctx context.Context, tx *graph.Tx, read *graph.Source, check *graph.QuestionCheck, found []judged) error {
	g := c.Judge.Graph
	source, err := graph.Find[graph.Source](ctx, g, read.Key)
	if source == nil || source.State != graph.SourceStored || source.CurrentText != read.CurrentText {
		return err
	}
	for _, one := range found {
		claim, err := graph.Load[graph.Claim](ctx, g, one.claim)
		if err != nil {
			return err
		}
		question, err := kept.Load(ctx, g, claim)
		if err != nil {
			return err
		}
		one.Source = source
		if err := question.Suggest(ctx, tx, one.Suggestion); err != nil {
			return err
		}
	}
	if check == nil {
		return nil
	}
	old, err := graph.LoadOrNew[graph.QuestionCheck](ctx, g, check.Key)
	stored := new(*check)
	stored.Meta = old.Meta
	tx.Put(stored)
	tx.Guard(source)
	return err
}
