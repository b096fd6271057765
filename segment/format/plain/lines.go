package plain

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stemma/segment"
	"stemma/segment/format/prose"
)

const (
	// Text is wrapped at some width between these, or not at all.
	narrowest, widest = 40, 125
	// shortLine is the length below which lines that are no sentences stay together, as in an address or a menu.
	shortLine = 100
)

var (
	bullet    = regexp.MustCompile(`^(?:[-*+•‣◦·–]|\d{1,3}[.)]|\(\d{1,3}\)|\(?[a-z]\)|\[\d{1,3}\])\s+`)
	rule      = regexp.MustCompile(`^(?:={3,}|-{3,}|~{3,}|_{3,}|\*{3,}|(?:\* ){2,}\*)$`)
	columns   = regexp.MustCompile(`[^\s.!?:](?: {3,}|\t+)\S`)
	startsRef = regexp.MustCompile(`^\p{Lu}[\pL'’ -]+, \p{Lu}|^\p{Lu}\. `)
	endsRef   = regexp.MustCompile(`(?:\p{Ll}\p{Ll}\.|\d\.?|\)\.|://\S+)$`)
)

// unit is a paragraph, a list item, a heading or a block that keeps its layout.
type unit struct {
	// tag is p, blockquote or pre.
	tag, text, bullet string
	// depth is a list item's nesting, and level a heading's.
	depth, level int
	opensBlock   bool
}

type line struct {
	text           string
	indent, length int
}

// unitsOf joins hard-wrapped lines. Blocks are parted by blank lines.
func unitsOf(text string) []unit {
	var blocks [][]line
	var block []line
	for written := range strings.SplitSeq(text+"\n", "\n") {
		written = strings.TrimRightFunc(written, unicode.IsSpace)
		if trimmed := strings.TrimSpace(written); trimmed != "" {
			indent := len(strings.ReplaceAll(written[:len(written)-len(trimmed)], "\t", "    "))
			block = append(block, line{trimmed, indent, indent + utf8.RuneCountInString(trimmed)})
		} else if len(block) > 0 {
			blocks, block = append(blocks, block), nil
		}
	}
	j := joiner{width: widthOf(blocks)}
	for _, block := range blocks {
		j.read(block)
	}
	return j.units
}

// widthOf gives the width that the text is wrapped at, or zero if its paragraphs are single lines.
func widthOf(blocks [][]line) int {
	var lengths []int
	all, inLongLines := 0, 0
	for _, block := range blocks {
		for i, l := range block {
			if all += l.length; l.length > widest {
				inLongLines += l.length
			} else if i+1 < len(block) && l.length >= narrowest && !sentenceAt.MatchString(l.text) {
				lengths = append(lengths, l.length)
			}
		}
	}
	if len(lengths) == 0 || inLongLines*3 > all {
		return 0
	}
	slices.Sort(lengths)
	return lengths[len(lengths)*3/4]
}

type joiner struct {
	width        int
	units        []unit
	inReferences bool
	// indents are those of the list items that are open.
	indents []int
}

func (j *joiner) read(block []line) {
	if isLaidOut(block) {
		var lines []string
		for _, l := range block {
			lines = append(lines, strings.Repeat(" ", l.indent)+l.text)
		}
		j.units = append(j.units, unit{tag: "pre", text: strings.Join(lines, "\n"), opensBlock: true})
		return
	}
	hanging := slices.ContainsFunc(block, func(l line) bool { return l.indent > block[0].indent })
	for i := 0; i < len(block); {
		if rule.MatchString(block[i].text) {
			j.underline(block[i].text, i)
			i++
			continue
		}
		u, first := j.start(block[i]), block[i]
		u.opensBlock = i == 0 || rule.MatchString(block[i-1].text)
		parts := []string{u.text}
		for i++; i < len(block); i++ {
			next := block[i]
			if u.tag == "blockquote" {
				next.text = strings.TrimLeft(next.text, "> ")
			}
			gap, joins := j.gap(u, block[i-1], next, hanging && next.indent <= first.indent)
			if !joins {
				break
			}
			parts = append(parts, gap, next.text)
		}
		u.text = strings.Join(parts, "")
		if u.isShort(maxHeading) && prose.RoleOf(u.written()) != "" {
			j.inReferences = prose.RoleOf(u.written()) == segment.RoleReferences
		}
		j.units = append(j.units, u)
	}
}

