package view

import (
	"stemma/graph"
	"stemma/segment"
)

// Twins are the sources that are, or may be, the same work as one.
type Twins struct {
	Items  []Twin `json:"items" nullable:"false" doc:"Suggested by their titles, authors and years. Only a person merges them."`
	Merged []Twin `json:"merged" nullable:"false" doc:"Those that were merged into it, as they were, the earliest first."`
}

// Twin is as much of a source as tells it from its double.
type Twin struct {
	SourceName
	Key      graph.Key     `json:"key" doc:"Names this record even while its ids lead to another."`
	Facts    segment.Facts `json:"facts"`
	HasText  bool          `json:"has_text"`
	MergedAt graph.Time    `json:"merged_at,omitempty"`
}

// TwinsOf shows a source's suggested twins and its merged duplicates.
func TwinsOf(suggested, merged []*graph.Source) Twins {
	twin := func(source *graph.Source) Twin {
		shown := Twin{SourceName: sourceName(source), Key: source.Key, Facts: source.Facts(), HasText: source.CurrentText != ""}
		if source.Merge != nil {
			shown.MergedAt = source.Merge.At
		}
		return shown
	}
	return Twins{Items: each(suggested, twin), Merged: each(merged, twin)}
}
