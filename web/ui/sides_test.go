package e2e

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/claims"
	"stemma/readings/disputes"
	"stemma/readings/instances"
	"stemma/readings/lineage"
	"stemma/readings/links"
	"stemma/web/api"
	"stemma/web/operations"
)

const soundDenial = "Denies the claim, and its evidence supports the denial"

// csvColumn gives one column of a download.
func (u *user) csvColumn(path, name string) (cells []string) {
	u.t.Helper()
	table, err := csv.NewReader(strings.NewReader(u.download(api.Prefix + path))).ReadAll()
	check(u.t, err)
	at := slices.Index(table[0], name)
	if at < 0 {
		u.t.Fatalf("%s has no column %s", path, name)
	}
	for _, row := range table[1:] {
		cells = append(cells, row[at])
	}
	return cells
}

func TestAVerdictTravelsWithItsStance(t *testing.T) {
	for _, merged := range []bool{false, true} {
		t.Run(fmt.Sprint("merged as the opposite: ", merged), func(t *testing.T) {
			eachBench(t, func(t *testing.T, w bench) {
				affirming := w.mark(w.ada, fields{"quote": "north wall", "wording": "Quillworts thrive.", "reading": fields{"verdict": "overstates"}})
				sent := fields{"quote": "forty pots", "claim": affirming.Claim.ID, "stance": "denies", "reading": fields{"verdict": "supports", "note": "Ample replicates."}}
				if merged {
					sent = fields{"quote": sent["quote"], "wording": "Quillworts languish.", "reading": sent["reading"]}
				}
				denying, claim := w.mark(w.ada, sent), claimAt(affirming)
				if merged {
					send[any](w.ada, http.MethodPost, claimAt(denying)+"/merge", fields{"into": affirming.Claim.ID, "opposite": true})
				}
				send[any](w.ada, http.MethodPost, claim+"/assessments", fields{"status": "doubtful", "reasoning": "Mixed."})

				const sides = "[{affirms 1 0 [{overstates 1}]} {denies 1 0 [{supports 1}]}]"
				equal(t, "the claim's sides", fmt.Sprint(get[claims.Claim](w.bo, claim).Totals.Sides), sides)
				equal(t, "the map's", fmt.Sprint(get[lineage.ClaimMap](w.bo, claim+"/map").Sources[0].Sides), sides)
				w.bo.open(claim).shows(".figures", "Where affirmed: Overstates 1", "Where denied: Supports the denial 1")

				dispute := send[disputes.Dispute](w.bo, http.MethodPost, "/disputes", fields{"subject": denying.Readings[0].ID, "verdict": "overstates"})
				for path, where := range map[string]string{
					claim: "#instances", claim + "/history": "main", w.source: ".text", w.source + "#notes": "#notes", "/activity": "main",
					"/search?q=quillworts": ".hit", "/search?q=replicates": ".hit", "/disputes/" + string(dispute.ID): ".sides",
				} {
					page := w.bo.open(path).shows(where, soundDenial)
					if bare := page.Find(".tag").FilterFunction(func(_ int, tag *goquery.Selection) bool { return tag.Text() == "Supports" }); bare.Length() > 0 {
						t.Errorf("%s shows a bare Supports", path)
					}
				}
				w.bo.open("/search?q=replicates").shows(".hit", "On the claim “Quillworts thrive.”")
				w.bo.open("/disputes").shows("main", "a source that denies the claim", "“supports the denial”")
				for _, path := range []string{
					claim + "/feed.atom", w.source + "/feed.atom", api.Prefix + claim + "/readings.csv", api.Prefix + claim + "/claims.csv",
					api.Prefix + w.source + "/report.md", api.Prefix + claim + "/annotations.jsonld",
				} {
					contains(t, w.bo.download(path), soundDenial)
				}
				contains(t, w.bo.download(claim+"/feed.atom"), "Reading · "+soundDenial)
				equal(t, "the stances", fmt.Sprint(w.bo.csvColumn(claim+"/readings.csv", "stance")), "[affirms denies]")
				equal(t, "the wordings", fmt.Sprint(w.bo.csvColumn(claim+"/readings.csv", "worded_as_denial")), fmt.Sprint([]bool{false, merged}))
				contains(t, w.bo.download(api.Prefix+claim+"/nanopub.trig"), "cito:disagreesWith <"+w.url+claim+">")
				contains(t, w.must("show", string(affirming.Claim.ID)), "1 × "+soundDenial, soundDenial+", by Ada Quill")
				contains(t, w.must("search", "quillworts"), soundDenial)
				for tool, arguments := range map[string]string{"search": `{"query": "quillworts"}`, "get_claim": fmt.Sprintf(`{"claim": %q}`, affirming.Claim.ID)} {
					call := fmt.Sprintf(`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": %q, "arguments": %s}}`, tool, arguments)
					_, reply := w.bo.raw(http.MethodPost, "/mcp", call, "Accept", "application/json, text/event-stream")
					contains(t, reply, soundDenial)
				}
			})
		})
	}
}

