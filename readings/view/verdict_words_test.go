package view_test

import (
	"strings"
	"testing"

	"stemma/graph"
	"stemma/readings/view"
)

func TestEachStanceAndVerdictHasWordsOfItsOwn(t *testing.T) {
	seen := map[string]bool{}
	for _, stance := range graph.Stances() {
		for _, verdict := range graph.Verdicts() {
			words := view.VerdictWords(stance, verdict)
			if seen[words] || !strings.HasPrefix(words, view.StanceWords(stance)+", ") || strings.HasSuffix(words, " ") {
				t.Errorf("%s and %s read %q", stance, verdict, words)
			}
			seen[words] = true
		}
	}
}
