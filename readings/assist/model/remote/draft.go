package remote

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stemma/graph"
	"stemma/segment"
	"stemma/segment/anchor"
)

const (
	roomForEvidence, roomForReading = 100, 500
	// besideTheText allows for the instructions, the claim and the reply, in tokens.
	besideTheText            = 1700
	mostWeighed, longestNote = 8, 1500
)

// Subject is the instance that a reading is drafted for.
type Subject struct {
	Wording, Conditions, Quote string
	Stance                     graph.Stance
	// Passage is the id of the one that holds the quote, if any does.
	Passage string
}

func (s Subject) write() string {
	written := fmt.Sprintf("Claim: %s\nThe document %s it, in the words: %s\n", segment.Shorten(line(s.Wording), longestWording), s.Stance, segment.Shorten(line(s.Quote), longestWording))
	if s.Conditions != "" {
		written += "It is said to hold when: " + segment.Shorten(line(s.Conditions), 200) + "\n"
	}
	return written
}

// Draft is a reading as the model would record it.
type Draft struct {
	Verdict graph.Verdict
	// Note is Markdown without markup or links.
	Note string
	// Weighed are the ids of passages that the model was shown and cited.
	Weighed []string
}

// ReadingParts divides all of a text but its acknowledgements into as few parts as the model can hold.
func (c *Client) ReadingParts(text *segment.Text) []Part {
	return partsOf(text, c.readingSize(), c.readingSize(), func(_ segment.Passage, section segment.Section) bool {
		return section.Role != segment.RoleAcknowledgements && section.Role != segment.RoleReferences
	})
}

func (c *Client) readingSize() int { return (c.config.Context - besideTheText) * bytesPerToken }

type evidenceReply struct {
	Passages []int `json:"passages"`
}

// Evidence asks which passages of one part bear on the subject. It gives their indexes in the text, the weightiest first.
func (c *Client) Evidence(ctx context.Context, text *segment.Text, part Part, subject Subject) ([]int, error) {
	// The subject comes last, so that a server can reuse its work on the part for the next one.
	reply, err := ask(ctx, c, question{task: "evidence", data: part.write(text) + "\n" + subject.write(), room: roomForEvidence},
		func(reply *evidenceReply) bool { return reply.Passages != nil })
	return part.cited(reply.Passages), err
}

// cited gives the indexes of the passages with these numbers, each once, leaving out those that the part does not show.
func (p Part) cited(numbers []int) (indexes []int) {
	for _, number := range numbers {
		if p.shows(number-1) && !slices.Contains(indexes, number-1) && len(indexes) < mostWeighed {
			indexes = append(indexes, number-1)
		}
	}
	return indexes
}

// Gather makes one part of the quote's own passage and the evidence that was found in each part.
// If not all of it fits, every part's first choice goes before any part's second.
func (c *Client) Gather(text *segment.Text, subject Subject, evidence [][]int) Part {
	return gather(text, subject, evidence, c.readingSize())
}

func gather(text *segment.Text, subject Subject, evidence [][]int, size int) (gathered Part) {
	chosen := []int{slices.IndexFunc(text.Passages, func(passage segment.Passage) bool { return passage.ID == subject.Passage })}
	for rank := range mostWeighed {
		for _, indexes := range evidence {
			if rank < len(indexes) {
				chosen = append(chosen, indexes[rank])
			}
		}
	}
	for _, index := range chosen {
		if index < 0 || gathered.shows(index) {
			continue
		}
		next := Part{{index: index, words: segment.Shorten(text.Passages[index].Text, size/3)}}
		if gathered.size()+next.size() <= size {
			gathered = append(gathered, next...)
		}
	}
	slices.SortFunc(gathered, func(a, b excerpt) int { return cmp.Compare(a.index, b.index) })
	return gathered
}

type readingReply struct {
	Passages []int         `json:"passages"`
	Note     string        `json:"note"`
	Verdict  graph.Verdict `json:"verdict"`
}

// Draft asks whether the evidence in a part carries the subject. A verdict on evidence has to cite some.
func (c *Client) Draft(ctx context.Context, text *segment.Text, part Part, subject Subject) (Draft, error) {
	withoutEvidence := []graph.Verdict{graph.AssertsWithoutEvidence, graph.EvidenceNotShown, graph.Unclear}
	reply, err := ask(ctx, c, question{task: "reading", data: part.write(text) + "\n" + subject.write(), room: roomForReading}, func(reply *readingReply) bool {
		return slices.Contains(graph.Verdicts(), reply.Verdict) && graph.Letters(reply.Note) != "" &&
			(len(part.cited(reply.Passages)) > 0 || slices.Contains(withoutEvidence, reply.Verdict))
	})
	if err != nil {
		return Draft{}, err
	}
	draft := Draft{Verdict: reply.Verdict, Note: noteOf(reply.Note, text, part, subject)}
	for _, index := range part.cited(reply.Passages) {
		draft.Weighed = append(draft.Weighed, text.Passages[index].ID)
	}
	return draft, nil
}

var (
	passageNumber = regexp.MustCompile(`\[P\d+\]`)
	passageNamed  = regexp.MustCompile(`\[P\d+\]|\bP\d+\b`)
	quotation     = regexp.MustCompile(`"[^"]*"|“[^”]*”|«[^»]*»|\B['‘][^'‘’]*['’]\B`)
	// markdownSign matches what would start markup, and what makes an address a link.
	markdownSign = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&@]|://|(?i:www)\\.|^[-+]")
)

// noteOf makes plain words of a note. A quotation stays only if the text holds it.
func noteOf(note string, text *segment.Text, part Part, subject Subject) string {
	finder := anchor.Prepare(text)
	note = quotation.ReplaceAllStringFunc(segment.Shorten(line(note), longestNote), func(quoted string) string {
		words := strings.Trim(quoted, `"“”«»'‘’`)
		status := finder.Locate(anchor.Quote{Exact: words}).Status
		// A word or two in quotation marks is a term, and the claim's wording is no quote of the source.
		if status == anchor.Found || status == anchor.Ambiguous || len(strings.Fields(words)) < 3 || strings.Contains(graph.Letters(subject.Wording), graph.Letters(words)) {
			return quoted
		}
		return "(a quote that the source does not hold)"
	})
	return plainWords(note, text, part)
}

// plainWords names passages as a reader knows them, and keeps the rest from being read as markup.
func plainWords(note string, text *segment.Text, part Part) string {
	note = passageNamed.ReplaceAllStringFunc(note, func(named string) string {
		number, _ := strconv.Atoi(strings.Trim(named, "[P]")) // one that overflows names no passage
		if !part.shows(number-1) || named[0] == 'P' && slices.ContainsFunc(part, func(shown excerpt) bool { return strings.Contains(shown.words, named) }) {
			return named // the source may have a P53 of its own
		}
		return "(" + text.Name(text.Passages[number-1]) + ")"
	})
	return markdownSign.ReplaceAllStringFunc(note, func(sign string) string { return sign[:len(sign)-1] + `\` + sign[len(sign)-1:] })
}
