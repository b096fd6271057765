// Package questions answers a question from the library: which sources say yes, which say no, and in what words.
// Asking stores nothing, and every stance is a suggestion until a person decides.
package questions

import (
	"context"

	"stemma/graph"
	"stemma/graph/vectors"
	"stemma/readings"
	"stemma/readings/assist/model"
)

// Service answers questions. Without a Reader, or without its models, it goes by words.
type Service struct {
	readings.Library
	// Index is needed by Ask, and not by Judge.
	Index   Index
	Reader  model.Reader
	Vectors *vectors.Store
}

// Index is what asking needs of the search index.
type Index interface {
	// Speaking gives the sources whose texts speak to some prose, the best first.
	Speaking(ctx context.Context, search Search) ([]*graph.Source, error)
	// SimilarClaims gives the claims whose wording shares most with this one, the nearest first.
	SimilarClaims(ctx context.Context, wording string, limit int) ([]graph.Key, error)
}

// Search asks an Index for sources.
type Search struct {
	Words string
	// Among, unless it is nil, are the only sources to search.
	Among []graph.Key
	// OpenOnly leaves out the sentences that the public may not see.
	OpenOnly bool
	Limit    int
}
