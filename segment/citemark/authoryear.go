package citemark

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"stemma/segment"
	"stemma/segment/english"
)

const familyName = `(?:(?:van|von|de|der|den|del|di|da|du|la|le) )*\p{Lu}[\p{L}\p{M}\d'’-]*`

var (
	citedYears = regexp.MustCompile(`\b(?:1[6-9]|20)\d\d[a-z]?\b(?:[,;] ?(?:(?:1[6-9]|20)\d\d[a-z]?|[a-z])\b)*`)
	oneYear    = regexp.MustCompile(`(\d{4})?([a-z])?`)
	// citedNames matches the end of what stands before a year: "Smith, ", "Smith et al. (" or "Li, Wu and Smith ".
	citedNames   = regexp.MustCompile(`(` + familyName + `(?:(?:,|,? and|,? &)? ` + familyName + `){0,4})( et al\.?)?(?:’s)?,? ?([(\[])?$`)
	startOfName  = regexp.MustCompile(`(?:^| )[\p{L}]`)
	yearAndIndex = regexp.MustCompile(`\b((?:1[6-9]|20)\d\d)([a-z])\b`)
)

// datedWork is a reference as a mark of author and year sees it.
type datedWork struct {
	id string
	// first holds the words of the first author's name, and second those of the next.
	first, second []string
	authors       int
	// index is the letter after the year.
	index string
}

func worksByYear(references []segment.Reference) map[string][]datedWork {
	works := map[string][]datedWork{}
	for _, r := range references {
		work := datedWork{id: r.ID, authors: len(r.Authors)}
		lead, _, _ := strings.Cut(r.Text, ",")
		if work.first = nameWords(lead); len(r.Authors) > 0 {
			work.first = nameWords(r.Authors[0])
		}
		work.first = work.first[:min(len(work.first), 5)]
		if len(r.Authors) > 1 {
			work.second = nameWords(r.Authors[1])
		}
		if strings.Contains(r.Text, " et al") || strings.Contains(r.Text, " others") {
			work.authors += 2
		}
		year := strconv.Itoa(r.Year)
		if match := yearAndIndex.FindStringSubmatch(r.Text); match != nil {
			year, work.index = match[1], match[2]
		}
		works[year] = append(works[year], work)
	}
	return works
}

// nameWords folds case and accents, which a mark and its entry may print differently.
func nameWords(name string) (words []string) {
	for word := range strings.FieldsSeq(norm.NFD.String(name)) {
		if word = english.Letters(word); word != "" && word != "and" {
			words = append(words, word)
		}
	}
	return words
}

// ByAuthorAndYear finds "Smith et al. (2020)" and "(Smith et al., 2020a,b; Li, 2021)".
func (c Finder) ByAuthorAndYear(s string) (marks []Mark) {
	const longestNames, longestBracket = 90, 700
	for _, at := range citedYears.FindAllStringIndex(s, -1) {
		window := max(0, at[0]-longestNames)
		names := citedNames.FindStringSubmatchIndex(s[window:at[0]])
		if names == nil {
			continue
		}
		parts := c.worksNamed(s, window+names[2], window+names[3], names[4] >= 0, at)
		if len(parts) == 0 {
			continue
		}
		whole := Mark{From: parts[0].From, To: at[1], Span: segment.Span{Kind: segment.SpanCitation}, Parts: parts}
		before, after := s[max(0, whole.From-longestBracket):whole.From], s[at[1]:min(len(s), at[1]+longestBracket)]
		opening, closing := strings.LastIndexAny(before, "()[]"), strings.IndexAny(after, "()[]")
		closes := closing >= 0 && strings.ContainsAny(after[closing:closing+1], ")]")
		switch last := len(marks) - 1; {
		case last >= 0 && whole.From < marks[last].To:
			if inner := marks[last].Parts; whole.To <= marks[last].To && inner[len(inner)-1].To <= whole.From {
				marks[last].Parts = append(marks[last].Parts, parts...)
			}
			continue
		case names[6] >= 0 && closes:
			whole.To += closing + 1
		case names[6] < 0 && closes && opening >= 0 && strings.ContainsAny(before[opening:opening+1], "([") && isLeadIn(before[opening+1:]) && (closing == 0 || after[0] == ';' || closing < 15):
			whole.From, whole.To = whole.From-len(before)+opening, whole.To+closing+1
		}
		marks = append(marks, whole)
	}
	return marks
}

// isLeadIn reports whether what opens a bracket is part of the citation, as "e.g.," is, and not a remark of its own.
func isLeadIn(s string) bool {
	s = strings.Trim(s, " ,")
	return s == "" || anyYearIn(s) || slices.Contains([]string{"e.g.", "see", "see also", "cf.", "see e.g.", "see, e.g."}, s)
}

func anyYearIn(s string) bool { return strings.HasSuffix(s, ";") && citedYears.MatchString(s) }

// worksNamed gives a part for each year that fits a reference. The words before the names may be capitalised too, so each start is tried.
func (c Finder) worksNamed(s string, from, to int, etAl bool, years []int) (parts []Mark) {
	for _, start := range startOfName.FindAllStringIndex(s[from:to], -1) {
		begin := from + start[0]
		if s[begin] == ' ' {
			begin++
		}
		year := ""
		for _, at := range oneYear.FindAllStringSubmatchIndex(s[years[0]:years[1]], -1) {
			if at[0] == at[1] {
				continue
			}
			token := s[years[0]+at[0] : years[0]+at[1]]
			if at[2] >= 0 {
				year = token[:4]
			}
			if id := c.workBy(s[begin:to], etAl, year, strings.TrimPrefix(token, year)); id != "" {
				parts = append(parts, referenceMark(years[0]+at[0], years[0]+at[1], id))
			}
		}
		if len(parts) > 0 {
			parts[0].From = begin
			return parts
		}
	}
	return nil
}

// workBy gives the one reference that fits best, and none where two fit equally.
func (c Finder) workBy(names string, etAl bool, year, index string) (id string) {
	words := nameWords(names)
	pair := strings.Contains(names, " and ") || strings.Contains(names, " & ")
	best := 0
	for _, work := range c.byYear[year] {
		if len(words) == 0 || !slices.Contains(work.first, words[0]) || work.index != index && work.index != "" {
			continue
		}
		score := 1
		for _, agrees := range []bool{
			words[0] == work.first[len(work.first)-1] || pair, work.index == index,
			etAl && work.authors > 2 || pair && slices.Contains(work.second, words[len(words)-1]) || !etAl && !pair && work.authors < 2,
		} {
			if agrees {
				score++
			}
		}
		if score > best {
			id, best = work.id, score
		} else if score == best {
			id = ""
		}
	}
	return id
}
