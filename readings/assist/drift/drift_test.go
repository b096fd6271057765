package drift

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestCompare(t *testing.T) {
	for _, fields := range pairs(t, "pairs.txt") {
		result := Compare(fields[1], fields[2])
		got := []string{result.Fidelity}
		for _, flag := range result.Flags {
			got = append(got, string(flag.Kind))
		}
		if !slices.Equal(got, strings.Fields(fields[0])) {
			t.Errorf("%q: got %v", fields, got)
		}
	}
}

func TestFlagsMarkCodePoints(t *testing.T) {
	flag := Compare("Café naïveté may be linked to 😀 ferns.", "Café naïveté may cause 😀 ferns.").Flags[0]
	if flag.Original[0] != (Range{Start: 20, End: 26}) || flag.Restatement[0] != (Range{Start: 17, End: 22}) ||
		flag.Reason != "A correlation became a cause: “linked” became “cause”." {
		t.Errorf("got %+v", flag)
	}
}

func TestUnclearNamesTheDifference(t *testing.T) {
	result := Compare("We find that shade helps ferns before noon.", "Shade helps ferns after noon.")
	if want := "A difference may change the meaning: “before” became “after”."; result.Fidelity != Unclear || result.Reason != want {
		t.Errorf("got %+v", result)
	}
}

func FuzzCompare(f *testing.F) {
	for _, fields := range pairs(f, "pairs.txt") {
		f.Add(fields[1], fields[2])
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

func pairs(t testing.TB, name string) (all [][]string) {
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		fields := strings.Split(line, " | ")
		if len(fields) != 3 || slices.ContainsFunc(fields, func(field string) bool { return strings.TrimSpace(field) == "" }) {
			t.Fatalf("%q does not have three fields", line)
		}
		all = append(all, fields)
	}
	if len(all) == 0 {
		t.Fatalf("%s has no pairs", name)
	}
	return all
}

// The share of true restatements that are found faithful is a figure for the docs, and is only logged.
func TestPairsFromOtherFields(t *testing.T) {
	counts := map[string]int{}
	for _, fields := range pairs(t, "other_fields.txt") {
		if fields[0] != "same" && fields[0] != "differs" {
			t.Fatalf("%q is labelled neither same nor differs", fields)
		}
		fidelity := Compare(fields[1], fields[2]).Fidelity
		counts[fields[0]+" "+fidelity]++
		if fidelity != Unclear && (fields[0] == "same") != (fidelity == Faithful) {
			t.Errorf("%q: got %s", fields, fidelity)
		}
	}
	t.Log(counts)
}

func TestResolves(t *testing.T) {
	for wording, want := range map[string]bool{
		"Shading increases the growth of ferns by 12%.":     true,
		"Deep shade raises the growth of ferns by 12%.":     true,
		"Shading increases the growth of ferns by 12 times": false,
		"Shading increases the growth of mosses by 12%.":    false,
		"No shading increases the growth of ferns by 12%.":  false,
	} {
		if Resolves("We find that this treatment increases the growth of ferns by 12%.", wording) != want {
			t.Errorf("%q: want %v", wording, want)
		}
	}
}
