package arxiv

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Subject says which papers a listing holds: those that meet all the parts that it has.
// It is made of what ParseCategories, Phrase and ParseWords give.
type Subject struct {
	// A paper is in any of Categories, has all of Words and none of Without.
	Categories     []string
	Author         string
	Words, Without []string
}

// Phrase drops the signs that arXiv reads as syntax even between quotes. It gives "" for text without a word.
func Phrase(typed string) string {
	words := strings.FieldsFunc(norm.NFC.String(typed), func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsPrint(r) || strings.ContainsRune(quotes+`\*?:()[]{}^~$`, r)
	})
	phrase := strings.Trim(strings.ReplaceAll(strings.Join(words, " "), "’", "'"), " ,;")
	if !strings.ContainsFunc(phrase, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		return ""
	}
	return phrase
}

const quotes = `"“”„«»`

var typedTerm = regexp.MustCompile(`(-?)([` + quotes + `][^` + quotes + `]*[` + quotes + `]?|[^\s` + quotes + `]+)`)

// ParseWords reads words and "phrases", with a minus before those to leave out. Nothing else is syntax.
func ParseWords(typed string) (words, without []string) {
	for _, match := range typedTerm.FindAllStringSubmatch(strings.ToLower(typed), -1) {
		list := &words
		if match[1] != "" {
			list = &without
		}
		if phrase := Phrase(match[2]); phrase != "" && !slices.Contains(*list, phrase) {
			*list = append(*list, phrase)
		}
	}
	return words, without
}

// Identity is the same for subjects that differ only in order and case.
func (s Subject) Identity() string {
	sorted := func(list []string) []string { return slices.Sorted(slices.Values(list)) }
	return fmt.Sprintf("%q %q %q %q", sorted(s.Categories), strings.ToLower(s.Author), sorted(s.Words), sorted(s.Without))
}

// query writes the subject in arXiv's syntax. Its operators have no precedence, so each group is bracketed.
func (s Subject) query(window Window) string {
	var categories, wanted, unwanted []string
	for _, category := range s.Categories {
		categories = append(categories, "cat:"+category)
		if hasClasses(category) {
			categories = append(categories, "cat:"+category+".*")
		}
	}
	if categories != nil {
		wanted = append(wanted, anyOf(categories))
	}
	if s.Author != "" {
		wanted = append(wanted, anyOf(spellings("au", s.Author)))
	}
	for _, word := range s.Words {
		wanted = append(wanted, anyOf(spellings("all", word)))
	}
	const minute = "200601021504"
	wanted = append(wanted, "submittedDate:["+window.From.UTC().Format(minute)+" TO "+window.To.UTC().Format(minute)+"]")
	for _, word := range s.Without {
		unwanted = append(unwanted, spellings("all", word)...)
	}
	if unwanted == nil {
		return strings.Join(wanted, " AND ")
	}
	return "(" + strings.Join(wanted, " AND ") + ") ANDNOT " + anyOf(unwanted)
}

func anyOf(terms []string) string {
	if len(terms) == 1 {
		return terms[0]
	}
	return "(" + strings.Join(terms, " OR ") + ")"
}

// spellings asks for a phrase with and without its accents, since authors write their own names both ways.
func spellings(field, phrase string) []string {
	phrase = strings.ToLower(phrase)
	bare := norm.NFC.String(strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(phrase)))
	return slices.Compact([]string{field + `:"` + phrase + `"`, field + `:"` + bare + `"`})
}
