// Package wordlist reads the files in which word lists are kept, and holds the lists that several packages need.
package wordlist

import (
	_ "embed"
	"strings"
)

// Negation holds the lists negation, negating-prefix and negating-suffix.
//
//go:embed negation.txt
var Negation string

// Lines returns the fields of each line that is neither blank nor a comment.
func Lines(file string) (lines [][]string) {
	for line := range strings.Lines(file) {
		if fields := strings.Fields(line); len(fields) > 0 && fields[0] != "#" {
			lines = append(lines, fields)
		}
	}
	return lines
}
