package glossary_test

import (
	"testing"

	"stemma/readings/assist/glossary"
	"stemma/segment"
)

func of(prose string) *glossary.Glossary {
	return glossary.Of(&segment.Text{Passages: []segment.Passage{{Kind: segment.KindParagraph, Text: prose}}})
}

func TestAWorksOwnMethodIsFound(t *testing.T) {
	for prose, want := range map[string]glossary.Method{
		"We propose FernNet, a novel watering framework that saves water.":           {"FernNet", "a watering framework"},
		"We present Deep Canopy Shade (DCS), a new approach for growing ferns.":      {"DCS", "an approach for growing ferns"},
		"We introduce a simple yet effective misting protocol, termed Mist, for it.": {"Mist", "a misting protocol"},
		"We propose a new shading method, the Parasol, based on cloth.":              {"Parasol", "a shading method"},
		"This paper proposes a Leaf Area Rule (LAR) framework. LAR works.":           {Name: "LAR"},
		"We propose a training algorithm inspired by ferns.":                         {Description: "a training algorithm"},
		"We present a survey of ferns. We present Table 2. Table 2 is long.":         {},
		"Khan proposed FernNet, a watering framework.":                               {},
	} {
		if got := of(prose).Own; got != want {
			t.Errorf("%q gave %+v, want %+v", prose, got, want)
		}
	}
}

func TestNamesAreSpelledOutWhereTheStatementHasOtherWords(t *testing.T) {
	g := of("We propose FernNet, a misting framework. We tried deep shade (DS).")
	for _, c := range []struct{ statement, sentence, want string }{
		{"Misting helps.", "FernNet beats DS.", "FernNet (a misting framework) beats DS."},
		{"Misting helps.", "Our approach helps.", "FernNet (a misting framework) helps."},
		{"FernNet helps.", "The proposed model helps.", "FernNet helps."},
		{"Shade helps.", "Our method beats DS.", "Our method beats deep shade."},
	} {
		if got := g.Speller(c.statement)(c.sentence); got != c.want {
			t.Errorf("beside %q: got %q, want %q", c.statement, got, c.want)
		}
	}
}
