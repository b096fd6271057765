package cli

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"stemma/graph"
	"stemma/graph/notes"
	"stemma/readings/alarms"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/segment/tex"
	"stemma/web/client"
)

func showCommand() *cobra.Command {
	s := withoutWorkers()
	var asJSON bool
	command := &cobra.Command{
		Use:     "show ID",
		Short:   "Show a source, a claim or an instance, with its readings",
		Example: "  stemma show 2407.04622\n  stemma show clm_... --json",
		Args:    one("the id of a source, a claim or an instance"),
		RunE: func(command *cobra.Command, args []string) error {
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				return show(ctx, command, server, strings.TrimSpace(args[0]), asJSON)
			})
		},
	}
	s.register(command.Flags())
	command.Flags().BoolVar(&asJSON, "json", false, "print what the API gives")
	return command
}

// shownSource is a source with its instances, which the API gives apart.
type shownSource struct {
	sources.Source
	Instances []instances.Instance `json:"instances"`
}

func show(ctx context.Context, command *cobra.Command, server *client.Client, id string, asJSON bool) error {
	escaped := url.PathEscape(id)
	switch graph.Key(id).Label() {
	case graph.LabelClaim:
		claim, err := client.Get[claims.Claim](ctx, server, "/claims/"+escaped)
		return present(command, claim, err, asJSON, table.claim)
	case graph.LabelInstance:
		instance, err := client.Get[instances.Instance](ctx, server, "/instances/"+escaped)
		return present(command, instance, err, asJSON, table.instance)
	}
	source, err := client.Get[sources.Source](ctx, server, "/sources/"+escaped)
	if err != nil {
		return err
	}
	listed, err := client.Get[view.List[instances.Instance]](ctx, server, "/sources/"+escaped+"/instances")
	return present(command, shownSource{Source: source, Instances: listed.Items}, err, asJSON, table.source)
}

// present prints a reply, unless the call for it failed.
func present[T any](command *cobra.Command, reply T, err error, asJSON bool, rows func(table, T)) error {
	if err != nil {
		return err
	} else if asJSON {
		return printJSON(command.OutOrStdout(), reply)
	}
	out := newTable(command.OutOrStdout())
	rows(out, reply)
	return out.Flush()
}

func (t table) source(source shownSource) {
	t.field("Source", source.ID+inBrackets(string(source.Correction)))
	t.field("Title", source.Title)
	t.field("Authors", strings.Join(source.Facts.Authors, ", "))
	t.field("Date", source.Facts.Date())
	t.field("Warnings", strings.Join(source.Warnings, " "))
	t.alarms(source.Alarms)
	t.totals(source.Totals)
	for _, instance := range source.Instances {
		if instance.Standing != graph.Dismissed {
			t.row()
			t.field("Claim", tex.Readable(instance.Claim.Wording))
			t.place(instance, "")
		}
	}
}

func (t table) claim(claim claims.Claim) {
	t.field("Claim", string(claim.ID))
	t.field("Wording", tex.Readable(claim.Wording))
	status := string(claim.Status)
	if claim.Outdated {
		status += inBrackets("readings changed since")
	}
	t.field("Status", status)
	if claim.Steward != nil {
		t.field("Steward", claim.Steward.Name)
	}
	t.alarms(claim.Alarms)
	t.totals(claim.Totals)
	for _, instance := range claim.Instances {
		t.row()
		t.field("Source", instance.Source.ID+"  "+instance.Source.Title+inBrackets(string(instance.Source.Correction)))
		t.place(instance, instance.Quote)
	}
}

func (t table) instance(instance instances.Instance) {
	t.field("Source", instance.Source.ID+"  "+instance.Source.Title+inBrackets(string(instance.Source.Correction)))
	t.field("Claim", string(instance.Claim.ID)+"  "+tex.Readable(instance.Claim.Wording))
	t.place(instance, instance.Quote)
}

func (t table) place(instance instances.Instance, quote string) {
	where := "not found in the text"
	if instance.Anchor != nil {
		where = "at " + instance.Anchor.Passage
	}
	if instance.QuoteChanged {
		where += inBrackets("its sentence has changed since")
	}
	t.field("Instance", fmt.Sprintf("%s  %s, %s, %s, %s", instance.ID, instance.Stance, instance.Voice, instance.Standing, where))
	t.field("Quote", tex.Readable(quote))
	t.field("Holds when", tex.Readable(instance.Conditions))
	for _, reading := range instance.Listed() {
		t.reading(reading)
	}
}

func (t table) reading(reading instances.Reading) {
	verdict := reading.InWords
	if reading.Steward != nil {
		verdict += ", by " + reading.Steward.Name
	}
	if reading.Standing != graph.Accepted {
		verdict += inBrackets(string(reading.Standing))
	}
	if reading.State != graph.ReadingCurrent {
		verdict += inBrackets(string(reading.State))
	}
	if reading.Dispute != "" {
		verdict += inBrackets("disputed")
	} else if reading.Ruled != "" {
		verdict += inBrackets("ruled: " + strings.ToLower(view.VerdictName(reading.Stance, reading.Stands())))
	}
	if reading.QuoteChanged {
		verdict += inBrackets("the quote has changed since")
	}
	t.field("Reading", verdict)
	t.field("Note", notes.Plain(reading.Note))
}

func (t table) alarms(raised alarms.Alarms) {
	for _, alarm := range raised.Items {
		t.field("Alarm", alarm.Words()+": "+alarm.Cause.Source.Title)
	}
	if raised.Truncated {
		t.field("Alarm", "Cut short: there may be more upstream.")
	}
}

func (t table) totals(totals instances.Totals) {
	instances := fmt.Sprint(totals.Instances)
	if totals.SuggestedInstances > 0 {
		instances += fmt.Sprintf(", including %d only suggested", totals.SuggestedInstances)
	}
	t.field("Instances", instances)
	if len(totals.Verdicts) == 0 {
		t.field("Readings", "none by a person")
	}
	for _, side := range totals.Sides {
		for _, tally := range side.Verdicts {
			t.field("Readings", fmt.Sprintf("%d × %s", tally.Count, view.VerdictWords(side.Stance, tally.Verdict)))
		}
	}
}
