package general

import (
	"regexp"
	"slices"
	"strings"

	"stemma/segment/english"
)

// Effect is a proposition that says which way one thing moves another, or how it fares against another.
type Effect struct {
	// Rival is what the cause was compared with, if the proposition says.
	Cause, Outcome, Rival string
	// Way is 1 for more or better, and -1 for less or worse.
	Way int
	// Valued says that the way is for better or worse, as in "improves", and not up or down.
	Valued bool
	// Denied says that it does not move it that way. With no Way, it does not move it at all.
	Denied bool
}

// kindOfVerb tells which way a word points, by its sign, and what it says of the outcome.
type kindOfVerb int

const (
	moves kindOfVerb = iota + 1
	values
	contests
	affects
)

var effectVerbs = func() map[string]kindOfVerb {
	all := map[string]kindOfVerb{}
	for kind, words := range map[kindOfVerb]string{
		moves:     "increase+ raise+ elevate+ promote+ amplify amplifies amplified prolong+ accelerate+",
		-moves:    "decrease+ reduce+ lower+ diminish+ inhibit+ suppress+ prevent+ mitigate+ shorten+",
		values:    "improve+ enhance+ boost+ help+ benefit+",
		-values:   "harm+ hurt+ impair+ degrade+ worsen+ undermine+ hinder+",
		contests:  "outperform+ surpass+ beat+",
		-contests: "underperform+",
		affects:   "affect+ change+ alter+ influence+",
	} {
		for _, form := range english.Forms(strings.Fields(words)...) {
			if !strings.HasSuffix(form, "ing") {
				all[form] = kind
			}
		}
	}
	return all
}()

const giving = `(?:leads? to|led to|results? in|resulted in|yield(?:s|ed)?|brings?|causes?|caused|provides?|offers?|shows?|showed|achieves?|achieved|gives?|ha(?:s|ve|d)|(?:is|are|was|were) associated with)`

// phrases say in several words what one verb does.
var phrases = []struct {
	pattern *regexp.Regexp
	verb    string
}{
	{regexp.MustCompile(` ` + giving + ` (?:no|little|negligible|minimal) (?:\w+ )?(?:effect|impact|influence|difference)(?: on| in| to|$)`), " not affects"},
	{regexp.MustCompile(` ` + giving + ` (?:no|zero|little|negligible|limited) (?:\w+ )?(?:benefit|gain|improvement)s?(?: on| in| to| for|$)`), " not improves"},
	{regexp.MustCompile(` (?:performs?|performed|is|are|was|were|works?|do|does) (?:\w+ )?(?:better than|superior to|more (?:effective|accurate) than)`), " outperforms"},
	{regexp.MustCompile(` (?:performs?|performed|is|are|was|were|works?|do|does) (?:\w+ )?(?:worse than|inferior to|less (?:effective|accurate) than)`), " underperforms"},
	{regexp.MustCompile(` ` + giving + ` (?:an? )?(?:\w+ )?(?:better|improved|improvements?(?: in)?|gains?(?: in)?|positive (?:effect|impact)(?: on)?)\b| (?:is|are|be) (?:beneficial|helpful)(?: to| for)?`), " improves"},
	{regexp.MustCompile(` ` + giving + ` (?:an? )?(?:\w+ )?(?:worse|degraded|(?:degradation|degeneration|deterioration)(?: in| of)?|negative (?:effect|impact)(?: on)?)\b| (?:is|are|be) (?:harmful|detrimental)(?: to| for| rather than \w+)?`), " harms"},
	{regexp.MustCompile(` ` + giving + ` (?:an? )?(?:\w+ )?(?:higher|increased|(?:increase|rise) in)\b`), " increases"},
	{regexp.MustCompile(` ` + giving + ` (?:an? )?(?:\w+ )?(?:lower|reduced|decreased|(?:decrease|drop|decline|reduction)s? in)\b`), " decreases"},
	{regexp.MustCompile(` fail(?:s|ed)? to`), " not"},
}

var (
	helpers    = regexp.MustCompile(`(?: (?:can|could|may|might|will|do|does|did|not|cannot|\w+n[’']t|never|always|often|sometimes|even|tends? to|\w+ly|\w+ or))+$`)
	noEffectOf = regexp.MustCompile(`^there (?:is|was) no (?:\w+ )?(?:effect|impact) of (.+?) on (.+)`)
	against    = regexp.MustCompile(`(?:^|,? )(?:than|compared (?:to|with)|relative to|upon|over the) `)
	noObject   = regexp.MustCompile(`^(?:as|when|after|over|by|from|with|during|\w+ly)\b`)
	// The words before "improved" in "is improved" and "an improved" name no cause.
	noCause = regexp.MustCompile(`(?:^|\s)(?:is|are|was|were|be|been|an?|the|of|to|with|and|in|for|that|which|by|from)$`)
)

// EffectOf reads a general wording as an effect, if it is one.
func EffectOf(proposition string) (Effect, bool) {
	clause := strings.ToLower(strings.TrimSuffix(proposition, "."))
	clause = noEffectOf.ReplaceAllString(clause, "$1 not affects $2")
	for _, phrase := range phrases {
		clause = phrase.pattern.ReplaceAllStringFunc(clause, func(found string) string {
			if english.HasNegation(found) && !strings.HasPrefix(phrase.verb, " not") {
				return " not" + phrase.verb
			}
			return phrase.verb
		})
	}
	words := strings.Fields(clause)
	at := slices.IndexFunc(words, func(word string) bool { return effectVerbs[word] != 0 })
	if at < 1 {
		return Effect{}, false
	}
	before := strings.Join(words[:at], " ")
	e := Effect{Cause: helpers.ReplaceAllString(before, ""), Outcome: strings.Join(words[at+1:], " "), Way: 1}
	e.Denied = english.HasNegation(before[len(e.Cause):])
	kind := effectVerbs[words[at]]
	if kind < 0 {
		kind, e.Way = -kind, -1
	}
	switch e.Valued = kind == values || kind == contests; kind {
	case contests:
		e.Outcome, e.Rival = "", e.Outcome
	case affects:
		e.Way = 0
	default:
		if at := against.FindStringIndex(e.Outcome); at != nil {
			e.Outcome, e.Rival = e.Outcome[:at[0]], e.Outcome[at[1]:]
		}
	}
	// In "accuracy decreases with size" the first words are no cause.
	if kind == moves && (e.Outcome == "" || setting.MatchString(e.Outcome+", ")) || noObject.MatchString(e.Outcome) {
		return Effect{}, false
	}
	return e, !noCause.MatchString(e.Cause) && !english.HasNegation(e.Cause) && (e.Way != 0 || e.Denied)
}
