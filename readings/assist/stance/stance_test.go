package stance_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/readings/assist/model"
	"stemma/readings/assist/stance"
)

// credulous finds every sentence about ferns relevant, and takes it to affirm anything unless it says "not".
type credulous struct {
	asked []model.Pair
	cut   bool
	err   error
}

func (c *credulous) Rank(_ context.Context, _ string, texts []string) (logits []float32, _ error) {
	for _, text := range texts {
		logit := float32(-11)
		if strings.Contains(strings.ToLower(text), "fern") {
			logit = 8
		}
		logits = append(logits, logit)
	}
	return logits, c.err
}

func (c *credulous) Embed(context.Context, []string) ([][]float32, error) {
	return [][]float32{{1, 0}, {0.8, 0.6}}, nil
}

func (c *credulous) Entail(_ context.Context, pairs []model.Pair) (answers []model.Entailment, _ error) {
	c.asked = append(c.asked, pairs...)
	for _, p := range pairs {
		answer := model.Entailment{Entail: 0.98, Neutral: 0.015, Contradict: 0.005, Cut: c.cut}
		if strings.Contains(p.Premise, " not ") != strings.Contains(p.Hypothesis, " not ") {
			answer.Entail, answer.Contradict = answer.Contradict, answer.Entail
		}
		answers = append(answers, answer)
	}
	return answers, nil
}

func judged(t *testing.T, reader model.Reader, claim, text string) stance.Answer {
	t.Helper()
	answer, err := stance.OfText(t.Context(), reader, claim, text)
	expect.NoError(t, err)
	for _, quote := range answer.Quotes {
		expect.Contains(t, text, quote)
	}
	return answer
}

func TestOnlyAssertionsThatBearOnTheClaimAreAskedAbout(t *testing.T) {
	const finding = "Shade helped\nthe  ferns."
	for _, c := range []struct {
		text   string
		want   stance.Stance
		quotes []string
		pairs  int
	}{
		{"Moss is soft. We asked whether shade helps ferns. " + finding, stance.Affirms, []string{finding}, 2},
		{"It is widely believed that shade helps ferns. Shade did not help ferns.", stance.Denies, []string{"Shade did not help ferns."}, 2},
		{"Prior work says that shade helps ferns. We find that shade does not help ferns.", stance.Denies, []string{"We find that shade does not help ferns."}, 2},
		{"If shade helps ferns, plant trees.", stance.Unsure, []string{"If shade helps ferns, plant trees."}, 0},
		{"Moss is soft. Does shade help ferns?", stance.Unsure, []string{"Does shade help ferns?"}, 0},
		{"We hypothesised that shade helps ferns.", stance.Unsure, []string{"We hypothesised that shade helps ferns."}, 0},
		{"Moss is not soft.", stance.Silent, []string{}, 0},
		{" \n", stance.Silent, []string{}, 0},
		{"... ---", stance.Silent, []string{}, 0},
	} {
		reader := &credulous{}
		got := judged(t, reader, "does shade help ferns", c.text)
		expect.Equal(t, c.text, got.Stance, c.want)
		expect.Equal(t, "quotes", fmt.Sprintf("%q", got.Quotes), fmt.Sprintf("%q", c.quotes))
		expect.Equal(t, "pairs", len(reader.asked), c.pairs)
	}
}

func TestTheRulesVetoWhatTheModelMisses(t *testing.T) {
	for claim, text := range map[string]string{
		"Shade raised fern growth by 40%.":  "Shade raised fern growth by 12%.",
		"Shade increases fern growth.":      "Shade decreases fern growth.",
		"Ferns grow faster than mosses.":    "Mosses grow faster than ferns.",
		"Does shade improve fern survival?": "Shade failed to improve fern survival.",
	} {
		if got := judged(t, &credulous{}, claim, text); got.Stance == stance.Affirms || len(got.Vetoes) == 0 {
			t.Errorf("%q by %q: %s, with vetoes %v", claim, text, got.Stance, got.Vetoes)
		}
		expect.Equal(t, text+" by itself", judged(t, &credulous{}, text, text).Stance, stance.Affirms)
	}
}

func TestATextThatSaysBothIsMixed(t *testing.T) {
	for _, text := range []string{
		"Shade helped ferns in summer. Shade did not help ferns in winter.",
		"Shade helped ferns in summer, but it did not help ferns in winter.",
	} {
		expect.Equal(t, text, judged(t, &credulous{}, "Does shade help ferns?", text).Stance, stance.Mixed)
	}
}

