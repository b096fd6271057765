package question_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"stemma/readings/assist/stance/question"
)

func TestAComparisonHasTwoSidesAndAConverse(t *testing.T) {
	for statement, want := range map[string][4]string{
		"Tea beats black coffee.":                 {"Tea", "black coffee", "Tea outperforms black coffee.", "Black coffee outperforms tea."},
		"Tea is safer than coffee in pregnancy.":  {"Tea", "coffee", "Tea is safer than coffee in pregnancy.", "Coffee is safer than tea in pregnancy."},
		"In mice, tea is superior to coffee.":     {"tea", "coffee", "In mice, tea is superior to coffee.", "In mice, coffee is superior to tea."},
		"Clay holds more water than sand.":        {"Clay", "sand", "Clay holds more water than sand.", "Sand holds more water than clay."},
		"Tea often surpasses a cup of coffee.":    {"Tea", "a cup of coffee", "Tea often surpasses a cup of coffee.", "A cup of coffee often surpasses tea."},
		"Tea can beat coffee.":                    {"Tea", "coffee", "Tea can outperform coffee.", ""},
		"Tea is no better than coffee.":           {},
		"Binaural beats reduce anxiety.":          {},
		"The heart beats faster in the cold.":     {},
		"Adults sleep more than 7 hours.":         {},
		"Tea costs more than expected.":           {},
		"Ferns grow faster in shade than in sun.": {},
		"What works better than tea?":             {},
	} {
		c, compares := question.Compare(statement)
		if got := [4]string{c.First, c.Other, c.Plain, c.Converse}; got != want || compares != (want[0] != "") {
			t.Errorf("%q gives %q, want %q", statement, got, want)
		}
	}
}

func TestAnyRunOfWordsCanBeCompared(t *testing.T) {
	pieces := strings.Fields(`is can in in, tea tea, beats than to superior better of often . ( é`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text string
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))] + " "
		}
		if c, compares := question.Compare(text); compares && (c.First == "" || c.Other == "") {
			t.Fatalf("%q gives %+v", text, c)
		}
	}
}
