package citemark

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stemma/segment"
)

const (
	someNames = `(` + familyName + `)( et al\.?| (?:and|&) ` + familyName + `)?`
	oneDate   = `((?:19|20)\d\d)([a-z]?)`
)

var (
	inParenthesis = regexp.MustCompile(`(?:[(;] ?|\((?:see|e\.g\.,|cf\.) )` + someNames + `(,?) ` + oneDate + `\b`)
	inSentence    = regexp.MustCompile(someNames + `( )\(` + oneDate + `\)`)
	// notNames stand before a year, and cite nothing.
	notNames   = strings.Fields("January February March April May June July August September October November December Spring Summer Autumn Fall Winter Since In Until From Accessed")
	onlySquare = regexp.MustCompile(`\[` + numberList + `\]`)
	digits     = regexp.MustCompile(`\d+`)
)

// UnlistedNames gives a bare reference for each mark of author and year in s that fits no entry.
func (c Finder) UnlistedNames(s string) (unlisted []segment.Reference) {
	tied := c.ByAuthorAndYear(s)
	for _, at := range append(inParenthesis.FindAllStringSubmatchIndex(s, -1), inSentence.FindAllStringSubmatchIndex(s, -1)...) {
		first, several, year := s[at[2]:at[3]], at[4] >= 0, s[at[8]:at[11]]
		covers := func(part Mark) bool { return part.From <= at[8] && at[8] < part.To }
		// "(Berlin 2019)" is as likely a place or a product, and "MNIST (1998)" a data set.
		isDoubtful := !several && (at[6] == at[7] || first == strings.ToUpper(first) && s[at[6]] == ' ')
		if isDoubtful || slices.Contains(notNames, first) || slices.ContainsFunc(tied, func(m Mark) bool { return slices.ContainsFunc(m.Parts, covers) }) {
			continue
		}
		number, _ := strconv.Atoi(s[at[8]:at[9]])
		unlisted = append(unlisted, segment.Reference{Text: s[at[2]:at[6]] + ", " + year, Authors: []string{first}, Year: number})
	}
	return unlisted
}

// UnlistedNumbers gives a bare reference for each number in a mark such as "[7]" that labels no entry.
// Numbers far beyond the list's end, and zero, are an interval's.
func (c Finder) UnlistedNumbers(s string) (unlisted []segment.Reference) {
	const beyond = 5
	for _, mark := range onlySquare.FindAllString(s, -1) {
		labels := digits.FindAllString(mark, -1)
		if slices.ContainsFunc(labels, func(label string) bool {
			number, _ := strconv.Atoi(label)
			return label[0] == '0' || number > len(c.byLabel)+beyond
		}) {
			continue
		}
		for _, label := range labels {
			if c.byLabel[label] == "" {
				unlisted = append(unlisted, segment.Reference{Label: label, Text: "[" + label + "]"})
			}
		}
	}
	return unlisted
}
