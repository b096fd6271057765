// Package disputes records disputes and shows them. The rules of each kind of dispute are in package protocol.
package disputes

import (
	"context"
	"slices"
	"strconv"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/disputes/protocol"
)

// Service opens disputes, makes their moves and shows them.
type Service struct{ readings.Library }

// Case is a dispute with all its moves, the sealed ones too. What goes out of it goes through Game.SeenBy.
type Case struct {
	Record     *graph.Dispute
	Transcript *graph.Transcript
	Game       *protocol.Game
}

// LoadCase reads a dispute and replays it.
func LoadCase(ctx context.Context, g *graph.Graph, key graph.Key) (c Case, err error) {
	if c.Record, err = graph.Load[graph.Dispute](ctx, g, key); err != nil {
		return c, err
	}
	if c.Transcript, err = graph.Load[graph.Transcript](ctx, g, graph.TranscriptKey(key)); err != nil {
		return c, err
	}
	c.Game = protocol.Replay(c.Record.Terms, c.Record.Created, c.Transcript.Moves)
	return c, nil
}

// OpenCases reads every open dispute.
func OpenCases(ctx context.Context, g *graph.Graph) (cases []Case, err error) {
	records, err := graph.DisputesByState.All(ctx, g, string(graph.DisputeOpen))
	if err != nil {
		return nil, err
	}
	transcripts, err := graph.LoadAll[graph.Transcript](ctx, g, graph.Keys(records, func(r *graph.Dispute) graph.Key { return graph.TranscriptKey(r.Key) }))
	for _, record := range records {
		if transcript := transcripts[graph.TranscriptKey(record.Key)]; transcript != nil {
			cases = append(cases, Case{record, transcript, protocol.Replay(record.Terms, record.Created, transcript.Moves)})
		}
	}
	return cases, err
}

// Revision names the step that a move was written for, so that one for an earlier round is not taken for this one's.
func (c Case) Revision() string { return readings.Revision(strconv.Itoa(c.Game.Round)) }

// about lists the histories in which a dispute's start and end stand.
func (c Case) about() []graph.Key {
	about := []graph.Key{c.Record.Key, c.Record.Subject, c.Record.Instance, c.Record.Claim}
	if c.Record.Source() != "" {
		about = append(about, c.Record.Sources...)
	}
	return about
}

func (s Service) onCase(ctx context.Context, key graph.Key, edit func(*graph.Tx, Case) error) func(*graph.Tx) error {
	return func(tx *graph.Tx) error {
		c, err := LoadCase(ctx, s.Graph, key)
		if err != nil {
			return err
		}
		return edit(tx, c)
	}
}

// play makes a move and writes all that follows from it.
func (s Service) play(ctx context.Context, tx *graph.Tx, c Case, move graph.Move) error {
	if err := c.Game.Play(move); err != nil {
		return refusalOf(err)
	}
	c.Transcript.Moves = append(c.Transcript.Moves, move)
	if c.Game.State == graph.DisputeOpen {
		tx.Log(graph.Event{Kind: graph.EventDisputeMoved, Value: string(move.Kind), About: []graph.Key{c.Record.Key}})
	} else if err := s.conclude(ctx, tx, c); err != nil {
		return err
	}
	return s.putCase(ctx, tx, c)
}

// putCase brings the public record in line with the game.
func (s Service) putCase(ctx context.Context, tx *graph.Tx, c Case) error {
	record := c.Record
	record.State, record.Deadline, record.Updated, record.Waiting, record.WantsJudge = c.Game.State, c.Game.Deadline, tx.Now, nil, false
	for _, due := range c.Game.Due() {
		switch {
		case due.Optional || slices.Contains(record.Waiting, due.By):
		case due.By == "":
			record.WantsJudge = true
		default:
			record.Waiting = append(record.Waiting, due.By)
		}
	}
	parties, err := graph.LoadAll[graph.Account](ctx, s.Graph, record.Terms.Parties())
	if err != nil {
		return err
	}
	if record.State != graph.DisputeOpen {
		record.Untold = slices.DeleteFunc(record.Terms.Parties(), func(party graph.Key) bool { return party == tx.Actor || !readings.CanSteward(parties[party]) })
	}
	c.updateAsks(parties)
	tx.Put(record, c.Transcript)
	return nil
}

// ExpireDisputes applies the deadlines that have passed.
func (s Service) ExpireDisputes(ctx context.Context) error {
	soonest, err := graph.DisputesByDeadline.Page(ctx, s.Graph, graph.Paging{Limit: 200}, string(graph.DisputeOpen))
	for _, record := range soonest.Items {
		if record.Deadline.Std().After(s.Graph.Now()) {
			break
		}
		if err := s.expire(ctx, record.Key); err != nil {
			return err
		}
	}
	return err
}

func (s Service) expire(ctx context.Context, key graph.Key) error {
	return s.Graph.Update(ctx, "", s.onCase(ctx, key, func(tx *graph.Tx, c Case) error {
		if !c.Game.Overdue(tx.Now) {
			return nil
		}
		return s.play(ctx, tx, c, graph.Move{Kind: graph.MoveExpire, At: tx.Now})
	}))
}

// NoteDisputeEnd takes an ended dispute out of a party's queue.
func (s Service) NoteDisputeEnd(ctx context.Context, caller readings.Caller, key graph.Key) error {
	return s.AsPerson(ctx, caller, s.onCase(ctx, key, func(tx *graph.Tx, c Case) error {
		if at := slices.Index(c.Record.Untold, tx.Actor); at >= 0 {
			c.Record.Untold = slices.Delete(c.Record.Untold, at, at+1)
			tx.Put(c.Record)
			tx.Log(graph.Event{Kind: graph.EventDisputeNoted, About: []graph.Key{key}})
		}
		return nil
	}))
}
