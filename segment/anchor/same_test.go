package anchor_test

import (
	"strings"
	"testing"

	"stemma/segment"
	"stemma/segment/anchor"
)

const shade = "Shade cloth raises the yield of lettuce in summer"

func finderOf(source string) *anchor.Finder {
	return anchor.Prepare(textOf(strings.Split(source, "¶")...))
}

func TestSameSentence(t *testing.T) {
	lower := "s" + shade[1:]
	for _, c := range []struct {
		before, after string
		same          bool
	}{
		{shade + ".", "We find no evidence that " + lower + ".", false},
		{shade + ".", shade + " only when the beds are flooded.", false},
		{shade + " only when flooded.", shade + ".", false},
		{shade + ".", shade + "?", false},
		{"At 5 mM, " + lower + ".", "At 5 mm, " + lower + ".", false},
		{"In Spain, as three long seasons of careful trials show, " + lower + ".", "In Peru, as three long seasons of careful trials show, " + lower + ".", false},
		{"It is false, e.g. in Spain, that " + lower + ".", "It is true, e.g. in Spain, that " + lower + ".", false},
		{shade + ".¶" + "It rained.", "It snowed.¶Beds were dug. " + shade + ". Then it hailed.", true},
		{shade + " ‹[3]›, as Table 2 shows.", shade + " ‹[3]›, as Table 4 shows.", true},
		{shade + ` at «\alpha\leq 5» in well-kept fields ‹(Li, 2020)›. So it goes.`, shade + " at α ≤ 5 in well- kept ﬁelds [7].3 so it goes.", true},
		{shade + " in all the beds.", shade + " in all¶note:A remark.¶the beds.", true},
		{shade + " in all¶the beds.", shade + " in all the beds.", true},
	} {
		old, current := finderOf(c.before), finderOf(c.after)
		was, now := old.Locate(anchor.Quote{Exact: shade}), current.Locate(anchor.Quote{Exact: shade})
		if got := anchor.SameSentence(old, was.Anchor, current, now.Anchor); got != c.same || was.Status != anchor.Found || now.Status != anchor.Found {
			t.Errorf("%q (%s) and %q (%s): same is %v", c.before, was.Status, c.after, now.Status, got)
		}
	}
}

func TestKeepsPassage(t *testing.T) {
	old := finderOf("Yield rose by 12%. It held in both years.¶Beds were dug.")
	for after, want := range map[string]bool{
		"Beds were raked.¶Yield rose by 12%. It held in both years.":     true,
		"Yield rose by 12%.¶It held in both years.":                      true,
		"Yield rose by 12%. It held in both years. Beds were dug.":       true,
		"Yield rose by 2%. It held in both years.":                       false,
		"Yield rose by 12%. It held in both years. That was mere noise.": false,
		"Yield rose by 12%.¶Beds were dug.":                              false,
	} {
		if got := anchor.KeepsPassage(old, "p0", finderOf(after)); got != want {
			t.Errorf("%q keeps it: %v", after, got)
		}
	}
}

func TestKeepsTable(t *testing.T) {
	table := func(cells ...string) *anchor.Finder {
		p := segment.Passage{ID: "t", Kind: segment.KindTable}
		for _, cell := range cells {
			p.Spans = append(p.Spans, segment.Span{Kind: segment.SpanCell, Start: len(p.Text), End: len(p.Text) + len(cell)})
			p.Text += cell + " "
		}
		return anchor.Prepare(&segment.Text{Passages: []segment.Passage{p}})
	}
	for cells, want := range map[string]bool{"SHADE|12||3 [1, 5]": true, "Shade||12|3 [1, 5]": false, "Shade|12||3 [2, 9]": false, "Sun|12||3 [1, 5]": false, "Shade|12||3 [1, 5]|more": false} {
		if got := anchor.KeepsPassage(table("Shade", "12", "", "3 [1, 5]"), "t", table(strings.Split(cells, "|")...)); got != want {
			t.Errorf("%q keeps it: %v", cells, got)
		}
	}
}

func TestCheckReadsTheWholeSentence(t *testing.T) {
	lower := "s" + shade[1:]
	for _, c := range []struct {
		source string
		quote  anchor.Quote
		want   anchor.Status
	}{
		{"We find no evidence that " + lower + ".", anchor.Quote{Exact: shade}, anchor.Changed},
		{"We find no evidence that " + lower + ".", anchor.Quote{Exact: lower, Prefix: "nd no evidence that "}, anchor.Found},
		{"We find that " + lower + ".", anchor.Quote{Exact: shade + "."}, anchor.Found},
		{"We find that " + lower + ".", anchor.Quote{Exact: lower, Prefix: "We find no evidence that "}, anchor.Changed},
		{shade + " only when flooded.", anchor.Quote{Exact: shade}, anchor.Changed},
		{shade + " only when flooded.", anchor.Quote{Exact: shade, Suffix: " only when flo"}, anchor.Found},
		{shade + " in Peru.", anchor.Quote{Exact: shade}, anchor.Found},
		{shade + " in Peru.", anchor.Quote{Exact: shade, Suffix: ". It rained."}, anchor.Changed},
		{shade + ".", anchor.Quote{Exact: shade, Suffix: " in Peru."}, anchor.Changed},
		{"In Peru, " + lower + ".", anchor.Quote{Exact: lower, Prefix: "It rained. In Spain, "}, anchor.Changed},
		{"It snowed. In Peru ‹[2]›, " + lower + ".", anchor.Quote{Exact: lower, Prefix: "It rained. In Peru (Li, 2020), "}, anchor.Found},
		{"It snowed. " + shade + ". It hailed.", anchor.Quote{Exact: shade, Prefix: "Results ", Suffix: ". It rained."}, anchor.Found},
		{"It snowed. " + shade + ". It hailed.", anchor.Quote{Exact: shade + ".", Prefix: "Not so. ", Suffix: " It rained."}, anchor.Found},
	} {
		if got := finderOf(c.source).Check(c.quote).Status; got != c.want {
			t.Errorf("%+v in %q is %s", c.quote, c.source, got)
		}
	}
}
