package english

import (
	"iter"
	"slices"
	"strings"
	"testing"
)

func TestRunsKnowTheirPlaces(t *testing.T) {
	const text = "Naïve GPT-4’s 2.5% 模型x\xffy"
	for want, runs := range map[string]iter.Seq[Run]{
		"Naïve GPT 4 s 2 5 模型x y":   Runs(text),
		"Naïve GPT 4 s 2 5 模 型 x y": RunsInAnyScript(text),
	} {
		var got []string
		for run := range runs {
			got = append(got, run.Text)
			if string([]rune(text)[run.Start:run.End]) != run.Text || !strings.HasPrefix(text[run.Offset:], run.Text) {
				t.Errorf("%+v is not in its place", run)
			}
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTokensKeepLatinAbbreviationsWhole(t *testing.T) {
	var got []string
	for _, token := range Tokens("I.e., e.g. e.gg") {
		got = append(got, token.Folded)
	}
	if want := strings.Fields("i.e . , e.g . e . gg"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestIsUnitSymbol(t *testing.T) {
	for word, want := range map[string]bool{"mmol": true, "μm": true, "k": true, "us": false, "mat": false, "": false} {
		if IsUnitSymbol(word) != want {
			t.Errorf("%q: want %v", word, want)
		}
	}
}
