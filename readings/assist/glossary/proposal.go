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
	proposer = regexp.MustCompile(`\b(?:[Ww]e|[Tt]his (?:paper|work|study|article))(?: \w+)?$`)
	several  = regexp.MustCompile(`^(?:two|three|four|five|several|some|both)\b`)
	// "ReConcile, a framework", "Mixture of Agents (MoA), a method" and "ReConcile".
	nameFirst = regexp.MustCompile(`^(?:the )?(?:` + spelledName + `|(` + properName + `)(?: \([^()]*\))?)(?:(?:[,:] | ?[—–] ?)(` + nounPhrase + `))?`)
	// "a framework, ReConcile," and "a protocol called Collaborative Debate (CoDe)".
	nameLast = regexp.MustCompile(`^(an? [^.;:()]{3,120}?)(?:,? (?:which we call|called|named|termed|dubbed|coined) (?:the )?(?:` + spelledName + `|(` + properName + `))|, (?:the )?(?:` + spelledName + `|(` + properName + `)[,.]))`)
	// "cascade routing, a framework".
	commonName = regexp.MustCompile(`^(\p{Ll}[\pL-]+(?: \p{Ll}[\pL-]+){1,2}), (` + nounPhrase + `)`)
	// "a Mixture of Agents (MoA) framework".
	nameWithin = regexp.MustCompile(`^an? (?:` + spelledName + `|(` + properName + `)) ` + kindOfMethod)
	described  = regexp.MustCompile(`^` + nounPhrase)
	isMethod   = regexp.MustCompile(`\b` + kindOfMethod)

	praise = regexp.MustCompile(`\b(?:novel|new|simple|powerful|innovative|straightforward|effective|principled|comprehensive)(?:,| yet| but| and)? `)
	// pause ends a description, and clause starts what it can do without.
	pause   = regexp.MustCompile(`,|[—–]| (?:by \w+ing|while|without|and (?:show|find|demonstrate|evaluate)) `)
	clause  = regexp.MustCompile(` (?:that|which|where|wherein|whose|in which|to|by|designed|inspired|tailored|built|aimed|capable|\w+ing (?:an?|the|only)) `)
	ranOn   = regexp.MustCompile(` (?:for|with|via|in|into|on|through|using|based) `)
	unended = regexp.MustCompile(`(?: (?:an?|the|and|or|of|for|with|in|on|via|based|that|which|to|jointly|both))+$`)
)

const kindOfMethod = `(?:method(?:ology)?|approach|framework|system|algorithm|technique|model|architecture|protocol|strategy|mechanism|procedure|pipeline)\b`

// readProposals reads the sentences in which a work says what it proposes. Its own method is one that its summary
// has: what it proposes only later is a part of that, or a tool.
func (g *Glossary) readProposals(prose, title, summary string) {
	const longest = 400
	var named, unnamed []Method
	// Of a work that proposes two methods, "our method" may be either.
	ambiguous := false
	for _, at := range afterProposing(prose) {
		words := prose[at:min(at+longest, len(prose))]
		m := proposed(words)
		inSummary := strings.Contains(summary, words[:min(len(words), 40)])
		switch {
		case several.MatchString(words):
			ambiguous = ambiguous || inSummary && len(named)+len(unnamed) == 0
		case m.Name == "":
			if isMethod.MatchString(m.Description) && inSummary {
				unnamed = append(unnamed, m)
			}
		// A name is used more than once, which the start of a heading or of a list is not.
		case isPlace.MatchString(m.Name), m.Description == "" && strings.Count(prose, m.Name) < 2:
		default:
			if known := g.Coined[m.Name]; m.Description != "" && isTerse(known) && len(m.Description) > len(known) {
				g.Coined[m.Name] = m.Description
			}
			// A work also names its measures, its data and the effects that it finds.
			if m.Name != strings.ToLower(m.Name) && strings.HasPrefix(strings.ToLower(title), strings.ToLower(m.Name)) {
				named = slices.Insert(named, 0, m)
			} else if strings.Contains(summary, m.Name) && (g.Coined[m.Name] == "" || isMethod.MatchString(g.Coined[m.Name])) {
				named = append(named, m)
			}
		}
	}
	if ambiguous {
		return
	}
	if len(named) > 0 {
		g.Own = Method{named[0].Name, g.Coined[named[0].Name]}
	} else if len(unnamed) > 0 {
		g.Own = unnamed[0]
	}
}

// introducing matches what follows a name that a work explains without proposing it.
var introducing = regexp.MustCompile(`^\)?(?:,| is| employs| uses) (` + nounPhrase + `)`)

// readDefinitions finds what the other names in a summary stand for, such as those of a method's parts.
func (g *Glossary) readDefinitions(prose, summary string) {
	for _, name := range NamesIn(summary) {
		if g.Abbreviations[name] != "" {
			continue
		}
		for rest := prose; g.Coined[name] == ""; {
			before, after, found := strings.Cut(rest, name)
			if rest = after; !found {
				break
			}
			if words := introducing.FindStringSubmatch(after[:min(len(after), 250)]); words != nil && strings.HasSuffix(before, " ") {
				if what := description(words[1]); isMethod.MatchString(what) {
					g.Coined[name] = what
				}
			}
		}
	}
}

// afterProposing gives the place after each "we propose" and its like. A pattern would take ten times as long to find them.
func afterProposing(prose string) (places []int) {
	const around = 32
	for _, verb := range []string{" propose", " present", " introduce", " develop"} {
		for at := 0; ; at += len(verb) {
			next := strings.Index(prose[at:], verb)
			if next < 0 {
				break
			}
			at += next
			ending, _, goesOn := strings.Cut(prose[at+len(verb):], " ")
			if goesOn && slices.Contains([]string{"", "s", "d", "ed"}, ending) && proposer.MatchString(prose[max(0, at-around):at]) {
				places = append(places, at+len(verb)+len(ending)+1)
			}
		}
	}
	slices.Sort(places)
	return places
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
	if found := described.FindString(words); found != "" {
		return Method{Description: description(found)}
	}
	if found := nameFirst.FindStringSubmatch(words); found != nil {
		return Method{cmp.Or(found[1], found[2]), description(found[3])}
	}
	if found := commonName.FindStringSubmatch(words); found != nil && !strings.HasPrefix(words, "the ") {
		return Method{found[1], description(found[2])}
	}
	return Method{}
}

// description cuts a noun phrase down to what says which kind of thing it is, without the authors' praise.
func description(phrase string) string {
	const mostWords = 14
	_, phrase, _ = strings.Cut(praise.ReplaceAllString(phrase, ""), " ")
	phrase = withoutListCommas(phrase)
	if at := pause.FindStringIndex(phrase); at != nil {
		phrase = phrase[:at[0]]
	}
	// "A framework" says too little, so a short clause may stay.
	if at := clause.FindStringIndex(phrase); at != nil && !isTerse("a "+phrase[:at[0]]) {
		phrase = phrase[:at[0]]
	}
	for len(strings.Fields(phrase)) > mostWords {
		joints := ranOn.FindAllStringIndex(phrase, -1)
		if joints == nil {
			joints = clause.FindAllStringIndex(phrase, 1)
		}
		if joints == nil {
			return ""
		}
		phrase = phrase[:joints[len(joints)-1][0]]
	}
	if phrase = unended.ReplaceAllString(strings.TrimSpace(phrase), ""); !strings.Contains(phrase, " ") {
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

// isTerse reports whether a description names little more than a kind of thing.
func isTerse(description string) bool { return len(strings.Fields(description)) < 5 }
