package names_test

import (
	"strings"
	"testing"
	"unicode"

	"stemma/segment/names"
)

func FuzzNames(f *testing.F) {
	for _, seed := range []string{"Ada van Quill", "J. C.-Y.", "Ph.", "Jr.", "李明", "Leaf University", "(. -)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		isName := names.IsPerson(s) || names.IsCapitalised(s) || names.IsInitials(s) || names.IsSuffix(s)
		if isName && !strings.ContainsFunc(s, unicode.IsLetter) {
			t.Errorf("%q has no letter, but passes for a name", s)
		}
		if names.IsPerson(s) && strings.ContainsFunc(s, unicode.IsDigit) {
			t.Errorf("%q has a digit, but passes for a person", s)
		}
	})
}
