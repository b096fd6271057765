// Package upgrade brings the sources that an earlier release stored up to date.
package upgrade

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/filing"
	"stemma/segment"
	"stemma/segment/divide"
	"stemma/segment/licence"
)

// upgradeRules rises when Run has more to do for graphs that it has been through.
const upgradeRules = 2

type upgrader struct {
	graph *graph.Graph
	blobs *blob.Store
	log   *slog.Logger
	// unread counts the texts whose files could not be read.
	unread int
}

// Run gives each text that was stored without a licence of its own the one that its copy declares, and conceals the
// addresses of such uploads, and compares the texts under verdicts.
// It must end before anything is served or looked up. Once it has been through a graph, it
// costs two reads. A text whose files are lost stays closed, and is tried again the next time.
func Run(ctx context.Context, g *graph.Graph, blobs *blob.Store, log *slog.Logger) error {
	u := &upgrader{graph: g, blobs: blobs, log: log}
	if err := u.run(ctx); err != nil {
		return fmt.Errorf("bring the stored sources up to date: %w", err)
	}
	return nil
}

func (u *upgrader) run(ctx context.Context) error {
	log, last, err := graph.LogEnd(ctx, u.graph.Store())
	if err != nil || last == 0 {
		return err
	}
	// Archives hold no cursors, so an imported graph is gone through again.
	cursor, err := graph.LoadCursor(ctx, u.graph, "upgrade", log)
	if err != nil || cursor.Seq > 0 && cursor.Rules >= upgradeRules {
		return err
	}
	found := 0
	err = eachOf(ctx, u.graph, graph.Every[graph.Source](), func(source *graph.Source) error {
		if !slices.ContainsFunc(source.Texts, func(text graph.TextInfo) bool { return !text.Licence.Read }) {
			return nil
		}
		if found++; found == 1 {
			u.log.InfoContext(ctx, "reading the licences of stored copies, which is done once")
		}
		return u.source(ctx, source.Key)
	})
	if err == nil {
		err = eachOf(ctx, u.graph, graph.Every[graph.Submission](), func(submission *graph.Submission) error { return u.concealName(ctx, submission) })
	}
	if err == nil {
		err = eachOf(ctx, u.graph, graph.Every[graph.Source](), func(source *graph.Source) error { return u.compareTexts(ctx, source) })
	}
	if err != nil || u.unread > 0 {
		return err
	}
	return u.graph.Update(ctx, "", func(tx *graph.Tx) error {
		// Another process may have ended first.
		stored, err := graph.LoadCursor(ctx, u.graph, "upgrade", log)
		if err == nil {
			stored.Seq, stored.Rules = last, upgradeRules
			tx.Put(stored)
		}
		return err
	})
}

func eachOf[T any](ctx context.Context, g *graph.Graph, listing graph.Listing[T], visit func(*T) error) error {
	return listing.EachPage(ctx, g, 500, func(page []*T) error {
		for _, record := range page {
			if err := visit(record); err != nil {
				return err
			}
		}
		return nil
	})
}

func (u *upgrader) source(ctx context.Context, key graph.Key) error {
	return u.graph.Update(ctx, "", func(tx *graph.Tx) error {
		source, err := graph.Load[graph.Source](ctx, u.graph, key)
		if err != nil {
			return err
		}
		history, err := u.graph.EventsAbout(ctx, key)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(source.Texts, func(text graph.TextInfo) bool { return text.Licence.Read }) {
			placeEntry(source, history)
		}
		var fetched []string
		for i := range source.Texts {
			text := &source.Texts[i]
			address, err := u.readCopy(ctx, text)
			if ctx.Err() != nil || errors.Is(err, graph.ErrUnavailable) {
				return errors.Join(ctx.Err(), err)
			} else if err != nil {
				u.unread++
				u.log.WarnContext(ctx, "a text's licence cannot be read from its copy", "source", key, "error", err)
			}
			if text.From != "" {
				fetched = append(fetched, graph.AliasName(text.From), graph.AliasName(address))
			}
		}
		if err := u.concealAddresses(ctx, tx, source, fetched, history); err != nil {
			return err
		}
		if said := source.Said(graph.FromDocument); said.At != "" {
			source.Say(said) // with the licence that was just read
		}
		tx.Touch(source)
		// The search index must hear of a text that opens.
		if current := source.Current(); current.Licence.Read && source.IsOpen(current.Hash) &&
			!slices.ContainsFunc(history, func(event graph.Event) bool { return event.Kind == graph.EventLicencesRead }) {
			tx.Put(source)
			tx.Log(graph.Event{Kind: graph.EventLicencesRead, About: []graph.Key{key}})
		}
		return nil
	})
}

