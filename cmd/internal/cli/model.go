package cli

import (
	"context"
	"fmt"
	"net/url"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stemma/cmd/internal/terminal"
	"stemma/graph"
	"stemma/readings/assist/model/remote"
	"stemma/readings/background"
	"stemma/readings/sources"
	"stemma/web/client"
	"stemma/web/operations"
)

func registerModel(flags *pflag.FlagSet, s *remote.Settings) {
	flags.StringVar(&s.URL, "model-url", "", "the `URL` of an OpenAI-compatible endpoint, as in http://localhost:11434/v1")
	flags.StringVar(&s.Name, "model", "", "the `name` of the model to ask; by default the first that the endpoint lists")
	flags.StringVar(&s.Key, "model-key", "", "the endpoint's `key`; as STEMMA_MODEL_KEY it stays out of the list of processes")
	flags.Int64Var(&s.Budget, "model-budget", remote.DefaultBudget, "the most `tokens` that the model may use in a day")
	flags.IntVar(&s.Context, "model-context", remote.DefaultContext, "the most `tokens` that the model can hold at once")
	flags.StringVar(&s.Embedding, "embedding-model", "", "the `name` of a model at that endpoint whose embeddings help to match claims")
}

// awaitModel waits until the model has read the sources. Its failure is only a warning, since the offline claims stand.
func awaitModel(ctx context.Context, command *cobra.Command, server *client.Client, ids []string) error {
	status, err := client.Get[operations.ModelStatus](ctx, server, "/model")
	if err != nil || !status.Set {
		return err
	}
	told := false
	for _, id := range ids {
		source, err := client.Get[sources.Source](ctx, server, "/sources/"+url.PathEscape(id))
		if err != nil {
			return err
		} else if source.ModelJob == nil {
			continue
		}
		job := *source.ModelJob
		for asked := false; !asked || job.State == graph.SubmissionPending; asked = true {
			if asked && !told {
				told = true
				command.PrintErrln("Waiting for the model's claims. If you interrupt, the work goes on whenever Stemma runs.")
			}
			if job, err = client.Get[background.ModelJob](ctx, server, fmt.Sprintf("/model/jobs/%s?wait=%d", job.ID, awaitSeconds)); err != nil {
				return err
			}
		}
		if job.State == graph.SubmissionFailed {
			command.PrintErrln(terminal.Printable(fmt.Sprintf("%s: warning: the offline extractor's claims stand: %s", id, job.Problem)))
		}
	}
	return nil
}
