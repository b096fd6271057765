package graph

import (
	"context"
	"slices"
)

// Event says who did what, and when. It holds keys and public values only.
type Event struct {
	// Seq is given by the store, from 1.
	Seq int64 `json:"seq"`
	At  Time  `json:"at"`
	// Actor is an account, or empty where Stemma or the owner of the data folder acted.
	Actor Key       `json:"actor,omitempty"`
	Kind  EventKind `json:"kind"`
	// About names the nodes in whose history the event stands, the nearest first. They need not exist any more.
	About []Key `json:"about,omitempty"`
	// Wrote names the public nodes that the change put or deleted, on its last event.
	// Followers of the log read those again, and so need not know the kinds of event.
	Wrote []Key `json:"wrote,omitempty"`
	// Value is what was set, Previous what it replaced, and Reason why, as the kind says.
	Value    string `json:"value,omitempty"`
	Previous string `json:"previous,omitempty"`
	Reason   string `json:"reason,omitempty"`
}

// EventKind says what happened. Each record's file declares its own.
type EventKind string

// Subject returns the first node of a label that the event is about, or "".
func (e Event) Subject(label Label) Key {
	for _, key := range e.About {
		if key.Label() == label {
			return key
		}
	}
	return ""
}

// EachEvent visits the events about any of the nodes, or every event if none is given, the oldest first.
func (g *Graph) EachEvent(ctx context.Context, about []Key, visit func(Event)) error {
	query := EventQuery{About: about, Limit: 2000}
	for {
		page, err := g.store.Events(ctx, query)
		if err != nil || len(page.Events) == 0 {
			return err
		}
		for _, event := range page.Events {
			visit(event)
			query.After = event.Seq
		}
	}
}

// EventsAbout lists the events about any of the nodes, the oldest first.
func (g *Graph) EventsAbout(ctx context.Context, keys ...Key) (events []Event, err error) {
	if keys = slices.DeleteFunc(slices.Clone(keys), func(key Key) bool { return !key.Public() }); len(keys) > 0 {
		err = g.EachEvent(ctx, keys, func(event Event) { events = append(events, event) })
	}
	return events, err
}
