package instances_test

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/search"
	"stemma/web/exchange"
	"stemma/web/operations"
)

// Three verdicts are enough to tell the opener's, the respondent's and the judge's apart.
var playedVerdicts = []string{"overstates", "supports", "unclear"}

// playedInstance is the simple model of an instance: who says what, and what was ruled.
type playedInstance struct {
	id       graph.Key
	sentence string
	paper    *arxivtest.Paper
	claim    *playedClaim
	denies   bool
	// rewritten says that the current version has changed the sentence.
	rewritten bool
	said      map[readings.Caller]instances.Reading
	// ruled counts in place of what the bound say, and holder answers an appeal.
	ruled  string
	holder readings.Caller
	bound  map[readings.Caller]bool
	judged map[readings.Caller]bool
	open   *playedDispute
}

type playedDispute struct {
	key                graph.Key
	opener, respondent readings.Caller
	held, standing     string
	frozen             map[readings.Caller]bool
	// overtaken says that the sentence has changed since it was opened.
	overtaken bool
}

type playedClaim struct {
	id       graph.Key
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
func (i *playedInstance) stands(steward readings.Caller) string {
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

// play does the same to a real graph and to the model. Each step says what it did, or "" if it could not be taken.
type play struct {
	*desk.Desk
	random           *rand.Rand
	stewards, judges []readings.Caller
	instances        []*playedInstance
	serial           int
}

func pickOne[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func newPlay(d *desk.Desk, seed uint64) *play {
	p := &play{Desk: d, random: rand.New(rand.NewPCG(seed, 0))}
	p.stewards, p.judges = []readings.Caller{d.Ada, d.Bo, d.Steward("flo", "Flo")}, []readings.Caller{d.Cy, d.Di, d.Ed}
	for n, sentences := range [][]string{
		{"The ferns stood in 40 pots along a north wall.", "Light was logged at noon on 40 days."},
		{"Slugs avoided 40 fronds that had been sprayed with tea.", "Moss kept the soil damp for 40 hours."},
	} {
		paper := arxivtest.Invent(fmt.Sprint("2404.0000", n+1))
		paper.Paragraphs = sentences
		d.AddPaper(paper)
		for m, sentence := range sentences {
			i := &playedInstance{sentence: sentence, paper: &paper, denies: m == 1, said: map[readings.Caller]instances.Reading{}, bound: map[readings.Caller]bool{}, judged: map[readings.Caller]bool{}}
			i.claim = &playedClaim{}
			_, stance := i.side()
			marked := d.Mark(d.Ada, i.source(), instances.NewInstance{Place: desk.Quote(sentence), Wording: p.fresh(), Stance: graph.Stance(stance)})
			i.id, i.claim.id = marked.ID, marked.Claim.ID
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

// tried takes the result of a call that must be refused for a cause, or succeed if that is nil. It reports whether it took effect.
func (p *play) tried(refusal, err error) bool {
	p.T.Helper()
	if refusal != nil {
		p.Refused(refusal, err)
		return false
	}
	p.OK(err)
	return true
}

func staleIf(held bool) error {
	if held {
		return readings.ErrStale
	}
	return nil
}

func (p *play) readOrRevise(i *playedInstance) string {
	u := pickOne(p.random, p.stewards)
	sent := instances.NewReading{Verdict: graph.Verdict(pickOne(p.random, playedVerdicts)), Note: p.fresh(), Reason: "Again."}
	if key, err := p.Instances.RecordReading(p.Ctx, u, i.id, sent); p.tried(staleIf(i.open != nil && i.open.frozen[u]), err) {
		i.said[u] = desk.View(p.Desk, p.Instances.Reading, key)
	}
	return "read"
}

func (p *play) withdrawReading(i *playedInstance) string {
	u := pickOne(p.random, p.stewards)
	reading, has := i.said[u]
	if !has {
		return ""
	}
	if p.tried(staleIf(i.open != nil && i.open.frozen[u]), p.Withdraw(u, reading.ID)) {
		delete(i.said, u)
	}
	return "withdraw"
}

func (p *play) reword(i *playedInstance) string {
	p.OK(p.Claims.Reword(p.Ctx, p.Ada, i.claim.id, claims.Rewording{Wording: p.fresh()}))
	return "reword"
}

func (p *play) flip(i *playedInstance) string {
	refusal := staleIf(i.open != nil)
	if refusal == nil && i.ruled != "" {
		refusal = readings.ErrInvalid
	}
	_, stance := i.side()
	if p.tried(refusal, p.Instances.EditInstance(p.Ctx, p.Ada, i.id, instances.InstanceEdit{Stance: graph.Stance(stance).Reversed()})) {
		i.denies = !i.denies
	}
	return "flip"
}

func (p *play) mergeOrUndo(i *playedInstance) string {
	claim, opposite := i.claim, p.random.IntN(2) == 0
	refusal := staleIf(slices.ContainsFunc(p.instances, func(other *playedInstance) bool { return other.open != nil && other.isUnder(claim) }))
	if claim.into != nil {
		if p.tried(refusal, p.Claims.Unmerge(p.Ctx, p.Ada, claim.id, readings.Grounds{})) {
			claim.into = nil
		}
		return "unmerge"
	}
	into, _ := pickOne(p.random, p.instances).side()
	if into == claim {
		return ""
	}
	if p.tried(refusal, p.Claims.Merge(p.Ctx, p.Ada, claim.id, claims.Merger{Into: string(into.id), Opposite: opposite})) {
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
	d.frozen = map[readings.Caller]bool{d.opener: openerRead, d.respondent: respondentRead}
	d.frozen[author] = true
	d.key = p.Made(p.Dispute(d.opener, subject.ID, graph.Holding(d.held)))
	i.open = d
	return "dispute"
}

func (p *play) rule(i *playedInstance) string {
	d := i.open
	if d == nil {
		return ""
	}
	i.open = nil
	free := slices.IndexFunc(p.judges, func(judge readings.Caller) bool { return !i.judged[judge] })
	if free < 0 {
		p.OK(p.Play(d.opener, d.key, graph.MoveWithdraw, ""))
		return "give up"
	}
	judge, ruled := p.judges[free], pickOne(p.random, playedVerdicts)
	p.Settle(d.key, d.opener, d.respondent, judge, graph.Holding(ruled), graph.Holding(ruled))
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
		did, i.rewritten, i.ruled, i.bound = "change the sentence", true, "", map[readings.Caller]bool{}
		if i.open != nil {
			i.open.overtaken = true
		}
	}
	p.AddPaper(*i.paper)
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
	shown, err := p.Lineage.ClaimMap(p.Ctx, claim.id, 200)
	p.OK(err)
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
				want, wantSources = append(want, string(i.id)), append(wantSources, i.source())
			}
		}
	}
	p.same("the map's overstatements", listed, want)
	p.same("the map's overstating sources", marked, slices.Compact(wantSources))
}

func (p *play) compareSearch() {
	for _, verdict := range playedVerdicts {
		var got, want []string
		found, err := p.Search(p.Ctx, p.Ada, operations.Search{Words: "glasshouse", Limit: 100, Patience: time.Minute, Filters: search.Filters{search.FacetVerdict: {verdict}}})
		p.OK(err)
		for _, hit := range found.Items {
			if hit.Kind == "note" {
				got = append(got, "a note on "+string(hit.Instance))
			} else {
				got = append(got, string(hit.Claim))
			}
		}
		for _, i := range p.instances {
			if claim, _ := i.side(); slices.Contains(i.verdicts(), verdict) && !slices.Contains(want, string(claim.id)) {
				want = append(want, string(claim.id))
			}
			for steward := range i.said {
				if i.stands(steward) == verdict {
					want = append(want, "a note on "+string(i.id))
				}
			}
		}
		p.same("what search finds as "+verdict, got, want)
	}
}

// table reads an export, as cells by their columns' names.
func (p *play) table(write func(exchange.Origin, io.Writer, exchange.Instances) error) (rows []map[string]string) {
	var file strings.Builder
	p.OK(write("https://stemma.example.org", &file, p.AllInstances(p.Ctx, "")))
	body := strings.TrimPrefix(file.String(), "\ufeff")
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
	for _, row := range p.table(exchange.Origin.ClaimsCSV) {
		for verdict := range strings.FieldsSeq(row["verdicts"]) {
			claims = append(claims, row["stance"]+" "+verdict)
		}
	}
	for _, row := range p.table(exchange.Origin.ReadingsCSV) {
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
			p.compareTotals("the source's totals", p.Source(i.source()).Totals, p.expected(func(other *playedInstance) bool { return other.paper == i.paper }))
		}
		if i.claim.into == nil {
			p.compareTotals("the claim's totals", p.Claim(i.claim.id).Totals, p.expected(func(other *playedInstance) bool { return other.isUnder(i.claim) }))
			p.compareMap(i.claim)
		}
	}
	p.compareSearch()
	p.compareTables()
}

func TestEveryTotalFollowsASimpleModel(t *testing.T) {
	const seed, steps = 1, 90
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		p := newPlay(d, seed)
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
