package graph

import "stemma/internal/segment"

// Citation is the plain fact that the bibliography of one source's current text names another work.
type Citation struct {
	Meta
	// Source cites Work, which is a stored source or a cited work.
	Source Key `json:"source"`
	Work   Key `json:"work"`
	// Text is the hash of the citing text, and References are the ids of its entries that name the work.
	Text       string   `json:"text"`
	References []string `json:"references"`
	// Sentences are those that cite the work, in reading order.
	Sentences []CitingSentence `json:"sentences,omitempty"`
}

// CitingSentence is a sentence that holds a citation mark.
type CitingSentence struct {
	Anchor segment.Anchor `json:"anchor"`
	// With holds the ids of the other references that the same mark names.
	With []string `json:"with,omitempty"`
}

// EventCitationsResolved is logged whenever citations are written. They are in its change's Wrote.
const EventCitationsResolved EventKind = "citations_resolved"

func (*Citation) label() Label { return LabelCitation }

func (c *Citation) edges() []Edge { return c.between(c.Source, EdgeCites, c.Work) }
