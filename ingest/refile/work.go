package refile

import (
	"context"
	"maps"
	"slices"

	"stemma/graph"
)

// work is all that was recorded on some sources, read for one change.
type work struct {
	tx           *graph.Tx
	instances    []*graph.Instance
	readings     []*graph.Reading
	examinations []*graph.Examination
	findings     []*graph.Finding
	requests     []*graph.Request
	disputes     []*graph.Dispute
	// links are those from and to the sources, but for programs' suggestions, which are derived again.
	links  []*graph.Link
	claims graph.Claims

	byKey map[graph.Key]graph.Record
	// changes are the fields that were set, in order.
	changes []graph.FieldChange
}

func loadWork(ctx context.Context, g *graph.Graph, tx *graph.Tx, sources ...graph.Key) (w *work, err error) {
	w = &work{tx: tx, byKey: map[graph.Key]graph.Record{}}
	list := func(load func(source string) error) {
		for _, source := range sources {
			if err == nil {
				err = load(string(source))
			}
		}
	}
	list(gather(ctx, g, graph.InstancesBySource, &w.instances))
	list(gather(ctx, g, graph.ReadingsBySource, &w.readings))
	list(gather(ctx, g, graph.ExaminationsBySource, &w.examinations))
	list(gather(ctx, g, graph.RequestsBySource, &w.requests))
	list(gather(ctx, g, graph.LinksBySource, &w.links))
	list(gather(ctx, g, graph.LinksByOn, &w.links))
	if err != nil {
		return nil, err
	}
	w.links = slices.DeleteFunc(w.links, func(link *graph.Link) bool {
		if w.byKey[link.Key] != nil || link.Standing == graph.Suggested && link.Origin.Program != "" {
			return true
		}
		w.byKey[link.Key] = link
		return false
	})
	keep(w, w.instances)
	keep(w, w.readings)
	keep(w, w.examinations)
	keep(w, w.requests)
	contested := slices.Concat(graph.RecordKeys(w.links), graph.RecordKeys(w.readings))
	if w.findings, err = graph.Asserting[graph.Finding](ctx, g, graph.RecordKeys(w.examinations), graph.EdgeFindingOf); err != nil {
		return nil, err
	}
	if w.disputes, err = graph.Asserting[graph.Dispute](ctx, g, contested, graph.EdgeContests); err != nil {
		return nil, err
	}
	w.claims, err = graph.LoadClaims(ctx, g, graph.Keys(w.instances, func(instance *graph.Instance) graph.Key { return instance.Claim }))
	for key, claim := range w.claims {
		w.byKey[key] = claim
	}
	return w, err
}

func keep[R graph.Record](w *work, records []R) {
	for _, record := range records {
		w.byKey[graph.KeyOfRecord(record)] = record
	}
}

func gather[T any](ctx context.Context, g *graph.Graph, listing graph.Listing[T], into *[]*T) func(string) error {
	return func(source string) error {
		records, err := listing.All(ctx, g, source)
		*into = append(*into, records...)
		return err
	}
}

// The fields that a merge sets. Stored merges name them, so they never change.
const (
	fieldSource     = "source"
	fieldOn         = "on"
	fieldInstance   = "instance"
	fieldOnInstance = "on_instance"
	fieldRestates   = "restates"
	fieldStanding   = "standing"
	fieldState      = "state"
	fieldEnded      = "ended"
	fieldReason     = "reason"
)

func fieldsOf(record graph.Record) map[string]*string {
	switch r := record.(type) {
	case *graph.Instance:
		return map[string]*string{fieldSource: (*string)(&r.Source), fieldStanding: (*string)(&r.Standing), fieldRestates: (*string)(&r.Restates)}
	case *graph.Reading:
		return map[string]*string{fieldInstance: (*string)(&r.Instance), fieldState: (*string)(&r.State), fieldEnded: (*string)(&r.Ended), fieldReason: &r.Reason}
	case *graph.Link:
		return map[string]*string{
			fieldSource: (*string)(&r.Source), fieldOn: (*string)(&r.On), fieldInstance: (*string)(&r.Instance), fieldOnInstance: (*string)(&r.OnInstance), fieldStanding: (*string)(&r.Standing),
		}
	case *graph.Examination:
		return map[string]*string{fieldSource: (*string)(&r.Source)}
	case *graph.Request:
		return map[string]*string{fieldSource: (*string)(&r.Source)}
	case *graph.Claim:
		return map[string]*string{fieldStanding: (*string)(&r.Standing)}
	}
	return nil
}

// set writes one field of a record, and notes the change.
func set[T ~string](w *work, key graph.Key, field string, to T) {
	record := w.byKey[key]
	if value := fieldsOf(record)[field]; *value != string(to) {
		w.changes = append(w.changes, graph.FieldChange{Record: key, Field: field, From: *value, To: string(to)})
		*value = string(to)
		w.tx.Put(record)
	}
}

// revert takes changes back, the last first. A field that someone has set since stays as they left it.
func (w *work) revert(changes []graph.FieldChange) {
	for _, change := range slices.Backward(changes) {
		if value := fieldsOf(w.byKey[change.Record])[change.Field]; value != nil && *value == change.To {
			set(w, change.Record, change.Field, change.From)
		}
	}
}

// repoint sets each of some fields that names one record to another.
func (w *work) repoint(from, to graph.Key, fields ...string) {
	for _, key := range slices.Sorted(maps.Keys(w.byKey)) {
		values := fieldsOf(w.byKey[key])
		for _, field := range fields {
			if value := values[field]; value != nil && *value == string(from) {
				set(w, key, field, to)
			}
		}
	}
}

// align brings along what belongs to a record that has moved: an instance's readings and links, an
// examination's findings and request, and the disputes of any of them.
func (w *work) align() {
	follow := func(record graph.Record, field *graph.Key, to graph.Key) {
		if to != "" && *field != to {
			*field = to
			w.tx.Put(record)
		}
	}
	sourceOf := func(key graph.Key) graph.Key {
		if source := fieldsOf(w.byKey[key])[fieldSource]; source != nil {
			return graph.Key(*source)
		}
		return ""
	}
	for _, reading := range w.readings {
		follow(reading, &reading.Source, sourceOf(reading.Instance))
	}
	for _, finding := range w.findings {
		follow(finding, &finding.Source, sourceOf(finding.Examination))
	}
	for _, request := range w.requests {
		follow(request, &request.Source, sourceOf(request.Examination))
	}
	for _, link := range w.links {
		if link.Standing != graph.Dismissed {
			follow(link, &link.Source, sourceOf(link.Instance))
			follow(link, &link.On, sourceOf(link.OnInstance))
		}
		link.Rank()
	}
	for _, dispute := range w.disputes {
		var instance graph.Key
		var sources []graph.Key
		switch subject := w.byKey[dispute.Subject].(type) {
		case *graph.Reading:
			instance, sources = subject.Instance, []graph.Key{subject.Source}
		case *graph.Link:
			instance, sources = subject.Instance, []graph.Key{subject.Source, subject.On}
		}
		if dispute.Instance != "" {
			follow(dispute, &dispute.Instance, instance)
		}
		for i := range min(len(sources), len(dispute.Sources)) {
			follow(dispute, &dispute.Sources[i], sources[i])
		}
	}
}
