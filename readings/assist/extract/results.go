package extract

import (
	"cmp"
	"slices"

	"stemma/readings/assist/extract/role"
	"stemma/segment"
)

// Results lists every sentence in which a text seems to state a result of its own, the likeliest first.
// They are more than its claims, and none is folded into another.
func Results(text *segment.Text) (results []Claim) {
	w := read(text)
	w.judgeAbstract(role.Trained())
	w.judgeBody(role.Trained())
	own := slices.DeleteFunc(w.sentences, func(c *candidate) bool { return c.reported || c.isOthers() || !c.headline && c.score <= 0 })
	slices.SortStableFunc(own, func(a, b *candidate) int { return cmp.Compare(b.score, a.score) })
	for _, c := range own {
		results = append(results, Claim{Wording: c.delimited(), Quote: c.Quote, Passage: c.Passage, Start: c.Start, End: c.End})
	}
	return results
}