func TestNoSideIsNamedOnTheWrongGrounds(t *testing.T) {
	for text, wrong := range map[string]stance.Stance{
		"Lime did not help ferns.":                             stance.Denies,
		"Shade helped ferns, but the gain was nonsignificant.": stance.Affirms,
		"Shade helped ferns, but it did not help moss.":        stance.Mixed,
	} {
		if got := judged(t, &credulous{}, "Does shade help ferns?", text); got.Stance == wrong {
			t.Errorf("%q %s", text, got.Stance)
		}
	}
}

func TestAbbreviationsAreSpelledOutForTheModelAndNotInQuotes(t *testing.T) {
	for _, text := range []string{"We tried deep shade (DS). DS helped ferns (LS did too).", "DCS helped ferns (LS did too)."} {
		got := judged(t, &credulous{}, "Deep canopy shade helps ferns.", text)
		expect.Contains(t, got.Premise, "shade helped ferns (LS did too).")
		expect.Contains(t, got.Quotes[0], "S helped ferns")
	}
}

func TestWhatLimitsAJudgementIsSaid(t *testing.T) {
	var long strings.Builder
	for i := range 300 {
		fmt.Fprintf(&long, "Plot %d was dry. ", i)
	}
	for _, c := range []struct {
		reader            model.Reader
		claim, text, note string
		want              stance.Stance
	}{
		{&credulous{}, "Shade helps ferns.", long.String() + "Shade helps ferns.", "Of 301 sentences, the 60 closest", stance.Affirms},
		{&credulous{}, "Shade helps ferns.", strings.Repeat("x", 70_000), "the 60 closest", stance.Silent},
		{&credulous{cut: true}, "Shade helps ferns.", "Shade helps ferns.", "read only a part", stance.Affirms},
		{&credulous{}, "What helps ferns?", "Shade helps ferns.", "Yes or no cannot answer", stance.Unsure},
		{&credulous{}, "Shade helps ferns.", "Der Schatten hilft den Farnen nicht.", "text does not seem to be in English", stance.Unsure},
		{&credulous{}, "Тень помогает папоротникам?", "Shade helps ferns.", "claim does not seem to be in English", stance.Unsure},
		{&credulous{err: model.ErrUnavailable}, "Shade helps ferns.", "Shade helps ferns.", "by words alone", stance.Affirms},
	} {
		got := judged(t, c.reader, c.claim, c.text)
		expect.Equal(t, c.note, got.Stance, c.want)
		expect.Contains(t, strings.Join(got.Notes, " "), c.note)
	}
}

func TestAFailingModelIsNoJudgement(t *testing.T) {
	broken := errors.New("out of memory")
	if _, err := stance.OfText(t.Context(), &credulous{err: broken}, "Shade helps ferns.", "Shade helps ferns."); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestWordsAloneNameASideOnlyForTheSameWords(t *testing.T) {
	for text, want := range map[string]stance.Stance{
		"Moss is soft. Shade increases fern growth.":                          stance.Affirms,
		"Shade does not increase fern growth.":                                stance.Denies,
		"Shade decreases fern growth.":                                        stance.Denies,
		"Shade increases fern growth. Shade decreases fern growth in winter.": stance.Mixed,
		"Shade decreases fern growth rate variance across plots.":             stance.Unsure,
		"Shade may increase fern growth.":                                     stance.Unsure,
		"Shade increases moss growth.":                                        stance.Unsure,
		"We tested whether shade decreases fern growth.":                      stance.Unsure,
		"Moss is soft.": stance.Silent,
	} {
		expect.Equal(t, text, judged(t, nil, "Does shade increase fern growth?", text).Stance, want)
	}
}

func TestFitRecoversTheChancesBehindItsExamples(t *testing.T) {
	sure := model.Entailment{Entail: 0.9, Neutral: 0.05, Contradict: 0.05}
	near, far := stance.Scores{Asked: true, For: sure, Relevance: 5}, stance.Scores{Asked: true, For: sure, Relevance: -5}
	var examples []stance.Example
	for i := range 200 {
		for scores, chance := range map[stance.Scores]float64{near: 0.9, far: 0.3} {
			examples = append(examples, stance.Example{Scores: scores, Stance: stance.Silent})
			if float64(i) < 200*chance {
				examples[len(examples)-1].Stance = stance.Affirms
			}
		}
	}
	weights := stance.Fit(examples)
	for scores, want := range map[stance.Scores]float64{near: 0.9, far: 0.3} {
		if got, _ := weights.Chances(scores); math.Abs(got-want) > 0.02 {
			t.Errorf("at relevance %v the chance is %.2f, want %.2f", scores.Relevance, got, want)
		}
	}
}
