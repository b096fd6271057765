package main

import (
	"cmp"
	"context"
	"net/url"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"stemma/internal/web/client"
	"stemma/internal/web/site"
)

// searchFilters are the API's parameters that the command takes as flags of the same name.
var searchFilters = []struct{ name, usage string }{
	{"kind", "only hits of this `kind`: source, passage, claim or note"},
	{"source", "only hits in the source with this `id`"},
}

func searchCommand() *cobra.Command {
	s := settings{idle: true}
	var limit int
	var asJSON bool
	command := &cobra.Command{
		Use:     "search WORDS...",
		Short:   "Search sources, passages, claims and stewards' notes",
		Long:    "Search sources, passages, claims and stewards' notes. Put -- before the words if one of them starts with a dash.",
		Example: "  stemma search debate judges\n  stemma search --kind claim -- '\"weak judges\"' -consultancy\n  stemma search --json --source 2407.04622 mixed",
		Args:    needs("some words"),
		RunE: func(command *cobra.Command, words []string) error {
			query := url.Values{"q": {strings.Join(words, " ")}, "limit": {strconv.Itoa(limit)}}
			for _, filter := range searchFilters {
				if value := command.Flag(filter.name).Value.String(); value != "" {
					query.Set(filter.name, value)
				}
			}
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				results, err := client.Get[site.Results](ctx, server, "/search?"+query.Encode())
				if err != nil {
					return err
				}
				return printHits(command, results, asJSON)
			})
		},
	}
	s.register(command.Flags())
	for _, filter := range searchFilters {
		command.Flags().String(filter.name, "", filter.usage)
	}
	command.Flags().IntVar(&limit, "limit", 20, "the most hits to print, up to 500")
	command.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each hit")
	return command
}

func printHits(command *cobra.Command, results site.Results, asJSON bool) error {
	defer command.PrintErrf("%d of %d hits\n", len(results.Items), results.Total)
	out := newTable(command.OutOrStdout())
	for i, hit := range results.Items {
		if asJSON {
			if err := printJSON(command.OutOrStdout(), hit); err != nil {
				return err
			}
			continue
		}
		if i == 0 || hit.Source != results.Items[i-1].Source {
			out.row(strings.TrimSpace(hit.Source + "  " + hit.Title + inBrackets(string(hit.Correction))))
		}
		out.row("  "+string(hit.Kind), cmp.Or(string(hit.Instance), string(hit.Claim), hit.Passage), hit.Text())
	}
	return out.Flush()
}

func inBrackets(note string) string {
	if note == "" {
		return ""
	}
	return " [" + note + "]"
}
