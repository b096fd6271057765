package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/spf13/cobra"

	"stemma/internal/graph/audit"
	"stemma/internal/web/client"
)

func checkCommand() *cobra.Command {
	s := settings{idle: true}
	var asJSON bool
	command := &cobra.Command{
		Use:   "check",
		Short: "Look for damage in the graph, the stored files, the anchors and the search index",
		Long: "Read every record, edge, event, stored file and anchor, and set the search index beside them.\n" +
			"Print a line for each fault, and fail if there is one. It changes no record, and a server may go on running.",
		Example: "  stemma check",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				report, err := client.Send[audit.Report, any](ctx, server, http.MethodPost, "/check", nil)
				if err != nil {
					return err
				}
				if asJSON {
					err = printJSON(command.OutOrStdout(), report)
				} else {
					printReport(command, report)
				}
				if err == nil && report.Found > 0 {
					return fmt.Errorf("faults found: %d", report.Found)
				}
				return err
			})
		},
	}
	s.register(command.Flags())
	command.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	return command
}

var remedies = []struct {
	part   audit.Part
	advice string
}{
	{audit.PartGraph, "To mend the graph, import a backup into an empty one."},
	{audit.PartBlobs, "To mend a stored file, copy it from a backup, or add its document again."},
	{audit.PartIndex, "To mend the index, run stemma reindex."},
}

func printReport(command *cobra.Command, report audit.Report) {
	for _, fault := range report.Faults {
		command.Printf("%s\t%s\t%s\n", fault.Part, fault.Record, printable(fault.Problem))
	}
	command.Printf("Checked records: %d, edges: %d, events: %d, stored files: %d, anchors: %d. Faults: %d\n",
		report.Records, report.Edges, report.Events, report.Blobs, report.Anchors, report.Found)
	for _, remedy := range remedies {
		if slices.ContainsFunc(report.Faults, func(fault audit.Fault) bool { return fault.Part == remedy.part }) {
			command.PrintErrln(remedy.advice)
		}
	}
}