func TestNarrowerClaimsRollUpOnTheirSide(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		broad := w.mark(w.ada, fields{"quote": "north wall", "wording": "Shade helps."})
		denial := w.mark(w.ada, fields{"quote": "each Monday", "wording": "Shade does not help."})
		narrow := w.mark(w.ada, fields{"quote": "forty pots", "wording": "Shade does not help in pots.", "reading": fields{"verdict": "supports"}})
		send[any](w.ada, http.MethodPost, claimAt(narrow)+"/relations", fields{"kind": "specifies", "to": denial.Claim.ID})
		send[any](w.ada, http.MethodPost, claimAt(denial)+"/merge", fields{"into": broad.Claim.ID, "opposite": true})
		equal(t, "the sides", fmt.Sprint(get[claims.Claim](w.ada, claimAt(broad)).Narrower.Totals.Sides), "[{affirms 1 0 []} {denies 2 0 [{supports 1}]}]")
	})
}

var firstNumber = regexp.MustCompile(`\d+`)

// follows opens the one link that has some words, and compares its figure with the entries that it leads to.
func (u *user) follows(from, words, entries string) {
	u.t.Helper()
	link := u.open(from).Find("main a").FilterFunction(func(_ int, a *goquery.Selection) bool { return strings.Contains(a.Text(), words) }).First()
	figure, err := strconv.Atoi(firstNumber.FindString(link.Text()))
	if err != nil || figure == 0 {
		u.t.Fatalf("%s has no figure with %q: %q", from, words, link.Text())
	}
	base, err := url.Parse(from)
	check(u.t, err)
	target, err := base.Parse(link.AttrOr("href", ""))
	check(u.t, err)
	list := u.open(target.RequestURI()).Selection
	if target.Fragment != "" {
		list = list.Find("#" + target.Fragment)
	}
	equal(u.t, "the list behind "+link.Text(), list.Find(entries).Length(), figure)
}

// chain adds two papers: one repeats the bench's, and the other repeats that one.
func (w bench) chain(finding instances.Instance) (last string) {
	last, on := w.id, finding
	for _, id := range []string{"2403.00002", "2403.00003"} {
		next := w.addPaper(arxivtest.Invent(id))
		link := send[links.Link](w.ada, http.MethodPost, "/sources/"+next+"/links", fields{
			"quote": "forty pots", "on": last, "on_instance": on.ID, "relation": "repeats", "fidelity": "faithful",
		})
		last, on = next, get[instances.Instance](w.ada, "/instances/"+string(link.Instance))
	}
	return last
}

