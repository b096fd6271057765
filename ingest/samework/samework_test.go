package samework

import (
	"strings"
	"testing"

	"stemma/graph"
	"stemma/segment"
)

const (
	title = "Shade and the Growth of Ferns: A Field Study"
	ferns = "We show that shade increases the growth of ferns by 12% over one season. The ferns stood in forty pots along a north wall, and were measured each Monday."
	other = "The committee met on Tuesday in the small hall. It agreed to buy a new kettle, and to paint the door before the winter comes."
)

func document(title, authors string, passages ...string) *segment.Text {
	text := &segment.Text{Facts: segment.Facts{Title: title, Authors: strings.FieldsFunc(authors, func(r rune) bool { return r == ';' })}}
	for _, passage := range passages {
		text.Passages = append(text.Passages, segment.Passage{Text: passage})
	}
	return text
}

func TestCompare(t *testing.T) {
	held := document(title, "Ada Quill;Tomás Reed;Wei Wang", ferns)
	whole, entry := Work{Facts: []segment.Facts{held.Facts}, Texts: []*segment.Text{held}}, Work{Facts: []segment.Facts{held.Facts}}
	for _, test := range []struct {
		name               string
		document           *segment.Text
		work               Work
		another, unrelated bool
	}{
		{"another paper", document("Tides and Crabs", "Bo Marsh", other), whole, true, true},
		{"another paper, beside an entry", document("Tides and Crabs", "Bo Marsh", other), entry, true, true},
		{"another paper on the subject", document("Light and the Growth of Mosses", "Bo Marsh", other), whole, true, true},
		{"another paper with one namesake", document("Tides and Crabs", "Bo Marsh;Li Wang;Cy Dunn", other), whole, true, true},
		{"minutes without authors", document("Minutes", "", other), whole, true, true},
		{"minutes that mention it", document("Minutes", "", other, other+" We read "+title+", and went home. Nobody liked the biscuits that were served, or the new chairs, or indeed the long agenda with its many points of order."), whole, true, true},
		{"minutes by its authors", document("Minutes", "Ada Quill", other), whole, false, true},
		{"retitled", document("Dim Light Helps Bracken", "A. Quill;Reed, Tomas", ferns), whole, false, false},
		{"retitled, with no authors read", document("Dim Light Helps Bracken", "", ferns), whole, false, false},
		{"retitled, beside an entry", document("Ferns Thrive in Shade", "Ada Quill", other), entry, false, false},
		{"without its subtitle, authors misread", document("SHADE AND THE GROWTH OF FERNS", "North Wall", other), entry, false, false},
		{"behind a cover sheet", document("University Repository", "Open Access", title, other), entry, false, false},
		{"without a title", document("", "", ferns), whole, false, false},
		{"nothing is known of the work", document("Minutes", "Bo Marsh", other), Work{}, false, false},
	} {
		if l := Compare(test.document, test.work); l.Another() != test.another || l.Unrelated() != test.unrelated {
			t.Errorf("%s: another is %t and unrelated %t, from %+v", test.name, l.Another(), l.Unrelated(), l)
		}
	}
}

func TestTwins(t *testing.T) {
	source := func(id, title, authors, year string) *graph.Source {
		s, facts := &graph.Source{ID: id}, document(title, authors).Facts
		facts.Published = year
		s.Say(graph.Statement{Origin: graph.FromDocument, Facts: facts})
		return s
	}
	paper := source("doi:10.1000/a", title, "Ada Quill;Tomás Reed", "2024")
	for name, test := range map[string]struct {
		a, b *graph.Source
		want bool
	}{
		"an entry":          {paper, source("src_a", "Shade and the growth of ferns", "Quill, A.", "2023"), true},
		"no authors":        {paper, source("sha256:a", title, "", ""), true},
		"other authors":     {paper, source("src_a", title, "Bo Marsh", "2024"), false},
		"another decade":    {paper, source("src_a", title, "Ada Quill", "2011"), false},
		"its preprint":      {paper, source("arxiv:2403.00001", title, "Ada Quill", "2024"), false},
		"an everyday title": {source("sha256:a", "Minutes", "", ""), source("sha256:b", "Minutes", "", ""), false},
	} {
		if got := Twins(test.a, test.b); got != test.want || Twins(test.b, test.a) != got {
			t.Errorf("%s: twins is %t, or depends on the order", name, got)
		}
	}
}
