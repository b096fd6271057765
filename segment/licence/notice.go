package licence

import (
	"regexp"
	"strings"
)

// longestNotice is more than a publisher's longest statement of terms.
const longestNotice = 3000

var (
	// grant matches a sentence about the work itself, up to the name of its licence.
	grant = regexp.MustCompile(`(?i)(?:^|[.|·•,;] |\d |\) |open access )` +
		`(?:(?:this|the|all|our|my|other) )*(?:is an? )?(?:open[ -]access )?(?:work|article|paper|pre-?print|manuscript|chapter|document|text|content|post|page|blog|site|website|it)s?` +
		`(?: (?:on|of|in) (?:this|the|our|my) (?:site|website|blog|page)| and all documents on it| by [^,;]{1,60}?)?` +
		`(?: is| are)?(?: an open[ -]access article)?(?: (?:licen[sc]ed|distributed|published|released|made|available|shared|provided|and))+` +
		` under (?:the terms (?:and conditions )?of )?(?:an? |the )?`)
	// part matches what is often under a licence of its own.
	part     = regexp.MustCompile(`(?i)\b(?:photo\w*|images?|pictures?|icons?|logos?|illustrations?|artwork|figures?|fig|tables?|maps?|fonts?|themes?|templates?|design|videos?|music|data\w*|code|software|credits?|courtesy|(?:adapted|reproduced|reprinted) (?:from|with))\b`)
	reserved = regexp.MustCompile(`(?i)\ball rights (?:are )?reserved\b|\bnot (?:licen[sc]ed|released|available|distributed) under\b|\bmay not be (?:reproduced|copied|redistributed|republished)\b`)
	// sentenceEnd also ends a grant where it goes on to explain the licence.
	sentenceEnd = regexp.MustCompile(`(?i)\.(?: |$)|[|·•]|\b(?:which|that|unless|except (?:where|as) otherwise)\b`)
	condition   = regexp.MustCompile(`(?i)\b(?:only|except|excluding|until|after|from|not|but|if)\b`)
	linked      = regexp.MustCompile(`(?i)creativecommons\.org/[\w./-]*\w`)
	nameEnd     = regexp.MustCompile(`[ ,;:(]|$`)
)

// Reserves reports whether a notice keeps the rights to a work.
func Reserves(notice string) bool { return reserved.MatchString(notice) }

// NamesPart reports whether a notice speaks of a photograph, of data, or of some other part that may have its own licence.
func NamesPart(notice string) bool { return part.MatchString(notice) }

// Granted gives the open licence under which a notice in English puts the work itself, or "".
// A credit for a part of the work grants nothing, nor does a notice with a reservation or a condition.
func Granted(notice string) string {
	if name := recognise(notice); name != "" || len(notice) > longestNotice || Reserves(notice) {
		return name
	}
	at := grant.FindStringIndex(notice)
	if at == nil || NamesPart(notice[:at[1]]) && !strings.Contains(strings.ToLower(notice[at[0]:at[1]]), "other content") {
		return ""
	}
	terms := sentenceEnd.Split(notice[at[1]:], 2)[0]
	if condition.MatchString(terms) {
		return ""
	}
	var name string
	for _, end := range nameEnd.FindAllStringIndex(terms, -1) {
		if longer := recognise(terms[:end[0]]); longer != "" {
			name = longer
		}
	}
	// The address adds the version, or the whole name where the words only say "a Creative Commons licence".
	exact := recognise(linked.FindString(notice[at[1]:]))
	if exact != "" && (name != "" && strings.HasPrefix(exact, name) || name == "" && strings.HasPrefix(strings.ToLower(terms), "creative commons")) {
		return exact
	}
	return name
}

// OpensWithPart reports whether a notice names a part before it has explained its licence, as a credit does.
func OpensWithPart(notice string) bool { return NamesPart(sentenceEnd.Split(notice, 2)[0]) }
