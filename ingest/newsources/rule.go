package newsources

import (
	"context"
	"embed"

	"stemma/graph"
	"stemma/graph/follow"
	"stemma/readings"
	"stemma/readings/questions"
)

//go:embed *.go
var code embed.FS

var version = follow.VersionOf(code)

// Rule does the checks by words for as long as the models are missing. They are done again when the models come.
func Rule(lib readings.Library, catchUp func(context.Context) error, modelsReady func() bool) follow.Rule {
	c := &Checker{Judge: questions.Service{Library: lib}, CatchUp: catchUp}
	return follow.Rule{
		Name: "kept questions", Version: version(),
		Subjects: func(event graph.Event) []graph.Key {
			if modelsReady() {
				return nil
			}
			return append(subjects(event), graph.Labelled(event.Wrote, graph.LabelSource)...)
		},
		// One source is done in each change, since each reads the rows that the one before it wrote.
		Apply: func(ctx context.Context, tx *graph.Tx, subject graph.Key) (more bool, err error) {
			sources, err := c.sourcesOf(ctx, subject)
			for i := 0; err == nil && i < len(sources); i++ {
				var write func(*graph.Tx) error
				if write, err = c.judge(ctx, sources[i]); write != nil {
					err = write(tx)
				}
				if !tx.IsEmpty() {
					return i+1 < len(sources), err
				}
			}
			return false, err
		},
	}
}
