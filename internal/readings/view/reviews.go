package view

import (
	"context"

	"stemma/internal/graph"
	"stemma/internal/segment"
)

// Reviews are a source's requests, examinations and findings.
type Reviews struct {
	// Findings are those that have not been withdrawn.
	Findings []Finding `json:"findings" nullable:"false"`
}

// Finding is something that an examination found.
type Finding struct {
	ID     graph.Key       `json:"id"`
	Note   string          `json:"note"`
	Anchor *segment.Anchor `json:"anchor,omitempty" doc:"The place in the current text."`
}

func (r *Reader) reviews(context.Context, *graph.Source) (Reviews, error) { return Reviews{}, nil }

// Examination is a closer check of a source.
type Examination struct {
	ID graph.Key `json:"id"`
}

// ClaimExaminations lists the examinations commissioned for a claim, or for one merged into it.
func (r *Reader) ClaimExaminations(context.Context, graph.Key) ([]Examination, error) {
	return nil, nil
}
