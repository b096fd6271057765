package citecheck

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"stemma/graph"
	"stemma/readings/assist/drift"
	"stemma/readings/assist/stance"
	"stemma/segment/english"
)

// These were set by reading half of a set of invented citing sentences.
const (
	// entails and contradicts are the chances from which the model is believed. Below lacksSupport it sees nothing for the claim.
	entails, contradicts, lacksSupport = 0.85, 0.75, 0.4
	// entailsWidely is asked of many sentences together, from which the model pieces together what none of them says.
	// entailsTwice is for the mean of that chance and the chance by the best few.
	entailsWidely, entailsTwice = 0.95, 0.8
	// onTheSubject is the relevance from which a sentence speaks of the same thing, so that a difference tells.
	// The model also takes what is merely about something else for a contradiction.
	onTheSubject = 1.5
	// A work whose best sentence is below both of these is about something else.
	unrelatedRelevance, unrelatedCosine = -8, 0.3
	// A claim speaks of what a work does not if this many of its terms, and this share, are nowhere in it. Some must name things.
	fewestAbsent, absentShare, fewestThings = 3, 0.25, 2
	// fewestLooseTerms is the length below which a loose claim may be a scrap of its sentence, and so about nothing.
	fewestLooseTerms = 6
	// fewestStatements is the length below which a text lacks too many ordinary words for their absence to tell.
	fewestStatements = 60
)

// judge turns a reading into a verdict. The models propose, and the rules can take "backed" away.
func (w *Work) judge(r *reading, b *graph.Backing) {
	b.Verdict, b.Reason = graph.CitationUnsure, "These passages come nearest, but they do not settle it."
	var lead *candidate
	var flags []drift.Flag
	if len(r.own) > 0 {
		lead = r.own[0]
		if len(r.stance.Used) > 0 {
			lead = r.own[r.stance.Used[0]]
		}
		flags = w.departures(r, lead)
	}
	telling := slices.DeleteFunc(slices.Clone(flags), func(flag drift.Flag) bool { return !r.tells(flag, lead) })
	borneOut := r.isBorneOut()
	switch untold := w.untold(r); {
	case r.against != nil:
		turns := slices.DeleteFunc(w.departures(r, r.against), func(flag drift.Flag) bool { return !drift.Distorts(flag) })
		differs(b, r.against, turns)
	case len(telling) > 0:
		differs(b, lead, telling)
	case borneOut && len(flags) > 0:
		b.Reason = "The passages seem to say this, but not quite. " + reasonOf(flags)
	case borneOut && len(untold) > 0:
		b.Reason = fmt.Sprintf("The passages seem to say this, but they do not give %s.", quoted(untold))
	case borneOut && lead != nil && r.stance.Stance != stance.Mixed:
		b.Verdict, b.Reason = graph.CitationBacked, "The passages say this, and no number, hedge, scope or direction was seen to differ."
		comparison{Finding: &lead.place, Close: true, Result: drift.Result{Fidelity: drift.Faithful}}.into(b)
	case r.reports != nil:
		b.Secondhand, b.Reason = true, "The work says this only in telling of other work, which may be the one to cite."
	case r.stance.Stance == stance.Mixed:
		b.Reason = "One part of the passages bears it out, and another goes against it."
	default:
		w.judgeSilence(r, b)
	}
}

// differs notes the sentence that a claim departs from. Without flags, it is the model that reads it as a denial.
func differs(b *graph.Backing, from *candidate, flags []drift.Flag) {
	result := drift.Result{Fidelity: drift.Strengthened, Flags: flags}
	if len(flags) == 0 || slices.ContainsFunc(flags, drift.Distorts) {
		result.Fidelity = drift.Distorted
	}
	if b.Verdict, b.Reason = graph.CitationDiffers, reasonOf(flags); len(flags) == 0 {
		b.Reason = "The direction differs: the first passage seems to say the opposite."
	}
	comparison{Finding: &from.place, Close: true, Result: result}.into(b)
}

