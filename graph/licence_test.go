package graph_test

import (
	"testing"

	"stemma/graph"
	"stemma/segment"
)

func TestWhoseLicenceATextHas(t *testing.T) {
	const open, closed, doi = "CC BY 4.0", "All rights reserved", "10.5555/a"
	says := func(origin graph.FactOrigin, name string) graph.Statement {
		return graph.Statement{Origin: origin, Facts: segment.Facts{Licence: name, DOI: doi}}
	}
	for name, c := range map[string]struct {
		own  graph.TextLicence
		said graph.Statement
		open bool
	}{
		"its own":                          {graph.TextLicence{Declared: open}, says(graph.FromCrossref, closed), true},
		"another text's":                   {graph.TextLicence{}, says(graph.FromDocument, open), false},
		"a registry's, of its copy":        {graph.TextLicence{DOI: doi}, says(graph.FromCrossref, open), true},
		"a registry's, of another copy":    {graph.TextLicence{}, says(graph.FromCrossref, open), false},
		"a registry's, of another DOI":     {graph.TextLicence{DOI: "10.5555/b"}, says(graph.FromDataCite, open), false},
		"a registry's, against its own":    {graph.TextLicence{DOI: doi, Declared: closed}, says(graph.FromCrossref, open), false},
		"a steward's, of the text":         {graph.TextLicence{Declared: closed, Entered: new(open)}, says(graph.FromSteward, closed), true},
		"a steward's, that it has none":    {graph.TextLicence{Declared: open, Entered: new("")}, graph.Statement{}, false},
		"a steward's open one, of no text": {graph.TextLicence{}, says(graph.FromSteward, open), false},
		"a steward's closing of the work":  {graph.TextLicence{Declared: open}, says(graph.FromSteward, closed), false},
	} {
		source := graph.Source{Sample: true, Texts: []graph.TextInfo{{Hash: "a", Licence: c.own}}}
		source.Say(c.said)
		if source.IsOpen("a") != c.open || source.IsOpen("detached") {
			t.Errorf("%s: open is %v, want %v; a text that it lacks is open: %v", name, source.IsOpen("a"), c.open, source.IsOpen("detached"))
		}
	}
}

func TestACopyWithoutALicenceErasesNone(t *testing.T) {
	source := graph.Source{CurrentText: "page", Texts: []graph.TextInfo{{Hash: "pdf", Version: 1, Licence: graph.TextLicence{Declared: "CC0"}}, {Hash: "page", Version: 1}}}
	if got := source.Facts().Licence; got != "CC0" || !source.IsOpen("pdf") || source.IsOpen("page") {
		t.Errorf("the licence is %q; the PDF is open: %v, and the page: %v", got, source.IsOpen("pdf"), source.IsOpen("page"))
	}
}
