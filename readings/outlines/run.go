package outlines

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"

	"stemma/graph"
	"stemma/readings/alarms/trace"
)

const (
	// mostEvents is where reading what has changed costs more than starting again.
	mostEvents = 50_000
	// perTrace sources are traced together, since they share most of what is upstream.
	perTrace        = 4000
	outlinesPerRead = 100
)

var errOvertaken = errors.New("another process is doing the same work")

// run takes in the log up to one event. The cursors move last, so a run that is cut off is simply made again.
type run struct {
	graph *graph.Graph
	last  int64
	// cursor is put by every change, which is what makes processes take turns. Alarms have one of their own, with their own version.
	cursor *graph.Cursor
	// foreign says that another version wrote what is stored.
	foreign bool
}

func newRun(ctx context.Context, g *graph.Graph) (*run, error) {
	cursor, err := graph.LoadOrNew[graph.Cursor](ctx, g, cursorKey())
	if err != nil {
		return nil, err
	}
	log, last, err := graph.LogEnd(ctx, g.Store())
	r := &run{graph: g, last: last, cursor: cursor, foreign: cursor.Revision > 0 && cursor.Rules != version()}
	if r.foreign || cursor.Log != log || cursor.Seq > last {
		cursor.Seq = 0
	}
	cursor.Log, cursor.Rules = log, version()
	return r, err
}

func (r *run) change(ctx context.Context, edit func(*graph.Tx)) error {
	return r.graph.Update(ctx, "", func(tx *graph.Tx) error {
		stored, err := graph.LoadOrNew[graph.Cursor](ctx, r.graph, cursorKey())
		if err != nil {
			return err
		} else if stored.Revision != r.cursor.Revision {
			return errOvertaken
		}
		alarms, err := graph.LoadOrNew[graph.Cursor](ctx, r.graph, trace.CursorKey())
		if err != nil {
			return err
		}
		alarms.Log, alarms.Seq, alarms.Rules = r.cursor.Log, r.cursor.Seq, trace.Version()
		tx.Put(r.cursor, alarms)
		edit(tx)
		return nil
	})
}

func (r *run) takeIn(ctx context.Context, heavy Thresholds) (err error) {
	var c *changes
	if r.cursor.Seq == 0 || r.last-r.cursor.Seq > mostEvents {
		c, err = everything(ctx, r.graph)
	} else {
		c, err = changesBetween(ctx, r.graph, r.cursor.Seq, r.last)
	}
	if err != nil {
		return err
	}
	stale, err := r.keepAlarms(ctx, c)
	if err != nil {
		return err
	}
	if err := r.doubtLater(ctx); err != nil {
		return err
	}
	wanted, err := heavy.among(ctx, r.graph, c.sources, c.claims)
	if err != nil {
		return err
	}
	if err := r.keepOutlines(ctx, stale, wanted); err != nil {
		return err
	}
	r.cursor.Seq = r.last
	return r.change(ctx, func(*graph.Tx) {})
}

// keepAlarms stores the alarms that have changed, and gives the subjects of the outlines that are stale.
// What the stirred sources had tells what lies below them, so theirs are replaced last.
func (r *run) keepAlarms(ctx context.Context, c *changes) (stale []graph.Key, err error) {
	stirred := slices.Sorted(maps.Keys(c.stirred))
	if c.all {
		if stale, err = r.markStale(ctx, c); err != nil {
			return nil, err
		}
		return stale, r.retrace(ctx, stirred)
	}
	had, has, err := storedAndTraced(ctx, r.graph, stirred)
	if err != nil {
		return nil, err
	}
	below, err := c.below(ctx, r.graph, had, has)
	if err != nil {
		return nil, err
	}
	c.touched.add(onRecord, graph.Keys(slices.Concat(stirred, below), graph.SourceAlarmsKey)...)
	if stale, err = r.markStale(ctx, c); err != nil {
		return nil, err
	}
	if err := r.retrace(ctx, below); err != nil {
		return nil, err
	}
	return stale, r.replaceAlarms(ctx, had, has)
}

