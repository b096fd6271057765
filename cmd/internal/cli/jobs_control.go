package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"

	"github.com/spf13/cobra"

	"stemma/cmd/internal/terminal"
	"stemma/graph"
	"stemma/readings/background"
	"stemma/web/client"
	"stemma/web/operations"
)

const namingJobs = "Name a job by its id or its name, as stemma jobs prints them."

func retryCommand() *cobra.Command {
	var s settings
	var all, cancelled bool
	command := &cobra.Command{
		Use:   "retry ID... | --all | --cancelled",
		Short: "Start jobs again, and wait for them",
		Long:  "Start again jobs that failed, were cancelled or have warnings, and wait for them.\n" + namingJobs,
		RunE: func(command *cobra.Command, names []string) error {
			if (all || cancelled) == (len(names) > 0) || all && cancelled {
				return errors.New("give either the jobs' ids, --all or --cancelled")
			}
			return withClientForText(command, s, func(ctx context.Context, server *client.Client) error {
				jobs, err := controlJobs(ctx, command, server, names, fmt.Sprintf("/jobs/retry?cancelled=%t", cancelled))
				return errors.Join(err, awaitJobs(ctx, command, server, jobs, addOutcomes))
			})
		},
	}
	s.register(command.Flags())
	command.Flags().BoolVar(&all, "all", false, "retry every failed job and derivation")
	command.Flags().BoolVar(&cancelled, "cancelled", false, "retry every cancelled job")
	return command
}

func cancelCommand() *cobra.Command {
	s := withoutWorkers()
	var all bool
	command := &cobra.Command{
		Use:   "cancel ID... | --all",
		Short: "Stop jobs",
		Long:  "Stop jobs that are pending, or would be tried again unasked.\n" + namingJobs,
		RunE: func(command *cobra.Command, names []string) error {
			if all == (len(names) > 0) {
				return errors.New("give either the jobs' ids or --all")
			}
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				jobs, err := controlJobs(ctx, command, server, names, "/jobs/cancel")
				for _, job := range jobs {
					command.Println(jobLine(job))
				}
				return err
			})
		},
	}
	s.register(command.Flags())
	command.Flags().BoolVar(&all, "all", false, "cancel every pending job")
	return command
}

// controlJobs does what the command is named for to the named jobs one by one, or with no names to all, through pathForAll.
// It goes on past a refusal, and gives the jobs that it did act on.
func controlJobs(ctx context.Context, command *cobra.Command, server *client.Client, names []string, pathForAll string) (jobs []background.Submission, failures error) {
	if len(names) == 0 {
		batch, err := client.Send[operations.JobBatch, any](ctx, server, http.MethodPost, pathForAll, nil)
		for _, reason := range batch.Refused {
			err = errors.Join(err, errors.New(terminal.Printable(reason)))
		}
		if batch.Derived > 0 {
			command.PrintErrf("Failed derivations that succeeded: %d\n", batch.Derived)
		} else if err == nil && len(batch.Items) == 0 {
			command.PrintErrf("There is nothing to %s.\n", command.Name())
		}
		return batch.Items, err
	}
	known := sync.OnceValues(func() (background.Jobs, error) { return readJobs(ctx, server, "") })
	for _, name := range names {
		var job background.Submission
		key, err := jobCalled(name, known)
		if err == nil {
			job, err = client.Send[background.Submission, any](ctx, server, http.MethodPost, "/jobs/"+url.PathEscape(string(key))+"/"+command.Name(), nil)
		}
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", terminal.Printable(name), err))
			continue
		}
		jobs = append(jobs, job)
	}
	return jobs, failures
}

func jobCalled(name string, known func() (background.Jobs, error)) (graph.Key, error) {
	if key := graph.Key(name); key.Label() == graph.LabelSubmission {
		return key, nil
	}
	jobs, err := known()
	if err != nil {
		return "", err
	}
	var keys []graph.Key
	for _, job := range jobs.Items {
		if job.Name == name {
			keys = append(keys, job.ID)
		}
	}
	switch len(keys) {
	case 0:
		return "", errors.New("no job has this id or name; stemma jobs lists them")
	case 1:
		return keys[0], nil
	}
	return "", fmt.Errorf("%d jobs have this name, so give an id: %v", len(keys), keys)
}
