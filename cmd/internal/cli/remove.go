package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"stemma/cmd/internal/terminal"

	"github.com/spf13/cobra"

	"stemma/ingest/removal"
	"stemma/web/client"
)

func removeCommand() *cobra.Command {
	s := withoutWorkers()
	var yes bool
	command := &cobra.Command{
		Use:   "remove ID --yes",
		Short: "Remove a source for good",
		Long: "Remove a source for good, with its texts and the readings, links and disputes that rest on it.\n" +
			"Without --yes it shows what would go, removes nothing and fails.",
		Example: "  stemma remove arxiv:2407.04622\n  stemma remove arxiv:2407.04622 --yes",
		Args:    one("the id of a source"),
		RunE: func(command *cobra.Command, args []string) error {
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				return remove(ctx, command.OutOrStdout(), server, args[0], yes)
			})
		},
	}
	s.register(command.Flags())
	command.Flags().BoolVar(&yes, "yes", false, "remove it; this cannot be undone")
	return command
}

func remove(ctx context.Context, out io.Writer, server *client.Client, id string, yes bool) error {
	path := "/sources/" + url.PathEscape(id)
	if yes {
		summary, err := client.Send[removal.Summary, any](ctx, server, http.MethodDelete, path, nil)
		if err == nil {
			printRemoval(out, "removed", summary)
		}
		return err
	}
	summary, err := client.Get[removal.Summary](ctx, server, path+"/removal")
	if err != nil {
		return err
	}
	if printRemoval(out, "would remove", summary); summary.Refusal != "" {
		return errors.New(terminal.Printable(summary.Refusal))
	}
	return errors.New("nothing was removed; give --yes to remove it for good")
}

func printRemoval(out io.Writer, outcome string, summary removal.Summary) {
	fmt.Fprintf(out, "%s\t%s\t%s\n", outcome, terminal.Printable(summary.ID), terminal.Printable(summary.Title))
	for _, merged := range summary.Merged {
		fmt.Fprintf(out, "  merged into it: %s\n", terminal.Printable(merged))
	}
	for _, gone := range summary.Counts() {
		fmt.Fprintf(out, "  %ss: %d\n", gone.Noun, gone.N)
	}
	if summary.Reworded > 0 {
		fmt.Fprintf(out, "  claims that stay in other words: %d\n", summary.Reworded)
	}
	if summary.CitedBy > 0 {
		fmt.Fprintf(out, "  sources that cite it, and stay: %d\n", summary.CitedBy)
	}
}
