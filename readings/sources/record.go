package view

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
)

// SourceCorrection is a notice that a work was corrected, questioned or taken back.
type SourceCorrection struct {
	Kind   graph.CorrectionKind `json:"kind" enum:"retraction,withdrawal,partial_retraction,expression_of_concern,correction,update"`
	Date   string               `json:"date,omitempty"`
	Notice string               `json:"notice,omitempty" doc:"The id of the notice."`
	Note   string               `json:"note,omitempty"`
	Of     string               `json:"of,omitempty" doc:"The id of the source's journal article, if the notice is about that and not the source itself."`
	Origin graph.FactOrigin     `json:"origin"`
}

func sourceCorrection(c graph.Correction) SourceCorrection {
	return SourceCorrection{Kind: c.Kind, Date: c.Date, Notice: c.Notice, Note: c.Note, Of: c.Of, Origin: c.Origin}
}

// gravestCorrection leaves out those of a source's journal article.
func gravestCorrection(source *graph.Source) graph.CorrectionKind {
	for _, correction := range source.Corrections {
		if correction.Of == "" {
			return correction.Kind
		}
	}
	return ""
}

// OtherVersion is a source's preprint or journal article.
type OtherVersion struct {
	ID       string                `json:"id"`
	Relation graph.VersionRelation `json:"relation" enum:"preprint,journal_article" doc:"What the other version is to this source."`
	Origin   graph.FactOrigin      `json:"origin"`
	Source   *SourceName           `json:"source,omitempty" doc:"Absent until that version is added."`
	HasText  bool                  `json:"has_text"`
}

func (r *Reader) otherVersions(ctx context.Context, source *graph.Source) ([]OtherVersion, error) {
	versions, err := r.graph.Versions(ctx, source)
	return each(versions, func(version graph.Version) OtherVersion {
		shown := OtherVersion{ID: version.ID, Relation: version.Relation, Origin: version.Origin}
		if version.Source != nil {
			shown.Source, shown.HasText = new(sourceName(version.Source)), version.Source.CurrentText != ""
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
	revisions := readings.FactValues(facts)
	for name, value := range revisions {
		revisions[name] = readings.Revision(value)
	}
	return revisions
}
