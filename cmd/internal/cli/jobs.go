package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"stemma/cmd/internal/terminal"
	"stemma/graph"
	"stemma/readings/background"
	"stemma/web/client"
)

const jobsOnPage = 500

func jobsCommand() *cobra.Command {
	s := withoutWorkers()
	var state string
	var asJSON bool
	command := &cobra.Command{
		Use:   "jobs",
		Short: "Show how far each thing that was added has come",
		Long: "Show how far each thing that was added has come, the latest first.\n" +
			"For each it prints the job's id, its state, its step, its name and any problem or warning, parted by tabs.",
		Example: "  stemma jobs --state failed\n  stemma jobs retry --all",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				return listJobs(ctx, command, server, graph.SubmissionState(state), asJSON)
			})
		},
	}
	s.register(command.Flags())
	command.Flags().StringVar(&state, "state", "", "show only jobs in this `state`: pending, failed, cancelled or done")
	command.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each job")
	command.AddCommand(retryCommand(), cancelCommand())
	return command
}

func listJobs(ctx context.Context, command *cobra.Command, server *client.Client, state graph.SubmissionState, asJSON bool) error {
	jobs, err := readJobs(ctx, server, state)
	if err != nil {
		return err
	}
	for _, job := range jobs.Items {
		if asJSON {
			err = json.NewEncoder(command.OutOrStdout()).Encode(job)
		} else {
			_, err = fmt.Fprintln(command.OutOrStdout(), jobLine(job))
		}
		if err != nil {
			return err
		}
	}
	var counts []string
	for _, state := range background.JobStates() {
		counts = append(counts, fmt.Sprintf("%d %s", jobs.Counts.Of(state), state))
	}
	command.PrintErrln(strings.Join(counts, ", "))
	if failed := jobs.Derivations.Count; failed > 0 {
		command.PrintErrf("Failed derivations: %d. stemma check lists them.\n", failed)
	}
	return nil
}

// readJobs reads every page.
func readJobs(ctx context.Context, server *client.Client, state graph.SubmissionState) (all background.Jobs, err error) {
	for {
		query := url.Values{"state": {string(state)}, "cursor": {all.Next}, "limit": {strconv.Itoa(jobsOnPage)}}
		page, err := client.Get[background.Jobs](ctx, server, "/jobs?"+query.Encode())
		all.Items, all.Next, all.Counts, all.Derivations = append(all.Items, page.Items...), page.Next, page.Counts, page.Derivations
		if err != nil || all.Next == "" {
			return all, err
		}
	}
}

func jobLine(job background.Submission) string {
	step := fmt.Sprintf("step %d of %d: %s", job.Step, job.Steps, job.Doing())
	if job.State == graph.SubmissionDone {
		step = "-"
	}
	var notes []string
	if job.Problem != "" {
		notes = append(notes, job.Problem)
	}
	if job.RetryAt != "" {
		notes = append(notes, "will be tried again at "+job.RetryAt.Std().Local().Format("2006-01-02 15:04 MST"))
	}
	for _, warning := range job.Warnings {
		notes = append(notes, "warning: "+warning)
	}
	return strings.Join([]string{string(job.ID), string(job.State), step, terminal.Printable(job.Name), terminal.Printable(strings.Join(notes, "; "))}, "\t")
}

// awaitJobs reports each job as it ends.
func awaitJobs(ctx context.Context, command *cobra.Command, server *client.Client, jobs []background.Submission, words outcomes) error {
	if len(jobs) == 0 {
		return nil
	}
	bar := newProgress(command, len(jobs))
	defer bar.finish()
	var works []handedOver
	for _, job := range jobs {
		works = append(works, handedOver{name: job.Name, submission: job})
	}
	failed := len(jobs) - len(awaitAll(ctx, server, bar, works, words))
	if ctx.Err() != nil {
		return ctx.Err()
	} else if failed > 0 {
		return fmt.Errorf("%d of %d failed", failed, len(jobs))
	}
	return nil
}
