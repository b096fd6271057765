package localjobs

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/graph/vectors"
)

const vectorsStep = "vectors"

// Vectors is the step that makes the sentence vectors of each source's current text.
func Vectors(store *vectors.Store, model vectors.Embedder) Step {
	return Step{
		Name: vectorsStep,
		Lacking: func(ctx context.Context, sources []*graph.Source) ([]*graph.Source, error) {
			made, err := store.Texts(ctx)
			return slices.DeleteFunc(slices.Clone(sources), func(source *graph.Source) bool { return made[source.CurrentText] }), err
		},
		Do: func(ctx context.Context, source *graph.Source) error {
			_, err := store.Ensure(ctx, source.CurrentText, model)
			return err
		},
	}
}