// readCopy notes what a text's copy declares, and gives the address that the text has for itself.
func (u *upgrader) readCopy(ctx context.Context, info *graph.TextInfo) (address string, err error) {
	stored, err := u.blobs.Text(ctx, info.Hash)
	if err != nil {
		return "", err
	} else if info.Licence.Read {
		return stored.Facts.URL, nil
	}
	read := stored
	if mustDivideAgain(stored, info.From == "") {
		data, err := u.blobs.Get(ctx, info.Copy)
		if err == nil {
			read, err = divide.Document(ctx, data, divide.Origin{URL: info.From, MediaType: info.Format.MediaType() + charsetOf(info.MediaType)})
		}
		if segment.Refused(err) {
			read = &segment.Text{Facts: segment.Facts{URL: stored.Facts.URL}}
		} else if err != nil {
			return stored.Facts.URL, err
		}
	}
	info.Licence.Read, info.Licence.Declared = true, read.Facts.Licence
	if private := filing.PrivateAddressesOf(read); info.From == "" && len(private) > 0 {
		info.PrivateAddress, info.Licence.Declared = true, private.CutFrom(read.Facts.Licence)
		stored.WithLinks(func(link string) string {
			info.PrivateLinks = info.PrivateLinks || private.CutFrom(link) != link
			return link
		})
	}
	return stored.Facts.URL, nil
}

// mustDivideAgain reports whether a stored text leaves its copy's licence or address in doubt. Readers of
// the other formats stored a licence as it was written, and so it is judged as a whole without them.
func mustDivideAgain(text *segment.Text, uploaded bool) bool {
	switch text.Format {
	case segment.FormatWeb, segment.FormatJATS, segment.FormatMarkdown:
		return text.Facts.Licence != "" || uploaded && text.Format == segment.FormatWeb
	case segment.FormatLaTeXML:
		return uploaded && text.Facts.ArxivID == ""
	default:
		return false
	}
}

func charsetOf(mediaType string) string {
	if _, parameters, ok := strings.Cut(mediaType, ";"); ok {
		return ";" + parameters
	}
	return ""
}

// placeEntry gives a steward's entry for a whole source to the text that was current when it was made, or to all if it closes them.
func placeEntry(source *graph.Source, history []graph.Event) {
	said := source.Said(graph.FromSteward)
	if !licence.IsOpen(said.Facts.Licence) {
		for _, text := range source.Texts {
			if said.GivesLicence() {
				source.EnterLicence(text.Copy, &said.Facts.Licence)
			}
		}
		return
	}
	var then graph.Source
	var entered string
	for _, event := range history {
		if text, held := source.Text(event.Value); held && event.Kind == graph.EventTextDivided {
			if then.WouldPrefer(text) {
				then.CurrentText = text.Hash
			}
			then.Texts = append(then.Texts, text)
		} else if event.Kind == graph.EventFactCorrected && strings.HasPrefix(event.Value, string(graph.FactLicence)+":") {
			entered = then.CurrentText
		}
	}
	if text, held := source.Text(entered); held {
		source.EnterLicence(text.Copy, &said.Facts.Licence)
	}
}
