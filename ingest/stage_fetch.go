package ingest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"stemma/graph"
	"stemma/ingest/fetch"
	"stemma/ingest/fetch/arxiv"
	"stemma/segment"
	"stemma/segment/ident"
)

// maxAddresses bounds how far one submission follows pages that point to other copies.
const maxAddresses = 6

// fetchCopy stores what lies at a submission's next address.
func (p *Pipeline) fetchCopy(ctx context.Context, read *graph.Submission) error {
	reply, err := p.get(ctx, read)
	if elsewhere, ok := errors.AsType[*fetch.Elsewhere](err); ok {
		return p.followToArxiv(ctx, read, elsewhere.URL)
	} else if missing, ok := errors.AsType[*arxiv.NoCopy](err); ok {
		return p.takeWithdrawn(ctx, read, missing)
	} else if err != nil {
		return err
	}
	if reply.Status == http.StatusNotModified {
		return p.amend(ctx, "", read, func(tx *graph.Tx, submission *graph.Submission) error {
			submission.Known, submission.Addresses = true, nil
			finish(tx, submission)
			return nil
		})
	}
	hash, err := p.blobs.Put(ctx, reply.Body)
	if err != nil {
		return err
	}
	return p.amend(ctx, "", read, func(tx *graph.Tx, submission *graph.Submission) error {
		if len(submission.Tried) == 0 {
			submission.ETag, submission.LastModified = reply.ETag, reply.LastModified
		}
		submission.Copy, submission.From, submission.MediaType = hash, reply.URL, reply.MediaType
		passAddress(submission)
		advance(tx, submission, graph.StageDivide)
		return nil
	})
}

func (p *Pipeline) get(ctx context.Context, submission *graph.Submission) (fetch.Reply, error) {
	address := nextAddress(submission)
	if onArxiv(address) {
		return p.arxiv.Copy(ctx, address)
	}
	var since fetch.Validators
	if len(submission.Tried) == 0 {
		since = fetch.Validators{ETag: submission.ETag, LastModified: submission.LastModified}
	}
	reply, err := p.web.GetIfChanged(ctx, address, segment.MaxBytes, since)
	switch {
	case err != nil, reply.Status == http.StatusOK, reply.Status == http.StatusNotModified && since != fetch.Validators{}:
		return reply, err
	case reply.Status == http.StatusNotFound || reply.Status == http.StatusGone:
		return reply, hopeless(fmt.Sprintf("there is no page at %s (HTTP %d)", address, reply.Status))
	}
	return reply, hopeless(fmt.Sprintf("%s gave an answer that is no document (HTTP %d)", address, reply.Status))
}

// followToArxiv takes a link that leads to a paper on arXiv as a request for that paper.
func (p *Pipeline) followToArxiv(ctx context.Context, read *graph.Submission, address string) error {
	paper, ok := ident.ParseArxiv(address)
	if !ok || !strings.HasPrefix(read.Ref, graph.SchemeURL) || len(read.Tried) > 0 {
		return hopeless(fmt.Sprintf("%s leads to %s, which is another source", nextAddress(read), address))
	}
	return p.amend(ctx, "", read, func(tx *graph.Tx, submission *graph.Submission) error {
		passAddress(submission)
		submission.Ref, submission.Source = graph.SchemeArxiv+paper.String(), ""
		advance(tx, submission, aim(submission))
		return nil
	})
}

func nextAddress(submission *graph.Submission) string {
	if len(submission.Addresses) == 0 {
		return ""
	}
	return submission.Addresses[0]
}

func passAddress(submission *graph.Submission) {
	submission.Tried = append(submission.Tried, nextAddress(submission))
	submission.Addresses = submission.Addresses[min(1, len(submission.Addresses)):]
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(parsed.Hostname()), ".")
}

// onArxiv reports whether an address is on a host that serves arXiv's papers, and so falls under its pace.
// Its blog and its help pages are ordinary sites.
func onArxiv(address string) bool {
	switch hostOf(address) {
	case "arxiv.org", "www.arxiv.org", "export.arxiv.org", "browse.arxiv.org":
		return true
	}
	return false
}
