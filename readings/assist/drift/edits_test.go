package drift

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// An edit is a sentence with choices in it. "{a|b|c}" gives the original one choice and the restatement another.
// A word in capitals, such as AGENT, is filled at random, and alike in both.
var harmfulEdits = map[string][]string{
	"unit": {
		"AGENT raised OUTCOME by COUNT{%| times| percentage points| points per year}.",
		"GROUP took COUNT {mg|g|Mg|mL|mM|mm|μg|mg/kg|mg per day|mg per week|mSv|MSv|Gy} of AGENT.",
		"OUTCOME fell at COUNT {°C|°F|K|Hz|kHz|mW|MW|weeks|months}.",
		"AGENT costs {$|€|£}COUNT.",
	},
	"bound": {
		"AGENT raised OUTCOME by {at least|at most|more than|less than|exactly|nearly} COUNT%.",
		"AGENT raised OUTCOME in GROUP (p {<|>|=} 0.05).",
		`OUTCOME falls where \(x {\leq|\geq|<|>|\neq} COUNT\).`,
		"AGENT raised OUTCOME {by|to|from} COUNT%.",
	},
	"number": {"AGENT changed OUTCOME by {0.5|-0.5|5|50|5 million|5e-3|5²}.", "OUTCOME fell in {1998|1999|2000}.", "OUTCOME lay in the range {[1, 5]|[1, 9]|[2, 5]}."},
	"quantifier": {
		"AGENT helped {all|most|some|few|a few|no|many|both|only|other|not all} GROUP.",
		"AGENT {always|often|sometimes|rarely|never|still|no longer|first} raises OUTCOME.",
	},
	"antonym": {
		"AGENT was the {most|least} effective of the four.", "AGENT gave the {best|worst|highest|lowest|first|last} OUTCOME.",
		"AGENT is {necessary|sufficient|safe|toxic|unsafe} for GROUP.", "GROUP {accepted|refused|bought|sold|preferred|avoided} AGENT.",
		"AGENT {raised|lowered|restored|abolished|matched} OUTCOME.", "OUTCOME was {stable|unstable|early|late|high|low|above normal|below normal} in GROUP.",
	},
	"negation": {"The gains in OUTCOME {were|weren't|were hardly|were almost} significant.", "AGENT {could|couldn't|did not|did|won't} raise OUTCOME."},
	"modal":    {"GROUP {must|should|may|will|would|need not|must not} take AGENT."},
	"relation": {
		"OUTCOME rose {before|after|during|without|with|despite|because of|until} AGENT.",
		"OUTCOME rose {because|although|if|unless|only if|and so} GROUP took AGENT.", "GROUP need AGENT {and|or|but not|instead of} RIVAL.",
	},
	"swapped roles": {
		"{GROUP slept less than OTHERS|OTHERS slept less than GROUP}.", "{GROUP infected OTHERS|OTHERS infected GROUP|GROUP were watched by OTHERS}.",
		"{AGENT replaced RIVAL|AGENT was replaced by RIVAL}.", "We measured the effect {of AGENT on RIVAL|of RIVAL on AGENT}.",
		"GROUP moved {from AGENT to RIVAL|to AGENT from RIVAL|from RIVAL to AGENT}.", "{If OUTCOME rises, RESULT falls|OUTCOME rises if RESULT falls}.",
		"{GROUP scored 50% higher than OTHERS|OTHERS scored 50% lower than GROUP}.", "{All GROUP are OTHERS|All OTHERS are GROUP}.",
	},
	"swapped outcomes": {
		"AGENT raised {OUTCOME and lowered RESULT|RESULT and lowered OUTCOME}.", "AGENT changed {OUTCOME but not RESULT|RESULT but not OUTCOME}.",
		"OUTCOME was {12 in GROUP and 47 in OTHERS|47 in GROUP and 12 in OTHERS}.", "AGENT and RIVAL scored {12 and 47|47 and 12}, respectively.",
	},
	"moved word": {
		"{Only GROUP took AGENT|GROUP took only AGENT}.", "{Not all GROUP took AGENT|All GROUP did not take AGENT}.",
		"AGENT {may raise OUTCOME and does lower RESULT|raises OUTCOME and may lower RESULT}.",
	},
	"other subject": {"AGENT raised OUTCOME in {GROUP|OTHERS|the rest}.", "{Vitamin A|Vitamin D|IL-6|IL-8|CD4+ blood|CD4- blood} raised OUTCOME.", "AGENT raised {|median |peak |self-reported }OUTCOME."},
	"reservation": {
		"AGENT raised OUTCOME{|, but the difference was not significant| (but only until 2020)| at first|. This did not last|, or so it was claimed}.",
		"{|Critics deny that |Nobody showed that |It is a myth that |Simulations show that }AGENT raises OUTCOME.",
	},
}

