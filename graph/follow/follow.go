// Package follow keeps derived records in line with the graph. Rules follow the event log, so no operation
// needs to know of them, a crash loses nothing, and a new version of a rule replays the log.
package follow

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"stemma/graph"
)

// Rule derives records from others. It has either Subjects and Apply, or Reconcile.
// Its changes take turns with each other in all processes.
type Rule struct {
	// Name keys the rule's cursor, and never changes. Version comes from VersionOf.
	Name    string
	Version int
	// Subjects picks from an event the records to apply the rule to.
	Subjects func(graph.Event) []graph.Key
	// Apply reads a subject as it is now, and gathers what follows from it. It must write nothing if all is in
	// place. With more, it is applied again in a further change.
	Apply func(ctx context.Context, tx *graph.Tx, subject graph.Key) (more bool, err error)
	// Reconcile gathers what follows from many events in one change, reading their records as they are now.
	// It may meet an event again, or late. What it notes in the cursor is stored with the change.
	Reconcile func(ctx context.Context, tx *graph.Tx, cursor *graph.Cursor, events []graph.Event) error
	// Independent says that the rule neither reads another's work nor is read by one, so that it can run beside them.
	Independent bool
}

// Follower applies rules, in their order. Several processes may each have one.
type Follower struct {
	graph *graph.Graph
	log   *slog.Logger
	rules []Rule
	// turn spares one process's callers from doing the same work. It is a channel so that waiting can be cancelled.
	turn   chan struct{}
	idleAt atomic.Int64
	// tookOver says, by a rule's name, whether its stored cursor has had this follower's version.
	tookOver map[string]*bool
}

// New makes a follower that moves only when it is asked to.
func New(g *graph.Graph, log *slog.Logger, rules ...Rule) *Follower {
	f := &Follower{graph: g, log: log, rules: rules, turn: make(chan struct{}, 1), tookOver: map[string]*bool{}}
	for _, rule := range rules {
		f.tookOver[rule.Name] = new(bool)
	}
	return f
}

// CatchUp returns once each rule has seen all that was committed before the call, and what the rules before it made of that.
// An outage stops it. What fails for any other reason is kept for Retry, so that one record does not hold up all others.
func (f *Follower) CatchUp(ctx context.Context) error {
	return f.inTurn(ctx, func() error {
		log, last, err := graph.LogEnd(ctx, f.graph.Store())
		if err != nil || last == f.IdleAt() {
			return err
		}
		var beside errgroup.Group
		for _, rule := range f.rules {
			if rule.Independent {
				beside.Go(func() error { return f.follow(graph.WithoutSession(ctx), rule, log, last) })
			}
		}
		if err := cmp.Or(f.followInOrder(ctx, log, last), beside.Wait()); err != nil {
			return err
		}
		f.idleAt.Store(last)
		return nil
	})
}

func (f *Follower) followInOrder(ctx context.Context, log string, last int64) (err error) {
	for i, rule := range f.rules {
		if rule.Independent {
			continue
		}
		if i > 0 {
			if log, last, err = graph.LogEnd(ctx, f.graph.Store()); err != nil {
				return err
			}
		}
		if err := f.follow(ctx, rule, log, last); err != nil {
			return err
		}
	}
	return nil
}

func (f *Follower) follow(ctx context.Context, rule Rule, log string, last int64) error {
	if err := f.newRun(rule, log).upTo(ctx, last); err != nil {
		return fmt.Errorf("derive %s: %w", rule.Name, err)
	}
	return nil
}

// IdleAt gives the end of the log when the rules last had nothing to do.
func (f *Follower) IdleAt() int64 { return f.idleAt.Load() }

func (f *Follower) inTurn(ctx context.Context, work func() error) error {
	select {
	case f.turn <- struct{}{}:
		defer func() { <-f.turn }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Survive is deferred, and turns a panic into an error. A rule needs it only in goroutines of its own.
func Survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	}
}
