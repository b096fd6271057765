package references

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"stemma/ingest/fetch"
	"stemma/ingest/fetch/arxiv"
	"stemma/segment"
	"stemma/segment/divide"
	"stemma/segment/ident"
)

const (
	maxCopies   = 3
	divideLimit = 5 * time.Minute
	// shortestPage is more characters than a publisher's page has that shows only the abstract.
	shortestPage = 6000
)

// textSearch is the looking for one work's text.
type textSearch struct {
	*Checker
	work *Work
	// part is the first text that was found and is not whole.
	part    *Cited
	reasons []string
}

// Text gives the best text of a result's work that can be had: the library's, an open copy, that of another
// version of the work, or the abstract. An error is the context's or the library's.
func (c *Checker) Text(ctx context.Context, result Result) (Cited, error) {
	if result.Work == nil {
		return Cited{Extent: NoText, Note: "The work was not found, so there is no text to check."}, nil
	}
	s := &textSearch{Checker: c, work: result.Work}
	for _, id := range append([]string{s.work.ID}, s.work.Versions...) {
		cited, err := s.wholeText(ctx, id)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return Cited{}, err
		}
		if cited != nil {
			if id != s.work.ID {
				cited.Note += " It is that of another version of the work, " + id + ", which may differ."
			}
			return *cited, nil
		}
	}
	why := "no open copy of the work is known"
	if c.config.Offline {
		why = "the library has no whole text of the work, and Stemma is offline"
	} else if len(s.reasons) > 0 {
		why = strings.Join(s.reasons, "; ")
	}
	switch {
	case s.part != nil:
		s.part.Note += " Much of the work is missing from it."
		return *s.part, nil
	case result.Abstract != "":
		return Cited{Text: abstractText(result), Extent: AbstractOnly, Note: "Only the abstract was read: " + why + "."}, nil
	}
	return Cited{Extent: NoText, Note: "There is no text or abstract to check: " + why + "."}, nil
}

// wholeText gives nil if it finds none under this id.
func (s *textSearch) wholeText(ctx context.Context, id string) (*Cited, error) {
	source, err := s.source(ctx, id)
	if err != nil {
		return nil, err
	}
	if source != nil && source.CurrentText != "" {
		text, err := s.config.Blobs.Text(ctx, source.CurrentText)
		if err != nil {
			return nil, fmt.Errorf("read the text of %s: %w", id, err)
		}
		if cited := (&Cited{Text: text, Extent: FullText, Hash: source.CurrentText, Note: "The text is the library's."}); s.isWhole(cited) {
			return cited, nil
		}
	}
	for _, address := range s.addresses(id) {
		text, err := s.fetch(ctx, address)
		if err != nil {
			s.reasons = appendNew(s.reasons, fetch.ProblemOf(err))
			continue
		}
		if cited := (&Cited{Text: text, Extent: FullText, From: address, Note: "The text is the open copy at " + address + "."}); s.isWhole(cited) {
			return cited, nil
		}
	}
	return nil, nil
}

func (s *textSearch) isWhole(cited *Cited) bool {
	if cited.Text.Partial && s.part == nil {
		s.part = cited
	}
	return !cited.Text.Partial
}

func (s *textSearch) addresses(id string) []string {
	paper, onArxiv := ident.ParseArxiv(id)
	switch {
	case s.config.Offline:
		return nil
	case onArxiv:
		return arxiv.Addresses(paper)
	case id == s.work.ID:
		return s.work.FullTexts[:min(len(s.work.FullTexts), maxCopies)]
	}
	return nil
}

func (s *textSearch) fetch(ctx context.Context, address string) (*segment.Text, error) {
	var reply fetch.Reply
	var err error
	if arxiv.Serves(address) {
		err = s.outages.ask(ctx, atArxiv, func() (err error) {
			reply, err = s.config.Arxiv.Copy(ctx, address)
			return err
		})
	} else {
		err = s.outages.ask(ctx, fetch.HostOf(address), func() (err error) {
			reply, err = s.config.Web.GetIfChanged(ctx, address, segment.MaxBytes, fetch.Validators{})
			return err
		})
	}
	if err != nil {
		return nil, err
	} else if reply.Status != http.StatusOK {
		return nil, fmt.Errorf("%s gave no document (HTTP %d)", address, reply.Status)
	}
	text, err := read(ctx, reply)
	if err != nil {
		return nil, fmt.Errorf("the copy at %s cannot be read (%w)", address, err)
	}
	if !arxiv.Serves(address) && !isTextOf(text, s.work.Facts) {
		return nil, fmt.Errorf("%s does not show the work's text", address)
	}
	return text, nil
}

// read divides a copy. A parser that crashes or hangs costs only this text.
func read(ctx context.Context, reply fetch.Reply) (*segment.Text, error) {
	ctx, cancel := context.WithTimeout(ctx, divideLimit)
	defer cancel()
	var text *segment.Text
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("its reader failed: %v", cause)
			}
			done <- err
		}()
		text, err = divide.Document(ctx, reply.Body, divide.Origin{Name: reply.URL, URL: reply.URL, MediaType: reply.MediaType})
	}()
	select {
	case err := <-done:
		return text, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// isTextOf tells a work from the page that a publisher shows in its place, to sign in or to pay.
func isTextOf(text *segment.Text, work segment.Facts) bool {
	const opening = 20
	running := text.RunningText(segment.Passage.IsContent)
	if text.Format.IsProse() && len(running) < shortestPage {
		return false
	}
	words := wordsOf(text.Facts.Title)
	for _, passage := range text.Passages[:min(len(text.Passages), opening)] {
		words = append(words, wordsOf(passage.Text)...)
	}
	wanted := keywords(work.Title)
	missing := slices.DeleteFunc(slices.Clone(wanted), func(word string) bool { return slices.Contains(words, word) })
	return 2*len(missing) <= len(wanted)
}

func abstractText(result Result) *segment.Text {
	facts := result.Work.Facts
	facts.Abstract = result.Abstract
	text := segment.NewText(segment.FormatPlain, divide.Version(segment.FormatPlain), facts)
	if title := segment.Clean(facts.Title); title != "" {
		text.Passages = append(text.Passages, segment.Passage{ID: "title", Kind: segment.KindTitle, Text: title})
	}
	text.Sections = append(text.Sections, segment.Section{ID: "abstract", Title: "Abstract", Role: segment.RoleAbstract, Start: len(text.Passages)})
	text.Passages = append(text.Passages, segment.Passage{ID: "abstract.p1", Section: "abstract", Kind: segment.KindParagraph, Text: segment.Clean(result.Abstract)})
	return text
}
