package layout

import (
	"strings"
	"testing"
)

func linesOf(s string) (lines []*Line) {
	for line := range strings.SplitSeq(s, "\n") {
		var b textBuilder
		b.write(line, 0)
		lines = append(lines, &Line{Text: b.text()})
	}
	return lines
}

func TestJoinGoesByTheDocumentsSpelling(t *testing.T) {
	const divides = "a gauge is cali-\nbrated, and cali-\nbrated again; "
	for _, c := range []struct{ elsewhere, lines, want string }{
		{divides + "we re-use it", "to re-\nuse", "to re-use"},
		{divides + "we reuse it", "to re-\nuse", "to reuse"},
		{divides, "an alma-\nnac", "an almanac"},
		{divides + "the sea is at its level", "a sea-\nlevel gauge", "a sea-level gauge"},
		{divides + "a work and a frame and two frameworks", "one frame-\nwork", "one framework"},
		{divides, "the GPT-\n4 and non-\nEnglish", "the GPT-4 and non-English"},
		{divides + "high water", "high-\nand low-water", "high- and low-water"},
		{"a long-\nterm and long-term plan, short-\nterm too", "a tide-\ndriven mill", "a tide-driven mill"},
		{divides, "at https://sea.example/high-\nwater.\nhtml.\nThen 1–\n9", "at https://sea.example/high-water.html. Then 1–9"},
		{divides, "arXiv:1706.\n03762, doi: 10.\n1234/x.\n2017.", "arXiv:1706.03762, doi: 10.1234/x. 2017."},
		{divides, "潮汐\n表", "潮汐表"},
	} {
		if got := vocabularyOf(linesOf(c.elsewhere)).Join(linesOf(c.lines)).String; got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