func TestEveryFigureEqualsItsList(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		robo := w.invite(w.ada, "robo", "Robo", graph.RoleSteward, true)
		finding := w.mark(w.ada, fields{"quote": "forty pots", "wording": "Ferns like pots.", "reading": fields{"verdict": "supports", "note": "Ferns thrive."}})
		w.mark(robo, fields{"quote": "Ferns hate jars", "claim": finding.Claim.ID, "stance": "denies", "reading": fields{"verdict": "unclear", "note": "Ferns, perhaps."}})
		last, claim := w.chain(finding), claimAt(finding)
		// A source with a finding of its own still counts among the repetitions.
		send[any](w.ada, http.MethodPost, "/sources/"+last+"/instances", fields{"quote": "north wall", "claim": finding.Claim.ID})

		w.bo.follows(w.source, "sources downstream", "li")
		w.bo.follows(w.source, "not found", ".card")
		w.bo.follows(w.source, "Marked only", ".text [data-passage]:has(mark)")
		w.bo.follows(claim, "repetitions", `.band .role:contains("repetition")`)
		w.bo.open(claim).shows(".figures", "in 3 sources", "including 1 instance only suggested").
			shows("#instances h2", "5, including 1 only suggested").shows("#instances h3", "Affirms 4 Denies 1, including 1 only suggested")
		equal(t, "the claim's cards", w.bo.open(claim).Find("#instances .card").Length(), 5)

		page := w.bo.open(w.source).shows("#notes h2", "2, including 1 only suggested").shows("#not-found h2", "1, including 1 only suggested").shows(".text-bar", "Marks include suggestions")
		marks := fmt.Sprintf("%d marks, including %d only suggested", page.Find(".card[id^=ins_]").Length(), page.Find(".card.suggested[id^=ins_]").Length())
		w.bo.open("/").shows(".entries", marks)

		filters := w.bo.open("/search?q=ferns&counts=all").Find("#filters a")
		equal(t, "a filter by stance", strings.Contains(filters.Text(), "Denies"), true)
		for _, filter := range filters.EachIter() {
			found := get[operations.Results](w.bo, filter.AttrOr("href", "")+"&limit=500")
			equal(t, "the hits behind "+filter.Text(), strconv.Itoa(len(found.Items)), filter.Find("small").Text())
		}
	})
}

func TestAReportHasThePagesAlarms(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		last := "/sources/" + w.chain(w.mark(w.ada, fields{"quote": "forty pots", "reading": fields{"verdict": "overstates"}}))
		send[any](w.ada, http.MethodPost, w.source+"/corrections", fields{"kind": "retraction", "note": "Fabricated."})
		alarms := w.bo.open(last).Find("#alarms .alarm strong")
		equal(t, "the page's alarms", alarms.Length(), 2)
		for _, alarm := range alarms.EachIter() {
			contains(t, w.bo.download(api.Prefix+last+"/report.md"), "**"+alarm.Text()+"**")
			contains(t, w.must("show", strings.TrimPrefix(last, "/sources/")), alarm.Text())
		}
	})
}

func TestCSVGuardsOnlyACellsStart(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		const note = "- too few\n- no control; +3 days\t=late"
		marked := w.mark(w.ada, fields{"quote": "forty pots", "reading": fields{"verdict": "overstates", "note": note}})
		equal(t, "the note", w.bo.csvColumn(claimAt(marked)+"/readings.csv", "note")[0], "'"+note)
	})
}

func TestNoTeXOrMarkdownShowsOutsideTheBody(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		send[any](w.ada, http.MethodPut, w.source+"/facts/title", fields{"value": `Quillworts under $\Lambda$ light`})
		marked := w.mark(w.ada, fields{
			"quote": `Quillworts gain 10^{3} \mu g`, "wording": `Quillworts gain \(\frac{\alpha}{2}\) in CO_{2}.`, "conditions": `\beta is small`,
			"reading": fields{"verdict": "supports", "note": `Quillworts, **truly**, at $p\leq 0.05$.`},
		})
		w.chain(marked)
		send[any](w.bo, http.MethodPost, "/sources/"+w.id+"/links", fields{"quote": "north wall", "on": "arxiv:2403.00002", "relation": "repeats", "fidelity": "faithful", "reason": "The **same**."})
		shown := map[string]string{"show": w.must("show", w.id), "search": w.must("search", "quillworts"), "feed": w.bo.download(w.source + "/feed.atom")}
		for _, path := range []string{"/", "/activity", "/queue", "/search?q=quillworts", w.source, w.source + "/history", claimAt(marked)} {
			page := w.visitor().open(path)
			if path == "/queue" {
				page = w.ada.open(path)
			}
			page.Find("textarea, script, #record, .difference").Remove() // These are there to give the exact words.
			shown[path] = page.Text()
		}
		raw := regexp.MustCompile(`.{0,30}(\\[a-zA-Z(]|[_^]\{|\$|\*\*).{0,30}`)
		for where, text := range shown {
			if found := raw.FindString(text); found != "" {
				t.Errorf("%s shows %q", where, found)
			}
		}
		contains(t, shown["/search?q=quillworts"], "under Λ light", "α/2 in CO₂", "truly, at p≤0.05")
	})
}
