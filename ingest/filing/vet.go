package filing

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/fetch/arxiv"
	"stemma/ingest/jobs"
	"stemma/ingest/samework"
	"stemma/segment"
)

// Vet keeps a document out of a source that is another work. It gives the document to file, which has lost an
// id that is not the document's own, and what to tell whoever added it.
func (f *Filer) Vet(ctx context.Context, submission *graph.Submission, divided *Document) (*Document, []string, error) {
	id := graph.OwnID(divided.Facts)
	// What a registry or arXiv gives for an id is that work, whatever it is called by now.
	if graph.IsIdentifier(submission.Ref) || IsFromArxiv(submission) {
		return divided, nil, nil
	}
	target, err := f.Held(ctx, submission.To)
	if err != nil {
		return nil, nil, err
	}
	namesTarget := target != nil && slices.Contains(target.Aliases, id)
	if target != nil && submission.Force {
		if id == "" || namesTarget {
			return divided, nil, nil
		}
		return divided.withoutID(), []string{fmt.Sprintf("It gives %s as its id, which %s has not taken.", id, target.ID)}, nil
	}
	if target != nil && !holdsCopy(target, divided) {
		likeness, err := compareWith(ctx, f.Blobs, divided, target)
		if err != nil {
			return nil, nil, err
		}
		// A document with another id is refused when it is filed, in words that name that id.
		hasOtherID := otherIdentifier(target, []string{id}) != ""
		if namesTarget && likeness.Another() || !namesTarget && !hasOtherID && likeness.Unrelated() {
			return nil, nil, jobs.Hopeless(fmt.Sprintf("the document%s seems to be another work than %s%s; add it by itself, or attach it anyway with --force",
				titled(divided.Facts.Title), target.ID, titled(target.Title)))
		}
	}
	holder, err := f.Held(ctx, id)
	if err != nil || holder == nil || namesTarget || holdsCopy(holder, divided) {
		return divided, nil, err
	}
	if likeness, err := compareWith(ctx, f.Blobs, divided, holder); err != nil || !likeness.Another() {
		return divided, nil, err
	}
	return divided.withoutID(), []string{fmt.Sprintf(
		"It gives %s as its id, but that is another work%s. It is kept apart, without that id; merge the two if they are one.", id, titled(holder.Title),
	)}, nil
}

// IsFromArxiv reports whether the copy at hand was asked of arXiv, whichever mirror answered.
func IsFromArxiv(submission *graph.Submission) bool {
	return len(submission.Tried) > 0 && arxiv.Serves(submission.Tried[len(submission.Tried)-1])
}

func holdsCopy(source *graph.Source, divided *Document) bool {
	return slices.ContainsFunc(source.Texts, func(held graph.TextInfo) bool { return held.Copy == divided.Info.Copy })
}

// compareWith sets a document beside a source's facts, its current text and its latest few others.
func compareWith(ctx context.Context, blobs *blob.Store, divided *Document, source *graph.Source) (samework.Likeness, error) {
	const latest = 3
	var work samework.Work
	for _, said := range source.Statements {
		work.Facts = append(work.Facts, said.Facts)
	}
	for i, info := range source.Texts {
		if info.Hash == source.CurrentText || i >= len(source.Texts)-latest {
			// A text that cannot be read must not keep out the copy that would mend it.
			if text, err := blobs.Text(ctx, info.Hash); err == nil {
				work.Texts = append(work.Texts, text)
			} else if ctx.Err() != nil || errors.Is(err, graph.ErrUnavailable) {
				return samework.Likeness{}, err
			}
		}
	}
	return samework.Compare(divided.Text, work), nil
}

func titled(title string) string {
	const longest = 80
	if title == "" {
		return ""
	}
	return " (“" + segment.Shorten(title, longest) + "”)"
}

func (d *Document) withoutID() *Document {
	bare := *d
	bare.Facts, bare.Info.Version = graph.WithoutOwnID(d.Facts), 0
	return &bare
}
