package outlines_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/outlines"
	"stemma/readings/sources"
)

// turns lets the rival of whoever wrote last go first, so that each keeper overtakes the other whenever it can.
type turns struct {
	mu     sync.Mutex
	last   *rival
	writes int
}

type rival struct {
	graph.Store
	turns *turns
}

func (r *rival) wroteLast() bool {
	r.turns.mu.Lock()
	defer r.turns.mu.Unlock()
	return r.turns.last == r
}

func (r *rival) Apply(ctx context.Context, change graph.Change) error {
	for waited := 0; waited < 100 && r.wroteLast(); waited++ {
		time.Sleep(time.Millisecond)
	}
	r.turns.mu.Lock()
	defer r.turns.mu.Unlock()
	if r.turns.writes++; r.turns.writes > 300 {
		return errors.New("the keepers undo each other without end")
	}
	err := r.Store.Apply(ctx, change)
	if err == nil {
		r.turns.last = r
	}
	return err
}

func TestTwoKeepersThatOvertakeEachOtherComeToAnEnd(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		d.OK(d.Followers.Close()) // Their keeper would take part.
		review := d.AddProse("2404.00001", "Review", sentences[0])
		d.Draw(d.Ada, review, links.NewLink{Place: desk.Quote(sentences[0]), On: d.Paper, Relation: graph.Repeats, Fidelity: graph.Faithful})
		every, shared := outlines.Thresholds{Links: 1, Instances: 1}, &turns{}
		var both errgroup.Group
		for range 2 {
			both.Go(func() error {
				return outlines.NewKeeper(graph.New(&rival{d.Graph.Database(), shared}, d.Graph.Now), every).CatchUp(d.Ctx)
			})
		}
		d.OK(both.Wait())
		expect.Equal(t, "there are outlines to undo", count[graph.Outline](d) > 1, true)
		faults, err := outlines.NewKeeper(d.Graph, every).Check(d.Ctx)
		d.OK(err)
		expect.Equal(t, "faults", len(faults), 0)
	})
}

// interrupted does something once, just before stored alarms are read.
type interrupted struct {
	graph.Store
	by func()
}

func (s *interrupted) Read(ctx context.Context, reads ...graph.Read) ([]graph.Result, error) {
	if by := s.by; by != nil && len(graph.Labelled(reads[0].Get, graph.LabelSourceAlarms)) > 0 {
		s.by = nil
		by()
	}
	return s.Store.Read(ctx, reads...)
}

func TestAnAlarmWhoseLinkIsChangedDuringARunEndsAllTheWayDown(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		d.OK(d.Followers.Close()) // Their keeper would take part.
		review, news := d.AddProse("2404.00001", "Review", sentences...), d.AddProse("2404.00002", "News", sentences...)
		link := d.Draw(d.Ada, review, desk.Repeats(sentences[0], d.Paper, ""))
		d.Draw(d.Ada, news, desk.Repeats(sentences[0], review, link.Instance))
		other := d.Mark(d.Ada, review, instances.NewInstance{Place: desk.Quote(sentences[1])})
		d.OK(d.Sources.RecordCorrection(d.Ctx, d.Ada, d.Paper, sources.NewCorrection{CorrectionName: sources.CorrectionName{Kind: graph.Retraction}, Note: "The journal says so."}))
		store := &interrupted{Store: d.Graph.Database()}
		keeper := outlines.NewKeeper(graph.New(store, d.Graph.Now), outlines.Heavy())
		d.OK(keeper.CatchUp(d.Ctx))
		expect.Equal(t, "alarms at first", len(d.Source(news).Alarms.Items), 1)

		d.OK(desk.Err(d.Instances.RecordReading(d.Ctx, d.Ada, other.ID, desk.Saying(graph.Supports))))
		store.by = func() { d.OK(d.Links.EditLink(d.Ctx, d.Ada, link.ID, links.LinkEdit{Relation: graph.Disputes})) }
		d.OK(keeper.CatchUp(d.Ctx))
		d.OK(keeper.CatchUp(d.Ctx))
		expect.Equal(t, "alarms once the review disputes the paper", len(d.Source(news).Alarms.Items), 0)
		expect.Equal(t, "records of alarms, with the paper's own", count[graph.SourceAlarms](d), 1)
	})
}
