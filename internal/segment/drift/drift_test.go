package drift

import (
	"os"
	"slices"
	"strings"
	"testing"

	"stemma/internal/segment/wordlist"
)

func TestCompare(t *testing.T) {
	for line := range strings.Lines(pairs(t)) {
		fields := strings.Split(strings.TrimSpace(line), " | ")
		if len(fields) != 3 {
			continue
		}
		result := Compare(fields[1], fields[2])
		got := []string{result.Fidelity}
		for _, flag := range result.Flags {
			got = append(got, string(flag.Kind))
		}
		if !slices.Equal(got, strings.Fields(fields[0])) {
			t.Errorf("%sgot %v", line, got)
		}
	}
}

func TestFlagsMarkCodePoints(t *testing.T) {
	flag := Compare("Café naïveté may be linked to 😀 ferns.", "Café naïveté may cause 😀 ferns.").Flags[0]
	if flag.Original[0] != (Range{20, 26}) || flag.Restatement[0] != (Range{17, 22}) ||
		flag.Reason != "A correlation became a cause: “linked” became “cause”." {
		t.Errorf("got %+v", flag)
	}
}

func TestEveryListHasAClass(t *testing.T) {
	for _, fields := range wordlist.Lines(wordFile) {
		if list := fields[0]; classes[list] == 0 && list != "same" && list != "ill" && list != "opposite" {
			t.Errorf("nothing reads the list %q", list)
		}
	}
}

func FuzzCompare(f *testing.F) {
	for line := range strings.Lines(pairs(f)) {
		if fields := strings.Split(line, " | "); len(fields) == 3 {
			f.Add(fields[1], fields[2])
		}
	}
	f.Fuzz(func(t *testing.T, original, restatement string) {
		if same := Compare(original, original); len(same.Flags) > 0 {
			t.Errorf("a text departs from itself: %+v", same)
		}
		for _, flag := range Compare(original, restatement).Flags {
			if len(flag.Original)+len(flag.Restatement) == 0 || flag.Original == nil || flag.Restatement == nil {
				t.Errorf("a flag marks nothing: %+v", flag)
			}
		}
	})
}

func pairs(t testing.TB) string {
	file, err := os.ReadFile("testdata/pairs.txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}
