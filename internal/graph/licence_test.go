package graph_test

import (
	"testing"

	"stemma/internal/graph"
	"stemma/internal/segment"
)

func TestOpenlyLicensed(t *testing.T) {
	for licence, want := range map[string]bool{
		"CC BY 4.0": true, "cc-by-nc-sa-4.0": true, "CC0": true, "CC Zero": true, "Public Domain": true,
		"Creative Commons Attribution 4.0":                    true,
		"http://creativecommons.org/publicdomain/zero/1.0/":   true,
		"arXiv.org perpetual non-exclusive license":           false,
		"http://arxiv.org/licenses/nonexclusive-distrib/1.0/": false,
		"Licensed to the ACC by the authors":                  false,
		"":                                                    false,
	} {
		var source graph.Source
		source.Say(graph.Statement{Origin: graph.FromDocument, Facts: segment.Facts{Licence: licence}})
		if got := source.OpenlyLicensed(); got != want {
			t.Errorf("%q: open is %v, want %v", licence, got, want)
		}
	}
	if sample := (graph.Source{Sample: true}); !sample.OpenlyLicensed() {
		t.Error("a sample is not open")
	}
}