var harmlessEdits = map[string][]string{
	"report":   {"{|We find that |Our results show that |Quill et al. (2021) reported that |Moreover, }AGENT raises OUTCOME in GROUP."},
	"citation": {"AGENT raises OUTCOME{| [3]| [4, 7]| (Quill and Reed, 2020)}."},
	"synonym":  {"AGENT {raises|increases|boosted} OUTCOME.", "AGENT {may|might|could|appears to} {reduce|decrease|lower|cut} OUTCOME {in|among} GROUP."},
	"typing":   {"AGENT {didn't|didn’t|did not|did  not|failed to} raise OUTCOME{.|}", `AGENT raised OUTCOME by COUNT{%| %| percent| per cent|\%}.`},
	"unit":     {"GROUP took {0.5 g|500 mg|500 milligrams|500mg} of AGENT for {two weeks|14 days|2 weeks}.", "AGENT helped {25% of|a quarter of|one in four} GROUP."},
	"voice":    {"{AGENT reduced OUTCOME|OUTCOME was reduced by AGENT} in GROUP.", "{GROUP watched OTHERS|OTHERS were watched by GROUP}."},
	"order":    {"{In GROUP, AGENT raises OUTCOME|AGENT raises OUTCOME in GROUP}.", "AGENT raised {the OUTCOME of GROUP|GROUP' OUTCOME}."},
	"converse": {"{GROUP slept less than OTHERS|OTHERS slept more than GROUP}.", "{AGENT outperforms RIVAL|RIVAL is worse than AGENT|AGENT beats RIVAL}."},
}

// edited makes an original and its restatement.
func edited(edit string, random *rand.Rand) (original, restatement string) {
	two := func(choices string) (string, string) {
		all := strings.Split(choices, "|")
		order := random.Perm(len(all))
		return all[order[0]], all[order[1]]
	}
	for {
		before, rest, found := strings.Cut(edit, "{")
		if original, restatement = original+before, restatement+before; !found {
			break
		}
		choices, after, _ := strings.Cut(rest, "}")
		was, now := two(choices)
		original, restatement, edit = original+was, restatement+now, after
	}
	agent, rival := two("aspirin|shade|green tea|pruning|tutoring|fertiliser|distillation")
	outcome, result := two("survival|blood pressure|recall|turnout|crop height|income|latency")
	group, others := two("nurses|coffee drinkers|farmers|pupils|tenants|night workers")
	fill := strings.NewReplacer("AGENT", agent, "RIVAL", rival, "OUTCOME", outcome, "RESULT", result, "GROUP", group, "OTHERS", others,
		"COUNT", fmt.Sprint(2+random.IntN(60)))
	sentence := func(s string) string { s = fill.Replace(s); return strings.ToUpper(s[:1]) + s[1:] }
	return sentence(original), sentence(restatement)
}

var wellFormedEdit = regexp.MustCompile(`^[^{}|]*(\{[^{}]*\|[^{}]*\}[^{}|]*)+$`)

func testEdits(t *testing.T, edits map[string][]string, faithful bool) {
	for kind, templates := range edits {
		t.Run(kind, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			for _, edit := range templates {
				if !wellFormedEdit.MatchString(edit) {
					t.Fatalf("%q is malformed: it needs choices in braces, parted by |", edit)
				}
				for range 60 {
					original, restatement := edited(edit, random)
					if got := Compare(original, restatement); (got.Fidelity == Faithful) != faithful {
						t.Errorf("%q as %q: %+v", original, restatement, got)
						break
					}
				}
			}
		})
	}
}

func TestHarmfulEditsAreNeverFaithful(t *testing.T) { testEdits(t, harmfulEdits, false) }

func TestHarmlessEditsStayFaithful(t *testing.T) { testEdits(t, harmlessEdits, true) }

// Whatever the lists know, no word of a faithful restatement can be exchanged for an unknown one, and none added.
func TestAnUnknownWordIsNeverFaithful(t *testing.T) {
	for _, fields := range pairs(t, "pairs.txt") {
		if fields[0] != Faithful || strings.Contains(fields[2], "et al") {
			continue
		}
		words := strings.Fields(fields[2])
		for i := range words {
			for _, rest := range [][]string{words[i:], words[i+1:]} {
				changed := strings.Join(words[:i], " ") + " quasi " + strings.Join(rest, " ")
				if Compare(fields[1], changed).Fidelity == Faithful {
					t.Errorf("%q as %q is faithful", fields[1], changed)
				}
			}
		}
	}
}
