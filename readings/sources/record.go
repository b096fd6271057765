package sources

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
	"stemma/segment"
)

// OtherVersion is a source's preprint or journal article.
type OtherVersion struct {
	ID       string                `json:"id"`
	Relation graph.VersionRelation `json:"relation" enum:"preprint,journal_article" doc:"What the other version is to this source."`
	Origin   graph.FactOrigin      `json:"origin"`
	Source   *view.SourceName      `json:"source,omitempty" doc:"Absent until that version is added."`
	HasText  bool                  `json:"has_text"`
}

func (s Service) otherVersions(ctx context.Context, source *graph.Source) ([]OtherVersion, error) {
	versions, err := s.Graph.Versions(ctx, source)
	return view.Each(versions, func(version graph.Version) OtherVersion {
		shown := OtherVersion{ID: version.ID, Relation: version.Relation, Origin: version.Origin}
		if version.Source != nil {
			shown.Source, shown.HasText = new(view.SourceNameOf(version.Source)), version.Source.CurrentText != ""
		}
		return shown
	}), err
}

// checkProblem is for stewards, since it may name the operator's hosts.
func checkProblem(ctx context.Context, source *graph.Source) string {
	if !readings.CallerOf(ctx).Is(graph.RoleSteward) {
		return ""
	}
	return source.CheckProblem
}

func factRevisions(facts segment.Facts) map[graph.FactName]string {
	revisions := FactValues(facts)
	for name, value := range revisions {
		revisions[name] = readings.Revision(value)
	}
	return revisions
}

// Twins are the sources that are, or may be, the same work as one.
type Twins struct {
	Items  []Twin `json:"items" nullable:"false" doc:"Suggested by their titles, authors and years. Only a person merges them."`
	Merged []Twin `json:"merged" nullable:"false" doc:"Those that were merged into it, as they were, the earliest first."`
}

// Twin is as much of a source as tells it from its double.
type Twin struct {
	view.SourceName
	Key      graph.Key     `json:"key" doc:"Names this record even while its ids lead to another."`
	Facts    segment.Facts `json:"facts"`
	HasText  bool          `json:"has_text"`
	MergedAt graph.Time    `json:"merged_at,omitempty"`
}

// TwinsOf shows a source's suggested twins and its merged duplicates.
func TwinsOf(suggested, merged []*graph.Source) Twins {
	twin := func(source *graph.Source) Twin {
		shown := Twin{SourceName: view.SourceNameOf(source), Key: source.Key, Facts: source.Facts(), HasText: source.CurrentText != ""}
		if source.Merge != nil {
			shown.MergedAt = source.Merge.At
		}
		return shown
	}
	return Twins{Items: view.Each(suggested, twin), Merged: view.Each(merged, twin)}
}