// tells reports whether a departure is enough for a verdict. Any is enough to withhold "backed", but between
// sentences that share few words the rules find many that mean nothing.
func (r *reading) tells(flag drift.Flag, lead *candidate) bool {
	share, unsupported := lead.covers(r.terms), r.entailment() < lacksSupport
	switch {
	case lead.relevance < onTheSubject:
		return false
	case drift.Distorts(flag):
		// Where the words are nearly the same the rules count for more than the model, which misses numbers and exchanged sides.
		return share >= flagShare || unsupported && r.stance.Scores.Lead.Contradict >= contradicts
	case r.claim.Loose:
		return false
	case flag.Kind == drift.CorrelationToCause:
		return share >= flagShare
	case flag.Kind == drift.ScopeWidened && len(flag.Restatement) > 0:
		return !r.isBorneOut()
	}
	return unsupported && share >= closeShare
}

// departures lists the ways in which a claim goes beyond one of the work's sentences, or against it.
// To abridge it or to put it more softly is none, and neither is what another of the best sentences says too.
func (w *Work) departures(r *reading, from *candidate) []drift.Flag {
	first := r.own[:min(len(r.own), shown)]
	shownWords := joined(r.found[:min(len(r.found), shown)])
	flags := slices.DeleteFunc(drift.Compare(from.words, r.claim.Words).Flags, func(flag drift.Flag) bool {
		switch flag.Kind {
		case drift.HedgeAdded, drift.CauseToCorrelation, drift.ScopeNarrowed, drift.GoalAsResult:
			return true
		case drift.NumberChanged:
			return len(drift.UntoldNumbers(shownWords, r.claim.Words)) == 0 && len(drift.UntoldNumbers(from.words, r.claim.Words)) > 0
		case drift.HedgeDropped, drift.CorrelationToCause:
			return slices.ContainsFunc(first, func(c *candidate) bool {
				firmness := drift.FirmnessOf(c.words)
				isAsFirm := flag.Kind == drift.HedgeDropped && !firmness.Hedged || firmness.Link == drift.Causal
				return c != from && isAsFirm && c.shares(r.terms) >= from.shares(r.terms)
			})
		case drift.IntensifierAdded:
			return slices.ContainsFunc(first, func(c *candidate) bool { return len(drift.StressOf(c.words).Words) > 0 })
		}
		return abridges(flag)
	})
	has := func(kind drift.Kind) bool {
		return slices.ContainsFunc(flags, func(flag drift.Flag) bool { return flag.Kind == kind })
	}
	if flag, found := w.otherNumber(r, from); found && !has(drift.NumberChanged) && !has(drift.PointsToPercent) {
		flags = append(flags, flag)
	}
	if flag, found := sweeps(r.claim.Words, from.premise); found && !has(drift.ScopeWidened) {
		flags = append(flags, flag)
	}
	return flags
}

// untold lists the claim's numbers that neither its best passages nor their paragraphs give.
func (w *Work) untold(r *reading) (written []string) {
	for _, number := range slices.Concat(
		drift.UntoldNumbers(w.around(r.found[:min(len(r.found), widely)]), r.claim.Words), drift.UntoldNumbers(w.around(r.found), r.claim.Setting),
	) {
		written = append(written, number.Written)
	}
	return written
}

// otherNumber finds a percentage or a multiple that the work does not give, where the sentence gives another.
func (w *Work) otherNumber(r *reading, from *candidate) (flag drift.Flag, found bool) {
	flag.Kind = drift.NumberChanged
	for _, number := range drift.UntoldNumbers(w.around(r.found[:min(len(r.found), widely)]), r.claim.Words) {
		if number.Relative {
			flag.Restatement, flag.RestatementWords = append(flag.Restatement, number.Range), append(flag.RestatementWords, number.Written)
		}
	}
	for _, number := range drift.Numbers(from.words) {
		if number.Relative {
			flag.Original, flag.OriginalWords = append(flag.Original, number.Range), append(flag.OriginalWords, number.Written)
		}
	}
	flag.Reason = fmt.Sprintf("A number differs: the work gives %s, and not %s.", quoted(flag.OriginalWords), quoted(flag.RestatementWords))
	return flag, len(flag.Original) > 0 && len(flag.Restatement) > 0
}

var (
	sweeping = regexp.MustCompile(`(?i)\b(?:every|always|each of|in all|on all|for all|across all|all (?:kinds|types|sorts)|of any|universally|invariably|regardless|irrespective|whatever|whichever|no matter|however (?:hard|large|small|long|short|many|much|few|little|difficult|weak|strong)|whether(?: \S+){1,8} or)\b`)
	general  = regexp.MustCompile(`(?i)\b(?:all|each|independent of|independently of)\b`)
)

// sweeps finds words by which a claim allows no exception, where the work's sentence has none like them. The model overlooks such words.
func sweeps(claim, sentence string) (drift.Flag, bool) {
	at := sweeping.FindStringIndex(claim)
	if at == nil || sweeping.MatchString(sentence) || general.MatchString(sentence) {
		return drift.Flag{}, false
	}
	words := claim[at[0]:at[1]]
	return drift.Flag{
		Kind: drift.ScopeWidened, Reason: fmt.Sprintf("The scope was widened: only the citing sentence says “%s”.", words),
		Original: []drift.Range{}, OriginalWords: []string{}, RestatementWords: []string{words},
		Restatement: []drift.Range{{Start: utf8.RuneCountInString(claim[:at[0]]), End: utf8.RuneCountInString(claim[:at[1]])}},
	}, true
}

// judgeSilence says that nothing bears on a claim only of a whole text, and only if it is about something else or lacks much of what the claim speaks of.
func (w *Work) judgeSilence(r *reading, b *graph.Backing) {
	relevance, cosine := r.nearest()
	absent := w.absent(r.claim.Statement)
	things := slices.DeleteFunc(slices.Clone(absent), verbForm.MatchString)
	isUnrelated := relevance < unrelatedRelevance && cosine < unrelatedCosine && (!r.claim.Loose || len(r.terms) >= fewestLooseTerms)
	lacksTerms := !r.claim.Loose && len(w.all) >= fewestStatements && len(absent) >= fewestAbsent && len(things) >= fewestThings &&
		float64(len(absent)) >= absentShare*float64(len(r.terms))
	switch {
	case r.entailment() >= lacksSupport || !isUnrelated && !lacksTerms:
		if untold := w.untold(r); len(untold) > 0 {
			b.Reason = fmt.Sprintf("These passages come nearest, but they do not give %s.", quoted(untold))
		}
	case w.text.Partial || !slices.ContainsFunc(w.all, func(s *statement) bool { return !s.is(abstract) }):
		b.Reason = "Only the abstract or a part of the work was there to read, and it does not say this."
	case isUnrelated:
		b.Verdict, b.Reason = graph.CitationNotFound, "Nothing in the work seems to be on this subject."
	default:
		b.Verdict, b.Reason = graph.CitationNotFound, fmt.Sprintf("No passage seems to say this, and the work never speaks of %s.", quoted(absent))
	}
}

// verbForm matches the words that a paraphrase most often replaces.
var verbForm = regexp.MustCompile(`(?:ing|ed|ly)$`)

// absent lists the words of a claim that name a subject, and that the work has in no form.
func (w *Work) absent(claim string) (words []string) {
	for _, token := range english.Tokens(claim) {
		terms := phrasingOf(token.Text).terms
		if token.Kind != english.Numeral && len(terms) == 1 && len(drift.Topics(token.Text)) == 1 && !w.roots()[rootOf(terms[0])] && !slices.Contains(words, token.Text) {
			words = append(words, token.Text)
		}
	}
	return words
}

// rootOf keeps the letters in which "memorise" and "memory" meet.
func rootOf(term string) string { return english.Prefix(term, 5) }

func rootsIn(statements []*statement) map[string]bool {
	roots := map[string]bool{}
	for _, s := range statements {
		for _, term := range s.terms {
			roots[rootOf(term)] = true
		}
	}
	return roots
}

func quoted(words []string) string { return "“" + strings.Join(words, "”, “") + "”" }
