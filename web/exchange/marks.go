package exchange

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
	"stemma/readings/view"
)

// Mark is an annotation from a file, in Stemma's terms.
type Mark struct {
	// Number counts the file's annotations from 1.
	Number int
	// Works are the ids and addresses that may name its source.
	Works []string
	// ClaimAddress is shared by the marks of one claim, and ClaimKey is that claim's id where it was exported.
	ClaimAddress string
	ClaimKey     graph.Key
	// Instance has a reading only if the annotation is the importer's own. Others' verdicts stand in its comment.
	Instance instances.NewInstance
	// Unusable says why nothing can be made of it.
	Unusable string
	// Private says that the reason is that it was not public.
	Private bool
}

// remark is what the two formats have in common.
type remark struct {
	id, replyTo    string
	works, tags    []string
	quote          selector
	wording, claim string
	text, author   string
	own, private   bool
}

func marksOf(remarks []remark) []Mark {
	var marks []Mark
	places := map[string]int{}
	for i, r := range remarks {
		if r.private {
			places[r.id], marks = len(marks), append(marks, r.withheld(i+1))
		} else if r.replyTo == "" {
			places[r.id], marks = len(marks), append(marks, r.mark(i+1))
		}
	}
	for i, r := range remarks {
		switch at, known := places[r.replyTo]; {
		case r.private || r.replyTo == "":
		case known && marks[at].Private:
			marks = append(marks, Mark{Number: i + 1, Unusable: "It replies to an annotation that is private."})
		case known && marks[at].Unusable == "":
			marks[at].Instance.Comment = paragraphs(marks[at].Instance.Comment, r.signed(r.text))
		default:
			marks = append(marks, Mark{Number: i + 1, Unusable: "It replies to an annotation that is not in the file, or that quotes nothing."})
		}
	}
	slices.SortFunc(marks, func(a, b Mark) int { return a.Number - b.Number })
	return marks
}

// withheld keeps only the quote, by which the importer can tell which annotation is meant.
func (r remark) withheld(number int) Mark {
	return Mark{
		Number: number, Instance: instances.NewInstance{Place: readings.Place{Quote: r.quote.Exact}},
		Private: true, Unusable: "It is private, or in a private group.",
	}
}

func (r remark) mark(number int) Mark {
	mark := Mark{Number: number, ClaimAddress: r.claim, Instance: instances.NewInstance{
		Place: readings.Place{Quote: r.quote.Exact, Prefix: r.quote.Prefix, Suffix: r.quote.Suffix}, Wording: r.wording,
	}}
	if _, key, ok := strings.Cut(r.claim, claimsPath); ok {
		mark.ClaimKey = graph.Key(key)
	}
	for _, work := range r.works {
		mark.Works = append(mark.Works, work)
		// A source with no address of its own was exported under that of its page.
		if _, escaped, ok := strings.Cut(work, sourcesPath); ok {
			id, _ := url.PathUnescape(escaped) // a bad escape names nothing
			mark.Works = append(mark.Works, id)
		}
	}
	reading, others := mark.readTags(r.tags)
	if len(others) > 0 {
		r.text = paragraphs(r.text, "Tags: "+strings.Join(others, ", "))
	}
	switch {
	case strings.TrimSpace(r.quote.Exact) == "":
		mark.Unusable = "It quotes no words of the text."
	case reading.Verdict == "":
		mark.Instance.Comment = r.signed(r.text)
	case r.own:
		reading.Note, mark.Instance.Reading = r.text, &reading
	default:
		mark.Instance.Comment = r.signed(paragraphs(verdictLead+view.VerdictWords(cmp.Or(mark.Instance.Stance, graph.Affirms), reading.Verdict)+".", r.text))
	}
	return mark
}

// readTags gives the reading that the tags spell, and the tags that mean nothing here.
func (m *Mark) readTags(tags []string) (reading instances.NewReading, others []string) {
	for _, tag := range tags {
		name := strings.ToLower(strings.TrimSpace(tag))
		switch verdict, stance := tagged(name, tagVerdict, graph.Verdicts()), tagged(name, tagStance, graph.Stances()); {
		case verdict != "" && reading.Verdict != "" && verdict != reading.Verdict:
			m.Unusable = "Its tags name two verdicts."
		case verdict != "":
			reading.Verdict = verdict
		case stance != "":
			m.Instance.Stance = stance
		case name == tagSuggested:
			m.Unusable = "It is a suggestion that no person has accepted."
		case strings.HasPrefix(tag, tagConditions):
			m.Instance.Conditions = tag[len(tagConditions):]
		case strings.HasPrefix(name, tagVoice) && tagged(name, tagVoice, graph.Voices()) != "":
			m.Instance.Voice = tagged(name, tagVoice, graph.Voices())
		case strings.HasPrefix(name, tagExtent) && tagged(name, tagExtent, graph.Extents()) != "":
			reading.Extent = tagged(name, tagExtent, graph.Extents())
		default:
			others = append(others, tag)
		}
	}
	return reading, others
}

// tagged gives the value that a tag names, with or without its prefix, however its words are joined.
func tagged[T ~string](tag, prefix string, values []T) T {
	words := strings.FieldsFunc(strings.TrimPrefix(tag, prefix), func(r rune) bool { return strings.ContainsRune(" -_#", r) })
	if value := T(strings.Join(words, "_")); slices.Contains(values, value) {
		return value
	}
	return ""
}

func (r remark) signed(text string) string {
	if r.own || strings.TrimSpace(text) == "" {
		return text
	}
	return cmp.Or(r.author, "Someone else") + ": " + text
}

func paragraphs(first, second string) string { return strings.TrimSpace(first + "\n\n" + second) }
