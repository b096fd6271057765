package ident_test

import (
	"testing"

	"stemma/internal/segment/ident"
)

func TestParseArxiv(t *testing.T) {
	for typed, want := range map[string]string{
		"2407.04622":                                         "2407.04622",
		" 0704.0001v12\n":                                    "0704.0001v12",
		"arXiv:2407.04622v2 [cs.LG]":                         "2407.04622v2",
		"ARXIV: 2407.04622":                                  "2407.04622",
		"math.GT/0309136":                                    "math/0309136",
		"hep-th%2F9711200v3":                                 "hep-th/9711200v3",
		"https://arxiv.org/abs/2407.04622?context=cs":        "2407.04622",
		"arxiv.org/pdf/2407.04622v2.pdf":                     "2407.04622v2",
		"https://arxiv.org/html/2407.04622v2/#S1":            "2407.04622v2",
		"https://ar5iv.labs.arxiv.org/html/astro-ph/9712189": "astro-ph/9712189",
		"https://doi.org/10.48550/arXiv.2407.04622":          "2407.04622",
		"":                "",
		"2413.04622":      "",
		"2407.046":        "",
		"2407.04622v0":    "",
		"2407.04622.html": "",
		"https://arxiv.org.example.org/abs/2407.04622": "",
	} {
		if got, ok := ident.ParseArxiv(typed); got.String() != want || ok != (want != "") {
			t.Errorf("%q gave %q, %v; want %q", typed, got, ok, want)
		}
	}
}

func TestArxivNamesItself(t *testing.T) {
	paper := ident.Arxiv{ID: "hep-th/9711200", Version: 3}
	if paper.DOI() != "10.48550/arxiv.hep-th/9711200" || paper.URL() != "https://arxiv.org/abs/hep-th/9711200v3" {
		t.Errorf("got %s and %s", paper.DOI(), paper.URL())
	}
}

func TestParseDOI(t *testing.T) {
	for typed, want := range map[string]string{
		"10.1000/ABC(1)":                       "10.1000/abc(1)",
		"DOI: 10.1000/abc":                     "10.1000/abc",
		"http://dx.doi.org/10.1000%2Fabc?utm=": "10.1000/abc",
		"10.1000/a#b":                          "10.1000/a#b",
		"10.1000":                              "",
		"see 10.1000/abc":                      "",
		"https://example.org/10.1000/abc":      "",
	} {
		if got, ok := ident.ParseDOI(typed); got != want || ok != (want != "") {
			t.Errorf("%q gave %q, %v; want %q", typed, got, ok, want)
		}
	}
}
