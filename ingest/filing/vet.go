package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/samework"
	"stemma/segment"
)

// vetDocument keeps a document out of a source that is another work. It gives the division to file, which has lost an
// id that is not the document's own, and what to tell whoever added it.
func (p *Pipeline) vetDocument(ctx context.Context, submission *graph.Submission, divided *division) (*division, []string, error) {
	id := graph.OwnID(divided.facts)
	// What a registry or arXiv gives for an id is that work, whatever it is called by now.
	if graph.IsIdentifier(submission.Ref) || isFromArxiv(submission) {
		return divided, nil, nil
	}
	target, err := p.heldSource(ctx, submission.To)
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
		likeness, err := compareWith(ctx, p.blobs, divided, target)
		if err != nil {
			return nil, nil, err
		}
		// A document with another id is refused when it is filed, in words that name that id.
		hasOtherID := otherIdentifier(target, []string{id}) != ""
		if namesTarget && likeness.Another() || !namesTarget && !hasOtherID && likeness.Unrelated() {
			return nil, nil, hopeless(fmt.Sprintf("the document%s seems to be another work than %s%s; add it by itself, or attach it anyway with --force",
				titled(divided.facts.Title), target.ID, titled(target.Title)))
		}
	}
	holder, err := p.heldSource(ctx, id)
	if err != nil || holder == nil || namesTarget || holdsCopy(holder, divided) {
		return divided, nil, err
	}
	if likeness, err := compareWith(ctx, p.blobs, divided, holder); err != nil || !likeness.Another() {
		return divided, nil, err
	}
	return divided.withoutID(), []string{fmt.Sprintf(
		"It gives %s as its id, but that is another work%s. It is kept apart, without that id; merge the two if they are one.", id, titled(holder.Title),
	)}, nil
}

// isFromArxiv reports whether the copy at hand was asked of arXiv, whichever mirror answered.
func isFromArxiv(submission *graph.Submission) bool {
	return len(submission.Tried) > 0 && onArxiv(submission.Tried[len(submission.Tried)-1])
}

func holdsCopy(source *graph.Source, divided *division) bool {
	return slices.ContainsFunc(source.Texts, func(held graph.TextInfo) bool { return held.Copy == divided.info.Copy })
}

// compareWith sets a document beside a source's facts, its current text and its latest few others.
func compareWith(ctx context.Context, blobs *blob.Store, divided *division, source *graph.Source) (samework.Likeness, error) {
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
	return samework.Compare(divided.text, work), nil
}

func titled(title string) string {
	const longest = 80
	if title == "" {
		return ""
	}
	return " (“" + segment.Shorten(title, longest) + "”)"
}

func (d *division) withoutID() *division {
	bare := *d
	bare.facts, bare.info.Version = graph.WithoutOwnID(d.facts), 0
	return &bare
}
