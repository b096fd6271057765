// Package english reads English text: its tokens, stems, negations and quantities, and the files in which word lists
// are kept. Each of these rules lives here once, so that no two parts of Stemma read a sentence differently.
package english

import "strings"

// Lines returns the fields of each line that is neither blank nor a comment.
func Lines(file string) (lines [][]string) {
	for line := range strings.Lines(file) {
		if fields := strings.Fields(line); len(fields) > 0 && fields[0] != "#" {
			lines = append(lines, fields)
		}
	}
	return lines
}

// Forms spells out an entry of a list, in which "+" after a word adds its regular forms, as in "lead+_to".
func Forms(entry string) []string {
	head, tail, inflects := strings.Cut(entry, "+")
	if !inflects {
		return []string{entry}
	}
	root := strings.TrimSuffix(head, "e")
	return []string{head + tail, head + "s" + tail, root + "es" + tail, root + "ed" + tail, root + "ing" + tail}
}
