// Package english reads English text: its sentences, tokens, stems, negations and quantities. It also keeps every word
// list, in the folder lists. Each of these rules lives here once, so that no two parts of Stemma read a sentence differently.
package english

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed lists/*.txt
var listFiles embed.FS

// Lines returns the fields of each line that is neither blank nor a comment.
func Lines(file string) (lines [][]string) {
	for line := range strings.Lines(file) {
		if fields := strings.Fields(line); len(fields) > 0 && fields[0] != "#" {
			lines = append(lines, fields)
		}
	}
	return lines
}

// Lists returns the lines of a subject's file, each a list's name and some of its entries, with every "@name" spelled out.
// The files are part of the program, so a missing file or list is a panic when it starts.
func Lists(subject string) [][]string {
	lines := linesOf(subject)
	for i, fields := range lines {
		lines[i] = spelledOut(fields)
	}
	return lines
}

func linesOf(subject string) [][]string {
	file, err := listFiles.ReadFile("lists/" + subject + ".txt")
	if err != nil {
		panic(err)
	}
	return Lines(string(file))
}

var commonLists = linesOf("common")

func spelledOut(entries []string) (all []string) {
	for _, entry := range entries {
		if list, isCommon := strings.CutPrefix(entry, "@"); isCommon {
			all = append(all, spelledOut(entriesOf(commonLists, list))...)
		} else {
			all = append(all, entry)
		}
	}
	return all
}

func entriesOf(lines [][]string, list string) (entries []string) {
	for _, fields := range lines {
		if fields[0] == list {
			entries = append(entries, fields[1:]...)
		}
	}
	if entries == nil {
		panic(fmt.Sprintf("no word list is called %q", list))
	}
	return entries
}

// List returns the words of one of a subject's lists, in all their forms.
func List(subject, list string) []string {
	return Forms(spelledOut(entriesOf(linesOf(subject), list))...)
}

// Set is List, for looking words up.
func Set(subject, list string) map[string]bool {
	set := map[string]bool{}
	for _, word := range List(subject, list) {
		set[word] = true
	}
	return set
}

// Forms spells out entries of a list, in which "+" after a word adds its regular forms, as in "lead+_to".
func Forms(entries ...string) (forms []string) {
	for _, entry := range entries {
		head, tail, inflects := strings.Cut(entry, "+")
		if forms = append(forms, head+tail); inflects {
			root := strings.TrimSuffix(head, "e")
			forms = append(forms, head+"s"+tail, root+"es"+tail, root+"ed"+tail, root+"ing"+tail)
		}
	}
	return forms
}
