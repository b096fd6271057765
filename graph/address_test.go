package graph_test

import (
	"testing"

	"stemma/graph"
)

func TestOneAliasForEachSpellingOfALink(t *testing.T) {
	for written, want := range map[string]string{
		"HTTPS://Example.ORG:443":                         "url:https://example.org/",
		"www.example.org/a?utm_source=x&id=7&fbclid=1#p2": "url:https://www.example.org/a?id=7",
		"url:http://me:secret@example.org:8080/A%2Fb?":    "url:http://example.org:8080/A%2Fb",
		"https://example.org/café":                        "url:https://example.org/caf%C3%A9",
		"ftp://example.org/a":                             "ftp://example.org/a",
	} {
		if got := graph.AliasName(written); got != want || graph.AliasName(got) != got {
			t.Errorf("AliasName(%q) = %q, and then %q; want %q", written, got, graph.AliasName(got), want)
		}
	}
}
