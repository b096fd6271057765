package ident_test

import (
	"strings"
	"testing"

	"stemma/segment/ident"
)

func TestParseArxiv(t *testing.T) {
	for typed, want := range map[string]string{
		"2407.04622":                                            "2407.04622",
		" 0704.0001v12\n":                                       "0704.0001v12",
		"arXiv:2407.04622v2 [cs.LG]":                            "2407.04622v2",
		"ARXIV: 2407.04622":                                     "2407.04622",
		"math.GT/0309136":                                       "math/0309136",
		"hep-th%2F9711200v3":                                    "hep-th/9711200v3",
		"https://arxiv.org/abs/2407.04622?context=cs":           "2407.04622",
		"arxiv.org/pdf/2407.04622v2.pdf":                        "2407.04622v2",
		"https://arxiv.org/html/2407.04622v2/#S1":               "2407.04622v2",
		"https://ar5iv.labs.arxiv.org/html/astro-ph/9712189":    "astro-ph/9712189",
		"https://doi.org/10.48550/arXiv.2407.04622":             "2407.04622",
		"https://doi.org/10.48550/ARXIV.2407.04622?via=x":       "2407.04622",
		"https://arxiv.org/abs/arXiv:2407.04622":                "2407.04622",
		"https://arxiv.org/ftp/arxiv/papers/1412/1412.6980.pdf": "1412.6980",
		"<https://ar5iv.org/abs/hep-th/9711200v2#S2.p1>,":       "hep-th/9711200v2",
		"(arXiv:2407.04622v2 [cs.LG]).":                         "2407.04622v2",
		"\ufeff“arXiv：\u00a02407.\u200b04622”":                  "2407.04622",
		"hep\u2011th/9711200":                                   "hep-th/9711200",
		"0001.00001":                                            "0001.00001",
		"2407.0462":                                             "",
		"1412.69800":                                            "",
		"704.0001":                                              "",
		"2407,04622":                                            "",
		"":                                                      "",
		"2413.04622":                                            "",
		"2407.046":                                              "",
		"2407.04622v0":                                          "",
		"2407.04622.html":                                       "",
		"https://arxiv.org.example.org/abs/2407.04622":          "",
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
		"10.1000/ABC(1)":                                "10.1000/abc(1)",
		"DOI: 10.1000/abc":                              "10.1000/abc",
		"http://dx.doi.org/10.1000%2Fabc?utm=":          "10.1000/abc",
		"10.1000/a#b":                                   "10.1000/a#b",
		"(doi:10.1000/abc(1)).":                         "10.1000/abc(1)",
		"<HTTPS://DOI.ORG/10.1000/ABC/>":                "10.1000/abc",
		"doi: https://doi.org/10.1000/abc;":             "10.1000/abc",
		"https%3A%2F%2Fdoi.org%2F10.1000%2Fabc":         "10.1000/abc",
		"10.1000/\u200ba\u00adb\u2010c\u2060":           "10.1000/ab-c",
		"doi.org/10.1002/(SICI)1:4%3C1::A%3E3.0.CO;2-#": "10.1002/(sici)1:4<1::a>3.0.co;2-#",
		"10.1000/a%0Ab":                                 "",
		"https://doi.org/10.1000/?a":                    "",
		"10.1000":                                       "",
		"see 10.1000/abc":                               "",
		"https://example.org/10.1000/abc":               "",
	} {
		if got, ok := ident.ParseDOI(typed); got != want || ok != (want != "") {
			t.Errorf("%q gave %q, %v; want %q", typed, got, ok, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"(arXiv:2407.04622v2 [cs.LG]).", "arxiv.org/abs/math.GT/0309136?a", "<doi.org/10.1000%2Fa(1)>"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if paper, ok := ident.ParseArxiv(typed); ok {
			if again, _ := ident.ParseArxiv(paper.URL()); again != paper {
				t.Errorf("%q gave %v, whose link gives %v", typed, paper, again)
			}
		}
		if doi, ok := ident.ParseDOI(typed); ok && (!strings.HasPrefix(doi, "10.") || len(strings.Fields(doi)) != 1) {
			t.Errorf("%q gave %q", typed, doi)
		}
	})
}
