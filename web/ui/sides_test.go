package ui_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/readings/claims"
	"stemma/readings/disputes"
	"stemma/readings/lineage"
	"stemma/web/api"
	"stemma/web/operations"
)

const soundDenial = "Denies the claim, and its evidence supports the denial"

func TestAVerdictTravelsWithItsStance(t *testing.T) {
	for _, merged := range []bool{false, true} {
		t.Run(fmt.Sprint("merged as the opposite: ", merged), func(t *testing.T) {
			lab.EachBench(t, func(t *testing.T, w lab.Bench) {
				affirming := w.Mark(w.Ada, lab.Fields{"quote": "north wall", "wording": "Quillworts thrive.", "reading": lab.Fields{"verdict": "overstates"}})
				sent := lab.Fields{"quote": "forty pots", "claim": affirming.Claim.ID, "stance": "denies", "reading": lab.Fields{"verdict": "supports", "note": "Ample replicates."}}
				if merged {
					sent = lab.Fields{"quote": sent["quote"], "wording": "Quillworts languish.", "reading": sent["reading"]}
				}
				denying, claim := w.Mark(w.Ada, sent), lab.ClaimAt(affirming)
				if merged {
					lab.Send[any](w.Ada, http.MethodPost, lab.ClaimAt(denying)+"/merge", lab.Fields{"into": affirming.Claim.ID, "opposite": true})
				}
				lab.Send[any](w.Ada, http.MethodPost, claim+"/assessments", lab.Fields{"status": "doubtful", "reasoning": "Mixed."})

				const sides = "[{affirms 1 0 [{overstates 1}]} {denies 1 0 [{supports 1}]}]"
				expect.Equal(t, "the claim's sides", fmt.Sprint(lab.Get[claims.Claim](w.Bo, claim).Totals.Sides), sides)
				expect.Equal(t, "the map's", fmt.Sprint(lab.Get[lineage.ClaimMap](w.Bo, claim+"/map").Sources[0].Sides), sides)
				w.Bo.Open(claim).Shows(".figures", "Where affirmed: Overstates 1", "Where denied: Supports the denial 1")

				dispute := lab.Send[disputes.Dispute](w.Bo, http.MethodPost, "/disputes", lab.Fields{"subject": denying.Readings[0].ID, "verdict": "overstates"})
				for path, where := range map[string]string{
					claim: "#instances", claim + "/history": "main", w.Source: ".text", w.Source + "#notes": "#notes", "/activity": "main",
					"/search?q=quillworts": ".hit", "/search?q=replicates": ".hit", "/disputes/" + string(dispute.ID): ".sides",
				} {
					page := w.Bo.Open(path).Shows(where, soundDenial)
					if bare := page.Find(".tag").FilterFunction(func(_ int, tag *goquery.Selection) bool { return tag.Text() == "Supports" }); bare.Length() > 0 {
						t.Errorf("%s shows a bare Supports", path)
					}
				}
				w.Bo.Open("/search?q=replicates").Shows(".hit", "On the claim “Quillworts thrive.”")
				w.Bo.Open("/disputes").Shows("main", "a source that denies the claim", "“supports the denial”")
				for _, path := range []string{
					claim + "/feed.atom", w.Source + "/feed.atom", api.Prefix + claim + "/readings.csv", api.Prefix + claim + "/claims.csv",
					api.Prefix + w.Source + "/report.md", api.Prefix + claim + "/annotations.jsonld",
				} {
					expect.Contains(t, w.Bo.Download(path), soundDenial)
				}
				expect.Contains(t, w.Bo.Download(claim+"/feed.atom"), "Reading · "+soundDenial)
				expect.Equal(t, "the stances", fmt.Sprint(w.Bo.CSVColumn(claim+"/readings.csv", "stance")), "[affirms denies]")
				expect.Equal(t, "the wordings", fmt.Sprint(w.Bo.CSVColumn(claim+"/readings.csv", "worded_as_denial")), fmt.Sprint([]bool{false, merged}))
				expect.Contains(t, w.Bo.Download(api.Prefix+claim+"/nanopub.trig"), "cito:disagreesWith <"+w.URL+claim+">")
				expect.Contains(t, w.Must("show", string(affirming.Claim.ID)), "1 × "+soundDenial, soundDenial+", by Ada Quill")
				expect.Contains(t, w.Must("search", "quillworts"), soundDenial)
				for tool, arguments := range map[string]string{"search": `{"query": "quillworts"}`, "get_claim": fmt.Sprintf(`{"claim": %q}`, affirming.Claim.ID)} {
					call := fmt.Sprintf(`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": %q, "arguments": %s}}`, tool, arguments)
					_, reply := w.Bo.Raw(http.MethodPost, "/mcp", call, "Accept", "application/json, text/event-stream")
					expect.Contains(t, reply, soundDenial)
				}
			})
		})
	}
}

var firstNumber = regexp.MustCompile(`\d+`)

