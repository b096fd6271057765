package pdf

import (
	"regexp"
	"strconv"
	"strings"

	"stemma/segment"
	"stemma/segment/format/pdf/layout"
)

const numberList = `\d{1,4}(?: ?[-–−,;] ?\d{1,4})*`

var (
	bracketed    = regexp.MustCompile(`\[[^\[\]]{1,200}\](?:[-–]\[\d{1,4}\])?`)
	inRoundMarks = regexp.MustCompile(`\(` + numberList + `\)`)
	onlyNumbers  = regexp.MustCompile(`^[\[(]?` + numberList + `[\])]?$`)
	labelOrRange = regexp.MustCompile(`(\d{1,4})\]? ?[-–−] ?\[?(\d{1,4})|[\p{L}\d+]+`)
	// locator is what follows the labels in "[3, p. 12]" and "[3, Theorem 2]".
	locator = regexp.MustCompile(`, ?(?:pp?\.|§|\p{Lu}\p{Ll}+\.? )`)
)

// citations finds the marks that name a document's references.
type citations struct {
	byLabel map[string]string
	byYear  map[string][]datedWork
	// raised and round say that the document cites by superscripts, or as in "(3)". Otherwise those are powers and equations.
	raised, round bool
}

func citationsOf(references []segment.Reference, document *layout.Document) citations {
	c := citations{byLabel: map[string]string{}, byYear: worksByYear(references)}
	for _, reference := range references {
		if label := strings.ReplaceAll(reference.Label, " ", ""); label != "" && c.byLabel[label] == "" {
			c.byLabel[label] = reference.ID
		}
	}
	var square, above, round int
	for _, b := range document.Blocks {
		if b.Kind == layout.Paragraph && len(c.byLabel) > 0 {
			text := document.Join(b.Lines)
			square, above, round = square+len(c.inBrackets(text, bracketed)), above+len(c.inSuperscripts(text)), round+len(c.inBrackets(text, inRoundMarks))
		}
	}
	c.raised = above > 2*square && above >= round/2
	c.round = round > 4*square && !c.raised
	return c
}

func (c citations) find(text layout.Text) []mark {
	marks := c.inBrackets(text, bracketed)
	if c.raised {
		marks = append(marks, c.inSuperscripts(text)...)
	}
	if c.round {
		marks = append(marks, c.inBrackets(text, inRoundMarks)...)
	}
	return append(marks, c.byAuthorAndYear(text.String)...)
}

func (c citations) inBrackets(text layout.Text, pattern *regexp.Regexp) (marks []mark) {
	for _, at := range pattern.FindAllStringIndex(text.String, -1) {
		if m, ok := c.labelled(text.String, at[0], at[1]); ok {
			marks = append(marks, m)
		}
	}
	return marks
}

func (c citations) inSuperscripts(text layout.Text) (marks []mark) {
	for _, at := range raised(text) {
		if m, ok := c.labelled(text.String, at[0], at[1]); ok && onlyNumbers.MatchString(text.String[at[0]:at[1]]) {
			marks = append(marks, m)
		}
	}
	return marks
}

// labelled reads a list of labels. One that names no reference, as in the interval [0, 1], shows that it is something else.
func (c citations) labelled(s string, from, to int) (mark, bool) {
	const longestRange = 50
	whole := mark{from: from, to: to, span: segment.Span{Kind: segment.SpanCitation}}
	list := s[from:to]
	if at := locator.FindStringIndex(list); at != nil {
		list = list[:at[0]]
	}
	if strings.Contains(list, ".") {
		return whole, false
	}
	known := true
	add := func(label string, start, end int) {
		known = known && c.byLabel[label] != ""
		whole.parts = append(whole.parts, referenceMark(from+start, from+end, c.byLabel[label]))
	}
	for _, at := range labelOrRange.FindAllStringSubmatchIndex(list, -1) {
		if at[2] < 0 {
			add(list[at[0]:at[1]], at[0], at[1])
			continue
		}
		first, _ := strconv.Atoi(list[at[2]:at[3]])
		last, _ := strconv.Atoi(list[at[4]:at[5]])
		if last <= first || last-first > longestRange {
			return whole, false
		}
		add(list[at[2]:at[3]], at[2], at[3])
		for between := first + 1; between < last; between++ {
			add(strconv.Itoa(between), at[3], at[3])
		}
		add(list[at[4]:at[5]], at[4], at[5])
	}
	return whole, known && len(whole.parts) > 0
}

func referenceMark(from, to int, id string) mark {
	return mark{from: from, to: to, span: segment.Span{Kind: segment.SpanReference, Target: id}}
}
