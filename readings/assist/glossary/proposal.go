package glossary

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stemma/segment/english"
)

const (
	properName = `(?:\p{Lu}|\p{Ll}+\p{Lu})[\pL\d+-]*(?: \p{Lu}[\pL\d+-]*){0,3}`
	// spelledName is a name of any words, with its short form in brackets.
	spelledName = `[^.,;:()]{3,90} \((\p{Lu}[\pL\d-]{1,14})\)`
	nounPhrase  = `an? [^.;:()]{3,200}`
)

var (
	proposing = regexp.MustCompile(`\b(?:[Ww]e|[Tt]his (?:paper|work|study|article)) (?:\w+ )?(?:propose|present|introduce|develop)[sd]? `)
	// "ReConcile, a framework", "Mixture of Agents (MoA), a method" and "ReConcile".
	nameFirst = regexp.MustCompile(`^(?:the )?(?:` + spelledName + `|(` + properName + `)(?: \([^()]*\))?)(?:(?:[,:] | ?[—–] ?)(` + nounPhrase + `))?`)
	// "a framework, ReConcile," and "a protocol called Collaborative Debate (CoDe)".
	nameLast = regexp.MustCompile(`^(an? [^.;:()]{3,120}?)(?:,? (?:which we call|called|named|termed|dubbed|coined) (?:the )?(?:` + spelledName + `|(` + properName + `))|, (?:the )?(?:` + spelledName + `|(` + properName + `)[,.]))`)
	// "a Mixture of Agents (MoA) framework".
	nameWithin = regexp.MustCompile(`^an? (?:` + spelledName + `|(` + properName + `)) ` + kindOfMethod)
	unnamed    = regexp.MustCompile(`^` + nounPhrase)
	isMethod   = regexp.MustCompile(`\b` + kindOfMethod)

	praise = regexp.MustCompile(`\b(?:novel|new|simple|powerful|innovative|effective|principled|comprehensive)(?:,| yet| but| and)? `)
	// clause starts what a description can do without.
	clause  = regexp.MustCompile(`,|[—–]| (?:that|which|where|wherein|whose|in which|to|by|and (?:show|find|demonstrate|evaluate)|designed|inspired|tailored|built|aimed|capable|\w+ing (?:an?|the|only)) `)
	ranOn   = regexp.MustCompile(` (?:for|of|with|via|in|on|through|using|based) `)
	unended = regexp.MustCompile(`(?: (?:an?|the|and|or|of|for|with|in|on|via|based))+$`)
)

const kindOfMethod = `(?:method(?:ology)?|approach|framework|system|algorithm|technique|model|architecture|protocol|strategy|mechanism|procedure|pipeline)\b`

// readProposals reads the sentences in which a work says what it proposes. The first method counts as its own,
// unless the title names another.
func (g *Glossary) readProposals(prose, title string) {
	const longest = 400
	var methods []Method
	for _, at := range proposing.FindAllStringIndex(prose, -1) {
		m := proposed(prose[at[1]:min(at[1]+longest, len(prose))])
		// A name is used more than once, which the start of a heading or of a list is not.
		if m.Name != "" && (strings.Count(prose, m.Name) < 2 && m.Description == "" || isPlace.MatchString(m.Name)) {
			continue
		}
		if m.Name != "" && m.Description != "" && g.Coined[m.Name] == "" {
			g.Coined[m.Name] = m.Description
		}
		if m.Name != "" || isMethod.MatchString(m.Description) {
			methods = append(methods, m)
		}
	}
	// Later proposals are of a method's parts.
	const early = 3
	own := slices.IndexFunc(methods, func(m Method) bool {
		return m.Name != "" && strings.HasPrefix(strings.ToLower(title), strings.ToLower(m.Name))
	})
	if own < 0 {
		own = slices.IndexFunc(methods[:min(early, len(methods))], func(m Method) bool { return m.Name != "" })
	}
	if len(methods) > 0 {
		g.Own = methods[max(own, 0)]
		g.Own.Description = cmp.Or(g.Coined[g.Own.Name], g.Own.Description)
	}
}

var isPlace = regexp.MustCompile(`^(?:Table|Figure|Fig|Section|Appendix|Algorithm|Theorem|Lemma)\b`)

// proposed reads the words that follow "we propose".
func proposed(words string) Method {
	if found := nameLast.FindStringSubmatch(words); found != nil {
		return Method{cmp.Or(found[2:]...), description(found[1])}
	}
	if found := nameWithin.FindStringSubmatch(words); found != nil && (found[1] != "" || english.IsShortForm(found[2])) {
		return Method{Name: cmp.Or(found[1:]...)}
	}
	if found := unnamed.FindString(words); found != "" {
		return Method{Description: description(found)}
	}
	if found := nameFirst.FindStringSubmatch(words); found != nil {
		return Method{cmp.Or(found[1], found[2]), description(found[3])}
	}
	return Method{}
}

// description cuts a noun phrase down to what says which kind of thing it is, without the authors' praise.
func description(phrase string) string {
	const mostWords = 12
	_, phrase, _ = strings.Cut(praise.ReplaceAllString(phrase, ""), " ")
	phrase = withoutListCommas(phrase)
	if at := clause.FindStringIndex(phrase); at != nil {
		phrase = phrase[:at[0]]
	}
	for len(strings.Fields(phrase)) > mostWords {
		joints := ranOn.FindAllStringIndex(phrase, -1)
		if joints == nil {
			return ""
		}
		phrase = phrase[:joints[len(joints)-1][0]]
	}
	if phrase = unended.ReplaceAllString(strings.TrimSpace(phrase), ""); phrase == "" {
		return ""
	}
	return Article(phrase) + " " + phrase
}

var firstAdjective = regexp.MustCompile(`^(\S+(?:al|ble|ive|ic|ent|ed|free|weight|ar|ous|st)), `)

// withoutListCommas keeps "a scalable, modular framework" from ending at its comma.
func withoutListCommas(phrase string) string { return firstAdjective.ReplaceAllString(phrase, "$1 ") }

var vowelSound = regexp.MustCompile(`^(?:[AEFHILMNORSX]\p{Ll}?\p{Lu}|(?i:[aeio]|u[^nst]|un[^i]|hour|honest))`)

// Article gives "a" or "an", whichever goes before some words.
func Article(words string) string {
	if vowelSound.MatchString(words) {
		return "an"
	}
	return "a"
}
