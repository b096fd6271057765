package follow

import (
	"context"
	"errors"
	"slices"

	"stemma/graph"
)

// The events of a page are fewer where they all go into one change.
const eventsPerRead, eventsPerChange = 500, 100

// run takes one rule along one log.
type run struct {
	*Follower
	rule  Rule
	logID string
	// cursor is as it was last read or written, or nil. One that is out of date fails the next change, and is read again.
	cursor *graph.Cursor
}

func (f *Follower) newRun(rule Rule, log string) *run {
	return &run{Follower: f, rule: rule, logID: log}
}

// loadCursor goes back to the start of the log if another version of the rule has followed it. Versions have no order,
// so a follower does that only until it has got its way once. Otherwise two builds would undo each other for ever.
func (r *run) loadCursor(ctx context.Context) (*graph.Cursor, error) {
	cursor, err := graph.LoadCursor(ctx, r.graph, r.rule.Name, r.logID)
	switch {
	case err != nil:
		return nil, err
	case cursor.Seq == 0, cursor.Rules != r.rule.Version && !*r.tookOver[r.rule.Name]:
		cursor.Rules, cursor.Seq = r.rule.Version, 0
	case cursor.Rules != r.rule.Version:
		cursor.Rules = mixedVersions
	default:
		*r.tookOver[r.rule.Name] = true
	}
	return cursor, nil
}

// change makes one change. Edit puts the cursor whenever it writes, which is what makes changes take turns.
func (r *run) change(ctx context.Context, edit func(*graph.Tx, *graph.Cursor) error) (err error) {
	defer Survive(&err)
	var cursor *graph.Cursor
	var wrote bool
	err = r.graph.Update(ctx, "", func(tx *graph.Tx) (err error) {
		if cursor, r.cursor = r.cursor, nil; cursor == nil {
			if cursor, err = r.loadCursor(ctx); err != nil {
				return err
			}
		}
		err = edit(tx, cursor)
		wrote = !tx.IsEmpty()
		return err
	})
	if err == nil {
		r.cursor = cursor
		*r.tookOver[r.rule.Name] = *r.tookOver[r.rule.Name] || wrote
	}
	return err
}

func (r *run) upTo(ctx context.Context, last int64) (err error) {
	if r.cursor, err = r.loadCursor(ctx); err != nil {
		return err
	}
	size, visit := eventsPerRead, r.applyAll
	if r.rule.Reconcile != nil {
		size, visit = eventsPerChange, r.reconcile
	}
	return EachPage(ctx, r.graph.Store(), r.cursor.Seq, last, size, func(events []graph.Event) error { return visit(ctx, events) })
}

func (r *run) moveTo(ctx context.Context, seq int64) error {
	return r.change(ctx, func(tx *graph.Tx, cursor *graph.Cursor) error {
		if cursor.Seq < seq {
			cursor.Seq = seq
			tx.Put(cursor)
		}
		return nil
	})
}

func (r *run) applyAll(ctx context.Context, events []graph.Event) error {
	var keys []graph.Key
	for _, event := range events {
		keys = append(keys, graph.Keys(r.rule.Subjects(event), func(subject graph.Key) graph.Key { return r.failure(subject, 0).Key })...)
	}
	failed, err := graph.LoadAll[graph.Failure](ctx, r.graph, graph.Distinct(keys))
	if err != nil {
		return err
	}
	// A subject is read as it is now, so once is enough for all of the page's events. That another
	// process has passed an event is not enough: it may have read the subject before the later ones.
	applied := map[graph.Key]bool{"": true}
	for _, event := range events {
		for _, subject := range r.rule.Subjects(event) {
			if applied[subject] {
				continue
			}
			failure := r.failure(subject, 0)
			passed, err := r.apply(ctx, subject, event.Seq, failed[failure.Key] != nil)
			if err := r.keep(ctx, failure, err); err != nil {
				return err
			}
			applied[subject] = !passed
		}
	}
	return r.moveTo(ctx, events[len(events)-1].Seq)
}

// noEvent stands for the event in a retry, which leaves the cursor where it is.
const noEvent = 0

// apply applies the rule for the sake of an event, unless another process has passed that. It ends a failure that was kept.
func (r *run) apply(ctx context.Context, subject graph.Key, seq int64, failedBefore bool) (passed bool, err error) {
	for more := true; more && err == nil; {
		err = r.change(ctx, func(tx *graph.Tx, cursor *graph.Cursor) (err error) {
			if more, passed = false, seq != noEvent && cursor.Seq >= seq; passed {
				return nil
			}
			if more, err = r.rule.Apply(ctx, tx, subject); err == nil && failedBefore && !more {
				err = r.forget(ctx, tx, r.failure(subject, 0).Key)
			}
			if !tx.IsEmpty() {
				cursor.Seq = max(cursor.Seq, seq-1)
				tx.Put(cursor)
			}
			return err
		})
	}
	if errors.Is(err, graph.ErrNotFound) {
		return false, r.unlessGone(ctx, subject, err)
	}
	return passed, err
}

// unlessGone drops the error, and any failure that was kept, of a subject that has been deleted.
func (r *run) unlessGone(ctx context.Context, subject graph.Key, cause error) error {
	if nodes, err := r.graph.Store().Get(ctx, []graph.Key{subject}); err != nil {
		return err
	} else if len(nodes) > 0 {
		return cause
	}
	return r.graph.Update(ctx, "", func(tx *graph.Tx) error { return r.forget(ctx, tx, r.failure(subject, 0).Key) })
}

// reconcile halves the events for as long as they fail, to find the ones that are to blame.
func (r *run) reconcile(ctx context.Context, events []graph.Event) error {
	last := events[len(events)-1].Seq
	err := r.change(ctx, func(tx *graph.Tx, cursor *graph.Cursor) error {
		fresh := slices.IndexFunc(events, func(event graph.Event) bool { return event.Seq > cursor.Seq })
		if fresh < 0 {
			return nil
		}
		cursor.Seq = last
		tx.Put(cursor)
		return r.rule.Reconcile(ctx, tx, cursor, events[fresh:])
	})
	if err == nil || isOutage(ctx, err) {
		return err
	}
	if half := len(events) / 2; half > 0 {
		if err := r.reconcile(ctx, events[:half]); err != nil {
			return err
		}
		return r.reconcile(ctx, events[half:])
	}
	if err := r.keep(ctx, r.failure("", last), err); err != nil {
		return err
	}
	return r.moveTo(ctx, last)
}
