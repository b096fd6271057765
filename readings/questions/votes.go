package questions

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"stemma/readings/assist/drift"
	"stemma/readings/assist/stance"
	"stemma/readings/view"
	"stemma/segment/english"
)

// A whole paper has many sentences near any statement, and some of them seem to contradict it merely by being about
// something else. So more is asked of a side than in an abstract, and more of a no than of a yes.
const (
	// A sentence can take a side for its work if it is this surely a finding, and not further than widestGap behind the best.
	votingFinding, widestGap, mostVoters = 0.35, 6, 5
	// yesPriority and noPriority are the least that a sentence needs to take each side.
	yesPriority, noPriority = 6, 8
	// mixedGap is how far behind one side the other may be, for the work to be mixed.
	mixedGap = 4
	// plainlyRelevant is the relevance from which a sentence is on the point, whatever its words.
	plainlyRelevant = 3
	// The entailment model must be this sure of a sentence alone, and stance.Judge of sentences together.
	sureOfYes, sureOfNo, sureTogether = 0.7, 0.9, 0.75
	// sureOfUnnamed is asked of a yes that does not name what is compared. The model takes any winner for the one asked about.
	sureOfUnnamed = 0.9
)

// vote is a stance, with the sentences that carry it, the best first.
type vote struct {
	stance     stance.Stance
	confidence float64
	by         []*sentence
	byWords    bool
}

// weighSentences gives the stance of a work's own relevant sentences, which come the best first. Each is judged
// alone, so that the first quote is one that says so. If none settles it, the best few are judged together.
func weighSentences(ctx context.Context, q query, own []*sentence) (vote, error) {
	own = slices.DeleteFunc(slices.Clone(own), func(s *sentence) bool { return s.Background })
	if q.reader == nil {
		return judgeTogether(ctx, q, own)
	}
	voters := slices.DeleteFunc(slices.Clone(own), func(s *sentence) bool { return s.Finding < votingFinding })
	if len(voters) > 0 {
		least := max(yesPriority, voters[0].priority()-widestGap)
		voters = slices.DeleteFunc(voters[:min(len(voters), mostVoters)], func(s *sentence) bool { return s.priority() < least })
	}
	var votes []vote
	for _, s := range voters {
		if len(votes) > 0 && s.priority() < votes[0].by[0].priority()-mixedGap {
			break // It could not change the stance.
		}
		j, err := stance.Judge(ctx, q.reader, q.words, []stance.Candidate{{Text: s.spelled}}, nil)
		if err != nil {
			return vote{}, err
		} else if j.ByWords {
			return judgeTogether(ctx, q, voters)
		}
		side, err := checkConverse(ctx, q, s, j.Scores, sideOf(q, j, s))
		if err != nil {
			return vote{}, err
		} else if side != stance.Unsure {
			votes = append(votes, vote{stance: side, confidence: confidenceIn(j, side), by: []*sentence{s}})
		}
	}
	switch {
	case len(votes) > 0:
		return combine(votes), nil
	case len(voters) == 0:
		return vote{stance: stance.Unsure}, nil
	}
	return judgeTogether(ctx, q, own[:min(len(own), mostQuotes)])
}

// sideOf gives the side that one sentence takes beyond doubt, or else Unsure.
func sideOf(q query, j stance.Judgement, s *sentence) stance.Stance {
	const firmDenial, faintDenial = 0.2, -0.1
	scores := j.Scores
	// It is near 1 where the sentence also bears out "it is not true that", and near -1 where it contradicts that.
	denial := scores.Against.Entail - scores.Against.Contradict
	switch {
	case j.Stance == stance.Mixed:
		return stance.Mixed
	case !scores.Asked || scores.Undecided:
		return stance.Unsure
	case scores.For.Entail >= sureOfYes && denial < 0 && !scores.Vetoed && !scores.ByChance && mayAffirm(q, s, scores):
		return stance.Affirms
	case scores.For.Contradict >= sureOfNo && mayDeny(q, s) && scores.Subject && !scores.Restated &&
		(denial >= firmDenial || denial >= faintDenial && scores.LeadNegated ||
			j.Stance == stance.Denies && s.relevance >= plainlyRelevant && (q.sides == nil || scores.Vetoed)):
		return stance.Denies
	}
	return stance.Unsure
}

// mayAffirm reports whether a sentence that the model takes for a yes compares the right things, the right way round.
func mayAffirm(q query, s *sentence, scores stance.Scores) bool {
	return !comparesOtherwise(q.words, s.spelled) && (q.sides == nil || hasAny(s.spelled, q.sides.first) || scores.For.Entail >= sureOfUnnamed)
}

// mayDeny reports whether a sentence is close enough to a statement to deny it. The model reads anything else
// that is said of the same subject as a denial, so it must also touch on how the statement goes on.
// Where the ranker doubts it, the paper must at least use all of the statement's words somewhere.
func mayDeny(q query, s *sentence) bool {
	if !q.sides.areRivalsIn(s.spelled) || s.relevance < 0 && s.strange {
		return false
	}
	words := strings.Fields(q.words)
	end := drift.Topics(strings.Join(words[len(words)/2:], " "))
	return s.Finding >= votingFinding && s.priority() >= noPriority &&
		(s.relevance >= plainlyRelevant || len(end) == 0 || hasAny(s.spelled, end) || english.HasNegation(s.spelled))
}

// evenOdds is the confidence of what no labelled set measures.
const evenOdds = 0.5

func confidenceIn(j stance.Judgement, side stance.Stance) float64 {
	if j.Stance == side {
		return j.Confidence
	}
	return evenOdds
}

// combine goes by the first vote, unless one close behind it differs. A mixed vote starts with a sentence for each side.
func combine(votes []vote) vote {
	all := votes[0]
	for _, v := range votes[1:] {
		if v.stance == votes[0].stance {
			all.by = append(all.by, v.by...)
		} else if all.stance != stance.Mixed && v.by[0].priority() >= all.by[0].priority()-mixedGap {
			all.stance, all.confidence, all.by = stance.Mixed, evenOdds, slices.Insert(all.by, 1, v.by...)
		}
	}
	return all
}

// judgeTogether judges sentences as one text. Unless that is sure of a side, the vote is Unsure and has no sentences.
func judgeTogether(ctx context.Context, q query, voters []*sentence) (vote, error) {
	inOrder := slices.SortedFunc(slices.Values(voters), func(a, b *sentence) int { return cmp.Or(a.Index-b.Index, a.Start-b.Start) })
	candidates := view.Each(inOrder, func(s *sentence) stance.Candidate { return stance.Candidate{Text: s.spelled, Finding: s.Finding} })
	j, err := stance.Judge(ctx, q.reader, q.words, candidates, nil)
	if err != nil {
		return vote{}, err
	}
	v := vote{j.Stance, j.Confidence, view.Each(j.Used, func(at int) *sentence { return inOrder[at] }), j.ByWords}
	holds := j.Stance == stance.Mixed
	switch sure := j.Confidence >= sureTogether; j.Stance {
	case stance.Affirms:
		holds = (j.ByWords || sure) && mayAffirm(q, v.by[0], j.Scores)
	case stance.Denies:
		// Sentences on different things, run together, often read as a denial that none of them makes.
		holds = j.ByWords || sure && mayDeny(q, v.by[0]) && j.Scores.Lead.Contradict >= evenOdds
	}
	if !holds {
		return vote{stance: stance.Unsure, byWords: j.ByWords}, nil
	}
	return v, nil
}
