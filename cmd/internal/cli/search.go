package cli

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"stemma/cmd/internal/terminal"
	"stemma/search"

	"github.com/spf13/cobra"

	"stemma/segment/tex"
	"stemma/web/client"
	"stemma/web/operations"
)

// searchFilters are the API's parameters that the command takes as flags of the same name. Each may be repeated.
var searchFilters = []struct{ name, usage string }{
	{"kind", "only hits of this `kind`: source, passage, claim or note"},
	{"source_kind", "only sources of this `kind`, such as preprint, article or news"},
	{"author", "only sources by this author: a whole `name`, or one part of it"},
	{"year", "only sources of this `year`"},
	{"category", "only sources in this `category`, such as cs.CL"},
	{"retraction", "only sources in this `state`: retracted, article_retracted, concern or none"},
	{"status", "only claims with this `status`, such as supported or unassessed"},
	{"verdict", "only claims and notes with this `verdict`, such as overstates"},
	{"stance", "only claims that a source takes this `stance` on, such as affirms or denies"},
}

func searchCommand() *cobra.Command {
	s := withoutWorkers()
	var source, collection string
	var limit int
	var wait time.Duration
	var asJSON, counts, wordsOnly bool
	chosen := make([][]string, len(searchFilters))
	command := &cobra.Command{
		Use:   "search WORDS...",
		Short: "Search sources, passages, claims and stewards' notes",
		Long:  "Search sources, passages, claims and stewards' notes, by words and by meaning.\nPut -- before the words if one of them starts with a dash.",
		Example: "  stemma search debate judges\n  stemma search --kind claim -- '\"weak judges\"' -consultancy\n  stemma search --json --source 2407.04622 mixed\n" +
			"  stemma search --year 2024 --verdict overstates debate\n  stemma search --counts debate",
		Args: needs("some words"),
		RunE: func(command *cobra.Command, words []string) error {
			query := url.Values{
				"q": {strings.Join(words, " ")}, "source": {source}, "limit": {strconv.Itoa(limit)}, "wait": {strconv.Itoa(int(wait.Seconds()))},
				"collection": {collection}, "words_only": {strconv.FormatBool(wordsOnly)},
			}
			for i, filter := range searchFilters {
				query[filter.name] = chosen[i]
			}
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				if counts {
					return printCounts(ctx, command, server, query, asJSON)
				}
				results, err := client.Get[operations.Results](ctx, server, "/search?"+query.Encode())
				if err != nil {
					return err
				}
				return printHits(command, results, asJSON)
			})
		},
	}
	s.register(command.Flags())
	for i, filter := range searchFilters {
		command.Flags().StringArrayVar(&chosen[i], strings.ReplaceAll(filter.name, "_", "-"), nil, filter.usage)
	}
	command.Flags().StringVar(&source, "source", "", "only hits in the source with this `id`")
	command.Flags().StringVar(&collection, "collection", "", "only hits in the collection with this `name`")
	command.Flags().BoolVar(&wordsOnly, "words-only", false, "go by the words alone, and not by their meaning")
	command.Flags().BoolVar(&counts, "counts", false, "print how many hits each value of each filter has, in place of the hits")
	command.Flags().DurationVar(&wait, "wait", 20*time.Second, "how long to wait for an index that is catching up, up to 10m")
	command.Flags().IntVar(&limit, "limit", 20, "the most hits to print, up to 500")
	command.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each hit")
	return command
}

func printHits(command *cobra.Command, results operations.Results, asJSON bool) error {
	defer printAdvice(command, results)
	out := newTable(command.OutOrStdout())
	if !asJSON {
		results.Items = slices.Concat(operations.BySource(results.Items)...)
	}
	for i, hit := range results.Items {
		if asJSON {
			if err := printJSON(command.OutOrStdout(), hit); err != nil {
				return err
			}
			continue
		}
		if i == 0 || hit.Source != results.Items[i-1].Source {
			out.row(strings.TrimSpace(cmp.Or(hit.Source, "In no source") + "  " + hit.Title + inBrackets(string(hit.Correction))))
		}
		out.row("  "+string(hit.Kind)+inBrackets(hitRemarks(hit)), cmp.Or(string(hit.Instance), string(hit.Finding), string(hit.Claim), hit.Passage), hit.Text())
		if hit.Wording != "" {
			out.row("", "", "On the claim: "+tex.Readable(hit.Wording))
		}
		for _, words := range hit.InWords() {
			out.row("", "", "This source: "+words)
		}
	}
	return out.Flush()
}

func hitRemarks(hit operations.Hit) string {
	var remarks []string
	if hit.Suggested {
		remarks = append(remarks, "suggested")
	}
	if hit.ByMeaning {
		remarks = append(remarks, "by meaning")
	} else if hit.Partial {
		remarks = append(remarks, "some words")
	}
	return strings.Join(remarks, ", ")
}

const incompleteAdvice = "The index is still being built, so hits may be missing. A longer --wait lets it finish."

func printAdvice(command *cobra.Command, results operations.Results) {
	command.PrintErrf("%d of %d hits\n", len(results.Items), results.Total)
	if meaning := results.Meaning; meaning.Use == search.MeaningUsed && meaning.WithVectors < meaning.Texts {
		command.PrintErrln(meaning.InWords(), "A running server reads the others, and so does: stemma reindex --wait-for-models")
	} else if meaning.Use != search.MeaningNotAsked {
		command.PrintErrln(meaning.InWords())
	}
	if results.DidYouMean != "" {
		command.PrintErrf("Did you mean: %s\n", terminal.Printable(results.DidYouMean))
	}
	if work := results.Work; work != nil && !work.Stored {
		command.PrintErrf("%s is not stored. Add it with stemma add.\n", terminal.Printable(work.ID))
	}
	if results.Incomplete {
		command.PrintErrln(incompleteAdvice)
	}
}

func printCounts(ctx context.Context, command *cobra.Command, server *client.Client, query url.Values, asJSON bool) error {
	counts, err := client.Get[operations.Counts](ctx, server, "/search/counts?"+query.Encode())
	if err != nil {
		return err
	}
	if counts.Incomplete {
		command.PrintErrln(incompleteAdvice)
	}
	if asJSON {
		return printJSON(command.OutOrStdout(), counts)
	}
	out := newTable(command.OutOrStdout())
	for _, filter := range counts.Filters {
		for _, value := range filter.Values {
			out.row(string(filter.Name), strconv.Itoa(value.Hits), value.Value)
		}
	}
	return out.Flush()
}

func inBrackets(note string) string {
	if note == "" {
		return ""
	}
	return " [" + note + "]"
}
