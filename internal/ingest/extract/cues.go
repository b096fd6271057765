package extract

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

//go:embed cues.txt
var cuesFile string

// A group is the phrases under one heading of cues.txt.
type group struct {
	name   string
	weight int
}

type phrase struct {
	// text is in the form that spaced gives, and has no space at its end if any ending will do.
	text    string
	atStart bool
	group   group
}

// stemLength is how much of a phrase's start it is looked up by.
const stemLength = 3

type cueBook struct {
	phrases map[string][]phrase
	leadIn  *regexp.Regexp
}

var cues = readCues(cuesFile)

func readCues(file string) cueBook {
	book := cueBook{phrases: map[string][]phrase{}}
	var current group
	var leadIns []string
	for line := range strings.Lines(file) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			name, number, _ := strings.Cut(strings.Trim(line, "[]"), " ")
			weight, _ := strconv.Atoi(number) // a heading without a number weighs nothing
			current = group{name, weight}
		case current.name == "lead-in":
			leadIns = append(leadIns, line)
		default:
			for written := range strings.SplitSeq(line, ", ") {
				book.add(written, current)
			}
		}
	}
	book.leadIn = regexp.MustCompile(`(?i)^(?:(?:` + strings.Join(leadIns, "|") + `)\s+)+`)
	return book
}

func (b cueBook) add(written string, g group) {
	text := spaced(written)
	if strings.HasSuffix(written, "*") {
		text = strings.TrimSuffix(text, " ")
	}
	stem := text[:stemLength]
	b.phrases[stem] = append(b.phrases[stem], phrase{text: text, atStart: written[0] == '^', group: g})
}

// groupsIn lists, once each, the groups that have a phrase in text.
func (b cueBook) groupsIn(text string) []group {
	var found []group
	words := spaced(text)
	for rest := words; len(rest) >= stemLength; _, rest, _ = strings.Cut(rest, " ") {
		for _, p := range b.phrases[rest[:stemLength]] {
			if strings.HasPrefix(rest, p.text) && (!p.atStart || len(rest) == len(words)) && !slices.Contains(found, p.group) {
				found = append(found, p.group)
			}
		}
	}
	return found
}

func has(groups []group, name string) bool {
	return slices.ContainsFunc(groups, func(g group) bool { return g.name == name })
}

// spaced gives the words of text in lower case, with one space after each.
func spaced(text string) string {
	return strings.Join(words(text), " ") + " "
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
