package layout

import (
	"slices"
	"strconv"
	"strings"
)

// appendixBase puts lettered sections after the numbered ones.
const appendixBase = 100

type numberedHeading struct {
	*Block
	number string
	// end is where the title starts in the first line.
	end  int
	path []int
}

// inSequence keeps the headings whose numbers make the best outline. Bold items of lists and rows of tables break the count.
func (m measures) inSequence(headings []numberedHeading) (kept []numberedHeading) {
	const reach = 60
	readPaths(headings)
	scores, before := make([]float64, len(headings)), make([]int, len(headings))
	best := -1
	for i, h := range headings {
		weight := 1 + lookOf(h.Block).prominence()/(10*m.size)
		scores[i], before[i] = weight-float64(min(2, skipped([]int{0}, h.path))), -1
		for j := max(0, i-reach); j < i; j++ {
			if missing := skipped(headings[j].path, h.path); missing <= 3 && scores[j]+weight-0.7*float64(missing) > scores[i] {
				scores[i], before[i] = scores[j]+weight-0.7*float64(missing), j
			}
		}
		if best < 0 || scores[i] > scores[best] {
			best = i
		}
	}
	chosen, looks := map[int]bool{}, map[look]bool{}
	for at := best; at >= 0 && scores[best] > 1; at = before[at] {
		chosen[at], looks[lookOf(headings[at].Block)] = true, true
	}
	for i, h := range headings {
		// A supplement may count from one again.
		if chosen[i] || looks[lookOf(h.Block)] && m.isLarge(h.size) || len(h.number) > len("Appendix") {
			kept = append(kept, h)
		}
	}
	return kept
}

// skipped counts the headings that are missing between two, and is large if the second cannot follow the first.
func skipped(from, to []int) (missing int) {
	const never = 1000
	level := 0
	for level < len(from) && level < len(to) && from[level] == to[level] {
		level++
	}
	if level == len(to) {
		return never
	}
	had := 0
	if level < len(from) {
		had = from[level]
	}
	if had < appendixBase && to[level] > appendixBase {
		had = appendixBase
	}
	if to[level] <= had && level < len(from) {
		return never
	}
	missing = max(0, to[level]-had-1)
	for _, deeper := range to[level+1:] {
		missing += deeper
	}
	return missing
}

// readPaths turns each number into its place in the outline. Where sections have Roman numerals, letters and then digits
// count below them, and are given in full, as the text cites them: "II-A1".
func readPaths(headings []numberedHeading) {
	roman := slices.ContainsFunc(headings, func(h numberedHeading) bool { return h.number == "II" })
	var section, subsection int
	var sectionName, subsectionName string
	for i, h := range headings {
		word, number, named := strings.Cut(h.number, " ")
		if !named {
			number = word
		}
		parts := strings.FieldsFunc(number, func(r rune) bool { return r == '.' || r == '-' })
		value, err := strconv.Atoi(strings.TrimLeft(parts[0], "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
		isLetter, letter := err != nil && len(parts[0]) == 1, int(parts[0][0]-'A')+1
		var path []int
		switch numeral := romanValue(parts[0]); {
		case named && strings.EqualFold(word, "appendix"):
			if isLetter {
				value = letter
			}
			section, subsection = appendixBase+max(1, value, numeral*min(1, len(parts[0])-1)), 0
			path, sectionName, subsectionName = []int{section}, number, ""
		case numeral > 0 && (!isLetter || roman && (letter != subsection+1 || section == 0)):
			section, subsection = numeral, 0
			path, sectionName, subsectionName = []int{section}, number, ""
		case roman && isLetter:
			subsection = letter
			path, subsectionName = []int{section, subsection}, number
			headings[i].number = strings.TrimPrefix(sectionName+"-"+number, "-")
		case roman && len(parts) == 1:
			path = slices.DeleteFunc([]int{section, subsection, value}, func(n int) bool { return n == 0 })
			headings[i].number = strings.TrimPrefix(sectionName+"-"+subsectionName+number, "-")
		case isLetter:
			path = []int{appendixBase + letter}
		case parts[0][0] == 'S':
			path = []int{appendixBase + value}
		case parts[0][0] > '9':
			path = []int{appendixBase + letter, value}
		default:
			path = []int{value}
		}
		for _, part := range parts[1:] {
			n, err := strconv.Atoi(part)
			if err != nil {
				n = int(part[0]-'A') + 1
			}
			path = append(path, n)
		}
		if len(path) == 0 {
			path = []int{0}
		}
		headings[i].path = path
	}
}

func romanValue(s string) int {
	units := []string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}
	rest := strings.TrimLeft(s, "X")
	if unit := slices.Index(units, rest); unit >= 0 {
		return 10*(len(s)-len(rest)) + unit
	}
	return 0
}
