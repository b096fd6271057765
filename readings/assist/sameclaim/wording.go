package sameclaim

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stemma/readings/assist/drift"
	"stemma/segment/english"
)

var (
	generic          = drift.Topics(strings.Join(english.List("match", "generic"), " "))
	pointed, leaning = english.Set("match", "pointed"), english.Set("match", "leaning")
)

// Wording is a claim's words, read once for all its comparisons.
type Wording struct {
	text string
	// form keeps every word, number and sign in its place, and drops only how they were typed.
	form string
	// topics are the stems of what it is about, and particular counts those that are not generic.
	topics     []string
	particular int
	// Leans says that its meaning depends on its source, as that of "our method" does.
	Leans bool
}

var (
	typed = strings.NewReplacer(`\(`, "", `\)`, "", " per cent", "%", " percent ", "% ", " percent.", "%.",
		"’", "'", "‐", "-", "‑", "-", "–", "-", "−", "-", "\u00ad", "", "\u200b", "")
	// A mark stands apart from its word, which tells it from an index, and is no interval such as [0, 1].
	citationMark = regexp.MustCompile(` \[[1-9]\d*\]\.?$`)
)

// Read prepares a wording. needsContext is the extractor's word that it cannot be understood alone.
func Read(text string, needsContext bool) Wording {
	w := Wording{text: text, topics: drift.Topics(text), Leans: needsContext}
	w.particular = countParticular(w.topics)
	clean := typed.Replace(strings.Join(strings.Fields(norm.NFC.String(text)), " "))
	parts := partsOf(strings.TrimSuffix(citationMark.ReplaceAllString(clean, ""), "."))
	for i, part := range parts {
		// Only a sentence's first capital is folded: 5 mW is not 5 MW.
		if i == 0 && !strings.ContainsFunc(string([]rune(part)[1:]), unicode.IsUpper) {
			parts[i] = strings.ToLower(part)
		}
		word, _, _ := strings.Cut(strings.ToLower(part), "'") // "It's" leans as "it" does.
		afterThe := slices.Contains(parts[max(i-2, 0):i], "the")
		w.Leans = w.Leans || leaning[word] || afterThe && pointed[word]
	}
	w.form = strings.Join(parts, " ")
	return w
}

// partsOf gives the words and numbers as they are written, since 10² is not 102. A compound such as "wild-type" is one part.
func partsOf(text string) (parts []string) {
	runes, last := []rune(text), english.Token{}
	for _, t := range english.WithoutHyphens(english.Tokens(text)) {
		switch {
		case t.Kind == english.Sign:
			parts = append(parts, t.Folded)
		case t.Start == last.End+1 && runes[last.End] == '-':
			parts[len(parts)-1] += "-" + t.Text
		default:
			parts = append(parts, t.Text)
		}
		last = t
	}
	return parts
}

func countParticular(topics []string) (n int) {
	for _, topic := range topics {
		if _, found := slices.BinarySearch(generic, topic); !found {
			n++
		}
	}
	return n
}

// fewestToAttach keeps "Scale improves robustness" from being one claim across fields.
const fewestToAttach = 3

// Same reports whether two wordings are one claim beyond doubt. It is an equivalence, so the order of arrival cannot matter.
func (w Wording) Same(other Wording) bool {
	return w.form == other.form && w.attachable() && other.attachable()
}

func (w Wording) attachable() bool { return !w.Leans && w.particular >= fewestToAttach }

// Likeness is how much of their particular topics two wordings share, from 0 to 1.
// It owes nothing to what else is stored, so that it is the same whenever it is asked.
func (w Wording) Likeness(other Wording) float64 {
	const genericWeight = 0.3
	weigh := func(all, particular int) float64 { return float64(particular) + genericWeight*float64(all-particular) }
	shared := w.shared(other)
	both := weigh(len(w.topics), w.particular) + weigh(len(other.topics), other.particular)
	return 2 * weigh(len(shared), countParticular(shared)) / max(both, 1)
}

func (w Wording) shared(other Wording) []string {
	return slices.DeleteFunc(slices.Clone(w.topics), func(topic string) bool { return !slices.Contains(other.topics, topic) })
}

const leastLikeness = 0.7

// Compare judges two wordings by their words alone. Their order does not matter.
func (w Wording) Compare(other Wording) Verdict {
	shared := w.shared(other)
	particular, needed := countParticular(shared), 2
	switch {
	case w.Leans || other.Leans:
		needed = 5
	case len(shared) == len(w.topics) && len(shared) == len(other.topics):
		needed = 1
	}
	if particular < needed || w.Likeness(other) < leastLikeness || w.substitutes(other) {
		return Different
	}
	return w.Stance(other)
}

// substitutes finds one statement made of two things: each has a particular topic of its own, and they stand in the same place.
func (w Wording) substitutes(other Wording) bool {
	a, b := strings.Fields(w.form), strings.Fields(other.form)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	const longest = 3
	common := countParticular(w.shared(other))
	return len(a) <= longest && len(b) <= longest && w.particular > common && other.particular > common
}

// Stance takes two wordings to be about one thing, and tells whether they agree.
func (w Wording) Stance(other Wording) Verdict {
	for _, flag := range drift.Compare(min(w.text, other.text), max(w.text, other.text)).Flags {
		if flag.Kind == drift.NegationFlipped || flag.Kind == drift.DirectionFlipped {
			return Opposite
		}
	}
	return Same
}
