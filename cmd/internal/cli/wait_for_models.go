package cli

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/spf13/cobra"

	"stemma/graph"
	"stemma/readings/sources"
	"stemma/web/client"
	"stemma/web/operations"
)

// waitForModels returns once the local models have done all their work on the sources.
func waitForModels(ctx context.Context, command *cobra.Command, server *client.Client, ids []string) error {
	return (&modelsWait{server: server}).run(ctx, command, ids)
}

func (w *modelsWait) run(ctx context.Context, command *cobra.Command, ids []string) error {
	if ids = graph.Distinct(ids); len(ids) == 0 {
		return nil
	}
	command.PrintErrln("Waiting for the local models. If you interrupt, the work goes on whenever stemma serve runs.")
	w.bar, w.toldTenth = newProgress(command, len(ids)), -1
	defer w.bar.finish()
	for some := range slices.Chunk(ids, operations.MaxAwaitedSources) {
		if err := w.await(ctx, some); err != nil {
			return fmt.Errorf("wait for the local models: %w", err)
		}
	}
	if w.failed > 0 {
		return fmt.Errorf("the local models could not read %d of %d sources", w.failed, len(ids))
	}
	return nil
}

type modelsWait struct {
	server      *client.Client
	vectorsOnly bool
	bar         *progress
	failed      int
	// toldTenth is how far the download was when it was last reported.
	toldTenth int
}

func (w *modelsWait) await(ctx context.Context, ids []string) error {
	for done := false; !done; {
		work, err := client.Send[operations.LocalWork](ctx, w.server, http.MethodPost, fmt.Sprintf("/models/work?wait=%d&vectors_only=%t", awaitSeconds, w.vectorsOnly), map[string][]string{"sources": ids})
		if err != nil {
			return err
		}
		if work.Downloaded != nil && *work.Downloaded/10 != w.toldTenth {
			w.toldTenth = *work.Downloaded / 10
			w.bar.remark("Fetching the local models", fmt.Sprintf("%d%%", *work.Downloaded))
		}
		for _, failure := range work.Failed {
			w.bar.remark(failure.Source, failure.Problem)
		}
		for range len(ids) - len(work.Pending) {
			w.bar.step()
		}
		ids, done, w.failed = work.Pending, work.Done, w.failed+len(work.Failed)
	}
	return nil
}

const waitForModelsFlag = "wait-for-models"

// waitForLibrary is waitForModels for every source.
func waitForLibrary(command *cobra.Command, s settings) error {
	s.Idle = false
	return withClient(command, s, func(ctx context.Context, server *client.Client) error {
		return (&modelsWait{server: server}).runForLibrary(ctx, command)
	})
}

func (w *modelsWait) runForLibrary(ctx context.Context, command *cobra.Command) error {
	all, err := client.GetAll[sources.SourceSummary](ctx, w.server, "/sources")
	if err != nil {
		return err
	}
	ids := make([]string, len(all))
	for i, source := range all {
		ids[i] = source.ID
	}
	return w.run(ctx, command, ids)
}
