package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"stemma/graph"
	"stemma/readings/instances"
	"stemma/readings/view"
	"stemma/segment"
	"stemma/segment/tex"
)

// plain turns a value of a closed set into words: "evidence not shown".
func plain[T ~string](value T) string { return strings.ReplaceAll(string(value), "_", " ") }

// label is plain, with a capital.
func label[T ~string](value T) string { return capital(plain(value)) }

func capital(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	if size == 0 || strings.HasPrefix(words, "arXiv") {
		return words
	}
	return string(unicode.ToUpper(first)) + words[size:]
}

func number(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// count gives "1 passage" or "1,032 passages".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

// tallied is a count with its words, or nothing for none.
func tallied(n int, words string) string {
	if n == 0 {
		return ""
	}
	return number(n) + " " + words
}

func day(at graph.Time) string { return at.Std().Format(view.DayLayout) }

func minuteOf(at graph.Time) string { return at.Std().Format(view.DayLayout + ", 15:04 UTC") }

func factDate(date string) string { return view.DateWords(date) }

// joined parts what is known with dots, and leaves out what is not.
func joined(parts ...string) string {
	var known []string
	for _, part := range parts {
		if part != "" {
			known = append(known, part)
		}
	}
	return strings.Join(known, " · ")
}

// bare writes the TeX of a wording, a title or a quote as plain text, for places that cannot draw it.
func bare(words string) string { return tex.Readable(words) }

const authorsInLists = 4

func someAuthors(authors []string) string {
	if len(authors) > authorsInLists {
		return strings.Join(authors[:authorsInLists-1], ", ") + " and " + count(len(authors)-authorsInLists+1, "other")
	}
	return strings.Join(authors, ", ")
}

func arxivLabel(facts segment.Facts) string {
	switch {
	case facts.ArxivID == "":
		return ""
	case facts.Version == 0:
		return "arXiv:" + facts.ArxivID
	}
	return "arXiv:" + facts.ArxivID + "v" + number(facts.Version)
}

func originName(origin view.Origin) string {
	if origin.Person != nil && origin.Person.Model {
		return origin.Person.Name + ", a model"
	} else if origin.Person != nil {
		return origin.Person.Name
	}
	return "the " + origin.Program
}

var verdictMeanings = map[graph.Verdict]string{
	graph.Supports:               "The evidence carries it as worded.",
	graph.Overstates:             "It goes further than the evidence.",
	graph.Understates:            "The evidence shows more than it says.",
	graph.AssertsWithoutEvidence: "No evidence is offered.",
	graph.EvidenceNotShown:       "Evidence is referred to, but not given.",
	graph.ContradictsOwnEvidence: "The evidence points the other way.",
	graph.Unclear:                "The source does not let one tell.",
}

func extentWords(extent graph.Extent) string {
	if extent == graph.ReadWhole {
		return "read whole"
	}
	return "from the excerpt"
}

// Tones are classes that colour a word. The word always stands too.
const (
	toneGood    = "good"
	toneWary    = "wary"
	toneBad     = "bad"
	toneMild    = "mild"
	toneNeutral = "neutral"
	toneUnread  = "unread"
)

var verdictTones = map[graph.Verdict]string{
	graph.Supports: toneGood, graph.Overstates: toneWary, graph.Understates: toneMild,
	graph.AssertsWithoutEvidence: toneWary, graph.EvidenceNotShown: toneNeutral,
	graph.ContradictsOwnEvidence: toneBad, graph.Unclear: toneNeutral,
}

var statusTones = map[graph.Status]string{
	graph.Unassessed: toneUnread, graph.Verified: toneGood, graph.Supported: toneGood, graph.Inconclusive: toneNeutral,
	graph.Doubtful: toneWary, graph.Contradicted: toneBad, graph.Unknown: toneNeutral,
}

// instanceTone follows the first reading by a person.
func instanceTone(instance instances.Instance) string {
	if verdicts := instance.Verdicts(); len(verdicts) > 0 {
		return verdictTone(instance.Stance, verdicts[0])
	}
	return toneUnread
}
