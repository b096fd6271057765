package layout

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"stemma/segment/format/pdf/glyph"
)

var pageNumber = regexp.MustCompile(`(?i)^(?:page )?[-–— ]*(?:\d{1,5}|[ivx]{1,5})(?: ?(?:/|of) ?\d+)?[-–— ]*$`)

// withoutLineNumbers drops the numbers that a manuscript has in its margins. They are on most
// of its pages, which tells them from a numbered list or the first column of a table.
func withoutLineNumbers(pages []glyph.Page) [][]glyph.Run {
	whole, bare := make([][]glyph.Run, len(pages)), make([][]glyph.Run, len(pages))
	numbered := 0
	for i, page := range pages {
		whole[i] = slices.Clone(page.Runs)
		bare[i] = whole[i]
		if numbers := lineNumbers(page.Runs); len(numbers) > 0 {
			numbered++
			bare[i] = nil
			for at, run := range page.Runs {
				if !numbers[at] {
					bare[i] = append(bare[i], run)
				}
			}
		}
	}
	if 2*numbered > len(pages) {
		return bare
	}
	return whole
}

// lineNumbers gives the runs that count upwards in a strip of the page that holds little else.
func lineNumbers(runs []glyph.Run) map[int]bool {
	const fewest, stripWidth, mostStrips = 5, 14, 200
	var numbers []int
	for at, run := range runs {
		if len(run.Text) <= 4 && strings.Trim(run.Text, "0123456789") == "" {
			numbers = append(numbers, at)
		}
	}
	slices.SortStableFunc(numbers, func(a, b int) int { return cmp.Compare(runs[a].Right, runs[b].Right) })
	found := map[int]bool{}
	for strips := 0; len(numbers) > 0 && strips < mostStrips; strips++ {
		end := 1
		for end < len(numbers) && runs[numbers[end]].Right-runs[numbers[end-1]].Right < 6 && runs[numbers[end]].Right-runs[numbers[0]].Right < stripWidth {
			end++
		}
		strip := numbers[:end]
		if numbers = numbers[end:]; len(strip) >= fewest && countsUp(runs, strip) {
			for _, at := range strip {
				found[at] = true
			}
		}
	}
	return found
}

func countsUp(runs []glyph.Run, strip []int) bool {
	slices.SortFunc(strip, func(a, b int) int { return cmp.Compare(runs[a].Baseline, runs[b].Baseline) })
	steps, before := 0, 0
	for _, at := range strip {
		number, _ := strconv.Atoi(runs[at].Text)
		if number == before+1 || number == before+5 {
			steps++
		}
		before = number
	}
	sample := runs[strip[len(strip)/2]]
	crossing := count(runs, func(run glyph.Run) bool { return run.Left < sample.Right && run.Right > sample.Left })
	return steps*4 >= len(strip)*3 && crossing <= len(strip)*3/2
}

// edgeLines is how many lines at the top and at the foot of a page may be furniture.
const edgeLines = 4

// withoutFurniture drops running heads and page numbers: the lines at the top or foot of a page that recur in the same place.
// It also gives the text of those that it dropped.
func withoutFurniture(pages [][]*Line) (dropped []string) {
	places := map[string][]*Line{}
	edges := make([][2][]*Line, len(pages))
	for i, lines := range pages {
		top := slices.SortedStableFunc(slices.Values(lines), func(a, b *Line) int { return cmp.Compare(a.baseline, b.baseline) })
		foot := slices.Clone(top)
		slices.Reverse(foot)
		edges[i] = [2][]*Line{top[:min(edgeLines, len(top))], foot[:min(edgeLines, len(foot))]}
		for _, line := range slices.Concat(edges[i][:]...) {
			places[wording(line)] = append(places[wording(line)], line)
		}
	}
	recurs := func(line *Line) bool {
		on := map[int]bool{}
		for _, other := range places[wording(line)] {
			if math.Abs(other.baseline-line.baseline) < 3+float64(min(20, len(wording(line))/2)) && math.Abs(other.size-line.size) < 0.5 {
				on[other.page] = true
			}
		}
		return len(on) >= max(2, min(5, len(pages)/3)) && !captionStart.MatchString(line.String)
	}
	for i := range pages {
		for _, edge := range edges[i] {
			for at, line := range edge {
				outermost := math.Abs(line.baseline-edge[0].baseline) < 3
				apart := at+1 == len(edge) || math.Abs(line.baseline-edge[at+1].baseline) > 1.6*line.size
				if recurs(line) && (outermost || wording(line) != "") || pageNumber.MatchString(line.String) && apart {
					dropped = append(dropped, line.String)
					pages[i] = slices.DeleteFunc(pages[i], func(l *Line) bool { return l == line })
				} else if !outermost || at+1 < len(edge) && math.Abs(edge[at+1].baseline-line.baseline) >= 3 {
					break
				}
			}
		}
	}
	return dropped
}

func wording(line *Line) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, line.String)
}
