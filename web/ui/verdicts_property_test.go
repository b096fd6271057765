package ui_test

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/lineage"
	"stemma/readings/sources"
	"stemma/web/operations"
)

// Three verdicts are enough to tell the opener's, the respondent's and the judge's apart.
var playedVerdicts = []string{"overstates", "supports", "unclear"}

// playedInstance is the simple model of an instance: who says what, and what was ruled.
type playedInstance struct {
	id, sentence string
	paper        *arxivtest.Paper
	claim        *playedClaim
	denies       bool
	// rewritten says that the current version has changed the sentence.
	rewritten bool
	said      map[*lab.User]instances.Reading
	// ruled counts in place of what the bound say, and holder answers an appeal.
	ruled  string
	holder *lab.User
	bound  map[*lab.User]bool
	judged map[*lab.User]bool
	open   *playedDispute
}

type playedDispute struct {
	hearing
	opener, respondent *lab.User
	held, standing     string
	frozen             map[*lab.User]bool
	// overtaken says that the sentence has changed since it was opened.
	overtaken bool
}

type playedClaim struct {
	id       string
	into     *playedClaim
	opposite bool
}

func (i *playedInstance) verdicts() (verdicts []string) {
	if i.ruled != "" {
		verdicts = append(verdicts, i.ruled)
	}
	for steward, reading := range i.said {
		if !i.bound[steward] {
			verdicts = append(verdicts, string(reading.Verdict))
		}
	}
	return verdicts
}

// stands gives the verdict that counts for a steward who has a reading, or is bound.
func (i *playedInstance) stands(steward *lab.User) string {
	if i.bound[steward] {
		return i.ruled
	}
	return string(i.said[steward].Verdict)
}

// side gives the claim that stands for the instance's own, and the stance towards it.
func (i *playedInstance) side() (*playedClaim, string) {
	claim, denies := i.claim, i.denies
	for ; claim.into != nil; claim = claim.into {
		denies = denies != claim.opposite
	}
	if denies {
		return claim, "denies"
	}
	return claim, "affirms"
}

func (i *playedInstance) isUnder(above *playedClaim) bool {
	claim := i.claim
	for claim != nil && claim != above {
		claim = claim.into
	}
	return claim != nil
}

func (i *playedInstance) source() string { return "arxiv:" + i.paper.ID }

// play does the same to a server and to the model. Each step says what it did, or "" if it could not be taken.
type play struct {
	*court
	lab       *lab.Lab
	random    *rand.Rand
	stewards  []*lab.User
	instances []*playedInstance
	serial    int
}

