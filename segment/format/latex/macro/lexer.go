package macro

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// signs stand alone as tokens, since they mean something to TeX or may delimit an argument.
const signs = "$&#~^_[]()*,=<>"

// longestLink bounds the search for the brace that ends a link.
const longestLink = 4000

var (
	environmentName = regexp.MustCompile(`^[ \t]*\{([\w*@:. -]{1,60})\}`)
	// holdsMacro tells a link that macros build from one that is typed out.
	holdsMacro   = regexp.MustCompile(`#\d$|#\d[^\w]|\\[A-Za-z]`)
	inlineOption = regexp.MustCompile(`^\*?(?:\[[^\]\n]{0,200}\])?`)
)

// syntax is what a manuscript can change about how its characters are read.
type syntax struct {
	atIsLetter bool
	// verbatim names the environments whose text holds no commands.
	verbatim map[string]bool
}

// lexer reads one file.
type lexer struct {
	*syntax
	rest string
	at   Token
	// queue holds the further tokens of a construct that was read in one go.
	queue []Token
	// unended names the verbatim environments whose end was sought in vain.
	unended map[string]bool
}

func (l *lexer) take(length int) string {
	taken := l.rest[:length]
	l.rest = l.rest[length:]
	l.at.line += int32(strings.Count(taken, "\n")) //nolint:gosec // a file has at most 20 MB
	return taken
}

func (l *lexer) next() Token {
	if len(l.queue) > 0 {
		t := l.queue[0]
		l.queue = l.queue[1:]
		return t
	}
	for l.rest != "" {
		at := l.at
		switch c := l.rest[0]; {
		case c == '%':
			line, _, _ := strings.Cut(l.rest, "\n")
			if l.take(len(line)); l.skipSpace() {
				return at.as(Par, " ")
			}
		case c == ' ' || c == '\t' || c == '\n':
			if l.skipSpace() {
				return at.as(Par, " ")
			}
			return at.as(Space, " ")
		case c == '\\':
			return l.command()
		case c == '{':
			return at.as(Open, l.take(1))
		case c == '}':
			return at.as(Close, l.take(1))
		case strings.IndexByte(signs, c) >= 0:
			return at.as(Text, l.take(1))
		default:
			end := strings.IndexAny(l.rest, " \t\n%\\{}"+signs)
			if end < 0 {
				end = len(l.rest)
			}
			return at.as(Text, l.take(end))
		}
	}
	return Token{}
}

// skipSpace reports whether it passed an empty line.
func (l *lexer) skipSpace() bool {
	return strings.Count(l.take(len(l.rest)-len(strings.TrimLeft(l.rest, " \t\n"))), "\n") > 1
}

func (l *lexer) command() Token {
	at, end := l.at, 1
	for end < len(l.rest) && (isLetter(l.rest[end]) || l.atIsLetter && l.rest[end] == '@') {
		end++
	}
	if end == 1 {
		if l.take(1); l.rest == "" || l.rest[0] == '\n' || l.rest[0] == '\t' {
			return at.as(Command, " ")
		}
		_, size := utf8.DecodeRuneInString(l.rest)
		return at.as(Command, l.take(size))
	}
	name := l.take(end)[1:]
	switch name {
	case "begin", "end":
		if match := environmentName.FindStringSubmatch(l.rest[:min(len(l.rest), 80)]); match != nil {
			l.take(len(match[0]))
			return l.environment(at, name == "begin", strings.TrimSpace(match[1]))
		}
	case "verb", "Verb", "lstinline":
		l.inlineCode(at)
	case "url", "href", "doi", "path", "nolinkurl":
		l.link(at)
	}
	if len(l.queue) == 0 && l.skipSpace() {
		l.queue = append(l.queue, at.as(Par, " "))
	}
	return at.as(Command, name)
}

func (l *lexer) environment(at Token, begins bool, name string) Token {
	if !begins {
		return at.as(End, name)
	}
	if l.verbatim[name] && !l.unended[name] {
		if end := strings.Index(l.rest, `\end{`+name+`}`); end >= 0 {
			l.queue = append(l.queue, at.as(Raw, l.take(end)))
		} else {
			l.unended[name] = true
		}
	}
	return at.as(Begin, name)
}

func (l *lexer) inlineCode(at Token) {
	near := l.rest[:min(len(l.rest), longestLink)]
	start := len(inlineOption.FindString(near))
	line, _, _ := strings.Cut(near[start:], "\n")
	if line == "" || line[0] == '}' || line[0] >= utf8.RuneSelf {
		return
	}
	if code, _, closed := strings.Cut(line[1:], strings.Replace(line[:1], "{", "}", 1)); closed {
		l.take(start + len(code) + 2)
		l.queue = append(l.queue, at.as(Open, "{"), at.as(Raw, code), at.as(Close, "}"))
	}
}

// link reads an address, in which a percent sign starts no comment.
func (l *lexer) link(at Token) {
	near := l.rest[:min(len(l.rest), longestLink)]
	inside, opened := strings.CutPrefix(strings.TrimLeft(near, " "), "{")
	address, _, closed := strings.Cut(inside, "}")
	if opened && closed && !strings.Contains(address, "{") && !holdsMacro.MatchString(address) {
		l.take(len(near) - len(inside) + len(address) + 1)
		l.queue = append(l.queue, at.as(Open, "{"), at.as(Raw, address), at.as(Close, "}"))
	}
}
