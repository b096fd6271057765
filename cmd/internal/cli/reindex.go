package cli

import (
	"context"
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"stemma/web/client"
	"stemma/web/operations"
)

func reindexCommand() *cobra.Command {
	s := withoutWorkers()
	var asJSON, wait bool
	command := &cobra.Command{
		Use:   "reindex",
		Short: "Build the search index again",
		Long: "Build the search index again from the graph and the stored texts, and print what it holds.\n" +
			"A running server goes on searching the old index until the new one is complete.",
		Example: "  stemma reindex",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			err := withClient(command, s, func(ctx context.Context, server *client.Client) error {
				size, err := client.Send[operations.IndexSize, any](ctx, server, http.MethodPost, "/search/reindex", nil)
				return present(command, size, err, asJSON, func(out table, size operations.IndexSize) {
					fmt.Fprintf(out, "Indexed sources: %d, passages: %d, claims: %d, notes: %d\n", size.Sources, size.Passages, size.Claims, size.Notes)
				})
			})
			if err != nil || !wait {
				return err
			}
			return waitForLibrary(command, s)
		},
	}
	s.register(command.Flags())
	command.Flags().BoolVar(&asJSON, "json", false, "print the counts as JSON")
	command.Flags().BoolVar(&wait, waitForModelsFlag, false, "also wait until the local models have done their work on every source")
	return command
}
