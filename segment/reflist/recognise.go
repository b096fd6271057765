package reflist

import (
	"regexp"
	"slices"
	"strings"
)

// sampleBytes is how much of a file is looked at to tell what it is.
const sampleBytes = 64 << 10

var (
	listExtensions = []string{".bib", ".bibtex", ".biblatex", ".ris", ".csv", ".tsv"}
	// documentStart tells PDF, RTF, HTML and XML from a link in angle brackets.
	documentStart = regexp.MustCompile(`^\s*(?:%PDF-|\{\\rtf|<[?!]|<[A-Za-z][\w-]*[\s>])`)
)

// Recognise tells a list from a document, which may well mention ids. Without a name, as from
// a pipe, text need not hold a single good id to be a list: it is one unless it holds prose.
func Recognise(name string, data []byte) (Format, bool) {
	text, err := decode(data[:min(len(data), sampleBytes)])
	if documentStart.MatchString(text) {
		return "", false
	}
	format := formatOf(text)
	if slices.Contains(listExtensions, extension(name)) {
		return format, true
	}
	if err != nil {
		return "", false
	}
	var isList bool
	switch format {
	case BibTeX, RIS:
		// A README ends by saying how to cite it.
		before := text[:firstRecord(text)]
		isList = tallyOf(before).proseWords == 0 && !strings.Contains(before, "```")
	case Table:
		isList = isMostlyGood(text)
	case Lines:
		t := tallyOf(text)
		isList = t.isList() || name == "" && t.proseWords == 0
	}
	if !isList {
		return "", false
	}
	return format, true
}

func formatOf(text string) Format {
	text = text[:min(len(text), sampleBytes)]
	if at := firstRecord(text); at >= 0 && strings.HasPrefix(strings.TrimSpace(text[at:]), "@") {
		return BibTeX
	} else if at >= 0 {
		return RIS
	}
	if _, ok := findHeader(text); ok {
		return Table
	}
	return Lines
}

var recordStart = regexp.MustCompile(`(?m)^[ \t]*(?:` + bibtexStart + `|TY {1,2}[-–] )`)

func firstRecord(text string) int {
	if at := recordStart.FindStringIndex(text); at != nil {
		return at[0]
	}
	return -1
}

func isMostlyGood(table string) bool {
	good, bad := 0, 0
	readTable(table, func(entry Entry) bool {
		if entry.namesWork() {
			good++
		} else {
			bad++
		}
		return true
	})
	return good > 0 && good >= bad
}

// tally counts the lines that start with an id or a link, the short others, and the words of the rest.
type tally struct{ listed, others, proseWords int }

const (
	// A line of fewer words may be a heading or a slip, and a sentence that is shorter still tells nothing.
	proseLine, shortestSentence = 7, 4
	// longestLabel is the most words after an id that may be its title.
	longestLabel = 30
)

func tallyOf(text string) (t tally) {
	for raw := range strings.Lines(text) {
		line := scanLine(raw, false)
		isSentence := line.words >= shortestSentence && strings.HasSuffix(strings.TrimSpace(raw), ".")
		switch {
		case line.isEmpty():
		case line.startsWithRef && line.words <= longestLabel && !isSentence:
			t.listed++
		case line.words >= proseLine || isSentence:
			t.proseWords += line.words
		default:
			t.others++
		}
	}
	return t
}

// isList leaves room for bad lines, and in a longer list for a sentence about it.
func (t tally) isList() bool {
	return t.listed > 0 && t.others <= 3*t.listed && t.proseWords <= min(4*t.listed, 20+t.listed)
}
