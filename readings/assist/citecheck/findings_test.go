package citecheck_test

import (
	"fmt"
	"strings"
	"testing"

	"stemma/readings/assist/citecheck"
	"stemma/readings/assist/citing"
	"stemma/segment"
)

const (
	watering = "We find that weekly watering reduces leaf loss by 30%."
	mixed    = "Shade speeds the growth of ferns indoors, but outdoors the results are mixed."
	limit    = "Our study is limited to one species of fern."
)

func fernPaper() *citecheck.Work {
	text := &segment.Text{Sections: []segment.Section{
		{ID: "abstract", Role: segment.RoleAbstract}, {ID: "related", Title: "Related Work"}, {ID: "results", Title: "Results"}, {ID: "limits", Title: "Limitations"},
	}}
	for i, p := range [][2]string{
		{"abstract", "Earlier evidence on moss is mixed."}, {"abstract", watering}, {"abstract", mixed},
		{"related", "Loud music improves the colour of orchids."},
		{"results", "Previous studies found that fertiliser increases spore counts."},
		{"results", "We observe that clay pots consistently outperform plastic pots."},
		{"limits", limit}, {"limits", "We plan to add more."},
	} {
		text.Passages = append(text.Passages, segment.Passage{ID: fmt.Sprint("p", i), Section: p[0], Kind: segment.KindParagraph, Text: p[1]})
	}
	return citecheck.Prepare(text, []segment.Anchor{{Passage: "p1", End: len(watering)}, {Passage: "p3", End: 10}})
}

func TestHeadlinesAndLimitsAreTheWorksOwn(t *testing.T) {
	work := fernPaper()
	var got []string
	for _, anchor := range append(work.Headlines(), work.Limits()...) {
		got = append(got, anchor.Exact)
	}
	if want := watering + mixed + limit; strings.Join(got, "") != want {
		t.Errorf("headlines and limits are %q, want %q", got, want)
	}
}

func TestCitingWordsAreSetBesideTheWork(t *testing.T) {
	work := fernPaper()
	for words, want := range map[string]string{
		"weekly watering reduces leaf loss by 30%":          "p1 close faithful",
		"weekly watering reduces leaf loss by 60%":          "p1 close distorted number_changed",
		"weekly watering increases leaf loss":               "p1 close distorted direction_flipped",
		"shade speeds the growth of ferns":                  "p2 close strengthened hedge_dropped",
		"any gardener can easily raise ferns in deep shade": "p2 strengthened intensifier_added",
		"some gardeners may raise ferns in deep shade":      "unclear",
		"clay pots consistently outperform plastic pots":    "p5 close faithful",
		"cats always land on their feet":                    "unclear",
		"loud music improves the colour of orchids":         "unclear",
		"fertiliser increases spore counts":                 "unclear",
		"":                                                  "unclear",
	} {
		check := work.CheckWords(citing.Claim{Words: words, Statement: words, Asserts: true})
		var got []string
		if check.Finding != nil {
			got = append(got, check.Finding.Passage)
		}
		if check.Close {
			got = append(got, "close")
		}
		got = append(got, string(check.Fidelity))
		for _, flag := range check.Flags {
			got = append(got, string(flag.Kind))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q comes to %q, want %q", words, got, want)
		}
	}
}
