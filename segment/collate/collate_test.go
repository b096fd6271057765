package collate_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"stemma/segment"
	"stemma/segment/anchor"
	"stemma/segment/collate"
)

func textOf(paragraphs ...string) *segment.Text {
	text := &segment.Text{}
	for i, paragraph := range paragraphs {
		text.Passages = append(text.Passages, segment.Passage{ID: fmt.Sprint(i + 1), Kind: segment.KindParagraph, Text: paragraph})
	}
	return text
}

// tell leaves out what stayed as it was.
func tell(entries []collate.Collation) string {
	var told []string
	for _, entry := range entries {
		line := string(entry.Fate)
		if entry.Moved {
			line += " moved"
		} else if entry.Fate == collate.Kept {
			continue
		}
		for _, place := range entry.From {
			line += " <" + place.ID
		}
		for _, place := range entry.To {
			line += " >" + place.ID
		}
		for _, piece := range entry.Pieces {
			if entry.Fate == collate.Changed && piece.Kind != anchor.Same {
				line += fmt.Sprintf(" %s(%s)", piece.Kind, strings.TrimSpace(piece.Text))
			}
		}
		told = append(told, line)
	}
	return strings.Join(told, "; ")
}

func TestTexts(t *testing.T) {
	const (
		pots  = "The ferns stood in forty pots along a north wall, and were measured each Monday."
		water = "Weekly watering reduces leaf loss by 30% compared with daily watering."
		shade = "Shade changed the height of fronds by -0.4 cm over one whole season."
		moss  = "Moss covered every stone that lay within a yard of the pond."
		again = "See above."
	)
	edit := strings.NewReplacer("30%", "20%", "-0.4", "0.4").Replace
	for name, c := range map[string]struct {
		from, to []string
		want     string
	}{
		"the same":         {[]string{pots, water}, []string{pots, water}, ""},
		"a number":         {[]string{pots, water}, []string{pots, edit(water)}, "changed <2 >2 removed(30%) added(20%)"},
		"a sign":           {[]string{shade}, []string{edit(shade)}, "changed <1 >1 removed(-0.4) added(0.4)"},
		"mere typography":  {[]string{"The ﬁrst “fern”, in a pot."}, []string{`The first "fern" in a pot.`}, ""},
		"moved":            {[]string{pots, water, shade, moss}, []string{water, shade, moss, pots}, "kept moved <1 >4"},
		"moved and edited": {[]string{pots, moss, water}, []string{edit(water), pots, moss}, "changed moved <3 >1 removed(30%) added(20%)"},
		"replaced":         {[]string{pots, water, shade}, []string{pots, moss, shade}, "dropped <2; added >2"},
		"split":            {[]string{pots + " " + water + " " + moss}, []string{pots, water, moss}, ""},
		"joined, edited":   {[]string{moss, pots, water}, []string{moss, pots + " " + edit(water)}, "changed <2 <3 >2 removed(30%) added(20%)"},
		"one of two twins": {[]string{pots, again, water, again, moss}, []string{pots, water, again, moss}, "dropped <2"},
		"from nothing":     {nil, []string{pots}, "added >1"},
		"without spaces":   {[]string{"遮阴使蕨类植物的生长提高了一成。"}, []string{"遮阴使蕨类植物的生长降低了一成。"}, "changed <1 >1 removed(提高) added(降低)"},
	} {
		if got := tell(collate.Texts(textOf(c.from...), textOf(c.to...))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func prose(random *rand.Rand, paragraphs int) (text []string) {
	words := rand.NewZipf(random, 1.1, 2, 5000)
	for range paragraphs {
		var paragraph strings.Builder
		for range 30 + random.IntN(60) {
			fmt.Fprintf(&paragraph, "w%dx ", words.Uint64())
		}
		text = append(text, strings.TrimSpace(paragraph.String()))
	}
	return text
}

func TestNearIdenticalTextsShareABand(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	original := prose(random, 12)
	edited := slices.Clone(original)
	for i, paragraph := range edited {
		edited[i] = strings.Replace(paragraph, " ", " indeed ", 1)
	}
	held := collate.WordingOf(textOf(original...))
	for name, c := range map[string]struct {
		text []string
		copy bool
	}{
		"divided otherwise": {[]string{strings.ToUpper(strings.Join(original, " "))}, true},
		"lightly edited":    {edited, true},
		"with a preface":    {append(prose(random, 2), original...), true},
		"cut short":         {original[:9], true},
		"quoted at length":  {append(prose(random, 8), original[:4]...), false},
		"unrelated":         {prose(random, 12), false},
	} {
		other := collate.WordingOf(textOf(c.text...))
		if overlap := held.Overlap(other); overlap.NearIdentical() != c.copy {
			t.Errorf("%s: the overlap is %+v", name, overlap)
		}
		if c.copy && !shareABand(held, other) {
			t.Errorf("%s: no band is shared", name)
		}
	}
	if bands := collate.WordingOf(textOf("Please enable cookies to go on.")).Fingerprint(); bands != nil {
		t.Errorf("a very short text has the fingerprint %v", bands)
	}
}

func shareABand(a, b collate.Wording) bool {
	bands := b.Fingerprint()
	return slices.ContainsFunc(a.Fingerprint(), func(band string) bool { return slices.Contains(bands, band) })
}
