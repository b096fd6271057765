// Package follow keeps derived records in line with the graph. Rules follow the event log, so no operation
// needs to know of them, a crash loses nothing, and a new version of a rule replays the log.
package follow

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"stemma/internal/graph"
)

// Rule derives records from others.
type Rule struct {
	// Name keys the rule's cursor, and never changes. Version grows when the rule would derive something else.
	Name    string
	Version int
	// Subjects picks from an event the records to apply the rule to.
	Subjects func(graph.Event) []graph.Key
	// Apply reads a subject as it is now, and gathers what follows from it. It must write nothing if all is in
	// place. Its changes take turns with each other in all processes. With more, it is applied again in a further change.
	Apply func(ctx context.Context, tx *graph.Tx, subject graph.Key) (more bool, err error)
}

// Follower applies rules, in their order. Several processes may each have one.
type Follower struct {
	graph *graph.Graph
	log   *slog.Logger
	rules []Rule
	// turn spares one process's callers from doing the same work. It is a channel so that waiting can be cancelled.
	turn chan struct{}
	// idleAt is the end of the log when the rules last had nothing to do.
	idleAt int64
}

// New makes a follower that moves only when it is asked to.
func New(g *graph.Graph, log *slog.Logger, rules ...Rule) *Follower {
	return &Follower{graph: g, log: log, rules: rules, turn: make(chan struct{}, 1)}
}

// CatchUp returns once each rule has seen all that was committed before the call, and what the rules before it made of that.
func (f *Follower) CatchUp(ctx context.Context) error {
	select {
	case f.turn <- struct{}{}:
		defer func() { <-f.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	var first int64
	for i, rule := range f.rules {
		log, last, err := graph.LogEnd(ctx, f.graph.Store())
		if err != nil || last == 0 {
			return err
		}
		if i == 0 {
			if first = last; first == f.idleAt {
				return nil
			}
		}
		if err := f.run(ctx, rule, log, last); err != nil {
			return fmt.Errorf("derive %s: %w", rule.Name, err)
		}
	}
	f.idleAt = first
	return nil
}

const eventsPerRead = 500

func (f *Follower) run(ctx context.Context, rule Rule, log string, last int64) error {
	cursor, err := graph.LoadCursor(ctx, f.graph, rule.Name, log, rule.Version)
	if err != nil {
		return err
	}
	place := &place{rule: rule, log: log, cursor: cursor}
	for seq := cursor.Seq; seq < last; {
		page, err := f.graph.Store().Events(ctx, graph.EventQuery{After: seq, Limit: eventsPerRead})
		if err != nil {
			return err
		} else if len(page.Events) == 0 {
			return fmt.Errorf("the event log ends early, at %d", seq)
		}
		// A subject is read as it is now, so once is enough for all of the page's events.
		seen := map[graph.Key]bool{"": true}
		for _, event := range page.Events {
			for _, subject := range rule.Subjects(event) {
				if !seen[subject] {
					seen[subject] = true
					if err := f.apply(ctx, place, subject, event.Seq-1); err != nil {
						return err
					}
				}
			}
			seq = event.Seq
		}
		if err := f.graph.Update(ctx, "", func(tx *graph.Tx) error {
			cursor, err := graph.LoadCursor(ctx, f.graph, rule.Name, log, rule.Version)
			if err == nil && cursor.Seq < seq {
				cursor.Seq = seq
				tx.Put(cursor)
			}
			return err
		}); err != nil {
			return err
		}
		place.cursor = nil
	}
	return nil
}

// place is a rule's cursor as it was last read or written, or nil. One that is out of date fails the next change, and is read again.
type place struct {
	rule   Rule
	log    string
	cursor *graph.Cursor
}

// apply puts the cursor with each change, which is what makes changes take turns. A subject
// that the rule cannot deal with is passed over, so that one record does not hold up all others.
func (f *Follower) apply(ctx context.Context, at *place, subject graph.Key, done int64) (err error) {
	rule := at.rule
	defer func() {
		if err != nil && ctx.Err() == nil && !errors.Is(err, graph.ErrUnavailable) && !errors.Is(err, graph.ErrConflict) {
			f.log.ErrorContext(ctx, "a record was passed over", "rule", rule.Name, "record", subject, "error", err)
			err = nil
		}
	}()
	defer Survive(&err)
	for more := true; more && err == nil; {
		var cursor *graph.Cursor
		err = f.graph.Update(ctx, "", func(tx *graph.Tx) (err error) {
			if cursor, at.cursor = at.cursor, nil; cursor == nil {
				cursor, err = graph.LoadCursor(ctx, f.graph, rule.Name, at.log, rule.Version)
			}
			if more = false; err != nil || cursor.Seq > done {
				return err
			}
			if more, err = rule.Apply(ctx, tx, subject); !tx.IsEmpty() {
				cursor.Seq = done
				tx.Put(cursor)
			}
			return err
		})
		if err == nil {
			at.cursor = cursor
		}
	}
	return err
}

// Survive is deferred, and turns a panic into an error. A rule needs it only in goroutines of its own.
func Survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	}
}

// A reader that needs the latest catches up by itself, so the background can let writes gather.
const interval = time.Second

// Background calls catchUp again and again, until the function that it returns is called.
func Background(ctx context.Context, log *slog.Logger, catchUp func(context.Context) error) (stop func() error) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var following sync.WaitGroup
	following.Go(func() {
		for failing := false; ctx.Err() == nil; {
			err := catchUp(ctx)
			if err != nil && !failing && ctx.Err() == nil {
				log.WarnContext(ctx, "derived records are falling behind; Stemma will keep trying", "error", err)
			}
			failing = err != nil
			select {
			case <-ctx.Done():
			case <-time.After(interval):
			}
		}
	})
	return func() error {
		cancel()
		following.Wait()
		return nil
	}
}
