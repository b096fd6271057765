// Package question turns a yes/no question into the statement that "yes" would affirm, since the entailment model
// judges statements far better than questions. It goes by word lists, so show the statement to whoever asked.
package question

import (
	"regexp"
	"slices"
	"strings"

	"stemma/segment/english"
)

// Form is the kind of thing that a user typed.
type Form string

// The forms.
const (
	Statement Form = "statement"
	YesNo     Form = "yes_no"
	// Open asks what, how, why or which.
	Open Form = "open"
	// EitherOr asks for one of two answers, as in "Does it help or harm?"
	EitherOr Form = "either_or"
)

// Question is what a user typed, as it was understood.
type Question struct {
	Form Form
	// Statement is empty for an open or an either-or question.
	Statement string
}

var (
	tags      = english.Set("question", "tag")
	realities = english.Set("question", "real")
	frames    = english.Set("question", "frame")
	opposites = english.Set("question", "opposites")

	// divider parts a topic from its question. A full stop after a short word may close an abbreviation.
	divider  = regexp.MustCompile(`\s*(?::\s|;\s|--+|—|\s[–-]\s|\?\s)\s*|(?:[\pL\pN]{4}|[\p{Lu})]{2})(\.\s)`)
	echoedAs = regexp.MustCompile(`(?i),\s*(?:is|are|does|do|did|was|can)(?:n['’]?t)? (?:it|they)(?: not)?$`)
)

// Parse reads a statement, or a question of any form. A statement comes back as it was typed.
func Parse(text string) Question {
	text = strings.Join(strings.Fields(strings.ReplaceAll(text, "？", "?")), " ")
	bare := strings.TrimRight(text, `?!. "”`)
	asked := strings.Contains(text[len(bare):], "?")
	if strings.Count(bare, `"`)%2 == 1 && !strings.HasPrefix(bare, `"`) {
		bare += `"`
	} else if strings.Count(bare, `"`) == 1 || !strings.Contains(bare, "”") {
		bare = strings.TrimLeft(bare, `"“¿`)
	}
	topic, clause, followed := divide(inSentenceCase(echoedAs.ReplaceAllString(bare, "")))
	asked = asked || followed
	lead, clause := clause.withoutTag(asked).cutLead(asked)
	var said words
	switch rest, framed := clause.cutFrame(); {
	case len(clause) == 0:
		return Question{Statement, text}
	case framed:
		said = rest
	case clause.isOpen(asked):
		return Question{Form: Open}
	case clause.isInverted(asked):
		if clause.offersChoice() {
			return Question{Form: EitherOr}
		}
		said = clause.agreeingWith(topic).uninverted().about(topic)
	case !asked:
		return Question{Statement, text}
	case realities[clause.phrase()] && len(topic) > 0:
		said = topic.completed(split("real"))
	case clause.find("or") > 0 && !clause.hasFiniteVerb():
		return Question{Form: EitherOr}
	default:
		said = clause.asFragment(topic)
	}
	return Question{YesNo, withCapital(slices.Concat(lead, said).String()) + "."}
}

// divide parts "Topic: is it so?" in two. It drops what follows a question, such as "A cohort study", and says so.
func divide(text string) (topic, clause words, followed bool) {
	var parts []words
	add := func(part string) {
		if w := split(inSentenceCase(part)); len(w) > 1 || len(w) == 1 && !w[0].is(label) && vocabulary[w[0].key] != label {
			parts = append(parts, w)
		}
	}
	start := 0
	for _, at := range divider.FindAllStringSubmatchIndex(text, -1) {
		end := max(at[0], at[2])
		if followed = strings.Contains(text[end:at[1]], "?"); followed {
			text = text[:end]
			break
		}
		add(text[start:end])
		start = at[1]
	}
	add(text[start:])
	if len(parts) == 0 {
		return nil, nil, false
	}
	last := len(parts) - 1
	if i := slices.IndexFunc(parts, func(w words) bool { return w.isInverted(false) }); i >= 0 {
		last = i
	} else if last > 0 && tags[parts[last].phrase()] {
		last--
	}
	if last > 0 && !tags[parts[last-1].phrase()] {
		topic = parts[last-1]
	}
	clause = parts[last]
	// "Suturing, is it safe?" and "Malnutrition, a new cause?" have a comma for the colon.
	if comma := slices.IndexFunc(clause, func(w word) bool { return strings.HasSuffix(w.text, ",") }); topic == nil && comma >= 0 && !clause[0].is(auxiliary|preposition|subordinator|open) {
		head, rest := split(strings.TrimSuffix(clause[:comma+1].String(), ",")), clause[comma+1:]
		if rest.at(0).is(auxiliary) && rest.at(1).is(pronoun) || rest.at(0).is(article) && !clause.hasFiniteVerb() {
			return head, rest, followed
		}
	}
	return topic, clause, followed
}

// withoutTag drops a closing "or not" or ", right".
func (w words) withoutTag(asked bool) words {
	for n := 3; n > 0; n-- {
		if end := len(w) - n; end > 1 && tags[w[end:].phrase()] && (n > 1 || asked && strings.HasSuffix(w[end-1].text, ",")) {
			return split(strings.TrimSuffix(w[:end].String(), ","))
		}
	}
	return w
}

// cutLead parts "In mice, does it work" after the comma.
func (w words) cutLead(asked bool) (lead, rest words) {
	if w.at(0).is(auxiliary) {
		return nil, w
	}
	for i := 1; i < len(w); i++ {
		opensClause := w[0].is(preposition|subordinator) || w[0].isParticiple()
		if strings.HasSuffix(w[i-1].text, ",") && opensClause && (w[i].is(auxiliary) && (asked || w[i].is(do)) || asked && w[i].is(open) && !w[i].is(relative)) {
			return w[:i], w[i:]
		}
	}
	return nil, w
}

// cutFrame drops an opening such as "Is it true that".
func (w words) cutFrame() (words, bool) {
	for n := min(len(w)-1, 6); n > 0; n-- {
		if frames[w[:n].phrase()] {
			return w[n:], true
		}
	}
	return w, false
}

func (w words) isOpen(asked bool) bool {
	if w[0].is(preposition) {
		w = w[1:] // "To what extent"
	}
	first := newWord(strings.TrimSuffix(w.at(0).key, "'s"))
	if !first.is(open) || w.at(0).class == 0 && !w.at(0).isPossessive() {
		return false
	}
	// "When mice fast, they live longer" and "What matters is the dose" are statements.
	if first.is(subordinator) {
		return w.at(1).is(auxiliary) || w.at(1).key == "to" || asked && !w.hasComma()
	}
	return asked || first.key != "what" || w.index(be) <= 1 || !w[:w.index(be)].hasFiniteVerb()
}

// helper gives the verb with which a question opens, without any "n't".
func (w words) helper() word {
	if verb, negated := english.CutNot(w.at(0).key); negated {
		return newWord(verb)
	}
	return w.at(0)
}

// isInverted reports whether a helping verb comes before its subject.
func (w words) isInverted(asked bool) bool {
	helper := w.helper()
	if !helper.is(auxiliary) || len(w) < 3 {
		return false
	}
	// "Do not rinse" and "May was the wettest month" ask nothing.
	return asked || w[1].key != "not" && !w[1].is(auxiliary) && (!helper.is(modal) || w[1:].hasPlainVerb())
}

// hasPlainVerb tells what follows "may" in "may tea help" from what follows it in "May rain was heavy".
func (w words) hasPlainVerb() bool {
	at := w.mainVerb("")
	return at > 0 && w[at].is(verb|nounVerb) && (!w[:at].has(be) || w[:at].has(relative))
}

// offersChoice tells "Does it help or harm?" from "Does tea or coffee help?", which yes or no can answer.
func (w words) offersChoice() bool {
	for i, this := range w {
		if this.key != "or" {
			continue
		}
		after := w.at(i + 1)
		if after.is(article) {
			after = w.at(i + 2)
		}
		for _, before := range w[max(0, i-3):i] {
			if opposites[before.key+"_"+after.key] || opposites[after.key+"_"+before.key] {
				return true
			}
		}
		compares := w.find("than") < 0 && w.helper().is(be) && w[i:].has(comparative|degree) && (w[len(w)-1].is(comparative|adjective) || w[i:].find("better") >= 0)
		twoNouns := w.helper().is(be) && w.at(i+1).is(article) && w[2:max(i, 2)].has(article) && !w[:i].has(preposition)
		twoCourses := w.helper().key == "should" && w[1].is(pronoun) && len(w)-i <= 3 && !w[:i].has(preposition)
		if w.at(i+1).is(auxiliary) && !w.at(i+1).is(have) || compares || twoNouns || twoCourses {
			return true
		}
	}
	return false
}
