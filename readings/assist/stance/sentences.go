package stance

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"stemma/readings/assist/drift"
	"stemma/readings/assist/glossary"
	"stemma/readings/assist/model"
	"stemma/segment/english"
)

// Relevance is in the ranker's logits, which run from about -11 for nothing in common to 10.
const (
	// leastRelevance is that below which the entailment model is not asked: it takes what is merely unrelated for a denial.
	leastRelevance = -7
	// findingLift and othersDrop move a text's own conclusion up, and its report of earlier work down.
	findingLift, othersDrop = 8, 3
	// widestGap is how far behind the best sentence another may be and still be read.
	widestGap = 8
	mostRead  = 3
)

type cues uint64

const (
	poses cues = 1 << iota
	aim
	aimHeading
	undecided
	settles
	others
	method
	chance
	englishWord
	foreignWord
)

var cueLists = english.ReadPhrases("stance", map[string]cues{
	"poses": poses, "aim": aim, "aim-heading": aimHeading, "undecided": undecided,
	"settles": settles, "others": others, "method": method, "chance": chance,
	"english": englishWord, "foreign": foreignWord,
})

// sentence is a candidate as it is read against one statement.
type sentence struct {
	place int
	// text has its abbreviations spelled out.
	text               string
	cues               cues
	finding, relevance float64
}

type sentences []sentence

func prepare(statement string, candidates []Candidate, names *glossary.Glossary) (all sentences) {
	spellOut, seen := names.Speller(statement), map[string]bool{}
	for i, c := range candidates {
		s := sentence{place: i, text: spellOut(strings.Join(strings.Fields(c.Text), " ")), finding: c.Finding}
		words := english.Words(c.Text)
		if len(words) == 0 || seen[s.text] {
			continue
		}
		for at := range words {
			found, _ := cueLists.At(words[at:])
			if s.cues |= found; at == 0 && (found&aim != 0 || found&aimHeading != 0 && isHeading(c.Text)) {
				s.cues |= poses
			}
		}
		seen[s.text], all = true, append(all, s)
	}
	return all
}

// isHeading reports whether the first word is a label, as in "Aim: shade helps" or "OBJECTIVE We...".
func isHeading(text string) bool {
	first := strings.Fields(text)[0]
	return strings.HasSuffix(first, ":") || first == strings.ToUpper(first)
}

func (s sentence) asserts() bool {
	return !strings.HasSuffix(strings.TrimRight(s.text, `"”')`), "?") && (s.cues&poses == 0 || s.cues&settles != 0)
}

func (s sentence) reports() bool { return s.cues&method == 0 || s.cues&settles != 0 }

func (s sentence) isOthers() bool { return s.cues&others != 0 && s.cues&settles == 0 }

func (s sentence) priority() float64 {
	if s.isOthers() {
		return s.relevance + findingLift*s.finding - othersDrop
	}
	return s.relevance + findingLift*s.finding
}

func (all sentences) rank(ctx context.Context, ranker model.Ranker, query string) error {
	if len(all) == 0 {
		return nil
	}
	logits, err := ranker.Rank(ctx, query, all.texts())
	for i, logit := range logits {
		all[i].relevance = float64(logit)
	}
	return err
}

func (all sentences) asserting() sentences {
	return slices.DeleteFunc(slices.Clone(all), func(s sentence) bool { return !s.asserts() })
}

// choose gives the few sentences to go by, the best first.
func (all sentences) choose() sentences {
	best := slices.SortedStableFunc(slices.Values(all), func(a, b sentence) int { return cmp.Compare(b.priority(), a.priority()) })
	best = best[:min(len(best), mostRead)]
	for len(best) > 1 && best[len(best)-1].priority() < best[0].priority()-widestGap {
		best = best[:len(best)-1]
	}
	// Earlier work is often told only to be overturned.
	if len(best) > 0 && !best[0].isOthers() {
		best = slices.DeleteFunc(best, sentence.isOthers)
	}
	return best
}

// unasserted judges a text that asserts nothing on the statement, though it may raise the question.
func (all sentences) unasserted() Judgement {
	j := Judgement{Stance: Silent, Confidence: Trained().Unrelated}
	if j.Scores.TextRelevance = all.relevance(); j.Scores.TextRelevance >= speaksToIt {
		best := slices.MaxFunc(all, func(a, b sentence) int { return cmp.Compare(a.relevance, b.relevance) })
		j.Stance, j.Used = Unsure, []int{best.place}
	}
	return j
}

// relevance is that of the most relevant sentence.
func (all sentences) relevance() float64 {
	most := -math.MaxFloat32
	for _, s := range all {
		most = max(most, s.relevance)
	}
	return most
}

func (all sentences) places() (places []int) {
	for _, s := range all {
		places = append(places, s.place)
	}
	return places
}

func (all sentences) texts() (texts []string) {
	for _, s := range all {
		texts = append(texts, s.text)
	}
	return texts
}

// joined puts the sentences back in the order of their text.
func (all sentences) joined() string {
	ordered := sentences(slices.SortedFunc(slices.Values(all), func(a, b sentence) int { return cmp.Compare(a.place, b.place) }))
	return strings.Join(ordered.texts(), " ")
}

// coverage is the share of some topics that a text has too.
func coverage(topics []string, text string) float64 {
	held, found := drift.Topics(text), 0
	for _, topic := range topics {
		if _, has := slices.BinarySearch(held, topic); has {
			found++
		}
	}
	return float64(found) / float64(max(len(topics), 1))
}
