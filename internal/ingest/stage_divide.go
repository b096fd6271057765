package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"stemma/internal/graph"
	"stemma/internal/ingest/extract"
	"stemma/internal/segment"
	"stemma/internal/segment/divide"
	"stemma/internal/segment/ident"
)

// division is a stored copy, read and ready for the graph.
type division struct {
	text *segment.Text
	info graph.TextInfo
	// facts are the text's own, and what the request for it adds.
	facts segment.Facts
	// wording is the same for texts that read the same.
	wording string
	claims  []extract.Claim
}

// divideCopy turns a submission's copy into a text, and writes all that follows from it in one change.
func (p *Pipeline) divideCopy(ctx context.Context, read *graph.Submission) error {
	divided, err := p.readCopy(ctx, read)
	if err != nil {
		return err
	}
	return p.amend(ctx, read.By, read, func(tx *graph.Tx, submission *graph.Submission) error {
		source, changed, err := p.file(ctx, tx, submission, divided)
		if err != nil {
			return err
		}
		submission.Source, submission.Known = source.Key, !changed
		submission.Warnings = slices.Clone(divided.text.Warnings)
		if changed && !p.offline && lacksArxivFacts(source) {
			advance(tx, submission, graph.StageFacts)
		} else {
			finish(tx, submission)
		}
		return nil
	})
}

func (p *Pipeline) readCopy(ctx context.Context, submission *graph.Submission) (*division, error) {
	data, err := p.blobs.Get(ctx, submission.Copy)
	if err != nil {
		return nil, err
	}
	text, err := p.divide(ctx, data, divide.Origin{Name: submission.Name, URL: submission.From})
	if err != nil {
		if submission.From != "" {
			err = fmt.Errorf("the page at %s cannot be read: %w", submission.From, err)
		}
		return nil, err
	}
	facts, err := identify(text.Facts, submission.Ref)
	if err != nil {
		return nil, err
	}
	info := graph.TextInfo{
		Copy: submission.Copy, From: submission.From, Retrieved: submission.Submitted,
		Format: text.Format, Segmenter: text.Segmenter, Version: facts.Version, Warnings: text.Warnings,
		Sections: len(text.Sections), Passages: len(text.Passages), References: len(text.References),
	}
	for _, passage := range text.Passages {
		info.Characters += utf8.RuneCountInString(passage.Text)
	}
	if info.Hash, err = p.blobs.PutText(ctx, text); err != nil {
		return nil, err
	}
	return &division{text: text, info: info, facts: facts, wording: wordingOf(text), claims: extract.Claims(text)}, nil
}

// identify checks a fetched page against the paper that was asked for, and names a page that does not name itself.
func identify(facts segment.Facts, ref string) (segment.Facts, error) {
	asked, fetched := ident.ParseArxiv(ref)
	if !fetched {
		return facts, nil
	}
	facts.ArxivID, facts.Version = cmp.Or(facts.ArxivID, asked.ID), cmp.Or(facts.Version, asked.Version)
	sent := ident.Arxiv{ID: facts.ArxivID, Version: facts.Version}
	if sent.ID != asked.ID || asked.Version != 0 && sent.Version != asked.Version {
		return facts, hopeless(fmt.Sprintf("arXiv sent the page of %s when asked for %s", sent, asked))
	}
	return facts, nil
}
