// Package macro turns a LaTeX project into one list of tokens, with its files joined, its comments gone and its
// simple macros expanded. It is not TeX: it runs nothing, and every loop in it draws on a budget.
package macro

import (
	"fmt"
	"strings"
)

// Kind says what a token is.
type Kind uint8

// The kinds of token.
const (
	// None is the zero token, which ends a stream.
	None Kind = iota
	// Text is a run of ordinary characters, or one sign that may delimit an argument.
	Text
	Space
	// Par is an empty line.
	Par
	// Command has its name, without the backslash, as its text.
	Command
	Open
	Close
	// Begin and End have the environment's name as their text.
	Begin
	End
	// Raw is text in which nothing is a command, such as a link or a listing.
	Raw
)

// Token is a piece of source, with the place where it was typed. What a macro gives has the place of its call.
type Token struct {
	Text string
	file *string
	line int32
	Kind Kind
	// depth counts the macros that the token came through.
	depth uint8
	// final marks a command that \let copied before it was redefined, so that the copy does not call the redefinition.
	final bool
}

// Place gives the token's file and line.
func (t Token) Place() (file string, line int) {
	if t.file != nil {
		file = *t.file
	}
	return file, int(t.line)
}

// Where gives the place in words: "line 3 of intro.tex".
func (t Token) Where() string { return Where(t.Place()) }

// Where gives a place in words. A manuscript that came alone has no file name.
func Where(file string, line int) string {
	if file == "" {
		return fmt.Sprintf("line %d", line)
	}
	return fmt.Sprintf("line %d of %s", line, file)
}

// Is reports whether the token is of a kind and has a text.
func (t Token) Is(kind Kind, text string) bool { return t.Kind == kind && t.Text == text }

// as gives another token at the same place.
func (t Token) as(kind Kind, text string) Token {
	t.Kind, t.Text = kind, text
	return t
}

// Source writes tokens as TeX again.
func Source(tokens []Token) string {
	var out strings.Builder
	for i, t := range tokens {
		switch t.Kind {
		case Command:
			out.WriteString(`\` + t.Text)
			if i+1 < len(tokens) && tokens[i+1].Kind == Text && startsWithLetter(t.Text) && startsWithLetter(tokens[i+1].Text) {
				out.WriteByte(' ')
			}
		case Begin:
			out.WriteString(`\begin{` + t.Text + `}`)
		case End:
			out.WriteString(`\end{` + t.Text + `}`)
		default:
			out.WriteString(t.Text)
		}
	}
	return out.String()
}

// Name gives an argument that is a name, a key or a path.
func Name(tokens []Token) string {
	return strings.TrimSpace(strings.ReplaceAll(Source(tokens), `\_`, "_"))
}

// Names gives an argument that lists them with commas.
func Names(tokens []Token) (names []string) {
	for name := range strings.SplitSeq(Name(tokens), ",") {
		if name = strings.Trim(name, " {}"); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func startsWithLetter(s string) bool { return s != "" && isLetter(s[0]) }

// Set makes a set of the words in a list.
func Set(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
