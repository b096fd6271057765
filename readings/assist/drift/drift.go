// Package drift marks the words by which a restatement departs from its original, and suggests a fidelity.
// It goes by English word lists and a small model of words, so what it finds is a suggestion, and always comes with its reason.
//
// Two sets of rules work apart. A restatement is faithful only if each difference is of a kind known to be harmless
// (explain.go). Otherwise the rules for flags look for known kinds of harm, and where they find none it is unclear.
package drift

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"stemma/graph"
)

// Links store what a comparison finds, so the graph declares these.
type (
	// Flag is one departure.
	Flag = graph.Flag
	// Kind is a way in which a restatement departs from its original.
	Kind = graph.FlagKind
	// Range is a part of a text.
	Range = graph.Range
)

// The kinds of flag.
const (
	HedgeDropped       Kind = "hedge_dropped"
	HedgeAdded         Kind = "hedge_added"
	CorrelationToCause Kind = "correlation_to_cause"
	CauseToCorrelation Kind = "cause_to_correlation"
	ScopeWidened       Kind = "scope_widened"
	ScopeNarrowed      Kind = "scope_narrowed"
	ConditionDropped   Kind = "condition_dropped"
	ComparatorDropped  Kind = "comparator_dropped"
	GoalAsResult       Kind = "goal_as_result"
	NumberChanged      Kind = "number_changed"
	PointsToPercent    Kind = "points_to_percent"
	NegationFlipped    Kind = "negation_flipped"
	DirectionFlipped   Kind = "direction_flipped"
	IntensifierAdded   Kind = "intensifier_added"
)

// The fidelities that a comparison can suggest. Only a person can tell that a claim is misattributed.
const (
	Faithful     = "faithful"
	Strengthened = "strengthened"
	Weakened     = "weakened"
	Distorted    = "distorted"
	Unclear      = "unclear"
)

// meanings gives each kind its name, and how far it strengthens a claim. A kind with no weight distorts it.
var meanings = map[Kind]struct {
	name   string
	weight int
}{
	HedgeDropped:       {"A hedge was dropped", 3},
	HedgeAdded:         {"A hedge was added", -3},
	CorrelationToCause: {"A correlation became a cause", 7},
	CauseToCorrelation: {"A cause became a correlation", -7},
	ScopeWidened:       {"The scope was widened", 1},
	ScopeNarrowed:      {"The scope was narrowed", -1},
	ConditionDropped:   {"A condition was dropped", 1},
	ComparatorDropped:  {"What it was compared with was dropped", 1},
	GoalAsResult:       {"A goal is told as a result", 7},
	IntensifierAdded:   {"An intensifier was added", 1},
	NumberChanged:      {name: "A number changed"},
	PointsToPercent:    {name: "Points and per cent were mixed up"},
	NegationFlipped:    {name: "One denies what the other affirms"},
	DirectionFlipped:   {name: "The direction was reversed"},
}

// Result is a suggested fidelity and the flags behind it. Flags is never nil.
type Result struct {
	Fidelity string `json:"fidelity"`
	Flags    []Flag `json:"flags"`
	// Reason says why it is unclear, where there is no flag.
	Reason string `json:"reason,omitempty"`
	// Alike says that the two share most of their words, which does not make them agree.
	Alike bool `json:"-"`
}

// Texts are what a user sends to be compared.
type Texts struct {
	Original    string `json:"original"`
	Restatement string `json:"restatement"`
}

// Longest is the most code points that Check lets through in either text.
const Longest = 20_000

// Check refuses a user's texts where one is blank or too long.
func Check(original, restatement string) error {
	for _, field := range [][2]string{{"original", original}, {"restatement", restatement}} {
		if strings.TrimSpace(field[1]) == "" {
			return fmt.Errorf("%q is missing or empty", field[0])
		}
		if utf8.RuneCountInString(field[1]) > Longest {
			return fmt.Errorf("%q is longer than the limit of %d characters", field[0], Longest)
		}
	}
	return nil
}