func pickOne[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func newPlay(l *lab.Lab, seed uint64) *play {
	s := l.Serve()
	p := &play{court: &court{Server: s, ada: s.Admin()}, lab: l, random: rand.New(rand.NewPCG(seed, 0))}
	p.stewards = []*lab.User{p.ada, s.Invite(p.ada, "bo", "Bo", graph.RoleSteward, false), s.Invite(p.ada, "flo", "Flo", graph.RoleSteward, false)}
	for _, handle := range judgeHandles {
		p.judges = append(p.judges, s.Invite(p.ada, handle, handle, graph.RoleSteward, false))
	}
	for n, sentences := range [][]string{
		{"The ferns stood in 40 pots along a north wall.", "Light was logged at noon on 40 days."},
		{"Slugs avoided 40 fronds that had been sprayed with tea.", "Moss kept the soil damp for 40 hours."},
	} {
		paper := arxivtest.Invent(fmt.Sprint("2403.0000", n+1))
		paper.Paragraphs = sentences
		l.AddPaper(paper)
		for m, sentence := range sentences {
			i := &playedInstance{sentence: sentence, paper: &paper, denies: m == 1, said: map[*lab.User]instances.Reading{}, bound: map[*lab.User]bool{}, judged: map[*lab.User]bool{}}
			i.claim = &playedClaim{}
			_, stance := i.side()
			marked := lab.Send[instances.Instance](p.ada, http.MethodPost, lab.SourceAt(i.source())+"/instances", lab.Fields{"quote": sentence, "wording": p.fresh(), "stance": stance})
			i.id, i.claim.id = string(marked.ID), string(marked.Claim.ID)
			p.instances = append(p.instances, i)
		}
	}
	return p
}

// fresh gives words that were not used before, and that one search finds.
func (p *play) fresh() string {
	p.serial++
	return fmt.Sprint("Glasshouse ", p.serial, ".")
}

// ask sends a request that must be refused with a status, or succeed if that is 0. It reports whether it took effect.
func (p *play) ask(u *lab.User, refusal int, method, path string, body lab.Fields) bool {
	p.T.Helper()
	if refusal != 0 {
		u.Refused(refusal, method, path, body)
		return false
	}
	lab.Send[any](u, method, path, body)
	return true
}

func conflictIf(held bool) int {
	if held {
		return http.StatusConflict
	}
	return 0
}

func (p *play) readOrRevise(i *playedInstance) string {
	u, path := pickOne(p.random, p.stewards), "/instances/"+i.id+"/readings"
	sent := lab.Fields{"verdict": pickOne(p.random, playedVerdicts), "note": p.fresh(), "reason": "Again."}
	if i.open != nil && i.open.frozen[u] {
		p.ask(u, http.StatusConflict, http.MethodPost, path, sent)
	} else {
		i.said[u] = lab.Send[instances.Reading](u, http.MethodPost, path, sent)
	}
	return "read"
}

func (p *play) withdrawReading(i *playedInstance) string {
	u := pickOne(p.random, p.stewards)
	reading, has := i.said[u]
	if !has {
		return ""
	}
	if p.ask(u, conflictIf(i.open != nil && i.open.frozen[u]), http.MethodPost, "/readings/"+string(reading.ID)+"/withdraw", lab.Fields{"reason": "Enough."}) {
		delete(i.said, u)
	}
	return "withdraw"
}

func (p *play) reword(i *playedInstance) string {
	p.ask(p.ada, 0, http.MethodPut, "/claims/"+i.claim.id+"/wording", lab.Fields{"wording": p.fresh()})
	return "reword"
}

func (p *play) flip(i *playedInstance) string {
	refusal := conflictIf(i.open != nil)
	if refusal == 0 && i.ruled != "" {
		refusal = http.StatusUnprocessableEntity
	}
	_, stance := i.side()
	if p.ask(p.ada, refusal, http.MethodPatch, "/instances/"+i.id, lab.Fields{"stance": graph.Stance(stance).Reversed()}) {
		i.denies = !i.denies
	}
	return "flip"
}

func (p *play) mergeOrUndo(i *playedInstance) string {
	claim, opposite := i.claim, p.random.IntN(2) == 0
	refusal := conflictIf(slices.ContainsFunc(p.instances, func(other *playedInstance) bool { return other.open != nil && other.isUnder(claim) }))
	if claim.into != nil {
		if p.ask(p.ada, refusal, http.MethodPost, "/claims/"+claim.id+"/unmerge", lab.Fields{}) {
			claim.into = nil
		}
		return "unmerge"
	}
	into, _ := pickOne(p.random, p.instances).side()
	if into == claim {
		return ""
	}
	if p.ask(p.ada, refusal, http.MethodPost, "/claims/"+claim.id+"/merge", lab.Fields{"into": into.id, "opposite": opposite}) {
		claim.into, claim.opposite = into, opposite
	}
	return "merge"
}

func (p *play) openDispute(i *playedInstance) string {
	author := pickOne(p.random, p.stewards)
	subject, has := i.said[author]
	d := &playedDispute{opener: pickOne(p.random, p.stewards), respondent: author, held: pickOne(p.random, playedVerdicts), standing: i.stands(author)}
	if i.bound[author] {
		d.respondent = i.holder
	}
	if own, hasOwn := i.said[d.opener]; hasOwn {
		d.held = string(own.Verdict)
	}
	if !has || i.open != nil || d.opener == d.respondent || d.held == d.standing {
		return ""
	}
	_, openerRead := i.said[d.opener]
	_, respondentRead := i.said[d.respondent]
	d.frozen = map[*lab.User]bool{d.opener: openerRead, d.respondent: respondentRead}
	d.frozen[author] = true
	d.hearing = hearing{p.court, "/disputes/" + d.opener.Made("/disputes", lab.Fields{"subject": subject.ID, "verdict": d.held})}
	i.open = d
	return "dispute"
}

func (p *play) rule(i *playedInstance) string {
	d := i.open
	if d == nil {
		return ""
	}
	i.open = nil
	free := slices.IndexFunc(p.judges, func(judge *lab.User) bool { return !i.judged[judge] })
	if free < 0 {
		d.move(d.opener, "withdraw", lab.Fields{})
		return "give up"
	}
	judge, ruled := p.judges[free], pickOne(p.random, playedVerdicts)
	d.settle(d.opener, d.respondent, judge, ruled)
	if i.judged[judge] = true; d.overtaken {
		return "rule too late"
	}
	did := "rule"
	if i.ruled != "" {
		did = "rule again"
	}
	i.ruled, i.bound[d.opener], i.bound[d.respondent] = ruled, true, true
	switch ruled {
	case d.held:
		i.holder = d.opener
	case d.standing:
		i.holder = d.respondent
	default:
		i.holder = judge
	}
	return did
}

// addVersion moves the paper's sentences, and may change the instance's.
func (p *play) addVersion(i *playedInstance) string {
	did := "move the sentence"
	i.paper.Version++
	slices.Reverse(i.paper.Paragraphs)
	if !i.rewritten && (i.ruled != "" || i.open != nil) && p.random.IntN(2) == 0 {
		i.paper.Paragraphs[slices.Index(i.paper.Paragraphs, i.sentence)] = strings.Replace(i.sentence, "40", "4", 1)
		did, i.rewritten, i.ruled, i.bound = "change the sentence", true, "", map[*lab.User]bool{}
		if i.open != nil {
			i.open.overtaken = true
		}
	}
	p.lab.AddPaper(*i.paper)
	return did
}

func (p *play) same(what string, got, want []string) {
	p.T.Helper()
	expect.Equal(p.T, what, fmt.Sprint(slices.Sorted(slices.Values(got))), fmt.Sprint(slices.Sorted(slices.Values(want))))
}

// expected lists the verdicts that count for some of the instances, each after its stance.
func (p *play) expected(among func(*playedInstance) bool) (all []string) {
	for _, i := range p.instances {
		for _, verdict := range i.verdicts() {
			if _, stance := i.side(); among(i) {
				all = append(all, stance+" "+verdict)
			}
		}
	}
	return all
}

func (p *play) compareTotals(what string, totals instances.Totals, want []string) {
	p.T.Helper()
	var together, bySide, wantTogether []string
	for _, count := range totals.Verdicts {
		together = append(together, slices.Repeat([]string{string(count.Verdict)}, count.Count)...)
	}
	for _, side := range totals.Sides {
		for _, count := range side.Verdicts {
			bySide = append(bySide, slices.Repeat([]string{string(side.Stance) + " " + string(count.Verdict)}, count.Count)...)
		}
	}
	for _, verdict := range want {
		wantTogether = append(wantTogether, strings.Fields(verdict)[1])
	}
	p.same(what, together, wantTogether)
	p.same(what+", by side", bySide, want)
}

func (p *play) compareMap(claim *playedClaim) {
	var listed, marked, want, wantSources []string
	shown := lab.Get[lineage.ClaimMap](p.ada, "/claims/"+claim.id+"/map")
	for _, overstatement := range shown.OverstatedBy {
		listed = append(listed, string(overstatement.Instance))
	}
	for _, source := range shown.Sources {
		if source.Overstates {
			marked = append(marked, source.ID)
		}
	}
	for _, i := range p.instances {
		for _, verdict := range i.verdicts() {
			if verdict == "overstates" && i.isUnder(claim) {
				want, wantSources = append(want, i.id), append(wantSources, i.source())
			}
		}
	}
	p.same("the map's overstatements", listed, want)
	p.same("the map's overstating sources", marked, slices.Compact(wantSources))
}

func (p *play) compareSearch() {
	for _, verdict := range playedVerdicts {
		var got, want []string
		for _, hit := range lab.Get[operations.Results](p.ada, "/search?q=glasshouse&limit=100&wait=60&verdict="+verdict).Items {
			if hit.Kind == "note" {
				got = append(got, "a note on "+string(hit.Instance))
			} else {
				got = append(got, string(hit.Claim))
			}
		}
		for _, i := range p.instances {
			if claim, _ := i.side(); slices.Contains(i.verdicts(), verdict) && !slices.Contains(want, claim.id) {
				want = append(want, claim.id)
			}
			for steward := range i.said {
				if i.stands(steward) == verdict {
					want = append(want, "a note on "+i.id)
				}
			}
		}
		p.same("what search finds as "+verdict, got, want)
	}
}

// table reads an export, as cells by their columns' names.
func (p *play) table(name string) (rows []map[string]string) {
	body := strings.TrimPrefix(p.ada.Open("/api/v1/exports/"+name).Text(), "\ufeff")
	lines, err := csv.NewReader(strings.NewReader(body)).ReadAll()
	expect.NoError(p.T, err)
	for _, line := range lines[1:] {
		row := map[string]string{}
		for n, cell := range line {
			row[lines[0][n]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

func (p *play) compareTables() {
	var claims, readings []string
	for _, row := range p.table("claims.csv") {
		for verdict := range strings.FieldsSeq(row["verdicts"]) {
			claims = append(claims, row["stance"]+" "+verdict)
		}
	}
	for _, row := range p.table("readings.csv") {
		if row["counted"] == "true" {
			readings = append(readings, row["stance"]+" "+cmp.Or(row["ruled"], row["verdict"]))
		}
	}
	want := p.expected(func(*playedInstance) bool { return true })
	p.same("readings.csv", readings, want)
	p.same("claims.csv", claims, want)
}

func (p *play) compare() {
	for n, i := range p.instances {
		if n%2 == 0 {
			p.compareTotals("the source's totals", lab.Get[sources.Source](p.ada, lab.SourceAt(i.source())).Totals, p.expected(func(other *playedInstance) bool { return other.paper == i.paper }))
		}
		if i.claim.into == nil {
			p.compareTotals("the claim's totals", lab.Get[claims.Claim](p.ada, "/claims/"+i.claim.id).Totals, p.expected(func(other *playedInstance) bool { return other.isUnder(i.claim) }))
			p.compareMap(i.claim)
		}
	}
	p.compareSearch()
	p.compareTables()
}

func TestEveryTotalFollowsASimpleModel(t *testing.T) {
	const seed, steps = 1, 90
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		p := newPlay(l, seed)
		// A step that can seldom be taken is drawn more often.
		choices := slices.Concat(
			slices.Repeat([]func(*playedInstance) string{p.openDispute}, 10),
			slices.Repeat([]func(*playedInstance) string{p.readOrRevise, p.withdrawReading, p.rule}, 4),
			[]func(*playedInstance) string{p.reword, p.flip, p.mergeOrUndo, p.mergeOrUndo, p.addVersion},
		)
		var taken []string
		for len(taken) < steps {
			n := p.random.IntN(len(p.instances))
			if did := pickOne(p.random, choices)(p.instances[n]); did != "" {
				taken = append(taken, fmt.Sprint(did, " ", n))
				if p.compare(); t.Failed() {
					t.Fatalf("after these steps, each with its instance: %s", strings.Join(taken, ", "))
				}
			}
		}
		expect.Contains(t, strings.Join(taken, ", "), "withdraw", "reword", "flip", "unmerge", "rule again", "move the sentence", "change the sentence")
	})
}
