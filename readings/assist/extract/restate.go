package extract

import (
	"cmp"
	_ "embed"
	"math"
	"slices"
	"strings"

	"stemma/segment/english"
)

const (
	// Sentences whose terms have a cosine of sameTerms say the same, unless they disagree.
	sameTerms = 0.5
	// At nearTerms one is not worth a claim of its own.
	nearTerms       = 0.4
	maxRestatements = 3
	// termSize cuts long stems, so that "accuracy" meets "accurate".
	termSize = 6
)

func termOf(word string) string { return english.Prefix(english.Stem(word), termSize) }

//go:embed synonyms.txt
var synonymsFile string

// synonyms gives the term that stands for another, or "" for one that only tells how a finding was come by.
var synonyms = func() map[string]string {
	all := map[string]string{}
	for _, words := range english.Lines(synonymsFile) {
		for _, word := range words[1:] {
			all[termOf(word)] = termOf(strings.TrimPrefix(words[0], "-"))
		}
	}
	return all
}()

// termsOf gives the distinct stems of the words that carry meaning, in order of the alphabet.
func termsOf(words []string) []string {
	terms := make([]string, 0, len(words))
	for _, word := range words {
		if !emptyWords[word] {
			term := termOf(word)
			if same, known := synonyms[term]; known {
				term = same
			}
			if term != "" {
				terms = append(terms, term)
			}
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

func shared(sorted, terms []string) (count int) {
	for _, term := range terms {
		if _, found := slices.BinarySearch(sorted, term); found {
			count++
		}
	}
	return count
}

func (w *work) weighTerms() {
	w.rarity = make(map[string]float64, 4*len(w.sentences))
	for _, c := range w.sentences {
		c.terms = termsOf(c.words)
		if c.gist = c.terms; c.score > 0 {
			c.gist = termsOf(english.Words(mainClause(c.Quote)))
		}
		for _, term := range c.terms {
			w.rarity[term]++
		}
	}
	// The addition keeps a short text's repeated terms from weighing nothing.
	for term, count := range w.rarity {
		w.rarity[term] = math.Log(float64(len(w.sentences)+100) / (count + 2))
	}
	for _, c := range w.sentences {
		for _, term := range c.terms {
			c.size += w.rarity[term]
		}
	}
}

func (w *work) likeness(a, b *candidate) float64 {
	sum := 0.0
	for these, those := a.terms, b.terms; len(these) > 0 && len(those) > 0; {
		order := strings.Compare(these[0], those[0])
		if order == 0 {
			sum += w.rarity[these[0]]
		}
		if order <= 0 {
			these = these[1:]
		}
		if order >= 0 {
			those = those[1:]
		}
	}
	return sum / math.Sqrt(max(a.size*b.size, 1))
}

// overlap is for a work's main finding, whose terms are its commonest and so weigh least. It is the share of the
// shorter main clause's terms that the other has, brought to the scale of likeness.
func overlap(a, b *candidate) float64 {
	const fewest, scale = 4, 0.7
	if len(a.gist) > len(b.gist) {
		a, b = b, a
	}
	both := shared(a.gist, b.gist)
	if both < fewest || len(b.gist) > 2*len(a.gist) {
		return 0
	}
	// The same words about another drug or data set are another finding.
	for _, word := range strings.Fields(a.Quote)[1:] {
		if word = strings.Trim(word, ".,;:()"); word != strings.ToLower(word) && !strings.Contains(b.Quote, word) {
			return 0
		}
	}
	return scale * float64(both) / float64(len(a.gist))
}

// tie gives each free sentence to the finding that it restates most closely.
func (w *work) tie(findings []finding) {
	type pair struct {
		finding, sentence int
		likeness          float64
	}
	var pairs []pair
	for i, f := range findings {
		f.lead.taken = true
		for j, c := range w.sentences {
			// Neighbours share words because they go on, not because they repeat.
			if c.taken || c.Passage == f.lead.Passage {
				continue
			}
			if likeness := max(w.likeness(f.lead, c), overlap(f.lead, c)); likeness >= nearTerms && f.lead.agrees(c) {
				if c.echo = true; likeness >= sameTerms && w.mayRestate(c) {
					pairs = append(pairs, pair{i, j, likeness})
				}
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.likeness, a.likeness) })
	owners := map[int]int{}
	counts := make([]int, len(findings))
	for _, p := range pairs {
		if c := w.sentences[p.sentence]; !c.taken && counts[p.finding] < maxRestatements {
			c.taken, owners[p.sentence] = true, p.finding
			counts[p.finding]++
		}
	}
	for j, c := range w.sentences {
		if i, owned := owners[j]; owned {
			findings[i].others = append(findings[i].others, c)
		}
	}
}

func (w *work) mayRestate(c *candidate) bool {
	return c.isStatement() && !c.cues.has("housekeeping") && (w.article || !c.isOthers()) && (c.asserts() || !c.cues.has("method") && !c.cues.has("plans"))
}

// agrees is false for sentences that differ in negation, direction or numbers, or in what beats what.
func (c *candidate) agrees(other *candidate) bool {
	opposed := func(a, b *candidate) bool {
		return a.cues.has("up") && !b.cues.has("up") && b.cues.has("down") || a.cues.has("down") && !b.cues.has("down") && b.cues.has("up")
	}
	return english.HasNegation(c.Quote) == english.HasNegation(other.Quote) && !opposed(c, other) && !opposed(other, c) &&
		(givesAll(c.Quote, other.Quote) || givesAll(other.Quote, c.Quote)) && !c.reverses(other)
}

// givesAll reports whether a sentence has every number of another that is written in digits, and in no other unit.
func givesAll(sentence, other string) bool {
	given := quantitiesIn(sentence)
	for _, wanted := range quantitiesIn(other) {
		same := func(q english.Quantity) bool {
			q, converted := q.In(wanted.Unit)
			return q.Equals(wanted.Value) && (converted || q.Dimension == "" || wanted.Dimension == "")
		}
		if wanted.Notation == english.InDigits && !slices.ContainsFunc(given, same) {
			return false
		}
	}
	return true
}

func quantitiesIn(text string) []english.Quantity {
	return english.Quantities(english.Tokens(english.WithoutCitations(text)))
}

// reverses reports whether terms have changed sides of a comparison, in both directions.
func (c *candidate) reverses(other *candidate) bool {
	before, after := c.sides()
	otherBefore, otherAfter := other.sides()
	crosses := func(from, stays, to, left []string) bool {
		return slices.ContainsFunc(from, func(term string) bool {
			return slices.Contains(to, term) && !slices.Contains(stays, term) && !slices.Contains(left, term)
		})
	}
	return crosses(before, after, otherAfter, otherBefore) && crosses(after, before, otherBefore, otherAfter)
}

func (c *candidate) sides() (before, after []string) {
	at := slices.IndexFunc(c.words, func(word string) bool { return cues.groupsIn([]string{word}).has("pivots") })
	if at < 0 {
		return nil, nil
	}
	return termsOf(c.words[:at]), termsOf(c.words[at+1:])
}
