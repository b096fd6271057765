package latex_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"
)

var (
	typedCitation = regexp.MustCompile(`\\cite\w* *\{([^}]+)\}`)
	typedComment  = regexp.MustCompile(`(^|[^\\])%.*`)
	printedItem   = regexp.MustCompile(`(?s)\\bibitem(?:\[.*?\])?\{([^}]+)\}`)
)

// Each manuscript is read once with its .bib and once with its .bbl, and held against what plain patterns find in its files.
func TestRealManuscriptsGiveAllTheirReferencesAndCitations(t *testing.T) {
	for name, bibName := range map[string]string{"2310.06825": "ref.bib", "2501.01300v2": "refs.bib"} {
		file := func(base string) string {
			data, err := os.ReadFile(filepath.Join(testenv.Shared(t, "corpus/manuscripts/"+name), base))
			if err != nil {
				t.Fatal(err)
			}
			return string(data)
		}
		var wantKeys, wantMarks []string
		for _, item := range printedItem.FindAllStringSubmatch(file("main.bbl"), -1) {
			wantKeys = append(wantKeys, item[1])
		}
		for i, line := range strings.Split(file("main.tex"), "\n") {
			for _, mark := range typedCitation.FindAllStringSubmatch(typedComment.ReplaceAllString(line, "$1"), -1) {
				for key := range strings.SplitSeq(mark[1], ",") {
					wantMarks = append(wantMarks, fmt.Sprintf("main.tex:%d %s", i+1, strings.TrimSpace(key)))
				}
			}
		}
		var works [2][]string
		for i, source := range []string{bibName, "main.bbl"} {
			text := read(t, files{"main.tex": file("main.tex"), source: file(source)})
			var keys, marks []string
			for _, r := range text.References {
				keys = append(keys, r.Key)
				works[i] = append(works[i], strings.ToLower(fmt.Sprintln(r.Label, r.Title, r.ArxivID, r.DOI)))
			}
			for _, citation := range citations(text) {
				marks = append(marks, strings.Join(strings.Fields(citation)[:2], " "))
			}
			expect(t, slices.Sorted(slices.Values(keys)), slices.Sorted(slices.Values(wantKeys)))
			expect(t, slices.Sorted(slices.Values(marks)), slices.Sorted(slices.Values(wantMarks)))
			expect(t, text.Warnings, nil)
			t.Logf("%s with %s: %d references, %d citations", name, source, len(keys), len(marks))
		}
		expect(t, works[0], works[1])
	}
}
