package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"stemma/internal/graph"
	"stemma/internal/readings/view"
	"stemma/internal/web/client"
)

func addCommand() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:   "add REF...",
		Short: "Add papers, and wait until they can be searched",
		Long: "Add papers by arXiv id or link, or from saved arXiv and ar5iv pages and folders of them.\n" +
			"For each it prints the outcome (added or known), the source's id and its title, parted by tabs.",
		Example: "  stemma add 2407.04622 https://arxiv.org/abs/1706.03762\n  stemma add --offline ~/papers",
		Args:    needs("an id, a link, a file or a folder"),
		RunE: func(command *cobra.Command, args []string) error {
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				return add(ctx, command, server, gather(args))
			})
		},
	}
	s.register(command.Flags())
	return command
}

// handedOver is an item that the server has taken, or the reason why it has not.
type handedOver struct {
	item
	submission view.Submission
}

// add hands items over while it waits for the earlier ones, so that workers never stand idle.
func add(ctx context.Context, command *cobra.Command, server *client.Client, items []item) error {
	queue := make(chan handedOver, len(items))
	go func() {
		defer close(queue)
		for _, next := range items {
			handed := handedOver{item: next}
			if handed.err == nil {
				handed.submission, handed.err = handOver(ctx, server, next)
			}
			queue <- handed
		}
	}()
	bar, failed := newProgress(command, len(items)), 0
	for handed := range queue {
		if handed.err == nil {
			handed.submission, handed.err = await(ctx, server, bar, handed)
		}
		if ctx.Err() != nil {
			continue
		}
		if handed.err != nil {
			failed++
		}
		report(bar, handed)
	}
	bar.finish()
	if ctx.Err() == nil && failed > 0 {
		return fmt.Errorf("%d of %d could not be added", failed, len(items))
	}
	return ctx.Err()
}

func handOver(ctx context.Context, server *client.Client, next item) (view.Submission, error) {
	if !next.isFile {
		return server.AddRef(ctx, next.name)
	}
	file, err := openDocument(next.name)
	if err != nil {
		return view.Submission{}, err
	}
	defer file.Close()
	return server.AddFile(ctx, filepath.Base(next.name), file)
}

const awaitSeconds = 2

func await(ctx context.Context, server *client.Client, bar *progress, handed handedOver) (submission view.Submission, err error) {
	told := ""
	for submission = handed.submission; submission.State == graph.SubmissionPending; {
		if submission, err = server.Await(ctx, submission.ID, awaitSeconds); err != nil {
			return submission, err
		}
		if submission.State == graph.SubmissionPending && submission.Problem != told && submission.Problem != "" {
			told = submission.Problem
			bar.remark(handed.name, "waiting: "+told)
		}
	}
	if submission.State == graph.SubmissionFailed {
		return submission, errors.New(submission.Problem)
	}
	return submission, nil
}

func report(bar *progress, handed handedOver) {
	defer bar.step()
	if handed.err != nil {
		bar.remark(handed.name, handed.err.Error())
		return
	}
	for _, warning := range handed.submission.Warnings {
		bar.remark(handed.name, "warning: "+warning)
	}
	outcome, source := "added", handed.submission.Source
	if handed.submission.Known {
		outcome = "known"
	}
	bar.result(outcome + "\t" + printable(source.ID) + "\t" + printable(source.Title))
}
