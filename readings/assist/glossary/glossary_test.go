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
		"We propose FernNet, a novel watering framework that saves water.":           {"FernNet", "a watering framework that saves water"},
		"We present Deep Canopy Shade (DCS), a new approach for growing ferns.":      {"DCS", "an approach for growing ferns"},
		"We introduce a simple yet effective misting protocol, termed Mist, for it.": {"Mist", "a misting protocol"},
		"We propose a new shading method, the Parasol, based on cloth.":              {"Parasol", "a shading method"},
		"This paper proposes a Leaf Area Rule (LAR) framework. LAR works.":           {Name: "LAR"},
		"We propose a training algorithm inspired by ferns.":                         {Description: "a training algorithm inspired by ferns"},
		"We present a survey of ferns. We present Table 2. Table 2 is long.":         {},
		"We propose two methods, Misting (MI) and Shading (SH). MI and SH work.":     {},
		"We propose fog watering, a method for dry rooms.":                           {"fog watering", "a method for dry rooms"},
		"We introduce LeafScore, a metric of growth.":                                {},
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

func TestASentenceIsExplainedToAnOutsider(t *testing.T) {
	g := of("Leaf area index (LAI) varies with the area. We tried deep shade (DS) on each leaf of ours. We propose FernNet, a framework for growing in DS. " +
		"Its PotRank is a ranking method for pots.")
	for sentence, want := range map[string]string{
		"FernNet wins, and FernNet is cheap.":   "FernNet (a framework for growing in deep shade) wins, and FernNet is cheap.",
		"PotRank wins.":                         "PotRank (a ranking method for pots) wins.",
		"DS helps, and DS is cheap.":            "deep shade (DS) helps, and DS is cheap.",
		"An LAI of 3 needs DS-based care.":      "A leaf area index (LAI) of 3 needs deep shade (DS)-based care.",
		`Deep shade (DS) raises \(LAI\) by 3%.`: `Deep shade (DS) raises \(LAI\) by 3%.`,
		"FernNetwork and DS-9 are others.":      "FernNetwork and DS-9 are others.",
	} {
		if got := g.Explain(sentence); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
