package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/spf13/cobra"

	"stemma/cmd/internal/terminal"
	"stemma/readings/collections"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/web/client"
)

// collectionRun is one run of a subcommand of collection.
type collectionRun struct {
	*cobra.Command
	api    *client.Client
	args   []string
	asJSON bool
}

func collectionCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "collection",
		Short: "Keep named sets of sources",
		Long: "Keep named sets of sources. To fill one with new works, use stemma add --collection NAME.\n" +
			"For each collection, its id, count of sources and name are printed, parted by tabs.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	named := one("a collection's name, in quotes if it has spaces")
	command.AddCommand(
		collectionVerb("list", "List the collections", cobra.NoArgs, listCollections),
		collectionVerb("show NAME", "List a collection's sources", named, showCollection),
		collectionVerb("add NAME [SOURCE...]", "Make a collection if there is none, and put stored sources in it", needs("a collection's name"), fillCollection),
		collectionVerb("remove NAME SOURCE...", "Take sources out of a collection", cobra.MinimumNArgs(2), func(ctx context.Context, r collectionRun) error {
			return changeCollection(ctx, r, http.MethodPost, "/remove", collections.Selection{Sources: r.args[1:]})
		}),
		collectionVerb("rename NAME NEW_NAME", "Rename a collection", cobra.ExactArgs(2), func(ctx context.Context, r collectionRun) error {
			return changeCollection(ctx, r, http.MethodPatch, "", collections.Naming{Name: r.args[1]})
		}),
		collectionVerb("delete NAME", "Delete a collection; its sources stay", named, func(ctx context.Context, r collectionRun) error {
			_, err := client.Send[struct{}](ctx, r.api, http.MethodDelete, r.route(), struct{}{})
			return err
		}),
	)
	return command
}

func collectionVerb(use, short string, args cobra.PositionalArgs, work func(context.Context, collectionRun) error) *cobra.Command {
	s := withoutWorkers()
	var r collectionRun
	r.Command = &cobra.Command{Use: use, Short: short, Args: args, RunE: func(command *cobra.Command, args []string) error {
		if len(args) > 0 && args[0] == "" {
			return errors.New("the collection's name is empty")
		}
		return withClient(command, s, func(ctx context.Context, api *client.Client) error {
			r.api, r.args = api, args
			return work(ctx, r)
		})
	}}
	s.register(r.Flags())
	r.Flags().BoolVar(&r.asJSON, "json", false, "print lines of JSON")
	return r.Command
}

func (r collectionRun) route() string { return "/collections/" + url.PathEscape(r.args[0]) }

func makeCollection(ctx context.Context, api *client.Client, name string) (collections.Collection, error) {
	return client.Send[collections.Collection](ctx, api, http.MethodPost, "/collections", collections.Naming{Name: name})
}

func listCollections(ctx context.Context, r collectionRun) error {
	listed, err := client.Get[view.List[collections.Collection]](ctx, r.api, "/collections")
	if err == nil && len(listed.Items) == 0 {
		r.PrintErrln("There is no collection yet. Try: stemma add --collection Debate 2407.04622")
	}
	for _, collection := range listed.Items {
		err = errors.Join(err, r.print(collection))
	}
	return err
}

func showCollection(ctx context.Context, r collectionRun) error {
	query := url.Values{"collection": {r.args[0]}, "limit": {"500"}}
	for {
		page, err := client.Get[view.List[sources.SourceSummary]](ctx, r.api, "/sources?"+query.Encode())
		for _, source := range page.Items {
			if r.asJSON {
				err = printJSON(r.OutOrStdout(), source)
			} else {
				_, err = fmt.Fprintf(r.OutOrStdout(), "%s\t%s\n", terminal.Printable(source.ID), terminal.Printable(source.Title))
			}
		}
		if query.Set("cursor", page.Next); err != nil || page.Next == "" {
			return err
		}
	}
}

func fillCollection(ctx context.Context, r collectionRun) error {
	made, err := makeCollection(ctx, r.api, r.args[0])
	if err != nil {
		return err
	}
	if len(r.args) == 1 {
		return r.print(made)
	}
	return changeCollection(ctx, r, http.MethodPost, "/add", collections.Selection{Sources: r.args[1:]})
}

func changeCollection[In any](ctx context.Context, r collectionRun, method, verb string, body In) error {
	changed, err := client.Send[collections.Collection](ctx, r.api, method, r.route()+verb, body)
	if err != nil {
		return err
	}
	return r.print(changed)
}

func (r collectionRun) print(collection collections.Collection) error {
	if r.asJSON {
		return printJSON(r.OutOrStdout(), collection)
	}
	_, err := fmt.Fprintf(r.OutOrStdout(), "%s\t%d\t%s\n", collection.ID, collection.Sources, terminal.Printable(collection.Name))
	return err
}
