package ui

import (
	"context"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
	"stemma/readings/texts"
	"stemma/segment"
	"stemma/segment/collate"
)

func (p pages) versionRoutes(r routes) {
	p.refileRoutes(r)
	r.page("/sources/:id/text", p.showText)
	r.page("/sources/:id/difference", p.showDifference)
	buttonForm(r, "/links/:id/reverse", p.Links.ReverseCopy)
	editForm(r, "/readings/:id/confirm", p.Instances.ConfirmReading, func(r request) instances.Confirming {
		return instances.Confirming{Grounds: r.grounds(), Text: r.FormValue("text")}
	})
}

func (p pages) showText(ctx context.Context, r request) (templ.Component, error) {
	page, err := p.Sources.TextPage(ctx, r.id(), r.QueryParam("text"))
	if err != nil {
		return nil, err
	}
	a := arrange(page, false)
	a.ForReading = true
	return textPage(page, a), nil
}

func (p pages) showDifference(ctx context.Context, r request) (templ.Component, error) {
	query := texts.DifferenceQuery{From: r.QueryParam("from"), To: r.QueryParam("to"), FromSource: r.QueryParam("from_source")}
	d, err := p.Texts.Difference(ctx, r.id(), query)
	return differencePage(d), err
}

// withoutForms draws as for a visitor. Stewards' forms act on the current text, so no other may offer them.
func withoutForms(component templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		return component.Render(readings.WithCaller(ctx, readings.Caller{}), w)
	})
}

func textPath(source, hash string) string { return SourcePath(source) + "/text?text=" + hash }

// differencePath compares a text with the current one.
func differencePath(source, from string) string {
	return SourcePath(source) + "/difference?from=" + from
}

// departurePath compares another source's current text with a source's.
func departurePath(source, from string) string {
	return SourcePath(source) + "/difference?from_source=" + url.QueryEscape(from)
}

// sidePath leads to a passage on one side of a difference.
func sidePath(side texts.ComparedText, passage string) string {
	if side.Text.Current {
		return passagePath(side.Source.ID, passage)
	}
	return textPath(side.Source.ID, side.Text.Hash) + fragment(passage)
}

func textName(text texts.TextSummary) string {
	version := ""
	if text.Version > 0 {
		version = "Version " + number(text.Version)
	}
	return joined(version, formatName(text.Format), "retrieved "+day(text.Retrieved))
}

// textNames tells a source's texts apart, even two conversions of one day.
func textNames(texts []texts.TextSummary) []string {
	names, seen := make([]string, len(texts)), map[string]int{}
	for i, text := range texts {
		names[i] = textName(text)
		if seen[names[i]]++; seen[names[i]] > 1 {
			names[i] += " (" + number(seen[names[i]]) + ")"
		}
		if text.Current {
			names[i] += " · current"
		}
	}
	return names
}

func formatName(format segment.Format) string {
	return map[segment.Format]string{
		segment.FormatLaTeXML: "HTML", segment.FormatJATS: "JATS", segment.FormatPDF: "PDF", segment.FormatLaTeX: "LaTeX", segment.FormatWord: "Word",
		segment.FormatWeb: "Web page", segment.FormatMarkdown: "Markdown", segment.FormatPlain: "Plain text",
	}[format]
}

var fateTones = map[collate.Fate]string{collate.Kept: toneNeutral, collate.Changed: toneWary, collate.Dropped: toneBad, collate.Added: toneGood}

// claimsWith lists the claims of one fate, those that were read first.
func claimsWith(claims []texts.ClaimFate, fate collate.Fate) []texts.ClaimFate {
	var read, unread []texts.ClaimFate
	for _, claim := range claims {
		switch {
		case claim.Fate != fate:
		case slices.ContainsFunc(claim.Quotes, func(quote texts.QuoteFate) bool { return len(quote.Readings) > 0 }):
			read = append(read, claim)
		default:
			unread = append(unread, claim)
		}
	}
	return append(read, unread...)
}

// sectionOf gives the heading that an entry stands under: in the second text, unless it was dropped.
func sectionOf(entry collate.Collation) string { return slices.Concat(entry.To, entry.From)[0].Section }

// sourceAddress tells a copy from its original, since the two often have one title.
func sourceAddress(id string) string {
	const room = 60
	if strings.HasPrefix(id, graph.SchemeSHA256) {
		return "an uploaded file"
	}
	return segment.Shorten(strings.TrimPrefix(id, graph.SchemeURL), room)
}
