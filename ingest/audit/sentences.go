package audit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/graph/vectors"
	"stemma/ingest/lineage"
	"stemma/readings/assist/citecheck"
	"stemma/readings/assist/citing"
	"stemma/readings/assist/extract"
	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local"
	"stemma/segment"
	"stemma/segment/english"
)

// checkSentences judges the sentences that cite one reference. The work is opened only if one of them has no verdict that still holds.
func (r *run) checkSentences(ctx context.Context, ref *reference, sentences []*citation) error {
	from, err := r.textOf(ctx, ref)
	if err != nil {
		return err
	}
	var work *openWork
	for _, cited := range sentences {
		claim := citing.ClaimOf(r.passages[cited.Passage], english.Range(cited.Range), english.Range(cited.Mark))
		if cited.Basis != r.basis(from, claim, from.Hash != "" && r.config.Models.Ready()) {
			if work == nil {
				if work, err = r.open(ctx, from); err != nil {
					return err
				}
			}
			result, err := work.Check(ctx, claim, work.meaning)
			if err != nil {
				return err
			}
			cited.take(result, claim, from, work.text)
			cited.Basis = r.basis(from, claim, result.ByModels)
		}
		cited.Pending = false
		if err := r.saveNowAndThen(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) basis(from citedText, claim citing.Claim, byModels bool) string {
	by := graph.ByWords
	if models := r.config.Models; byModels {
		by = fmt.Sprint(models.ID(local.Embedding), models.ID(local.Ranking), models.ID(local.Entailing))
	}
	return shortHash(fmt.Sprint(lineage.Version(), from, claim), by)
}

// textOf settles which text stands for a reference's work. One that is fetched is kept among the audit's blobs.
func (r *run) textOf(ctx context.Context, ref *reference) (citedText, error) {
	if supplied, found := r.Supplied[ref.Item]; found {
		ref.Text = &supplied
	}
	// A library's text is asked for anew, since it may have been removed or replaced.
	if ref.Text != nil && !ref.Text.InLibrary {
		return *ref.Text, nil
	}
	cited, err := r.checker.Text(ctx, *ref.Result)
	if err != nil {
		return citedText{}, err
	}
	from := citedText{Read: Read(cited.Extent), Note: cited.Note, Hash: cited.Hash, InLibrary: cited.Hash != ""}
	if cited.Text != nil && !from.InLibrary {
		if from.Hash, err = r.blobs.PutText(ctx, cited.Text); err != nil {
			return citedText{}, err
		}
	}
	ref.Text = &from
	return from, nil
}

// openWork is a cited work that is ready for checks. Its Work is nil if it has no text.
type openWork struct {
	*citecheck.Work
	text    *segment.Text
	meaning citecheck.Meaning
}

func (r *run) open(ctx context.Context, from citedText) (_ *openWork, err error) {
	work, models := &openWork{}, r.config.Models
	if from.Hash == "" {
		return work, nil
	}
	blobs, store := r.config.Blobs, r.config.Vectors
	if !from.InLibrary {
		blobs, store = r.blobs.Store, vectors.NewStore(r.blobs.Store, models.ID(local.Embedding))
	}
	if work.text, err = blobs.Text(ctx, from.Hash); err != nil {
		return nil, err
	}
	if models.Ready() {
		set, err := store.Ensure(ctx, from.Hash, models)
		if err == nil {
			work.Work, work.meaning = citecheck.Prepare(work.text, nil), citecheck.Meaning{Models: models, Vectors: set}
			return work, nil
		} else if !errors.Is(err, model.ErrUnavailable) {
			return nil, err
		}
	}
	work.Work = citecheck.Prepare(work.text, extract.Leads(work.text))
	return work, nil
}

// take notes what the citation check found.
func (c *Citation) take(result citecheck.Result, claim citing.Claim, from citedText, text *segment.Text) {
	c.Verdict, c.Reason, c.Score, c.Flags, c.Secondhand = result.Verdict, result.Reason, result.Score, result.Flags, result.Secondhand
	c.Asserts, c.Read, c.ByModels, c.Quotes = claim.Asserts, from.Read, result.ByModels, nil
	for _, anchor := range result.Passages {
		quote := Quote{Passage: anchor.Passage, Text: anchor.Exact, Start: anchor.Start, End: anchor.End, Section: sectionOf(text, anchor.Passage)}
		if from.InLibrary {
			quote.Hash = from.Hash
		}
		c.Quotes = append(c.Quotes, quote)
	}
	switch {
	case text == nil && !claim.Asserts:
		c.Reason = "The sentence seems only to name or use the work. " + from.Note
	case text == nil:
		c.Reason = from.Note
	case c.Verdict != graph.CitationUnchecked && from.Read == ReadAbstract && !strings.Contains(c.Reason, "Only the abstract"):
		c.Reason += " Only the abstract was read."
	}
}

func sectionOf(text *segment.Text, passage string) string {
	if at := slices.IndexFunc(text.Passages, func(p segment.Passage) bool { return p.ID == passage }); at >= 0 {
		for _, section := range text.Sections {
			if section.ID == text.Passages[at].Section {
				return section.Title
			}
		}
	}
	return ""
}
