package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/examinations"
	"stemma/readings/instances"
)

func (b *tab) reload() {
	b.t.Helper()
	b.do("reload", chromedp.Reload())
}

// holds waits until a field has the value.
func (b *tab) holds(selector, value string) {
	b.t.Helper()
	b.until(`document.querySelector(%s)?.value === %s`, selector, value)
}

// loseReplies lets this page's forms reach the server, and keeps the answers from them.
func (b *tab) loseReplies() {
	b.t.Helper()
	evaluate[bool](b, `(real => { window.fetch = async (...asked) => {
		const reply = await real(...asked);
		if (asked[1]?.method === "POST") throw new TypeError("lost");
		return reply;
	}; return true; })(window.fetch)`)
}

func TestBrowserKeepsWordsWithTheirQuote(t *testing.T) {
	t.Parallel()
	l := newLab(t, testenv.Embedded(t))
	s := l.serve()
	source, ada, b := sourceAt(l.addPaper(ferns())), s.admin(), s.browser()
	takeUp(ada, "/requests/"+string(send[examinations.Request](ada, http.MethodPost, source+"/requests", fields{"brief": "Look."}).ID))
	for _, bed := range []string{"north", "south", "east", "west"} {
		wording := "In the " + bed + " bed, shaded ferns grew no faster than the rest" + strings.Repeat(", season after season", 9)
		send[any](ada, http.MethodPost, source+"/instances", fields{"quote": "forty pots", "wording": wording})
	}
	b.signIn("ada")
	b.open(source)
	const field, north = "dialog[open] [name=note]", "In the north bed, shaded ferns grew no faster than the rest."
	for _, button := range []string{"Record a finding", "Mark as a claim"} {
		b.choose("In the north bed", "than the rest.")
		b.press(".selection-tools button", button)
		b.fill(field, "About the north bed.")
		if button == "Mark as a claim" {
			b.press("dialog .offered label", "season after season")
			equal(t, "offers that overprint the next", evaluate[int](b, `[...document.querySelectorAll("#mark-dialog .offered label")].filter(e => e.scrollHeight > e.clientHeight + 2).length`), 0)
			b.click("dialog [value=denies]")
		}
		b.press("dialog button", "Close")

		b.choose("Mist gave", "wide interval")
		b.press(".selection-tools button", button)
		b.holds(field, "")
		equal(t, "choices that came along", evaluate[int](b, `document.querySelectorAll("dialog[open] :checked:is([value=denies], [value^=clm_])").length`), 0)
		b.press("dialog[open] button", "Open that draft")
		b.reload()
		b.holds(field, "About the north bed.")
		b.holds("dialog[open] [name=quote]", north)
		b.press("dialog[open] button", "Discard it")
		b.holds(field, "")
		b.press("dialog button", "Close")
	}
	equal(t, "drafts left", evaluate[int](b, "localStorage.length"), 0)
}

func TestBrowserSendsAFormOnce(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		source, ada, b := sourceAt(l.addPaper(ferns())), s.admin(), s.browser()
		reviews := func() examinations.Reviews { return get[examinations.Reviews](ada, source+"/reviews") }
		b.signIn("ada")
		b.open(source)

		// The answer is lost, and the form is sent again after a reload.
		const request = "form[action$='/requests']"
		b.click("details:has(> " + request + ") > summary")
		b.fill(request+" [name=brief]", "Check the pots.")
		b.loseReplies()
		b.click(request + " button.primary")
		b.sees("[role=alert]", "did not answer")
		b.reload()
		b.click(request + " button.primary")
		b.until(`location.hash.startsWith("#req") && !document.querySelector("[aria-busy=true]")`)
		equal(t, "requests", len(reviews().Requests), 1)

		// Back shows what the form did, and no busy button.
		b.press("#examinations summary", "Take it up")
		b.press("#examinations button", "Open an examination")
		b.until(`location.pathname.startsWith("/examinations/")`)
		evaluate[bool](b, `history.back() ?? true`)
		b.sees("#examinations", "Review under way")
		b.until(`!document.querySelector("form[aria-busy=true]")`)
		evaluate[bool](b, `(document.querySelector(%s).ariaBusy = "true", dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true})))`, request)
		b.until(`!document.querySelector("form[aria-busy=true]")`)

		// Ticks outlive the reload that another form causes, and words that change after a lost answer make no second finding unasked.
		examination := "/examinations/" + string(reviews().Examinations[0].ID)
		b.open(examination)
		b.press("#coverage summary", "Record what")
		b.click("[name=covered][value='data S1']")
		b.press("#findings summary", "pasted quote")
		b.fill("#findings [name=quote]", "forty pots")
		b.fill("#findings [name=note]", "Few.")
		b.loseReplies()
		b.press("#findings button", "Record the finding")
		b.sees("[role=alert]", "did not answer")
		b.reload()
		b.fill("#findings [name=note]", "Too few.")
		b.press("#findings button", "Record the finding")
		b.sees("[role=alert]", "What you sent before was saved")
		b.press("#coverage button", "Record the coverage")
		b.sees(".covered", "Results data")
		send[any](ada, http.MethodPost, examination+"/findings", fields{"quote": "forty pots", "note": "Few."})
		equal(t, "findings", len(reviews().Findings), 1)
	})
}

