package extract_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stemma/readings/assist/extract"
	"stemma/segment"
)

func TestAWordingNamesWhatItsSentencePointsTo(t *testing.T) {
	const (
		proposal = "We propose Mist, a watering framework for deep shade (DS). "
		mist     = "Mist (a watering framework for deep shade)"
	)
	for _, c := range []struct {
		before, quote, want string
		marked              bool
	}{
		{proposal, "We find that our method cuts leaf loss by 4%.", mist + " cuts leaf loss by 4%.", false},
		{proposal, "Results show that this approach cuts leaf loss.", mist + " cuts leaf loss.", false},
		{proposal, "We find that DS cuts leaf loss (Figure 2).", "Deep shade (DS) cuts leaf loss.", false},
		{proposal, "We find that our model size predicts leaf loss.", "Our model size predicts leaf loss.", true},
		{"We propose two methods, Mist and Drip. ", "We find that our method cuts leaf loss.", "Our method cuts leaf loss.", true},
		{"Growers mist their ferns. ", "We find that this approach cuts leaf loss.", "This approach cuts leaf loss.", true},
		{"", "We find that ferns wilt on these soils.", "Ferns wilt on these soils.", true},
		{"", "We find that in both cases ferns wilt.", "In both cases ferns wilt.", true},
		{"", "We find that the bound of Theorem 2 is tight.", "The bound of Theorem 2 is tight.", true},
		{"", "We find that clay soils dry, and ferns wilt on these soils.", "Clay soils dry, and ferns wilt on these soils.", false},
		{"", "Our results suggest that shade helps ferns.", "Our results suggest that shade helps ferns.", false},
	} {
		claims := extract.Claims(paper([2]string{"Abstract", c.before + c.quote}))
		at := slices.IndexFunc(claims, func(claim extract.Claim) bool { return claim.Quote == c.quote })
		if at < 0 || claims[at].Wording != c.want || claims[at].NeedsContext != c.marked {
			t.Errorf("want %q, marked %v; got %+v", c.want, c.marked, claims)
		}
	}
}

func TestFindingsThatStandAloneArePreferred(t *testing.T) {
	text := paper(
		[2]string{"Abstract", "We find that shade speeds the growth of ferns."},
		[2]string{"Results", "We find that this effect is significantly larger in May. We find that losses fall significantly in later rounds."},
		[2]string{"Results", "Indoor ferns in clay pots reach a higher growth rate."},
		[2]string{"Results", "Misting indoor ferns reduces their loss of leaves."},
		[2]string{"Results", strings.Repeat("The pots stood in a row. ", 40)},
	)
	text.Facts.Title = "Shade and the growth of indoor ferns"
	want := []string{"Shade speeds the growth of ferns.", text.Passages[2].Text, text.Passages[3].Text}
	if diff := cmp.Diff(want, wordings(extract.Claims(text))); diff != "" {
		t.Error(diff)
	}
}

func TestALongPapersAbstractIsHeldToItsSubject(t *testing.T) {
	text := paper(
		[2]string{"Abstract", "We find that shade speeds the growth of ferns. We find that the median loss was four leaves. These results provide useful insights into ferns."},
		[2]string{"Results", strings.Repeat("The pots stood in a row. ", 40)},
	)
	text.Facts.Title = "Shade and the growth of indoor ferns"
	if claims := extract.Claims(text); len(claims) != 2 || claims[0].NeedsContext || !claims[1].NeedsContext || !strings.Contains(claims[1].Wording, "median") {
		t.Errorf("got %+v", claims)
	}
}

func TestANullResultIsKeptThoughItSaysWe(t *testing.T) {
	const null = "We find no evidence that misting helps indoor ferns."
	text := paper([2]string{"Abstract", "We find that shade speeds growth."}, [2]string{"Results", null + strings.Repeat(" The pots stood in a row.", 40)})
	if got := wordings(extract.Claims(text)); !slices.Contains(got, null) {
		t.Errorf("got %q", got)
	}
}

func TestANameThatOnlyThePaperKnowsIsMarked(t *testing.T) {
	for reference, marked := range map[string]bool{"Khan. Growing ferns. 2020.": true, "Khan. The FernNet benchmark. 2020.": false} {
		text := paper([2]string{"Abstract", "We find that shade helps on FernNet."}, [2]string{"Results", strings.Repeat("FernNet was there. ", 10)})
		text.References = []segment.Reference{{Text: reference}}
		if claims := extract.Claims(text); claims[0].NeedsContext != marked {
			t.Errorf("beside %q: %+v", reference, claims)
		}
	}
}

func TestRepeatsInOtherWordsAreFolded(t *testing.T) {
	const finding = "We find that daily misting of Boston ferns harms leaf growth, leading to bare stems by the end of a long winter indoors."
	for again, folded := range map[string]bool{
		"Daily misting of Boston ferns degrades leaf growth: the fronds of most plants turned yellow within about three weeks.":   true,
		"Daily misting of Staghorn ferns degrades leaf growth: the fronds of most plants turned yellow within about three weeks.": false,
	} {
		claims := extract.Claims(paper([2]string{"Abstract", finding}, [2]string{"Conclusion", again}))
		if got := len(claims[0].Restatements) == 1; got != folded {
			t.Errorf("%q gave %+v", again, claims)
		}
	}
}

func TestARestatementSpeaksForAFindingThatLeans(t *testing.T) {
	const whole = "We find that misting cuts leaf loss of indoor ferns by 12%."
	claims := extract.Claims(paper([2]string{"Abstract", "We find that it cuts leaf loss of indoor ferns by 12%."}, [2]string{"Conclusion", whole}))
	if len(claims) != 1 || claims[0].Quote != whole || claims[0].NeedsContext || len(claims[0].Restatements) != 1 {
		t.Errorf("got %+v", claims)
	}
}
