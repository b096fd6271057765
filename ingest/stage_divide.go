package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv"
	"stemma/ingest/samework"
	"stemma/readings/assist/extract"
	"stemma/segment"
	"stemma/segment/ident"
)

// division is a stored copy, read and ready for the graph.
type division struct {
	text *segment.Text
	info graph.TextInfo
	// facts are the text's own, and what the request for it adds.
	facts segment.Facts
	// address is the one that the copy gives for itself, with any secret that text and facts leave out.
	address string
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
	var evicted evictions
	if isFromArxiv(read) {
		work := samework.Work{Facts: []segment.Facts{divided.facts}, Texts: []*segment.Text{divided.text}}
		if evicted, err = p.evict(ctx, graph.OwnID(divided.facts), work); err != nil {
			return err
		}
	}
	var forModel *graph.ModelJob
	err = p.amend(ctx, read.By, read, func(tx *graph.Tx, submission *graph.Submission) error {
		divided, remarks, err := p.vetDocument(ctx, submission, divided)
		if err != nil {
			return err
		}
		source, changed, err := p.file(ctx, tx, submission, divided)
		if err != nil {
			return err
		}
		submission.Known = !changed && (len(submission.Tried) <= 1 || submission.Known)
		submission.Source, submission.Warnings = source.Key, slices.Concat(remarks, divided.text.Warnings)
		if !submission.Background && (submission.From == "" || !divided.info.Partial) {
			submission.Warnings = append(submission.Warnings, p.whyNotCurrent(ctx, source, divided)...)
		}
		evicted.tell(submission)
		if submission.Addresses = betterCopies(submission, source, divided); len(submission.Addresses) > 0 && !p.offline {
			advance(tx, submission, graph.StageFetch)
		} else {
			p.afterText(tx, submission, source)
		}
		forModel, err = p.wantClaims(ctx, tx, source, submission.Background)
		return err
	})
	if err != nil {
		return err
	}
	return p.enqueueModelJobs(ctx, forModel)
}

// afterText moves on to the facts, once no more copies are to be had.
func (p *Pipeline) afterText(tx *graph.Tx, submission *graph.Submission, source *graph.Source) {
	submission.Addresses = nil
	switch {
	case p.offline || submission.Known || source.Sample:
		finish(tx, submission)
	case lacksArxivFacts(source):
		advance(tx, submission, graph.StageFacts)
	case needsRegistry(source):
		advance(tx, submission, graph.StageRegistry)
	default:
		finish(tx, submission)
	}
}

// betterCopies lists the addresses still worth trying: those of the whole text after a part, and of the paper after its landing page.
func betterCopies(submission *graph.Submission, source *graph.Source, divided *division) []string {
	current, _ := source.Text(source.CurrentText)
	whole := hasWholeText(source)
	isEnough := whole && current.Format != segment.FormatWeb && (!divided.info.Partial || current.Version >= divided.info.Version)
	if isEnough || source.Sample {
		return nil
	}
	if divided.facts.ArxivID != "" {
		if slices.ContainsFunc(submission.Tried, onArxiv) {
			return submission.Addresses
		}
		return arxiv.Addresses(ident.Arxiv{ID: divided.facts.ArxivID, Version: divided.facts.Version})
	}
	var addresses []string
	for _, address := range slices.Concat(divided.text.FullTexts, submission.Addresses) {
		if !slices.Contains(submission.Tried, address) && !slices.Contains(addresses, address) && !onArxiv(address) {
			addresses = append(addresses, address)
		}
	}
	return addresses[:min(len(addresses), max(maxAddresses-len(submission.Tried), 0))]
}

func (p *Pipeline) readCopy(ctx context.Context, submission *graph.Submission) (*division, error) {
	data, err := p.blobs.Get(ctx, submission.Copy)
	if err != nil {
		return nil, err
	}
	text, claims, err := p.parse(ctx, submission, data)
	if err != nil {
		if submission.From != "" {
			err = fmt.Errorf("the page at %s cannot be read: %w", submission.From, err)
		}
		return nil, err
	}
	address, private := text.Facts.URL, privateAddressesOf(text)
	isPrivate := submission.From == "" && len(private) > 0
	if isPrivate {
		text = private.conceal(text)
	}
	facts, err := identify(text.Facts, submission.Ref)
	if err != nil {
		return nil, err
	}
	info := graph.TextInfo{
		Copy: submission.Copy, From: submission.From, Retrieved: submission.Submitted, MediaType: submission.MediaType,
		Format: text.Format, Segmenter: text.Segmenter, Version: facts.Version, Warnings: text.Warnings, Partial: text.Partial,
		Sections: len(text.Sections), Passages: len(text.Passages), References: len(text.References),
		Licence:        graph.TextLicence{Read: true, Declared: facts.Licence},
		PrivateAddress: isPrivate, ViaUpload: submission.From != "" && submission.Ref == "",
	}
	if doi, led := strings.CutPrefix(submission.Ref, graph.SchemeDOI); led && facts.ArxivID == "" && cmp.Or(facts.DOI, doi) == doi {
		info.Licence.DOI = doi
	}
	for _, passage := range text.Passages {
		info.Characters += utf8.RuneCountInString(passage.Text)
	}
	if info.Hash, err = p.blobs.PutText(ctx, text); err != nil {
		return nil, err
	}
	return &division{text: text, info: info, facts: facts, address: address, wording: wordingOf(text), claims: claims}, nil
}

// identify checks a copy from arXiv against the paper that was asked for, and names one that does not name itself.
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

// showsWork reports whether a page that a DOI led to is about its work, and not a sign-in form or a journal's front page.
func (d *division) showsWork(source *graph.Source) bool {
	if d.text.Format != segment.FormatWeb || d.facts.DOI != "" {
		return true
	} else if source.Title == "" {
		return false
	}
	const opening = 10
	title := graph.Letters(source.Title)
	return strings.Contains(graph.Letters(d.facts.Title), title) ||
		slices.ContainsFunc(d.text.Passages[:min(opening, len(d.text.Passages))], func(passage segment.Passage) bool {
			return strings.Contains(graph.Letters(passage.Text), title)
		})
}