func TestBrowserShowsWhatScrollsAndReachesAPassagesLink(t *testing.T) {
	t.Parallel()
	l := newLab(t, testenv.Embedded(t))
	paper := arxivtest.Invent("2403.00001")
	table := `<figure class="ltx_table" id="S1.T1"><table class="ltx_tabular"><tr class="ltx_tr">` + strings.Repeat(`<td class="ltx_td">Measurement</td>`, 7) + `</tr></table></figure>`
	equation := `<table class="ltx_equation ltx_eqn_table" id="S1.E1"><tr class="ltx_equation ltx_eqn_row"><td class="ltx_eqn_cell"><math alttext="x+x" display="block"><mrow>` +
		strings.Repeat("<mi>x</mi><mo>+</mo>", 15) + `<mi>x</mi></mrow></math></td></tr></table>`
	paper.HTML = []byte(strings.Replace(string(paper.Page()), "</section>", table+equation+"</section>", 1))
	s := l.serve()
	source, b := sourceAt(l.addPaper(paper)), s.browser()
	b.open(source)
	b.do("turn into a phone", chromedp.EmulateViewport(390, 800))
	for _, passage := range []string{".is-table", ".is-equation"} {
		b.until(`(e => e?.tabIndex === 0 && getComputedStyle(e, "::after").content.includes("Scroll for more →"))(document.querySelector(%s))`, passage+" [data-more=right]")
	}
	evaluate[int](b, `document.querySelector(".scrolls").scrollLeft = 9999`)
	b.until(`document.querySelector(".scrolls").dataset.more === "left"`)
	b.do("widen", chromedp.EmulateViewport(1440, 1000))
	b.until(`!document.querySelector(".is-equation [data-more]")`)

	b.do("tab into the text", chromedp.Focus(chromedp.CSS(".text-bar [name=q]")), chromedp.KeyEvent("\t"))
	b.until(`document.activeElement.matches(".permalink") && getComputedStyle(document.activeElement).opacity === "1"`)
	b.do("follow the link", chromedp.KeyEvent("\r"))
	b.until(`document.querySelector(".passage:target")`)
}