// isLaidOut spots a table of spaces or tabs.
func isLaidOut(block []line) bool {
	rows := 0
	for _, l := range block {
		if columns.MatchString(bullet.ReplaceAllString(l.text, "")) {
			rows++
		}
	}
	return rows > 1 && rows*3 >= len(block)*2
}

// underline makes a heading of the line above a rule, which is the line at of its block.
func (j *joiner) underline(rule string, at int) {
	if last := len(j.units) - 1; at > 0 && last >= 0 && j.units[last].opensBlock && j.units[last].isShort(maxTitle) && !strings.HasSuffix(j.units[last].text, ".") {
		level := 2
		if rule[0] == '=' {
			level = 1
		}
		j.units[last].makeHeading(level)
	}
}

func (j *joiner) start(l line) unit {
	if quoted, ok := strings.CutPrefix(l.text, "> "); ok {
		return unit{tag: "blockquote", text: quoted}
	}
	sign := bullet.FindString(l.text)
	u := unit{tag: "p", text: l.text[len(sign):], bullet: strings.TrimSpace(sign)}
	if sign == "" {
		j.indents = nil
		return u
	}
	if utf8.RuneCountInString(u.bullet) == 1 {
		u.bullet = "•"
	}
	// Numbers are set flush right, so one space is no step.
	for len(j.indents) > 0 && j.indents[len(j.indents)-1]+1 >= l.indent {
		j.indents = j.indents[:len(j.indents)-1]
	}
	u.depth, j.indents = len(j.indents), append(j.indents, l.indent)
	return u
}

// gap gives what stands between two lines of one unit, or reports that next starts another.
// A line is outdented if its block hangs, and it does not.
func (j *joiner) gap(u unit, before, next line, outdented bool) (gap string, joins bool) {
	first, _ := utf8.DecodeRuneInString(next.text)
	word, _, _ := strings.Cut(next.text, " ")
	ended := sentenceAt.MatchString(before.text)
	// A line is full if the next word would hardly have fitted on it.
	full := j.width > 0 && before.length <= widest && (before.length+1+utf8.RuneCountInString(word))*100 > j.width*85
	switch {
	case next.text == "" || rule.MatchString(next.text) || prose.RoleOf(before.text) != "" && before.length < narrowest && !ended:
		return "", false
	case bullet.MatchString(next.text) && (u.bullet != "" || ended || !full), strings.HasPrefix(next.text, "> "):
		return "", false
	case j.inReferences && u.bullet == "" && (outdented || (next.indent == before.indent && endsRef.MatchString(before.text) && startsRef.MatchString(next.text))):
		return "", false
	case unicode.IsLower(first) && len(before.text) > 1 && strings.HasSuffix(before.text, "-") && !strings.HasSuffix(before.text, " -"):
		return "", true // The hyphen stays: only a dictionary could tell whether it is the word's own.
	case full, unicode.IsLower(first) && !ended && !strings.Contains(word, "://") && before.length >= narrowest,
		(u.bullet != "" || j.inReferences) && next.indent > 0 && !outdented, u.tag == "blockquote":
		return " ", true
	default:
		isShort := func(l line) bool { return l.length < shortLine && !sentenceAt.MatchString(l.text) }
		nextIsFull := j.width > 0 && next.length*100 > j.width*75
		return "\n", u.bullet == "" && !j.inReferences && isShort(before) && isShort(next) && !nextIsFull
	}
}
