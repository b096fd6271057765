package ingest

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"stemma/internal/graph"
	"stemma/internal/segment"
	"stemma/internal/segment/ident"
)

// ErrBadRef is given for a reference that Stemma cannot fetch.
var ErrBadRef = errors.New("cannot be added")

// Upload is a file that someone handed over.
type Upload struct {
	Name string
	Data []byte
	// Sample marks an invented paper, which is never looked up.
	Sample bool
}

// AddRef asks for an arXiv paper by its id or link. What was done before is returned
// as Known, what is under way is returned as it is, and what failed is tried again.
func (p *Pipeline) AddRef(ctx context.Context, by graph.Key, ref string) (*graph.Submission, error) {
	name := displayName(ref)
	paper, ok := ident.ParseArxiv(strings.TrimPrefix(ref, "\ufeff"))
	if !ok {
		return nil, fmt.Errorf("%q %w: %s", name, ErrBadRef, whyUnreadable(ref))
	}
	wanted := graph.Submission{Name: name, Ref: graph.SchemeArxiv + paper.String(), Stage: graph.StageFetch, By: by}
	wanted.Key = graph.KeyOf(graph.LabelSubmission, wanted.Ref)
	return p.submit(ctx, wanted)
}

func whyUnreadable(ref string) string {
	switch alias := graph.AliasName(ref); {
	case strings.HasPrefix(alias, graph.SchemeDOI):
		return "it is a DOI, and Stemma fetches only from arXiv"
	case strings.HasPrefix(alias, graph.SchemeURL):
		return "it is not a link to a paper on arXiv, such as https://arxiv.org/abs/2407.04622"
	default:
		return "it is not an arXiv id, such as 2407.04622 or hep-th/9711200, or a link to one"
	}
}

// AddFile stores a file and asks for it to be divided. The same bytes again are treated as AddRef treats
// the same paper. A file over the size limit gives segment.ErrTooLarge; other faults fail the submission.
func (p *Pipeline) AddFile(ctx context.Context, by graph.Key, file Upload) (*graph.Submission, error) {
	if len(file.Data) > segment.MaxBytes {
		return nil, fmt.Errorf("%w: the limit is %d MB", segment.ErrTooLarge, segment.MaxBytes>>20)
	}
	hash, err := p.blobs.Put(ctx, file.Data)
	if err != nil {
		return nil, err
	}
	wanted := graph.Submission{Name: displayName(file.Name), Copy: hash, Sample: file.Sample, Stage: graph.StageDivide, By: by}
	wanted.Key = graph.KeyOf(graph.LabelSubmission, graph.SchemeSHA256+hash)
	return p.submit(ctx, wanted)
}

// displayName keeps the end of a long name, where a path has its file.
func displayName(name string) string {
	const longest = 300
	runes := []rune(strings.TrimSpace(name))
	if len(runes) > longest {
		return "…" + string(runes[len(runes)-longest:])
	}
	return string(runes)
}

// submit records the submission before it queues the job, so that the sweep can make up for a crash between the two.
func (p *Pipeline) submit(ctx context.Context, wanted graph.Submission) (*graph.Submission, error) {
	var submission *graph.Submission
	err := p.graph.Update(ctx, wanted.By, func(tx *graph.Tx) error {
		earlier, err := graph.Load[graph.Submission](ctx, p.graph, wanted.Key)
		if errors.Is(err, graph.ErrNotFound) {
			earlier = &graph.Submission{Meta: wanted.Meta}
		} else if err != nil {
			return err
		}
		submission, err = p.admit(tx, wanted, earlier)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := p.enqueue(ctx, submission); err != nil {
		return nil, err
	}
	return submission, nil
}

// admit decides what asking comes to, given what became of the same request before.
func (p *Pipeline) admit(tx *graph.Tx, wanted graph.Submission, earlier *graph.Submission) (*graph.Submission, error) {
	switch {
	case earlier.State == graph.SubmissionDone:
		earlier.Name, earlier.Known = wanted.Name, true
		return earlier, nil
	case p.offline && earlier.PendingAt(graph.StageFacts):
		// The caller would wait for a look-up that this process never makes.
		finish(tx, earlier)
		return earlier, nil
	case p.offline && wanted.Stage == graph.StageFetch:
		return nil, fmt.Errorf("%q %w: it has to be fetched from arXiv, and Stemma runs with --offline", wanted.Name, ErrBadRef)
	case earlier.State == graph.SubmissionPending:
		return earlier, nil
	}
	wanted.Meta, wanted.Round = earlier.Meta, earlier.Round+1
	wanted.State, wanted.Submitted = graph.SubmissionPending, tx.Now
	save(tx, &wanted)
	return &wanted, nil
}
