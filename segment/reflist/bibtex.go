package reflist

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

const bibtexStart = `@[ \t]*([A-Za-z]+)\s*([{(])`

var (
	blockHere = regexp.MustCompile(`^` + bibtexStart)
	nextBlock = regexp.MustCompile(`\n[ \t]*` + bibtexStart)

	errUnclosed = errors.New("a brace or a quote is never closed, or the file is cut short")
)

// bibtexFile is what carries over from one block to the next.
type bibtexFile struct {
	macros map[string]string
	// keep, if set, takes the fields of each sound entry, which then does not go to the sink.
	keep func(keyedEntry)
	// expanded counts the bytes that macros gave, since each may double the last.
	expanded int
}

func readBibTeX(text string, add sink) {
	(&bibtexFile{macros: map[string]string{}}).readBlocks(text, add)
}

func (file *bibtexFile) readBlocks(text string, add sink) {
	// A block ends, at the latest, where a line starts another, so that a missing brace spoils only one.
	limit := 0
	for at, line := 0, 1; at < len(text); {
		rest := text[at:]
		size, room := len(rest)-len(strings.TrimLeft(rest, " \t\n,")), true
		var start []string
		if rest[0] == '@' {
			start = blockHere.FindStringSubmatch(rest)
		}
		switch {
		case size > 0:
		case start == nil:
			raw, _, _ := strings.Cut(rest, "\n")
			if size = len(raw); raw[0] == '@' {
				room = add(Entry{Line: line, Text: raw, Problem: "an entry has to start as @article{key, does"})
			} else if !strings.Contains(raw, "{") {
				room = addStray(raw, line, add)
			}
		case strings.EqualFold(start[1], "comment") || strings.EqualFold(start[1], "preamble"):
			b := block{text: rest, at: len(start[0])}
			if _, err := b.until(closerOf(start[2])); err != nil {
				add(Entry{Line: line, Text: start[0], Problem: "it is never closed, and hides the rest of the file"})
				return
			}
			size = b.at
		default:
			if limit < at+len(start[0]) {
				limit = len(text)
				if next := nextBlock.FindStringIndex(rest[len(start[0]):]); next != nil {
					limit = at + len(start[0]) + next[0]
				}
			}
			b := block{bibtexFile: file, text: text[at:limit], at: len(start[0]), closer: closerOf(start[2])}
			if entry, isEntry := b.read(strings.ToLower(start[1]), line); isEntry {
				room = add(entry)
			}
			size = b.at
		}
		if !room {
			return
		}
		at, line = at+size, line+strings.Count(rest[:size], "\n")
	}
}

func closerOf(opener string) byte {
	if opener == "(" {
		return ')'
	}
	return '}'
}

// block reads one entry or @string.
type block struct {
	*bibtexFile
	text   string
	at     int
	closer byte
	// undefined names the macros that were used and not defined, by field.
	undefined map[string]string
}

// read gives no entry for a sound @string.
func (b *block) read(kind string, line int) (entry Entry, isEntry bool) {
	key, fields := "@"+kind, b.macros
	if kind != "string" {
		fields = map[string]string{}
		if end := strings.IndexAny(b.text[b.at:], ",="+string(b.closer)); end >= 0 && b.text[b.at+end] != '=' {
			key, b.at = b.text[b.at:b.at+end], b.at+end
		}
	}
	b.undefined = map[string]string{}
	if err := b.readFields(fields); err != nil {
		b.at = len(b.text)
		return Entry{Line: line, Text: key, Problem: err.Error()}, true
	}
	if kind == "string" {
		return Entry{}, false
	}
	if b.keep != nil {
		b.keep(keyedEntry{key: strings.TrimSpace(key), line: line, fields: fields})
		return Entry{}, false
	}
	r := recordOfFields(fields, b.undefined)
	r.line, r.key, r.kind = line, key, kind
	return r.entry(), true
}

func (b *block) readFields(fields map[string]string) error {
	for {
		for b.takes(',') {
		}
		if b.takes(b.closer) {
			return nil
		}
		name := strings.ToLower(b.word())
		if !b.takes('=') {
			return b.unexpected(`a field such as title = {…}`)
		}
		value, err := b.value(name)
		if err != nil {
			return fmt.Errorf("in its %s field, %w", name, err)
		}
		fields[name] = value
	}
}

func (b *block) unexpected(wanted string) error {
	if b.at == len(b.text) {
		return errUnclosed
	}
	found, _, _ := strings.Cut(b.text[b.at:], "\n")
	return fmt.Errorf("%.30q stands where %s should", found, wanted)
}

// value reads pieces that are joined by #.
func (b *block) value(field string) (string, error) {
	var value strings.Builder
	for {
		var piece string
		var err error
		switch {
		case b.takes('{'):
			piece, err = b.until('}')
		case b.takes('"'):
			piece, err = b.until('"')
		default:
			piece, err = b.bare(field)
		}
		if value.WriteString(piece); err != nil || !b.takes('#') {
			return value.String(), err
		}
	}
}

// bare reads a number or a macro. Months are macros that styles define, and links are often left bare.
func (b *block) bare(field string) (string, error) {
	word := b.word()
	text, defined := b.macros[strings.ToLower(word)]
	switch {
	case word == "":
		return "", b.unexpected("a value")
	case defined:
		if b.expanded += len(text); b.expanded > MaxBytes {
			return "", fmt.Errorf("the file's @string macros come to more than %d MB", MaxBytes>>20)
		}
		return text, nil
	case field == "month" || '0' <= word[0] && word[0] <= '9' || strings.Contains(word, "://"):
		return word, nil
	}
	b.undefined[field] = word
	return "", nil
}

// until reads up to an end that lies outside braces, and steps past it.
func (b *block) until(end byte) (string, error) {
	depth := 0
	for at := b.at; at < len(b.text); at++ {
		switch c := b.text[at]; {
		case c == end && depth == 0 && (c != '"' || b.text[at-1] != '\\'):
			inside := b.text[b.at:at]
			b.at = at + 1
			return inside, nil
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
	}
	return "", errUnclosed
}

// takes steps past c, if that comes next.
func (b *block) takes(c byte) bool {
	if b.skipSpace(); b.at == len(b.text) || b.text[b.at] != c {
		return false
	}
	b.at++
	return true
}

func (b *block) word() string {
	b.skipSpace()
	rest := b.text[b.at:]
	if end := strings.IndexAny(rest, " \t\n=,#{}()\""); end >= 0 {
		rest = rest[:end]
	}
	b.at += len(rest)
	return rest
}

func (b *block) skipSpace() {
	for {
		rest := strings.TrimLeft(b.text[b.at:], " \t\n")
		if b.at = len(b.text) - len(rest); !strings.HasPrefix(rest, "%") {
			return
		}
		remark, _, _ := strings.Cut(rest, "\n")
		b.at += len(remark)
	}
}
