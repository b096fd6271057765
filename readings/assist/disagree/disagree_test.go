package disagree

import (
	"context"
	"fmt"
	"testing"

	"stemma/readings/assist/model"
)

func paper(work string, wordings ...string) Paper {
	p := Paper{Work: work}
	for _, wording := range wordings {
		if e, found := effectOf(wording); found {
			p.Findings = append(p.Findings, Finding{Wording: wording, effect: e, spelled: wording})
		}
	}
	return p
}

func find(t *testing.T, reader model.Reader, papers ...Paper) Result {
	t.Helper()
	result, err := Find(t.Context(), reader, papers, 1000, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestWhatTheRulesTakeForOpposed(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want int
	}{
		{"Aspirin reduces mortality.", "Aspirin did not reduce mortality.", 1},
		{"Aspirin reduces mortality.", "Low-dose aspirin increased mortality.", 1},
		{"Aspirin reduces mortality.", "Aspirin had no effect on mortality.", 1},
		{"Pruning improves accuracy.", "Pruning performs worse than the baseline.", 1},
		{"Surgery outperforms physiotherapy.", "Physiotherapy is better than surgery.", 1},
		{"More layers improve accuracy.", "Fewer layers improve accuracy.", 1},
		{"More layers improve accuracy.", "Fewer layers reduce accuracy.", 0},
		{"Surgery outperforms physiotherapy.", "Physiotherapy is worse than surgery.", 0},
		{"Surgery outperforms physiotherapy.", "Surgery is worse than rest.", 0},
		{"Aspirin reduces mortality.", "Warfarin did not reduce mortality.", 0},
		{"Aspirin reduces mortality.", "Aspirin increases bleeding.", 0},
		{"Aspirin reduces pain.", "Aspirin improves pain.", 0},
		{"Low-dose aspirin reduces mortality.", "High-dose aspirin increases mortality.", 0},
		{"Pruning does not improve accuracy.", "Pruning harms accuracy.", 0},
		{"Training improves accuracy.", "Weak trainers harm accuracy.", 0},
		{"Training improves accuracy.", "More training harms accuracy.", 0},
	} {
		for _, pair := range [][2]string{{c.a, c.b}, {c.b, c.a}} {
			if got := find(t, nil, paper("one", pair[0]), paper("two", pair[1])); len(got.Disagreements) != c.want || !got.ByWords {
				t.Errorf("%q gives %+v", pair, got)
			}
		}
	}
}

func TestWhoCannotDisagree(t *testing.T) {
	const yes, no = "Aspirin reduces mortality.", "Aspirin did not reduce mortality."
	if got := find(t, nil, paper("one", no), paper("two", yes)).Disagreements; got[0].Wording != yes || got[0].Denies.Paper != 0 {
		t.Errorf("the wording should have no negation: %+v", got)
	}
	if got := find(t, nil, paper("one", yes), paper("one", no)).Disagreements; len(got) > 0 {
		t.Errorf("twins disagree: %+v", got)
	}
	if got := find(t, nil, paper("one", yes), paper("two", no, "Daily aspirin reduces mortality.")).Disagreements; len(got) > 0 {
		t.Errorf("a paper that finds both ways disagrees: %+v", got)
	}
}

// judge finds all texts alike, and gives the same chance to each contradiction.
type judge struct {
	model.Ranker
	contradict float32
	read       int
}

func (*judge) Embed(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for range texts {
		vectors = append(vectors, []float32{1})
	}
	return vectors, nil
}

func (j *judge) Entail(_ context.Context, pairs []model.Pair) (answers []model.Entailment, _ error) {
	for _, pair := range pairs {
		if pair.Premise == pair.Hypothesis {
			answers = append(answers, model.Entailment{Entail: 1})
		} else {
			answers = append(answers, model.Entailment{Contradict: j.contradict, Neutral: 1 - j.contradict})
		}
	}
	j.read++
	return answers, nil
}

func TestTheModelDecidesAtABoundedCost(t *testing.T) {
	var papers []Paper
	for i := range 30 {
		papers = append(papers, paper(fmt.Sprint("yes", i), "Shade increases growth."), paper(fmt.Sprint("no", i), "Shade reduces growth."))
	}
	for contradict, want := range map[float32]int{0.9: MostJudged, 0.2: 0} {
		reader := &judge{contradict: contradict}
		if got := find(t, reader, papers...); len(got.Disagreements) != want || got.ByWords || reader.read != MostJudged {
			t.Errorf("at %v: %d found, %d read", contradict, len(got.Disagreements), reader.read)
		}
	}
}
