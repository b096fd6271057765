package scale

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"time"

	"stemma/cmd/measure/library"
	"stemma/graph"
	"stemma/readings/background"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/view"
	"stemma/web/client"
)

func sourcePath(n int) string { return "/sources/arxiv:" + library.ID(n) }

func (b *bench) pages(from, to int, size library.Size) (pages [][]byte) {
	for n := from; n < to; n++ {
		pages = append(pages, b.library.Page(n, size))
	}
	return pages
}

// add returns once the pages are stored, linked and searchable.
func (s *site) add(ctx context.Context, pages [][]byte) (err error) {
	submissions := make([]background.Submission, len(pages))
	for i, page := range pages {
		if submissions[i], err = s.api.AddFile(ctx, "paper.html", "", bytes.NewReader(page)); err != nil {
			return err
		}
	}
	for _, submission := range submissions {
		for submission.State == graph.SubmissionPending {
			if submission, err = s.api.Await(ctx, submission.ID, 2); err != nil {
				return err
			}
		}
		if submission.State != graph.SubmissionDone {
			return fmt.Errorf("a paper was not added: %s", submission.Problem)
		}
	}
	return nil
}

// Stewards work on one paper in so many.
const stewarded = 10

// steward reads a paper's first three findings, and accepts what it is said to draw on.
func (s *site) steward(ctx context.Context, n int) error {
	listed, err := client.Get[view.List[instances.Instance]](ctx, s.api, sourcePath(n)+"/instances?limit=3")
	if err != nil {
		return err
	}
	for i, instance := range listed.Items {
		reading := instances.NewReading{Verdict: []graph.Verdict{graph.Supports, graph.Overstates}[i%2], Reason: "Read again.", Note: "The table bears on " + s.library.Word(100+n) + "."}
		if _, err := client.Send[struct{}](ctx, s.api, http.MethodPost, "/instances/"+string(instance.ID)+"/readings", reading); err != nil {
			return err
		}
	}
	linkList, err := client.Get[view.List[links.Link]](ctx, s.api, sourcePath(n)+"/links")
	if err != nil {
		return err
	}
	for _, link := range linkList.Items {
		if link.Standing != graph.Suggested {
			continue
		}
		if _, err := client.Send[struct{}](ctx, s.api, http.MethodPost, "/links/"+string(link.ID)+"/accept", struct{}{}); err != nil {
			return err
		}
	}
	return nil
}

// lot is how many papers are handed over at a time.
const lot = 100

// fill adds the papers with some numbers, and their readings. It notes what a paper took, without those.
func (s *site) fill(ctx context.Context, from, to int, perPaper *times) error {
	pages, start := s.pages(from, to, library.Usual), time.Now()
	err := s.add(ctx, pages)
	*perPaper = append(*perPaper, time.Since(start)/time.Duration(len(pages)))
	for n := from; err == nil && n < to; n += stewarded {
		err = s.steward(ctx, n)
	}
	return err
}