// doubtLater marks the sources that have been stirred since the run began. It may have traced them as they are now, and some
// below them as they were. A record that leaves its alarms out might hold any, so the next run looks below each.
func (r *run) doubtLater(ctx context.Context) error {
	_, end, err := graph.LogEnd(ctx, r.graph.Store())
	if err != nil || end == r.last {
		return err
	}
	later, err := changesBetween(ctx, r.graph, r.last, end)
	if err != nil {
		return err
	}
	doubted := map[graph.Key]*graph.SourceAlarms{}
	for source := range later.stirred {
		key := graph.SourceAlarmsKey(source)
		doubted[key] = &graph.SourceAlarms{Meta: graph.Meta{Key: key}, Source: source, TooMany: true}
	}
	had, err := graph.LoadAll[graph.SourceAlarms](ctx, r.graph, slices.Collect(maps.Keys(doubted)))
	if err != nil {
		return err
	}
	return r.replaceAlarms(ctx, had, doubted)
}

func storedAndTraced(ctx context.Context, g *graph.Graph, sources []graph.Key) (had, has map[graph.Key]*graph.SourceAlarms, err error) {
	if had, err = graph.LoadAll[graph.SourceAlarms](ctx, g, graph.Keys(sources, graph.SourceAlarmsKey)); err == nil {
		has, err = trace.Records(ctx, g, sources)
	}
	return had, has, err
}

func (r *run) retrace(ctx context.Context, sources []graph.Key) error {
	for some := range slices.Chunk(sources, perTrace) {
		had, has, err := storedAndTraced(ctx, r.graph, some)
		if err != nil {
			return err
		}
		if err := r.replaceAlarms(ctx, had, has); err != nil {
			return err
		}
	}
	return nil
}

// differing lists the keys of the records that are not alike in both.
func differing(had, has map[graph.Key]*graph.SourceAlarms) []graph.Key {
	keys := graph.Distinct(slices.AppendSeq(slices.Collect(maps.Keys(had)), maps.Keys(has)))
	return slices.DeleteFunc(keys, func(key graph.Key) bool {
		old, traced := had[key], has[key]
		return old != nil && traced != nil && old.TooMany == traced.TooMany && reflect.DeepEqual(old.Arrivals, traced.Arrivals)
	})
}

func (r *run) replaceAlarms(ctx context.Context, had, has map[graph.Key]*graph.SourceAlarms) error {
	for keys := range slices.Chunk(differing(had, has), perRead) {
		if err := r.change(ctx, func(tx *graph.Tx) {
			for _, key := range keys {
				old, traced := had[key], has[key]
				if traced == nil {
					tx.Delete(old)
					continue
				} else if old != nil {
					traced.Meta = old.Meta
				}
				tx.Put(traced)
			}
		}); err != nil {
			return err
		}
	}
	return nil
}

// markStale empties the outlines that the changes touch, so that a later run knows of them whatever becomes of this one.
func (r *run) markStale(ctx context.Context, c *changes) (subjects []graph.Key, err error) {
	err = graph.Every[graph.Outline]().EachPage(ctx, r.graph, outlinesPerRead, func(outlines []*graph.Outline) error {
		var emptied []graph.Record
		for _, outline := range outlines {
			if outline.Content != "" && (c.all || c.touched.meet(outline.Basis)) {
				outline.Content, outline.Basis, emptied = "", nil, append(emptied, outline)
			}
			if outline.Content == "" {
				subjects = append(subjects, outline.Subject)
			}
		}
		if len(emptied) == 0 {
			return nil
		}
		return r.change(ctx, func(tx *graph.Tx) { tx.Put(emptied...) })
	})
	return subjects, err
}

func (r *run) keepOutlines(ctx context.Context, stale, wanted []graph.Key) error {
	for _, subject := range graph.Distinct(slices.Concat(stale, wanted)) {
		old, err := graph.Find[graph.Outline](ctx, r.graph, graph.OutlineKey(subject))
		if err != nil {
			return err
		} else if old != nil && old.Content != "" {
			continue
		}
		outline, err := workOut(ctx, r.graph, subject)
		switch {
		case outline != nil:
			if old != nil {
				outline.Meta = old.Meta
			}
			err = r.change(ctx, func(tx *graph.Tx) { tx.Put(outline) })
		case err == nil && old != nil:
			err = r.change(ctx, func(tx *graph.Tx) { tx.Delete(old) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}
