package cli

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"stemma/graph"
	"stemma/readings/instances"
	"stemma/web/client"
)

func readCommand() *cobra.Command {
	s := withoutWorkers()
	var sent instances.NewReading
	var whole, asJSON bool
	var verdicts []string
	for _, verdict := range graph.Verdicts() {
		verdicts = append(verdicts, string(verdict))
	}
	command := &cobra.Command{
		Use:   "read INSTANCE VERDICT",
		Short: "Record your reading of an instance",
		Long: "Record whether a source's evidence carries what it says at one place. `stemma show` lists a source's instances.\n" +
			"A reading stands under a name, so this needs your token. The verdicts are:\n  " + strings.Join(verdicts, "\n  "),
		Example: "  export STEMMA_TOKEN=...\n  stemma read ins_... overstates --whole --note 'Only one of the tasks shows this.' --weighed S4.T1",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) != 2 {
				return needs("an instance's id and a verdict")(command, nil)
			}
			return nil
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) != 1 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return verdicts, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, args []string) error {
			if s.token == "" {
				return errors.New("a reading stands under a name: make a token on your account's page, and give it as STEMMA_TOKEN or --token")
			}
			sent.Verdict = graph.Verdict(strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(args[1]), "-", " ")), "_"))
			if whole {
				sent.Extent = graph.ReadWhole
			}
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				path := "/instances/" + url.PathEscape(strings.TrimSpace(args[0])) + "/readings"
				reading, err := client.Send[instances.Reading](ctx, server, http.MethodPost, path, sent)
				return present(command, reading, err, asJSON, table.reading)
			})
		},
	}
	s.register(command.Flags())
	command.Flags().StringVar(&sent.Note, "note", "", "your reasons, as Markdown `text`")
	command.Flags().BoolVar(&whole, "whole", false, "you read the whole source, not only the excerpt")
	command.Flags().StringSliceVar(&sent.Weighed, "weighed", nil, "the `ids` of the passages that you weighed")
	command.Flags().StringVar(&sent.Reason, "reason", "", "`why` you revise your earlier reading, if you have one")
	command.Flags().BoolVar(&asJSON, "json", false, "print what the API gives")
	return command
}
