package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/spf13/cobra"

	"stemma/cmd/internal/terminal"
	"stemma/ingest/refile"
	"stemma/readings/sources"
	"stemma/web/client"
)

func mergeCommand() *cobra.Command {
	var s settings
	var undo bool
	var reason string
	command := &cobra.Command{
		Use:   "merge ID INTO",
		Short: "Join two sources that are one work",
		Long: "Merge the source ID into the source INTO, which gets its ids, texts and readings. With --undo, give only ID.\n" +
			"It prints the outcome (merged or unmerged), the source's id and its title, parted by tabs.",
		Example: "  stemma merge sha256:5d41… arxiv:2407.04622\n  stemma merge --undo sha256:5d41…",
		RunE: func(command *cobra.Command, ids []string) error {
			if undo && len(ids) != 1 || !undo && len(ids) != 2 {
				return errors.New("give the duplicate's id and then that of the source to keep, or --undo and the duplicate's id; see stemma merge --help")
			}
			return withClient(command, s, func(ctx context.Context, server *client.Client) (err error) {
				path, outcome := "/sources/"+url.PathEscape(ids[0])+"/merge", "merged"
				var source sources.Source
				if undo {
					outcome = "unmerged"
					source, err = client.Send[sources.Source, *struct{}](ctx, server, http.MethodDelete, path+"?"+url.Values{"reason": {reason}}.Encode(), nil)
				} else {
					source, err = client.Send[sources.Source](ctx, server, http.MethodPost, path, refile.SourceMerger{Into: ids[1], Reason: reason})
				}
				if err == nil {
					_, err = fmt.Fprintf(command.OutOrStdout(), "%s\t%s\t%s\n", outcome, terminal.Printable(source.ID), terminal.Printable(source.Title))
				}
				return err
			})
		},
	}
	s.register(command.Flags())
	command.Flags().BoolVar(&undo, "undo", false, "let the merged source ID stand alone again")
	command.Flags().StringVar(&reason, "reason", "", "say `why`, for the history")
	return command
}
