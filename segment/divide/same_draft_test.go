package divide_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stemma/segment"
	"stemma/segment/divide"
)

func TestOneDraftReadsAlikeInEveryFormat(t *testing.T) {
	inWord := func(reed, quill, both string) *segment.Text {
		return read(t, wordFile(t, wordHeading("Introduction")+wordP(wordR("Milk cools tea "), reed, wordR(". It is served hot. "), quill, wordR(" counted eight cups."))+
			wordP(wordR("Both poured the milk first "), both, wordR("."))+
			wordHeading("References")+wordP(wordR("Bo Reed (2019). On milk and heat. Tea Letters."))+
			wordP(wordR("Ann Quill, Ben Okri, and Wu Li (2021). Counting cups. Journal of Tea. https://doi.org/10.5555/cups")), ""), divide.Origin{})
	}
	const reed, quill, both = "(Reed, 2019)", "Quill et al. (2021)", "(see Quill et al., 2021; Reed, 2019)"
	want := []string{
		"On milk and heat, [Bo Reed], 2019, ", "Counting cups, [Ann Quill Ben Okri Wu Li], 2021, 10.5555/cups",
		"Milk cools tea " + reed + ". -> On milk and heat", quill + " counted eight cups. -> Counting cups",
		"Both poured the milk first " + both + ". -> Counting cups + On milk and heat",
	}
	for format, text := range map[string]*segment.Text{
		"LaTeX": readDraft(t, "a.tex", map[string]string{"refs.bib": teaBib, "a.tex": `\documentclass{article}\begin{document}\section{Introduction}
Milk cools tea~\citep{reed:19}. It is served hot. \citet{quill2021} counted eight cups.

Both poured the milk first \citep[see][]{quill2021,reed:19}.
\bibliography{refs}\end{document}`}),
		"Markdown": readDraft(t, "a.md", map[string]string{"refs.bib": teaBib, "a.md": `# Introduction
Milk cools tea [@reed:19]. It is served hot. @quill2021 counted eight cups.

Both poured the milk first [see @quill2021; @reed:19].`}),
		"Word, typed":       inWord(wordR(reed), wordR(quill), wordR(both)),
		"Word, with fields": inWord(zoteroField(reed, reedCSL), zoteroField(quill, quillCSL), zoteroField(both, quillCSL, reedCSL)),
	} {
		var got []string
		for _, r := range text.References {
			got = append(got, fmt.Sprintf("%s, %v, %d, %s", r.Title, r.Authors, r.Year, r.DOI))
		}
		for _, sentence := range citingSentences(text) {
			_, withoutLine, _ := strings.Cut(sentence, ": ")
			got = append(got, withoutLine)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
		wantWarnings(t, text)
	}
}
