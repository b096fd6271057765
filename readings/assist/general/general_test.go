package general

import (
	"slices"
	"testing"

	"stemma/readings/assist/glossary"
)

func TestPropositions(t *testing.T) {
	names := &glossary.Glossary{
		Abbreviations: map[string]string{"HF": "heart failure"},
		Coined:        map[string]string{"Frond": "a misting protocol designed to save water"},
		Own:           glossary.Method{Name: "Frond", Description: "a misting protocol"},
	}
	for sentence, want := range map[string][]string{
		`Across six sites, we find that shade significantly increases growth by \(12.5\%\) (p < 0.01).`: {"Shade increases growth."},
		"Our results show that Frond outperforms watering on the FernQA benchmark.":                     {"A misting protocol outperforms watering."},
		"Our method improves yield on Pots2K and Beds, achieving a new record.":                         {"A misting protocol improves yield."},
		"Exercise did not significantly reduce HF.":                                                     {"Exercise did not significantly reduce heart failure."},
		"Shade may improve growth, while frost reduces it.":                                             {"Shade may improve growth.", "Frost reduces it."},
		"While shade is said to help, we find that it harms ferns.":                                     nil,
		"While shade is said to help, we find that shade harms ferns.":                                  {"Shade harms ferns."},
		"Light, heat, and water improve growth.":                                                        {"Light, heat, and water improve growth."},
		"Growth depends on CO2.":                                                                        {"Growth depends on CO2."},
		"We did not find that shade improves growth.":                                                   nil,
		"We found no evidence that shade improves growth.":                                              nil,
		"We test whether shade improves growth.":                                                        nil,
		"It is not true that shade improves growth.":                                                    nil,
		"This effect is large in ferns.":                                                                nil,
		`Growth rises with \(n\).`:                                                                      nil,
		"":                                                                                              nil,
	} {
		if got := Propositions(sentence, names); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", sentence, got, want)
		}
	}
}

func TestWordingPrefersAnEffect(t *testing.T) {
	if got := Wording("The ferns were tall; shade improves growth.", nil); got != "Shade improves growth." {
		t.Errorf("got %q", got)
	}
}

func TestEffectOf(t *testing.T) {
	for wording, want := range map[string]Effect{
		"Shade can lead to a decrease in growth.":        {Cause: "shade", Outcome: "growth", Way: -1},
		"Shade does not improve growth.":                 {Cause: "shade", Outcome: "growth", Way: 1, Valued: true, Denied: true},
		"Shade is not better than sun.":                  {Cause: "shade", Rival: "sun", Way: 1, Valued: true, Denied: true},
		"Shade increases growth compared with sun.":      {Cause: "shade", Outcome: "growth", Rival: "sun", Way: 1},
		"There was no significant effect of sun on age.": {Cause: "sun", Outcome: "age", Denied: true},
		"Shade had no significant effect on growth.":     {Cause: "shade", Outcome: "growth", Denied: true},
		"Growth decreases with age.":                     {},
		"Growth is improved by shade.":                   {},
		"No treatment improved the growth of plants.":    {},
	} {
		if got, found := EffectOf(wording); found != (want != Effect{}) || found && got != want {
			t.Errorf("%q gives %+v, %v", wording, got, found)
		}
	}
}
