package citing_test

import (
	"testing"
	"unicode/utf8"

	"stemma/readings/assist/citing"
)

func TestAClaimIsTheClauseOfItsMarkInTheWorksVoice(t *testing.T) {
	for written, want := range map[string]string{
		"⟦Quill (2024)⟧ showed that shade helps café ferns.":                                         "Shade helps café ferns.",
		"Shade increases the growth of ferns ‹[2]›, and watering reduces leaf loss ⟦[3]⟧.":           "Watering reduces leaf loss.",
		"Shade increases the growth of ferns ⟦[2]⟧, and watering reduces leaf loss ‹[3]›.":           "Shade increases the growth of ferns.",
		"Deep shade increases the growth of ferns ‹[2]› and reduces leaf loss in winter ⟦[3]⟧.":      "Deep shade reduces leaf loss in winter.",
		"Drought is linked to leaf loss in ferns ‹[2]›, brown tips in young palms ⟦[3]⟧.":            "Drought is linked to brown tips in young palms.",
		"⟦Quill (2024)⟧ found that shade helps young ferns, but often harms old ones.":               "Shade helps young ferns, but often harms old ones.",
		"⟦Quill (2024)⟧ found that shade helps young ferns, but we doubt it.":                        "Shade helps young ferns.",
		"⟦Quill (2024)⟧ found that shade helps young ferns, whereas ‹Reed (2023)› saw no effect.":    "Shade helps young ferns.",
		"According to ⟦Quill (2024)⟧, old ferns keep their fronds all winter.":                       "Old ferns keep their fronds all winter.",
		"In a trial by ⟦Quill (2024)⟧, old ferns kept their fronds all winter.":                      "Old ferns kept their fronds all winter.",
		"Quill et al. ⟦[3]⟧ grew ferns in clay pots for a year.":                                     "We grew ferns in clay pots for a year.",
		"Shade is cheap to provide, but it slows the growth of young palms ⟦[3]⟧.":                   "Shade is cheap to provide, but it slows the growth of young palms.",
		"Keeping a fern by the north wall spares its fronds in winter ⟦[3]⟧.":                        "Keeping a fern by the north wall spares its fronds in winter.",
		"In the trials of ⟦Quill (2024)⟧, old ferns kept their fronds all winter.":                   "Old ferns kept their fronds all winter.",
		"Turning the pots each day made no difference to the fronds in ⟦[3]⟧.":                       "Turning the pots each day made no difference to the fronds.",
		"Much more about the potting of ferns is given in ⟦[3]⟧.":                                    "",
		"⟦Quill (2024)⟧ built a cover for clay pots, showing gains in winter.":                       "We built a cover for clay pots, showing gains in winter.",
		"We measure fronds with FrondScan ⟦[3]⟧.":                                                    "",
		"There are several tools for counting fronds, such as FrondScan ⟦[3]⟧.":                      "",
		"For a longer account of how ferns are potted, see ⟦[3]⟧.":                                   "",
		"Our result is consistent with ⟦Quill (2024)⟧.":                                              "",
		"Unlike ⟦Quill (2024)⟧, we find that shade has no effect on the growth of ferns whatsoever.": "",
	} {
		claim := citing.ClaimOf(passageOf(written))
		if claim.Asserts != (want != "") || claim.Asserts && claim.Statement != want {
			t.Errorf("%s\ngives %+v, want %q", written, claim, want)
		}
		if p, _, _ := passageOf(written); utf8.RuneCountInString(claim.Words) != utf8.RuneCountInString(p.Text) {
			t.Errorf("%s\nhas moved its words: %q", written, claim.Words)
		}
	}
}

func TestAWorkNeedNotSayAllThatItIsCitedFor(t *testing.T) {
	for written, want := range map[string]bool{
		"Shade increases the growth of ferns ⟦[2]⟧.":        false,
		"Shade increases the growth of ferns ‹[1]›, ⟦[2]⟧.": true,
		"The care of ferns has been widely studied ⟦[2]⟧.":  true,
	} {
		if got := citing.ClaimOf(passageOf(written)).Loose; got != want {
			t.Errorf("%s: loose is %v", written, got)
		}
	}
}
