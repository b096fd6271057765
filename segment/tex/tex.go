// Package tex writes TeX as plain Unicode, for the places that cannot draw maths: titles, lists, snippets, feeds and terminals.
// What it gives is for reading only. Anchors and stored words keep their TeX.
package tex

import (
	"regexp"
	"strings"
)

// Readable rewrites the TeX in a text, whether or not it has delimiters. Outside them it rewrites only what is surely TeX,
// so that prices, paths and the names in programs stay as they are.
func Readable(text string) string {
	if !strings.ContainsAny(text, `\$^_`) {
		return text
	}
	return (&printer{rest: text}).all()
}

// Maths rewrites one formula, given without its delimiters.
func Maths(formula string) string {
	return strings.Join(strings.Fields((&printer{rest: formula, maths: true}).all()), " ")
}

// longestFormula bounds the search for a closing delimiter, so that a text full of opening ones is read in linear time.
const longestFormula = 2000

// A wording that was shortened may end within its formula. A dollar that touches a digit after it is a price.
var delimited = regexp.MustCompile(`^(?s:\\\((.*?)(?:\\\)|(…)$)|\$\$([^$]+)\$\$|\$([^\s$](?:[^$\n]*[^\s$\\])?)\$)`)

// Formula reads the delimited formula that a text begins with. It gives its length in bytes, or 0 if there is none.
func Formula(text string) (readable string, length int) {
	match := delimited.FindStringSubmatch(text[:min(len(text), longestFormula)])
	if match == nil {
		return "", 0
	}
	length = len(match[0])
	if match[4] != "" && length < len(text) && isWordByte(text[length]) && !strings.ContainsAny(match[4], `\^_`) {
		return "", 0
	}
	return Maths(match[1]+match[3]+match[4]) + match[2], length
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func isWordByte(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }
