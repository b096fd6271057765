package drift

import (
	"slices"

	"stemma/segment/english"
)

// longestRewritten bounds the work on a table or a list that was run together.
const longestRewritten = 80

// rewritings gives a sentence and the other orders in which it says the same.
func (s terms) rewritings() []terms {
	all := []terms{s}
	if len(s) > longestRewritten {
		return all
	}
	for _, rewrite := range []func(terms) []terms{terms.hedgeFirst, terms.phraseLast, terms.active, terms.converse, terms.mirrored, terms.exchanged} {
		for _, known := range all {
			all = append(all, rewrite(known)...)
		}
	}
	return all
}

func (s terms) isOneClause() bool {
	return !slices.ContainsFunc(s, func(t term) bool { return conjunctions[t.key] })
}

// isScoped reports a word whose reach depends on the order: "all did not pass" is not "not all passed".
func (s terms) isScoped() bool { return s.has(negation|universal|limit) || s.index("only") >= 0 }

// hedgeFirst makes "shade may help" and "it is possible that shade helps" alike.
func (s terms) hedgeFirst() []terms {
	rest := slices.DeleteFunc(slices.Clone(s), func(t term) bool { return t.key == "may" })
	at := s.index("may")
	if at < 0 || !s.isOneClause() || s[:at].has(negation|effect|cause) || s.index("only") >= 0 {
		return nil
	}
	return []terms{slices.Concat(s[at:at+1], rest)}
}

// phraseLast turns "In mice, it works" into "it works in mice".
func (s terms) phraseLast() []terms {
	start := 0
	if s.at(0).key == "may" {
		start = 1
	}
	comma := s.index(",")
	if comma < 0 || !prepositions[s.at(start).key] && !s.at(start).is(subordinator) {
		return nil
	}
	phrase, rest := s[start:comma], s[comma+1:]
	// After two statements, the phrase would hold for the second alone.
	if !rest.isOneClause() || rest.index(",") >= 0 || phrase.isScoped() && rest.isScoped() {
		return nil
	}
	return []terms{slices.Concat(s[:start], rest, phrase)}
}

// active turns "growth is slowed by shade" into "shade slows growth".
func (s terms) active() []terms {
	verb := slices.IndexFunc(s, func(t term) bool { return t.passive })
	if verb < 1 || !s.isOneClause() {
		return nil
	}
	v, by := s[verb], verb+1
	v.passive = false
	if s.at(by).key == "than" { // "is beaten by" reads "better than by"
		by++
	}
	end := s.plainFrom(by + 1)
	if s.at(by).key != "by" || end == by+1 {
		if v.key == "increase" || v.key == "decrease" {
			return []terms{slices.Concat(s[:verb], terms{v}, s[verb+1:])} // "was reduced" is "fell"
		}
		return nil
	}
	start, helpers := 0, verb
	if s[0].key == "may" {
		start = 1
	}
	for helpers > start && s[helpers-1].is(negation|hedge|auxiliary|intensifier|diminisher) {
		helpers--
	}
	if helpers <= start || s[start:helpers].isScoped() || s.at(end).key == "of" {
		return nil
	}
	return []terms{slices.Concat(s[:start], s[by+1:end], s[helpers:verb], terms{v}, s[verb+1:by], s[start:helpers], s[end:])}
}

// converse turns "A is faster than B" into "B is slower than A". With a number it does not hold: 50% more is not 50% less.
func (s terms) converse() (all []terms) {
	than := s.index("than")
	if than < 0 || s.has(numeral) || s[:than].isScoped() || !s.isOneClause() {
		return nil
	}
	word := than - 1
	for word > 0 && converses[s[word].key] == "" {
		word--
	}
	end := than + 1
	if converses[s.at(end).key] != "" { // "than smaller models"
		end++
	}
	if end = s.plainFrom(end); word < 1 || end == than+1 || s.at(end).key == "of" {
		return nil
	}
	opposite := s[word]
	opposite.key = converses[opposite.key]
	// Nothing tells where the subject ends and an unlisted verb begins, and a wrong guess matches no sentence.
	for subject := 1; subject <= min(word, s.plainFrom(1)); subject++ {
		all = append(all, slices.Concat(s[than+1:end], s[subject:word], terms{opposite}, s[word+1:than+1], s[:subject], s[end:]))
	}
	return all
}

// mirrored turns "higher pay is linked to lower stress" into "lower pay is linked to higher stress".
func (s terms) mirrored() []terms {
	link := s.index("linked")
	isGraded := func(t term) bool { return t.key == "higher" || t.key == "lower" }
	if link < 1 || !isGraded(s[0]) || !isGraded(s.at(link+1)) || s.plainFrom(1) != link || s.plainFrom(link+2) != len(s) {
		return nil
	}
	mirror := slices.Clone(s)
	mirror[0].key, mirror[link+1].key = converses[s[0].key], converses[s[link+1].key]
	return []terms{mirror}
}

// predicates divides "shade raises height and cuts weight". It finds nothing where a word could bear on both halves.
func (s terms) predicates() (subject, first, joint, second terms) {
	verb := s.plainFrom(0)
	end := s.plainFrom(verb + 1)
	next := end + 1
	if s.at(end).key == "," {
		next++
	}
	joined := s.at(next-1).key == "and" || s.at(next-1).key == "but"
	if verb == 0 || end == verb+1 || !joined || !s.at(verb).is(effect) || !s.at(next).is(effect) || next+1 == len(s) || s.plainFrom(next+1) != len(s) {
		return nil, nil, nil, nil
	}
	return s[:verb], s[verb:end], s[next-1 : next], s[next:]
}

func (s terms) exchanged() []terms {
	subject, first, joint, second := s.predicates()
	if subject == nil || (words{second[1].token}).refers() {
		return nil
	}
	return []terms{slices.Concat(subject, second, joint, first)}
}

// abridgements are what a restatement may keep of a sentence: either of two findings that "and" joins,
// or a finding without the word that it is significant. What follows "but" is a reservation, and has to stay.
func (s terms) abridgements() []terms {
	if subject, first, joint, second := s.predicates(); subject != nil && joint[0].key == "and" {
		return []terms{slices.Concat(subject, first), slices.Concat(subject, second)}
	}
	if s.isScoped() {
		return nil
	}
	if at := slices.IndexFunc(s, func(t term) bool { return t.text == "significantly" }); at >= 0 {
		return []terms{slices.Concat(s[:at], s[at+1:])}
	}
	// "(p < 0.01)" may be left out, or told as "significantly".
	test := s[max(len(s)-5, 0):]
	if len(test) < 5 || test[0].key != "(" || test[1].text != "p" || test[3].amount == nil || test[4].key != ")" {
		return nil
	}
	p, rest := test[3].amount, s[:len(s)-5]
	passes := p.Value <= 0.05 && p.Bound == english.Below || p.Value < 0.05 && test[2].key == "="
	verb := slices.IndexFunc(rest, func(t term) bool { return t.is(direction) })
	if !passes || verb < 0 || !rest.isOneClause() {
		return nil
	}
	return []terms{rest, slices.Concat(rest[:verb], terms{{token: test[1].token, key: english.Lemma("significantly")}}, rest[verb:])}
}
