package disputes

import (
	"slices"
	"testing"
)

func TestQuotationsAreFoundHoweverTheyAreTyped(t *testing.T) {
	const quote = "the ferns didn’t grow"
	for _, typed := range []string{
		`They say "the ferns didn’t grow" here.`, "“the ferns didn’t grow”", "„the ferns didn’t grow“", "« the ferns didn’t grow »", "‘the ferns didn’t grow’.",
		"It's 'the ferns didn’t grow', isn't it?", "See:\n\n> the ferns\n> didn’t grow\n\nSo “no”.", "> “the ferns didn’t grow”", "\"the\u00a0ferns  didn’t\ngrow\"",
	} {
		if got := quotationsIn(typed); !slices.Equal(got, []string{quote}) {
			t.Errorf("%q has the quotations %q", typed, got)
		}
	}
	for _, typed := range []string{`The verdict "overstates" isn't the authors' word, and it's not Bo's.`, "a > b and c > d"} {
		if got := quotationsIn(typed); got != nil {
			t.Errorf("%q has the quotations %q", typed, got)
		}
	}
}
