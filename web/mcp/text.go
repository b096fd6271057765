package mcp

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
	"stemma/readings/texts"
	"stemma/segment"
	"stemma/segment/anchor"
)

// SourceInput names a source.
type SourceInput struct {
	Source string `json:"source" jsonschema:"Any of the source's ids, such as arxiv:2407.04622."`
}

type listInput struct {
	SourceInput
	Resume
}

type outlineReply struct {
	Source     string               `json:"source"`
	Title      string               `json:"title"`
	Authors    []string             `json:"authors,omitempty" jsonschema:"The first ten."`
	Date       string               `json:"date,omitempty"`
	Kind       segment.WorkKind     `json:"kind,omitempty"`
	Correction graph.CorrectionKind `json:"correction,omitempty" jsonschema:"The gravest kind of correction that it has had, such as a retraction."`
	Totals     instances.Totals     `json:"totals"`
	Limited    bool                 `json:"limited,omitempty" jsonschema:"Without a token, the licence allows only the abstract."`
	Sections   []heading            `json:"sections" jsonschema:"Empty if Stemma has no text of the source."`
	Rest
}

type heading struct {
	ID         string `json:"id"`
	Parent     string `json:"parent,omitempty"`
	Title      string `json:"title"`
	Characters int    `json:"characters" jsonschema:"Of its own passages, without its subsections."`
}

type sectionInput struct {
	SourceInput
	Section string `json:"section" jsonschema:"A section's id from get_outline, or the id of a passage in it."`
	Resume
}

type sectionReply struct {
	Section  string  `json:"section"`
	Passages []piece `json:"passages" jsonschema:"With those of its subsections. A long passage comes in several pieces with one id."`
	Rest
}

type piece struct {
	ID      string              `json:"id"`
	Heading string              `json:"heading,omitempty" jsonschema:"The title of the section that starts here."`
	Kind    segment.PassageKind `json:"kind"`
	Label   string              `json:"label,omitempty"`
	Text    string              `json:"text"`
}

type quoteInput struct {
	SourceInput
	Quote  string `json:"quote"`
	Prefix string `json:"prefix,omitempty" jsonschema:"The words before the quote, to choose among repeats."`
	Suffix string `json:"suffix,omitempty"`
}

type quoteReply struct {
	Status  anchor.Status `json:"status" jsonschema:"found; changed (the place is there, but says something else); ambiguous (give a prefix or a suffix); or lost."`
	Passage string        `json:"passage,omitempty"`
	Text    string        `json:"text,omitempty" jsonschema:"What the source says there."`
}

// opening is the id of what stands before the first heading. No section's id has brackets.
const opening = "(opening)"

func (m *server) textTools() {
	addTool(m, "get_outline", reads, "Get a source's facts, the totals of its readings, and its sections.", m.outline)
	addTool(m, "read_section", reads, "Read one section of a source. Maths stands in the text as TeX.", m.section)
	addTool(m, "check_quote", reads, "Check whether a source holds a quote, and see its own words if they differ.", m.checkQuote)
}

func (m *server) outline(ctx context.Context, _ readings.Caller, in listInput) (reply outlineReply, err error) {
	source, err := m.Sources.Source(ctx, in.Source)
	if err != nil {
		return reply, err
	}
	reply = outlineReply{
		Source: source.ID, Title: short(source.Title, maxTitle), Date: source.Facts.Date(),
		Kind: source.Facts.Kind, Correction: source.Correction, Totals: source.Totals,
	}
	for _, author := range first(source.Facts.Authors, 10) {
		reply.Authors = append(reply.Authors, short(author, maxTitle/3))
	}
	text := &texts.Text{}
	if source.HasText {
		if text, err = m.Texts.Text(ctx, in.Source); err != nil {
			return reply, err
		}
	}
	sizes := map[string]int{}
	for _, passage := range text.Passages {
		sizes[cmp.Or(passage.Section, opening)] += utf8.RuneCountInString(passage.Text)
	}
	reply.Limited = text.Limited
	reply.Sections, reply.Rest, err = part(sectionsOf(text), in.Resume, func(section segment.Section) heading {
		return heading{ID: section.ID, Parent: section.Parent, Title: titleOf(section), Characters: sizes[section.ID]}
	})
	return reply, err
}

func sectionsOf(text *texts.Text) []segment.Section {
	if len(text.Passages) == 0 || text.Passages[0].Section != "" {
		return text.Sections
	}
	return append([]segment.Section{{ID: opening, Title: "Before the first heading"}}, text.Sections...)
}

func titleOf(section segment.Section) string {
	return short(strings.TrimSpace(section.Number+" "+section.Title), maxTitle)
}

// pieceLength keeps one piece within a reply, at four bytes a character.
const pieceLength = listBytes / 4

func (m *server) section(ctx context.Context, _ readings.Caller, in sectionInput) (reply sectionReply, err error) {
	text, err := m.Texts.Text(ctx, in.Source)
	if err != nil {
		return reply, err
	}
	reply.Section = in.Section
	if at := slices.IndexFunc(text.Passages, func(passage segment.Passage) bool { return passage.ID == in.Section }); at >= 0 {
		reply.Section = cmp.Or(text.Passages[at].Section, opening)
	}
	titles := map[string]string{}
	for _, section := range sectionsOf(text) {
		if _, inside := titles[section.Parent]; inside || section.ID == reply.Section {
			titles[section.ID] = titleOf(section)
		}
	}
	if len(titles) == 0 {
		return reply, readings.Invalid("section", "The text has no section or passage %q that you may read; get_outline lists its sections.", in.Section)
	}
	var pieces []piece
	for _, passage := range text.Passages {
		section := cmp.Or(passage.Section, opening)
		if _, inside := titles[section]; !inside {
			continue
		}
		for letters := range slices.Chunk([]rune(passage.Text), pieceLength) {
			pieces = append(pieces, piece{ID: passage.ID, Heading: titles[section], Kind: passage.Kind, Label: short(passage.Label, maxTitle), Text: string(letters)})
			titles[section] = ""
		}
	}
	reply.Passages, reply.Rest, err = part(pieces, in.Resume, func(p piece) piece { return p })
	return reply, err
}

func (m *server) checkQuote(ctx context.Context, _ readings.Caller, in quoteInput) (quoteReply, error) {
	located, err := m.Texts.Locate(ctx, in.Source, anchor.Quote{Exact: in.Quote, Prefix: in.Prefix, Suffix: in.Suffix})
	reply := quoteReply{Status: located.Status}
	if located.Anchor != nil {
		reply.Passage, reply.Text = located.Anchor.Passage, short(located.Anchor.Exact, pieceLength)
	}
	return reply, err
}