// follows opens the one link that has some words, and compares its figure with the entries that it leads to.
func follows(u *lab.User, from, words, entries string) {
	u.T.Helper()
	link := u.Open(from).Find("main a").FilterFunction(func(_ int, a *goquery.Selection) bool { return strings.Contains(a.Text(), words) }).First()
	figure, err := strconv.Atoi(firstNumber.FindString(link.Text()))
	if err != nil || figure == 0 {
		u.T.Fatalf("%s has no figure with %q: %q", from, words, link.Text())
	}
	base, err := url.Parse(from)
	expect.NoError(u.T, err)
	target, err := base.Parse(link.AttrOr("href", ""))
	expect.NoError(u.T, err)
	list := u.Open(target.RequestURI()).Selection
	if target.Fragment != "" {
		list = list.Find("#" + target.Fragment)
	}
	expect.Equal(u.T, "the list behind "+link.Text(), list.Find(entries).Length(), figure)
}

func TestEveryFigureEqualsItsList(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		robo := w.Invite(w.Ada, "robo", "Robo", graph.RoleSteward, true)
		finding := w.Mark(w.Ada, lab.Fields{"quote": "forty pots", "wording": "Ferns like pots.", "reading": lab.Fields{"verdict": "supports", "note": "Ferns thrive."}})
		w.Mark(robo, lab.Fields{"quote": "Ferns hate jars", "claim": finding.Claim.ID, "stance": "denies", "reading": lab.Fields{"verdict": "unclear", "note": "Ferns, perhaps."}})
		last, claim := w.Chain(finding), lab.ClaimAt(finding)
		// A source with a finding of its own still counts among the repetitions.
		lab.Send[any](w.Ada, http.MethodPost, "/sources/"+last+"/instances", lab.Fields{"quote": "north wall", "claim": finding.Claim.ID})

		follows(w.Bo, w.Source, "sources downstream", "li")
		follows(w.Bo, w.Source, "not found", ".card")
		follows(w.Bo, w.Source, "Marked only", ".text [data-passage]:has(mark)")
		follows(w.Bo, claim, "repetitions", `.band .role:contains("repetition")`)
		w.Bo.Open(claim).Shows(".figures", "in 3 sources", "including 1 instance only suggested").
			Shows("#instances h2", "5, including 1 only suggested").Shows("#instances h3", "Affirms 4 Denies 1, including 1 only suggested")
		expect.Equal(t, "the claim's cards", w.Bo.Open(claim).Find("#instances .card").Length(), 5)

		page := w.Bo.Open(w.Source).Shows("#notes h2", "2, including 1 only suggested").Shows("#not-found h2", "1, including 1 only suggested").Shows(".text-bar", "Marks include suggestions")
		marks := fmt.Sprintf("%d marks, including %d only suggested", page.Find(".card[id^=ins_]").Length(), page.Find(".card.suggested[id^=ins_]").Length())
		w.Bo.Open("/").Shows(".entries", marks)

		filters := w.Bo.Open("/search?q=ferns&counts=all").Find("#filters a")
		expect.Equal(t, "a filter by stance", strings.Contains(filters.Text(), "Denies"), true)
		for _, filter := range filters.EachIter() {
			found := lab.Get[operations.Results](w.Bo, filter.AttrOr("href", "")+"&limit=500")
			expect.Equal(t, "the hits behind "+filter.Text(), strconv.Itoa(len(found.Items)), filter.Find("small").Text())
		}
	})
}

func TestNoTeXOrMarkdownShowsOutsideTheBody(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		lab.Send[any](w.Ada, http.MethodPut, w.Source+"/facts/title", lab.Fields{"value": `Quillworts under $\Lambda$ light`})
		marked := w.Mark(w.Ada, lab.Fields{
			"quote": `Quillworts gain 10^{3} \mu g`, "wording": `Quillworts gain \(\frac{\alpha}{2}\) in CO_{2}.`, "conditions": `\beta is small`,
			"reading": lab.Fields{"verdict": "supports", "note": `Quillworts, **truly**, at $p\leq 0.05$.`},
		})
		w.Chain(marked)
		lab.Send[any](w.Bo, http.MethodPost, "/sources/"+w.ID+"/links", lab.Fields{"quote": "north wall", "on": "arxiv:2403.00002", "relation": "repeats", "fidelity": "faithful", "reason": "The **same**."})
		shown := map[string]string{"show": w.Must("show", w.ID), "search": w.Must("search", "quillworts"), "feed": w.Bo.Download(w.Source + "/feed.atom")}
		for _, path := range []string{"/", "/activity", "/queue?show=everything", "/search?q=quillworts", w.Source, w.Source + "/history", lab.ClaimAt(marked)} {
			page := w.Visitor().Open(path)
			if path == "/queue?show=everything" {
				page = w.Ada.Open(path)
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
		expect.Contains(t, shown["/search?q=quillworts"], "under Λ light", "α/2 in CO₂", "truly, at p≤0.05")
	})
}
