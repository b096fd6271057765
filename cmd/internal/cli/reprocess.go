package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/spf13/cobra"

	"stemma/cmd/internal/terminal"
	"stemma/readings/background"
	"stemma/readings/view"
	"stemma/web/client"
)

func reprocessCommand() *cobra.Command {
	var s settings
	var force bool
	command := &cobra.Command{
		Use:   "reprocess [ID...]",
		Short: "Divide stored copies again, after the segmenter has improved",
		Long: "Divide again the stored copies that an older Stemma divided: those of the named sources, or of all.\n" +
			"Nothing is fetched again, and what stewards wrote is kept.\n" +
			"For each copy it prints the outcome (changed or unchanged), the source's id and its title, parted by tabs.",
		Example: "  stemma reprocess\n  stemma reprocess --force arxiv:2407.04622",
		RunE: func(command *cobra.Command, ids []string) error {
			return withClientForText(command, s, func(ctx context.Context, server *client.Client) error {
				return reprocess(ctx, command, server, ids, force)
			})
		},
	}
	s.register(command.Flags())
	command.Flags().BoolVar(&force, "force", false, "divide also the copies that this Stemma has divided")
	return command
}

func reprocess(ctx context.Context, command *cobra.Command, server *client.Client, ids []string, force bool) (failures error) {
	if len(ids) == 0 {
		stored, err := client.GetAll[view.SourceName](ctx, server, "/sources")
		if err != nil {
			return err
		}
		for _, source := range stored {
			ids = append(ids, source.ID)
		}
	}
	var jobs []background.Submission
	for _, id := range ids {
		path := fmt.Sprintf("/sources/%s/reprocess?force=%t", url.PathEscape(id), force)
		started, err := client.Send[view.List[background.Submission], any](ctx, server, http.MethodPost, path, nil)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", terminal.Printable(id), err))
		}
		jobs = append(jobs, started.Items...)
	}
	if len(jobs) == 0 && failures == nil {
		command.PrintErrln("No stored copy needs dividing again.")
	}
	return errors.Join(failures, awaitJobs(ctx, command, server, jobs, outcomes{changed: "changed", known: "unchanged"}))
}
