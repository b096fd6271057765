package layout

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

var endsInDOI = regexp.MustCompile(`\b10\.\d{4,9}/\S*$`)

// withWholeDOIs moves the last piece of a DOI up to its start, where it has a line to itself near the top or foot
// of a page. There it would pass for a page number or be parted from a running head, and what is left is another work's DOI.
func withWholeDOIs(page []*Line) []*Line {
	moved := map[*Line]float64{}
	for i := 1; i < len(page); i++ {
		above, line := page[i-1], page[i]
		pitch := (line.baseline - above.baseline) / line.size / (1 + moved[above])
		if pitch < 0.5 || pitch > 1.7 || math.Abs(above.size-line.size) > 0.5 || !above.box().sharesColumn(line.box()) ||
			strings.Contains(line.String, " ") || !endsInDOI.MatchString(above.String) || !goesOnAddress(lastRune(above.String), line.String) {
			continue
		}
		higher := count(page, func(other *Line) bool { return other.baseline < line.baseline })
		// A page number may stand close under a DOI that is whole, but that ends in no separator.
		isPageNumber := pageNumber.MatchString(line.String) && !strings.ContainsRune("./-_", lastRune(above.String)) && math.Abs(line.left-above.left) > line.size
		if min(higher, len(page)-1-higher) < edgeLines && !isPageNumber {
			var whole textBuilder
			whole.append(above.Text)
			whole.append(line.Text)
			above.Text, page = whole.text(), slices.Delete(page, i, i+1)
			moved[above]++
			i--
		}
	}
	return page
}
