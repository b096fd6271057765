package search

import (
	"context"
	"maps"
	"slices"

	"stemma/graph"
	"stemma/graph/notes"
)

// refreshReadings indexes the notes of current readings. They go and return with their instance.
// A source's new text can end a ruling, and so change the verdict that a note goes with.
func (x *Index) refreshReadings(ctx context.Context, w *writer, wrote []graph.Key) error {
	edges, err := x.graph.AllEdges(ctx, slices.Concat(graph.Labelled(wrote, graph.LabelInstance), graph.Labelled(wrote, graph.LabelSource)), graph.In, graph.EdgeReads, graph.EdgeJudges)
	if err != nil {
		return err
	}
	keys := graph.Distinct(append(graph.Labelled(wrote, graph.LabelReading), graph.Vias(edges)...))
	readings, err := graph.LoadAll[graph.Reading](ctx, x.graph, keys)
	if err != nil {
		return err
	}
	var read, sourceKeys []graph.Key
	for _, reading := range readings {
		read, sourceKeys = append(read, reading.Instance), append(sourceKeys, reading.Source)
	}
	instances, err := graph.LoadAll[graph.Instance](ctx, x.graph, read)
	if err != nil {
		return err
	}
	sources, err := graph.LoadAll[graph.Source](ctx, x.graph, graph.Distinct(sourceKeys))
	if err != nil {
		return err
	}
	counts, err := graph.LoadCounts(ctx, x.graph, slices.Collect(maps.Values(instances)), sources)
	if err != nil {
		return err
	}
	for _, key := range keys {
		reading := readings[key]
		if reading == nil || !isNoted(reading, instances[reading.Instance]) {
			w.batch.Delete(string(key))
			continue
		}
		instance := instances[reading.Instance]
		where := place{mark: mark{Kind: KindNote, Source: reading.Source}, Claim: instance.Claim, Instance: instance.Key, Suggested: !reading.Counts()}
		if reading.Counts() {
			where.Verdicts = []graph.Verdict{counts[instance.Key].Marked(reading).Stands()}
		}
		if reading.Anchor != nil {
			where.Passage = reading.Anchor.Passage
		}
		if err := w.put(string(key), document{Text: notes.Plain(reading.Note)}, where); err != nil {
			return err
		}
	}
	return nil
}

func isNoted(reading *graph.Reading, instance *graph.Instance) bool {
	return reading.Note != "" && reading.State == graph.ReadingCurrent && reading.Standing != graph.Dismissed &&
		instance != nil && instance.Standing != graph.Dismissed
}

// refreshFindings indexes the notes of examinations' findings.
func (x *Index) refreshFindings(ctx context.Context, w *writer, wrote []graph.Key) error {
	keys := graph.Labelled(wrote, graph.LabelFinding)
	findings, err := graph.LoadAll[graph.Finding](ctx, x.graph, keys)
	if err != nil {
		return err
	}
	for _, key := range keys {
		finding := findings[key]
		if finding == nil || finding.Withdrawn {
			w.batch.Delete(string(key))
			continue
		}
		where := place{mark: mark{Kind: KindNote, Source: finding.Source}, Examination: finding.Examination, Finding: key}
		if err := w.put(string(key), document{Text: notes.Plain(finding.Note)}, where); err != nil {
			return err
		}
	}
	return nil
}
