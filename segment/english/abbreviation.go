package sentence

import (
	_ "embed"
	"strings"
	"unicode"
)

//go:embed words.txt
var wordsFile string

// wordClass is a heading in words.txt.
type wordClass string

const (
	leading      wordClass = "leading"
	abbreviation wordClass = "abbreviation"
	opener       wordClass = "opener"
)

var classes = readClasses(wordsFile)

func readClasses(file string) map[string]wordClass {
	found := map[string]wordClass{}
	var class wordClass
	for line := range strings.Lines(file) {
		switch line[0] {
		case '#':
		case '[':
			class = wordClass(strings.Trim(line, "[]\r\n"))
		default:
			for word := range strings.FieldsSeq(line) {
				found[word] = class
			}
		}
	}
	return found
}

func classOf(word []rune) wordClass {
	if class, ok := classes[strings.ToLower(string(word))]; ok && (class != opener || len(word) > 1) {
		return class
	}
	if isInitials(word) {
		return abbreviation
	}
	return ""
}

// isInitials matches "J", "U.S" and "Ph.D", but not "example.org" or "3.5".
func isInitials(word []rune) bool {
	if len(word) == 1 {
		return unicode.IsUpper(word[0])
	}
	return len(word) > 2 && word[len(word)-2] == '.' && unicode.IsLetter(word[0]) && unicode.IsLetter(word[len(word)-1])
}

// opens reports whether text starts with a word that only the start of a sentence gives a capital.
func opens(text []rune) bool {
	end := 0
	for end < len(text) && unicode.IsLetter(text[end]) {
		end++
	}
	isInitial := end == 1 && end < len(text) && text[end] == '.'
	return end > 0 && !isInitial && unicode.IsUpper(text[0]) && classes[strings.ToLower(string(text[:end]))] == opener
}