func TestBrowserDoesNotActOnWhatAStalePageShows(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		paper, ada, b := restatingPaper(), s.admin(), s.browser()
		id := l.addPaper(paper)
		bo := s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false)
		lead := ada.instance(id, "watering reduces")
		card := "#" + string(lead.ID)
		b.signIn("ada")
		b.open(sourceAt(id))
		send[any](bo, http.MethodPost, instanceAt(lead)+"/accept", nil)
		b.press(card+" button", "Dismiss")
		b.sees("[role=alert]", "It is now accepted")
		equal(t, "after a stale dismissal", ada.instance(id, "watering reduces").Standing, graph.Accepted)
		b.press(card+" button", "Dismiss")
		b.press("#dismissed summary", "Show them")
		b.press(card+" button", "Restore")
		b.sees(".margin .card", "Restatement")
		equal(t, "the restatement", ada.instance(id, "watering reduced").Standing, graph.Suggested)

		// A reading is of the text that the page showed. Its draft outlives that text, but not the passages that it ticked.
		b.click(card + " .reading-form summary")
		b.click(card + " [value=supports]")
		b.click(card + " .evidence [name=weighed]")
		paper.Version, paper.Paragraphs = 2, append([]string{"The pots were new."}, paper.Paragraphs...)
		l.addPaper(paper)
		b.press(card+" button", "Record the reading")
		b.sees("[role=alert]", "not the one that you read")
		b.reload()
		b.sees(card, "The source has a newer text")
		b.press(card+" button", "Record the reading")
		b.sees(card+" .reading", "Ada Quill")
		equal(t, "passages weighed", len(ada.instance(id, "watering reduces").Readings[0].Weighed), 0)

		// A restatement that was dismissed for its own sake stays so.
		send[any](ada, http.MethodPost, "/readings/"+string(ada.instance(id, "watering reduces").Readings[0].ID)+"/withdraw", fields{"reason": "Hasty."})
		for _, step := range []string{instanceAt(ada.instance(id, "watering reduced")) + "/dismiss", instanceAt(lead) + "/dismiss", instanceAt(lead) + "/accept"} {
			send[any](ada, http.MethodPost, step, nil)
		}
		equal(t, "a restatement dismissed alone", ada.instance(id, "watering reduced").Standing, graph.Dismissed)

		// Not even an admin takes a claim from someone who got it after the page was loaded.
		b.open(claimAt(lead))
		send[any](bo, http.MethodPut, claimAt(lead)+"/steward", fields{"handle": "bo"})
		b.press(".of-claim button", "Take this claim")
		b.sees("[role=alert]", "changed hands")
	})
}

func TestBrowserCitesFindingsAnywhereAndTakesOverWork(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		id, ada, b := l.addPaper(ferns()), s.admin(), s.browser()
		bo, cy := s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), s.invite(ada, "cy", "Cy Dale", graph.RoleSteward, false)
		examination := takeUp(bo, "/requests/"+string(send[examinations.Request](ada, http.MethodPost, sourceAt(id)+"/requests", fields{"brief": "Look."}).ID))
		finding := send[examinations.Finding](bo, http.MethodPost, examination+"/findings", fields{"quote": "forty pots", "note": "A *small* sample."})
		marked := send[instances.Instance](bo, http.MethodPost, sourceAt(id)+"/instances", fields{"quote": "Growth rose under shade"})
		cy.open(claimAt(marked)).shows(".weighing", "Finding “A small sample.”")
		send[any](ada, http.MethodPatch, "/accounts/bo", fields{"disabled": true})

		card := "#" + string(marked.ID)
		b.signIn("cy")
		b.open("/queue")
		b.sees(".task", "its examiner is away")
		b.click(card + " .reading-form summary")
		b.click(card + " [value=overstates]")
		b.click(card + " [name=findings]")

		// The evidence that comes after a reload leaves the button where it was.
		b.beforeEachPage(`(real => { const due = new Promise(go => window.release = go);
			window.fetch = async (...asked) => (String(asked[0]).endsWith("/evidence") && await due, real(...asked)); })(window.fetch)`)
		b.reload()
		const place = `document.fonts.ready.then(() => document.querySelector(%s).getBoundingClientRect().top + scrollY)`
		before := evaluate[float64](b, place, card+" .reading-form button.primary")
		evaluate[bool](b, `release() ?? true`)
		b.until(`document.querySelector(%s)`, card+" .evidence")
		equal(t, "the button's place", evaluate[float64](b, place, card+" .reading-form button.primary"), before)
		b.press(card+" button", "Record the reading")
		b.until(`!document.querySelector(%s)`, card)

		send[any](ada, http.MethodPost, "/findings/"+string(finding.ID)+"/withdraw", fields{"reason": "Miscounted."})
		b.open(claimAt(marked))
		b.press(".weighed a", "(since withdrawn)")
		b.sees(".finding:target", "Miscounted.")
		b.press("#summary summary", "Close the examination")
		b.fill("#summary [name=summary]", "Left as it was.")
		b.press("#summary button", "Close it")
		b.sees("#summary", "Closed by Cy Dale")
	})
}
