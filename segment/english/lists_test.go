package english

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestListSpellsOutCommonListsAndForms(t *testing.T) {
	list := List("citecheck", "empty")
	for _, word := range []string{"the", "been", "revealed"} {
		if !slices.Contains(list, word) {
			t.Errorf("%q is missing", word)
		}
	}
}

func TestNoListRepeatsACommonOne(t *testing.T) {
	const fewest = 5
	names, _ := fs.Glob(listFiles, "lists/*.txt")
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == "lists/common.txt" }) {
		lines := linesOf(strings.TrimSuffix(path.Base(name), ".txt"))
		for _, fields := range lines {
			if fields[0] == "same" { // Each of its lines stands alone.
				continue
			}
			written := entriesOf(lines, fields[0])
			for _, common := range commonLists {
				words := spelledOut(entriesOf(commonLists, common[0]))
				if len(words) >= fewest && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(written, word) }) {
					t.Errorf("%s: %q should name @%s", name, fields[0], common[0])
				}
			}
		}
	}
}
