package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"stemma/cmd/internal/app"
	"stemma/cmd/internal/terminal"

	"github.com/spf13/cobra"

	"stemma/graph/verify"
	"stemma/web/client"
)

func checkCommand() *cobra.Command {
	s := withoutWorkers()
	var asJSON bool
	command := &cobra.Command{
		Use:   "check",
		Short: "Look for damage in the graph, the stored files, the anchors and the search index",
		Long: "Have SQLite check its file. Read every record, edge, event, stored file and anchor, and set the search index beside them.\n" +
			"Print a line for each fault, and fail if there is one. It changes no record, and a server may go on running.",
		Example: "  stemma check",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			report := new(verify.Report)
			err := withClient(command, s, func(ctx context.Context, server *client.Client) (err error) {
				*report, err = client.Send[verify.Report, any](ctx, server, http.MethodPost, "/check", nil)
				return err
			})
			if damage, ok := errors.AsType[app.DamagedGraphError](err); ok {
				report = verify.DamagedStore(damage.Cause.Error())
			} else if err != nil {
				return err
			}
			if !asJSON {
				printReport(command, *report)
			} else if err := printJSON(command.OutOrStdout(), report); err != nil {
				return err
			}
			if report.Found > 0 {
				return fmt.Errorf("faults found: %d", report.Found)
			}
			return nil
		},
	}
	s.register(command.Flags())
	command.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	return command
}

var remedies = []struct {
	part   verify.Part
	advice string
}{
	{verify.PartGraph, "To mend the graph, import a backup with `stemma import BACKUP --data NEW_FOLDER`, and use that folder from then on. In Neo4j, give it an empty database."},
	{verify.PartBlobs, "To mend a stored file, stop the server and run `stemma import BACKUP --files`. If no backup has it, add its document again with `stemma add`."},
	{verify.PartAnchors, "A quote is mended with its text's stored file. If no stored file is at fault, import a backup with `stemma import BACKUP --data NEW_FOLDER`. In Neo4j, give it an empty database."},
	{verify.PartIndex, "To mend the index, run `stemma reindex`."},
	{verify.PartDerived, "To derive what is missing, mend any other fault first, and then run `stemma jobs retry --all`."},
}

func printReport(command *cobra.Command, report verify.Report) {
	for _, fault := range report.Faults {
		command.Printf("%s\t%s\t%s\n", fault.Part, fault.Record, terminal.Printable(fault.Problem))
	}
	command.Printf("Checked records: %d, edges: %d, events: %d, stored files: %d, anchors: %d. Faults: %d\n",
		report.Records, report.Edges, report.Events, report.Blobs, report.Anchors, report.Found)
	for _, remedy := range remedies {
		if slices.ContainsFunc(report.Faults, func(fault verify.Fault) bool { return fault.Part == remedy.part }) {
			command.PrintErrln(remedy.advice)
		}
	}
	if report.Found > 0 && slices.ContainsFunc([]string{"data", "neo4j", "s3"}, command.Flags().Changed) {
		command.PrintErrln("Where the advice does not say otherwise, give its commands the flags that you gave to check.")
	}
}
