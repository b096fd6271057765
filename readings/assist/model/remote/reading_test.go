package remote

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stemma/graph/notes"
	"stemma/readings/assist/model/remote/modeltest"
	"stemma/segment"
	"stemma/segment/divide"
)

func textOf(t *testing.T, markdown string) *segment.Text {
	t.Helper()
	text, err := divide.Document(t.Context(), []byte(markdown), divide.Origin{Name: "ferns.md"})
	must(t, err)
	return text
}

const (
	finding = "Shade may increase the growth of ferns by 12% in the glasshouse."
	denial  = "Weekly watering does not reduce leaf loss."
	ferns   = "# Ferns\n\n## Results\n\n" + finding + " " + denial + "\n\nWe counted the fronds in forty pots, and measured P2 in each.\n"
)

func TestAClaimNeedsAQuoteThatBearsItOut(t *testing.T) {
	text := textOf(t, ferns)
	for _, c := range []struct{ quote, wording, stance, want string }{
		{finding, "In the glasshouse, shade may increase the growth of ferns by 12%.", "affirms", "affirms faithfully"},
		{"[P2] " + strings.ToLower(finding), finding, "denies", "affirms faithfully"},
		{finding, "Shade increases the growth of ferns by 12% in the glasshouse.", "affirms", "affirms"},
		{denial, "Weekly watering reduces leaf loss.", "denies", "denies faithfully"},
		{denial, "Weekly watering reduces leaf loss.", "affirms", "dropped"},
		{finding, strings.Replace(finding, "12%", "72%", 1), "affirms", "dropped"},
		{strings.Replace(finding, "12%", "72%", 1), "Shade helps ferns.", "affirms", "dropped"},
		{"Moonlight doubles the growth of ferns.", "Moonlight helps ferns.", "affirms", "dropped"},
		{finding, "We counted the fronds in forty pots", "affirms", "dropped"},
		{"ferns", "Ferns are plants.", "affirms", "dropped"},
		{finding, " … ", "affirms", "dropped"},
		{finding, strings.Repeat("Shade helps. ", 60), "affirms", "dropped"},
	} {
		b := newBench(t, Settings{}, modeltest.InTurn(modeltest.Claims(modeltest.Claim{Quote: c.quote, Claim: c.wording, Stance: c.stance})))
		found, err := b.Claims(t.Context(), text, ClaimParts(text)[0])
		must(t, err)
		got := strings.Repeat("dropped", found.Dropped)
		for _, claim := range found.Claims {
			if got += string(claim.Stance); claim.Faithful {
				got += " faithfully"
			}
			equal(t, "the quote is the source's", strings.Contains(ferns, claim.Anchor.Exact), true)
		}
		equal(t, fmt.Sprintf("%q for %q", c.wording, c.quote), got, c.want)
	}
}

func TestPartsHoldEveryWordAndFitTheContext(t *testing.T) {
	text := textOf(t, "# Ferns\n\n## Abstract\n\n"+strings.Repeat("Shade helps ferns. ", 40)+"\n\n## Method\n\nShort.\n\n## Results\n\n"+
		strings.Repeat("Each frond of the fern grew by 12 µm. ", 500)+"\n\n"+strings.Repeat("蕨", 5000)+"\n\n## Acknowledgements\n\nWe thank Bo.\n")
	var want string
	for _, passage := range text.Passages[1 : len(text.Passages)-1] {
		want += passage.Text
	}
	for task, parts := range map[string][]Part{"claims": ClaimParts(text), "reading": newBench(t, Settings{}, nil).ReadingParts(text)} {
		var got string
		for _, part := range parts {
			if tokens := tokensIn(question{task: task}.file(".txt"), part.write(text)) + roomForClaims; tokens > DefaultContext {
				t.Errorf("a part for %s takes %d tokens", task, tokens)
			}
			for _, shown := range part {
				got += shown.words
				equal(t, "a cut in mid-sentence", strings.HasSuffix(shown.words, "蕨") || strings.HasSuffix(strings.TrimSpace(shown.words), "."), true)
			}
		}
		equal(t, "all words are given for "+task, got == want, true)
	}
	equal(t, "the passages in the abstract's part", len(ClaimParts(text)[0]), 1)
	equal(t, "the parts for a large context", len(newBench(t, Settings{Context: 32_000}, nil).ReadingParts(text)), 1)
}

func TestADraftCitesAndQuotesOnlyWhatTheTextHolds(t *testing.T) {
	text := textOf(t, ferns)
	draft := func(passages []int, note string) modeltest.Reply {
		return modeltest.JSON(readingReply{Passages: passages, Note: note, Verdict: "overstates"})
	}
	b := newBench(t, Settings{}, modeltest.InTurn(draft([]int{99}, "Uncited."), draft([]int{3}, "..."), draft([]int{3, 99, -1, 3},
		`> [P3] has only "the fronds in forty pots" and P2, not "four thousand pots or more". See [this](https://example.org/a) or www.example.org, <b>now</b>.`)))
	got, err := b.Draft(t.Context(), text, b.ReadingParts(text)[0], Subject{Wording: finding, Stance: "affirms"})
	must(t, err)
	equal(t, "what was weighed", slices.Equal(got.Weighed, []string{text.Passages[2].ID}), true)
	equal(t, "the note", notes.Plain(got.Note), `> (“We counted the fronds in forty…”) has only "the fronds in forty pots" and P2, not (a quote that the source does not hold). `+
		`See [this](https://example.org/a) or www.example.org, <b>now</b>.`)
	equal(t, "the tags in the note", strings.Count(notes.HTML(got.Note), "<"), 2)
}
