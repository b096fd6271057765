package cli

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"stemma/ingest/audit"
	"stemma/readings/view"
	"stemma/web/api"
	"stemma/web/client"
)

func auditsCommand() *cobra.Command {
	s := withoutWorkers()
	var asJSON, undo bool
	command := &cobra.Command{
		Use: "audits", Short: "List your audits of manuscripts", Args: cobra.NoArgs,
		Long: "List your audits of manuscripts. Below, AUDIT is an audit's id, or its manuscript's name as it is listed.",
		RunE: func(command *cobra.Command, _ []string) error {
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				return listAudits(ctx, command, server, asJSON)
			})
		},
	}
	s.register(command.PersistentFlags())
	command.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
	// on makes a command whose first argument names an audit.
	on := func(use, short string, args cobra.PositionalArgs, do func(ctx context.Context, server *client.Client, at string, rest []string) error) *cobra.Command {
		sub := &cobra.Command{Use: use, Short: short, Args: args, RunE: func(command *cobra.Command, args []string) error {
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				named, err := namedAudit(ctx, server, args[0])
				if err != nil {
					return err
				}
				return do(ctx, server, auditAt(named.ID), args[1:])
			})
		}}
		command.AddCommand(sub)
		return sub
	}
	on("delete AUDIT", "Delete an audit for good, with its manuscript and the works fetched for it", one("an audit"), func(ctx context.Context, server *client.Client, at string, _ []string) error {
		_, err := client.Send[struct{}, any](ctx, server, http.MethodDelete, at, nil)
		return err
	})
	on("cancel AUDIT", "Stop an audit, and keep what it has found", one("an audit"), func(ctx context.Context, server *client.Client, at string, _ []string) error {
		_, err := client.Send[api.AuditStatus, any](ctx, server, http.MethodPost, at+"/cancel", nil)
		return err
	})
	on("tick AUDIT ITEM...", "Tick items off, by the ids that the report gives in brackets", cobra.MinimumNArgs(2), func(ctx context.Context, server *client.Client, at string, items []string) error {
		for _, item := range items {
			if _, err := client.Send[api.AuditStatus](ctx, server, http.MethodPut, at+"/ticks", api.AuditTick{Item: item, Ticked: !undo}); err != nil {
				return fmt.Errorf("%q: %w", item, err)
			}
		}
		return nil
	}).Flags().BoolVar(&undo, "undo", false, "take the ticks away")
	return command
}

func listAudits(ctx context.Context, command *cobra.Command, server *client.Client, asJSON bool) error {
	audits, err := client.Get[view.List[audit.Summary]](ctx, server, api.AuditsPath)
	switch {
	case err != nil:
		return err
	case asJSON:
		return printJSON(command.OutOrStdout(), audits)
	case len(audits.Items) == 0:
		command.PrintErrln("You have no audits. Start one with stemma audit FILE.")
		return nil
	}
	out := newTable(command.OutOrStdout())
	out.row("ID", "STATE", "CHECKED", "OPEN", "UPDATED", "MANUSCRIPT")
	for _, one := range audits.Items {
		out.row(string(one.ID), string(one.State), fmt.Sprintf("%d/%d", one.Progress.Done, one.Progress.Total), strconv.Itoa(one.Counts.Open), one.Updated.Std().Format(time.DateOnly), one.Name)
	}
	return out.Flush()
}

func namedAudit(ctx context.Context, server *client.Client, name string) (audit.Summary, error) {
	audits, err := client.Get[view.List[audit.Summary]](ctx, server, api.AuditsPath)
	named := slices.DeleteFunc(audits.Items, func(one audit.Summary) bool { return string(one.ID) != name && one.Name != name })
	switch {
	case err != nil:
		return audit.Summary{}, err
	case len(named) == 0:
		return audit.Summary{}, fmt.Errorf("you have no audit %q; stemma audits lists them", name)
	case len(named) > 1:
		return audit.Summary{}, fmt.Errorf("%d of your audits are of a manuscript named %q; give the id that stemma audits lists", len(named), name)
	}
	return named[0], nil
}
