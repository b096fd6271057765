package questions

import (
	"testing"

	"stemma/readings/assist/drift"
	"stemma/readings/assist/model"
	"stemma/readings/assist/stance"
)

func TestASentenceTakesASideOnlyBeyondDoubt(t *testing.T) {
	yes, no, neither := model.Entailment{Entail: 0.95}, model.Entailment{Contradict: 0.95}, model.Entailment{Neutral: 1}
	for name, c := range map[string]struct {
		scores    stance.Scores
		relevance float64
		want      stance.Stance
	}{
		"yes":                     {stance.Scores{For: yes, Against: no}, 9, stance.Affirms},
		"no":                      {stance.Scores{For: no, Against: yes, Subject: true}, 9, stance.Denies},
		"entails both":            {stance.Scores{For: yes, Against: yes}, 9, stance.Unsure},
		"contradicts both":        {stance.Scores{For: no, Against: no, Subject: true}, 9, stance.Unsure},
		"only against the denial": {stance.Scores{For: neither, Against: no}, 9, stance.Unsure},
		"another number":          {stance.Scores{For: yes, Against: no, Vetoed: true}, 9, stance.Unsure},
		"not significant":         {stance.Scores{For: yes, Against: no, ByChance: true}, 9, stance.Unsure},
		"another subject":         {stance.Scores{For: no, Against: yes}, 9, stance.Unsure},
		"a distant no":            {stance.Scores{For: no, Against: yes, Subject: true}, 7, stance.Unsure},
	} {
		c.scores.Asked = true
		s := &sentence{relevance: c.relevance - findingLift, spelled: "Shade helps ferns."}
		s.Finding = 1
		if got := sideOf(query{words: "Shade helps ferns."}, stance.Judgement{Scores: c.scores}, s); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAPaperThatNeverUsesAWordCannotDenyFromAfar(t *testing.T) {
	for _, c := range []struct {
		relevance     float64
		strange, want bool
	}{{-1, false, true}, {-1, true, false}, {1, true, true}} {
		s := &sentence{relevance: c.relevance, nearness: 1, strange: c.strange, spelled: "Ferns like water."}
		s.Finding = 1
		if got := mayDeny(query{words: "Shade helps ferns."}, s); got != c.want {
			t.Errorf("%+v gave %t", c, got)
		}
	}
}

func TestAComparisonWithSomethingElseIsNoYes(t *testing.T) {
	for sentence, want := range map[string]bool{
		"Mulch with straw outperforms bare soil.":   true,
		"Straw is better than mulch.":               true,
		"Mulch does better than straw.":             false,
		"Compared with straw, mulch does better.":   false,
		"Mulch gave four kilos, and straw gave two": false,
	} {
		if got := comparesOtherwise("Mulch beats straw.", sentence); got != want {
			t.Errorf("%q gave %t", sentence, got)
		}
	}
}

func TestSidesThatAreCloseMakeAWorkMixed(t *testing.T) {
	of := func(side stance.Stance, relevance float64) vote {
		return vote{stance: side, by: []*sentence{{relevance: relevance}}}
	}
	if got := combine([]vote{of(stance.Affirms, 12), of(stance.Affirms, 11), of(stance.Denies, 10)}); got.stance != stance.Mixed || got.by[1].relevance != 10 {
		t.Errorf("got %+v", got)
	}
	if got := combine([]vote{of(stance.Affirms, 14), of(stance.Denies, 9)}); got.stance != stance.Affirms || len(got.by) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestConditionsAreWhatTheQuestionLeavesOpen(t *testing.T) {
	q := query{topics: drift.Topics("Shade helps ferns when the soil is dry.")}
	for sentence, want := range map[string]string{
		"Shade helps ferns only when pots exceed 1.5 litres, we find.": "only when pots exceed 1.5 litres",
		"On hard potting tasks shade helps ferns.":                     "On hard potting tasks",
		"Shade helps ferns when the soil is dry.":                      "",
		"Shade helps ferns when compared with full sun.":               "",
		"Shade helps not only in spring but also in autumn.":           "",
		"Shade helps whenever it falls on the leaves.":                 "",
	} {
		if got := conditionsIn(q, sentence); got != want {
			t.Errorf("%q gave %q, want %q", sentence, got, want)
		}
	}
}
