// Package terminal makes users' text safe to print.
package terminal

import (
	"strings"
	"unicode"

	"stemma/segment"
)

// Printable keeps a title or a file's name from moving a terminal's cursor, or breaking or reordering a line.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, segment.WithoutReordering(text))
}