// Compare sets each sentence of the restatement beside the sentences of the original that it draws on.
func Compare(original, restatement string) Result {
	was, now := sentencesWithSigns(original), sentencesWithSigns(restatement)
	left, explained := explain(was, now)
	if explained {
		return Result{Fidelity: Faithful, Flags: []Flag{}, Alike: true}
	}
	sources := withoutSigns(was)
	var changes []change
	alike := false
	for _, restated := range withoutSigns(now) {
		if p := align(sources, restated); p.related() {
			alike = alike || p.alike()
			changes = append(changes, p.changes()...)
		} else if p.touches() {
			changes = append(changes, p.shift()...)
		}
	}
	result := Result{Fidelity: Unclear, Alike: alike, Flags: flagsOf(changes, []rune(original), []rune(restatement))}
	if len(result.Flags) > 0 {
		result.Fidelity = fidelityOf(result.Flags)
	} else {
		result.Reason = unexplainedReason(left, []rune(original), []rune(restatement))
	}
	return result
}

// Distorts reports whether a flag changes what is said, and not only how strongly.
func Distorts(flag Flag) bool { return meanings[flag.Kind].weight == 0 }

func fidelityOf(flags []Flag) string {
	sum := 0
	for _, flag := range flags {
		if Distorts(flag) {
			return Distorted
		}
		sum += meanings[flag.Kind].weight
	}
	switch {
	case sum > 0:
		return Strengthened
	case sum < 0:
		return Weakened
	}
	return Unclear
}

// change is a flag in the making.
type change struct {
	kind     Kind
	was, now words
}

// flagsOf makes one flag of each kind.
func flagsOf(changes []change, original, restatement []rune) []Flag {
	var merged []change
	for _, c := range changes {
		if i := slices.IndexFunc(merged, func(m change) bool { return m.kind == c.kind }); i >= 0 {
			merged[i] = change{c.kind, slices.Concat(merged[i].was, c.was), slices.Concat(merged[i].now, c.now)}
		} else {
			merged = append(merged, c)
		}
	}
	flags := make([]Flag, len(merged))
	for i, c := range merged {
		f := Flag{Kind: c.kind}
		f.Original, f.OriginalWords = marked(c.was, original)
		f.Restatement, f.RestatementWords = marked(c.now, restatement)
		f.Reason = reasonFor(meanings[c.kind].name, f.OriginalWords, f.RestatementWords)
		flags[i] = f
	}
	return flags
}

// marked returns the tokens' ranges in order, with those that touch joined.
func marked(tokens words, text []rune) ([]Range, []string) {
	ranges := []Range{}
	for _, t := range slices.SortedFunc(slices.Values(tokens), func(a, b token) int { return cmp.Compare(a.Start, b.Start) }) {
		if last := len(ranges) - 1; last >= 0 && t.Start <= ranges[last].End+1 {
			ranges[last].End = max(ranges[last].End, t.End)
		} else {
			ranges = append(ranges, t.Range)
		}
	}
	written := make([]string, len(ranges))
	for i, r := range ranges {
		written[i] = string(text[r.Start:r.End])
	}
	return ranges, written
}

func unexplainedReason(left difference, original, restatement []rune) string {
	_, was := marked(left.was, original)
	_, now := marked(left.now, restatement)
	if len(was)+len(now) == 0 {
		return "There are no words to compare."
	}
	return reasonFor("A difference may change the meaning", was, now)
}

func reasonFor(name string, was, now []string) string {
	quoted := func(parts []string) string { return "“" + strings.Join(parts, "”, “") + "”" }
	switch {
	case len(now) == 0:
		return fmt.Sprintf("%s: only the original says %s.", name, quoted(was))
	case len(was) == 0:
		return fmt.Sprintf("%s: only the restatement says %s.", name, quoted(now))
	}
	return fmt.Sprintf("%s: %s became %s.", name, quoted(was), quoted(now))
}
