package app

import (
	"context"
	"sync"

	"stemma/graph/follow"
	"stemma/graph/store/sqlite"
	"stemma/ingest/citations"
	"stemma/ingest/removal"
)

// finishRemovalsForExport is startRemover for a process that opens only the stores.
func (a *App) finishRemovalsForExport(ctx context.Context) {
	linker := follow.New(a.Graph, a.Log, citations.Rule(a.Graph, a.Blobs))
	remover := removal.New(removal.Config{Graph: a.Graph, Blobs: a.Blobs, Followers: []removal.Step{linker.CatchUp}})
	if err := remover.FinishForExport(ctx); err != nil {
		a.Log.WarnContext(ctx, "a removal is unfinished, so an archive may still hold the source's words", "error", err)
	}
}

// startRemover first finishes what a killed process left of a removal, so that no command meets its words.
func (a *App) startRemover(ctx context.Context) {
	databases := []removal.Step{a.Pipeline.PurgeJobs}
	if file, ok := a.Graph.Store().(*sqlite.Store); ok {
		databases = append(databases, file.Purge)
	}
	a.Remover = removal.New(removal.Config{
		Graph: a.Graph, Blobs: a.Blobs, Followers: []removal.Step{a.Derived.CatchUp, a.Queue.CatchUp}, Databases: databases, Index: a.Index.Purge,
	})
	if err := a.Remover.Finish(ctx); err != nil {
		a.Log.WarnContext(ctx, "a removal is unfinished; Stemma will keep trying", "error", err)
	}
	a.StopRemoving = sync.OnceValue(follow.Background(ctx, a.Log, a.Remover.Finish))
	a.closeLater(a.StopRemoving)
}
