package english

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Run is a run of letters and digits as it is written. Tokens is for reading what a sentence says. Runs are for counting and
// looking up words, where "GPT-4" must meet "GPT 4". Stored keys and fingerprints are made from them, so they never change.
type Run struct {
	Range
	// Offset is where Text starts, in bytes.
	Offset int
	Text   string
}

func inRun(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// Runs gives a text's runs in order.
func Runs(text string) iter.Seq[Run] { return runs(text, func(rune) bool { return false }) }

// RunsInAnyScript is Runs, but each character of a script that has no spaces stands alone, so that runs are about as long as words.
func RunsInAnyScript(text string) iter.Seq[Run] { return runs(text, IsUnspaced) }

// IsUnspaced reports whether a character is of a script that puts no spaces between words.
func IsUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func runs(text string, standsAlone func(rune) bool) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for offset, at := 0, 0; offset < len(text); {
			first, size := utf8.DecodeRuneInString(text[offset:])
			run, alone := Run{Range: Range{at, at + 1}, Offset: offset}, standsAlone(first)
			for offset += size; !alone && inRun(first); offset, run.End = offset+size, run.End+1 {
				var next rune
				if next, size = utf8.DecodeRuneInString(text[offset:]); !inRun(next) || standsAlone(next) {
					break
				}
			}
			run.Text, at = text[run.Offset:offset], run.End
			if (alone || inRun(first)) && !yield(run) {
				return
			}
		}
	}
}

// Words gives a text's runs in lower case, without their places.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !inRun(r) })
}

// Letters joins a text's words, for comparing texts that were set differently.
func Letters(text string) string {
	return strings.Map(func(r rune) rune {
		if inRun(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
