package ui_test

import (
	"net/http"
	"strings"
	"testing"

	"stemma/cmd/testenv/samples"

	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/examinations"
	"stemma/readings/instances"
)

func reload(b *lab.Tab) {
	b.T.Helper()
	b.Do("reload", chromedp.Reload())
}

// holds waits until a field has the value.
func holds(b *lab.Tab, selector, value string) {
	b.T.Helper()
	b.Until(`document.querySelector(%s)?.value === %s`, selector, value)
}

// loseReplies lets this page's forms reach the server, and keeps the answers from them.
func loseReplies(b *lab.Tab) {
	b.T.Helper()
	lab.Evaluate[bool](b, `(real => { window.fetch = async (...asked) => {
		const reply = await real(...asked);
		if (asked[1]?.method === "POST") throw new TypeError("lost");
		return reply;
	}; return true; })(window.fetch)`)
}

func TestBrowserKeepsWordsWithTheirQuote(t *testing.T) {
	t.Parallel()
	l := lab.New(t, testenv.Embedded(t))
	s := l.Serve()
	source, ada, b := lab.SourceAt(l.AddPaper(samples.Ferns())), s.Admin(), s.Browser()
	takeUp(ada, "/requests/"+string(lab.Send[examinations.Request](ada, http.MethodPost, source+"/requests", lab.Fields{"brief": "Look."}).ID))
	for _, bed := range []string{"north", "south", "east", "west"} {
		wording := "In the " + bed + " bed, shaded ferns grew no faster than the rest" + strings.Repeat(", season after season", 9)
		lab.Send[any](ada, http.MethodPost, source+"/instances", lab.Fields{"quote": "forty pots", "wording": wording})
	}
	b.SignIn("ada")
	b.Open(source)
	const field, north = "dialog[open] [name=note]", "In the north bed, shaded ferns grew no faster than the rest."
	for _, button := range []string{"Record a finding", "Mark as a claim"} {
		b.Choose("In the north bed", "than the rest.")
		b.Press(".selection-tools button", button)
		b.Fill(field, "About the north bed.")
		if button == "Mark as a claim" {
			b.Press("dialog .offered label", "season after season")
			expect.Equal(t, "offers that overprint the next", lab.Evaluate[int](b, `[...document.querySelectorAll("#mark-dialog .offered label")].filter(e => e.scrollHeight > e.clientHeight + 2).length`), 0)
			b.Click("dialog [value=denies]")
		}
		b.Press("dialog button", "Close")

		b.Choose("Mist gave", "wide interval")
		b.Press(".selection-tools button", button)
		holds(b, field, "")
		expect.Equal(t, "choices that came along", lab.Evaluate[int](b, `document.querySelectorAll("dialog[open] :checked:is([value=denies], [value^=clm_])").length`), 0)
		b.Press("dialog[open] button", "Open that draft")
		reload(b)
		holds(b, field, "About the north bed.")
		holds(b, "dialog[open] [name=quote]", north)
		b.Press("dialog[open] button", "Discard it")
		holds(b, field, "")
		b.Press("dialog button", "Close")
	}
	expect.Equal(t, "drafts left", lab.Evaluate[int](b, "localStorage.length"), 0)
}

func TestBrowserSendsAFormOnce(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		source, ada, b := lab.SourceAt(l.AddPaper(samples.Ferns())), s.Admin(), s.Browser()
		reviews := func() examinations.Reviews { return lab.Get[examinations.Reviews](ada, source+"/reviews") }
		b.SignIn("ada")
		b.Open(source)

		// The answer is lost, and the form is sent again after a reload.
		const request = "form[action$='/requests']"
		b.Click("details:has(> " + request + ") > summary")
		b.Fill(request+" [name=brief]", "Check the pots.")
		loseReplies(b)
		b.Click(request + " button.primary")
		b.Sees("[role=alert]", "did not answer")
		reload(b)
		b.Click(request + " button.primary")
		b.Until(`location.hash.startsWith("#req") && !document.querySelector("[aria-busy=true]")`)
		expect.Equal(t, "requests", len(reviews().Requests), 1)

		// Back shows what the form did, and no busy button.
		b.Press("#examinations summary", "Take it up")
		b.Press("#examinations button", "Open an examination")
		b.Until(`location.pathname.startsWith("/examinations/")`)
		lab.Evaluate[bool](b, `history.back() ?? true`)
		b.Sees("#examinations", "Review under way")
		b.Until(`!document.querySelector("form[aria-busy=true]")`)
		lab.Evaluate[bool](b, `(document.querySelector(%s).ariaBusy = "true", dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true})))`, request)
		b.Until(`!document.querySelector("form[aria-busy=true]")`)

		// Ticks outlive the reload that another form causes, and words that change after a lost answer make no second finding unasked.
		examination := "/examinations/" + string(reviews().Examinations[0].ID)
		b.Open(examination)
		b.Press("#coverage summary", "Record what")
		b.Click("[name=covered][value='data S1']")
		b.Press("#findings summary", "pasted quote")
		b.Fill("#findings [name=quote]", "forty pots")
		b.Fill("#findings [name=note]", "Few.")
		loseReplies(b)
		b.Press("#findings button", "Record the finding")
		b.Sees("[role=alert]", "did not answer")
		reload(b)
		b.Fill("#findings [name=note]", "Too few.")
		b.Press("#findings button", "Record the finding")
		b.Sees("[role=alert]", "What you sent before was saved")
		b.Press("#coverage button", "Record the coverage")
		b.Sees(".covered", "Results data")
		lab.Send[any](ada, http.MethodPost, examination+"/findings", lab.Fields{"quote": "forty pots", "note": "Few."})
		expect.Equal(t, "findings", len(reviews().Findings), 1)
	})
}

func TestBrowserShowsWhatScrollsAndReachesAPassagesLink(t *testing.T) {
	t.Parallel()
	l := lab.New(t, testenv.Embedded(t))
	paper := arxivtest.Invent("2403.00001")
	table := `<figure class="ltx_table" id="S1.T1"><table class="ltx_tabular"><tr class="ltx_tr">` + strings.Repeat(`<td class="ltx_td">Measurement</td>`, 7) + `</tr></table></figure>`
	equation := `<table class="ltx_equation ltx_eqn_table" id="S1.E1"><tr class="ltx_equation ltx_eqn_row"><td class="ltx_eqn_cell"><math alttext="x+x" display="block"><mrow>` +
		strings.Repeat("<mi>x</mi><mo>+</mo>", 15) + `<mi>x</mi></mrow></math></td></tr></table>`
	paper.HTML = []byte(strings.Replace(string(paper.Page()), "</section>", table+equation+"</section>", 1))
	s := l.Serve()
	source, b := lab.SourceAt(l.AddPaper(paper)), s.Browser()
	b.Open(source)
	b.Do("turn into a phone", chromedp.EmulateViewport(390, 800))
	for _, passage := range []string{".is-table", ".is-equation"} {
		b.Until(`(e => e?.tabIndex === 0 && getComputedStyle(e, "::after").content.includes("Scroll for more →"))(document.querySelector(%s))`, passage+" [data-more=right]")
	}
	lab.Evaluate[int](b, `document.querySelector(".scrolls").scrollLeft = 9999`)
	b.Until(`document.querySelector(".scrolls").dataset.more === "left"`)
	b.Do("widen", chromedp.EmulateViewport(1440, 1000))
	b.Until(`!document.querySelector(".is-equation [data-more]")`)

	b.Do("tab into the text", chromedp.Focus(chromedp.CSS(".text-bar [name=q]")), chromedp.KeyEvent("\t"))
	b.Until(`document.activeElement.matches(".permalink") && getComputedStyle(document.activeElement).opacity === "1"`)
	b.Do("follow the link", chromedp.KeyEvent("\r"))
	b.Until(`document.querySelector(".passage:target")`)
}

func TestBrowserDoesNotActOnWhatAStalePageShows(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		paper, ada, b := restatingPaper(), s.Admin(), s.Browser()
		id := l.AddPaper(paper)
		bo := s.Invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false)
		lead := ada.Instance(id, "watering reduces")
		card := "#" + string(lead.ID)
		b.SignIn("ada")
		b.Open(lab.SourceAt(id))
		lab.Send[any](bo, http.MethodPost, lab.InstanceAt(lead)+"/accept", nil)
		b.Press(card+" button", "Dismiss")
		b.Sees("[role=alert]", "It is now accepted")
		expect.Equal(t, "after a stale dismissal", ada.Instance(id, "watering reduces").Standing, graph.Accepted)
		b.Press(card+" button", "Dismiss")
		b.Press("#dismissed summary", "Show them")
		b.Press(card+" button", "Restore")
		b.Sees(".margin .card", "Restatement")
		expect.Equal(t, "the restatement", ada.Instance(id, "watering reduced").Standing, graph.Suggested)

		// A reading is of the text that the page showed. Its draft outlives that text, but not the passages that it ticked.
		b.Click(card + " .reading-form summary")
		b.Click(card + " [value=supports]")
		b.Click(card + " .evidence [name=weighed]")
		paper.Version, paper.Paragraphs = 2, append([]string{"The pots were new."}, paper.Paragraphs...)
		l.AddPaper(paper)
		b.Press(card+" button", "Record the reading")
		b.Sees("[role=alert]", "not the one that you read")
		reload(b)
		b.Sees(card, "The source has a newer text")
		b.Press(card+" button", "Record the reading")
		b.Sees(card+" .reading", "Ada Quill")
		expect.Equal(t, "passages weighed", len(ada.Instance(id, "watering reduces").Readings[0].Weighed), 0)

		// A restatement that was dismissed for its own sake stays so.
		lab.Send[any](ada, http.MethodPost, "/readings/"+string(ada.Instance(id, "watering reduces").Readings[0].ID)+"/withdraw", lab.Fields{"reason": "Hasty."})
		for _, step := range []string{lab.InstanceAt(ada.Instance(id, "watering reduced")) + "/dismiss", lab.InstanceAt(lead) + "/dismiss", lab.InstanceAt(lead) + "/accept"} {
			lab.Send[any](ada, http.MethodPost, step, nil)
		}
		expect.Equal(t, "a restatement dismissed alone", ada.Instance(id, "watering reduced").Standing, graph.Dismissed)

		// Not even an admin takes a claim from someone who got it after the page was loaded.
		b.Open(lab.ClaimAt(lead))
		lab.Send[any](bo, http.MethodPut, lab.ClaimAt(lead)+"/steward", lab.Fields{"handle": "bo"})
		b.Press(".of-claim button", "Take this claim")
		b.Sees("[role=alert]", "changed hands")
	})
}

func TestBrowserCitesFindingsAnywhereAndTakesOverWork(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		id, ada, b := l.AddPaper(samples.Ferns()), s.Admin(), s.Browser()
		bo, cy := s.Invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), s.Invite(ada, "cy", "Cy Dale", graph.RoleSteward, false)
		examination := takeUp(bo, "/requests/"+string(lab.Send[examinations.Request](ada, http.MethodPost, lab.SourceAt(id)+"/requests", lab.Fields{"brief": "Look."}).ID))
		finding := lab.Send[examinations.Finding](bo, http.MethodPost, examination+"/findings", lab.Fields{"quote": "forty pots", "note": "A *small* sample."})
		marked := lab.Send[instances.Instance](bo, http.MethodPost, lab.SourceAt(id)+"/instances", lab.Fields{"quote": "Growth rose under shade"})
		cy.Open(lab.ClaimAt(marked)).Shows(".weighing", "Finding “A small sample.”")
		lab.Send[any](ada, http.MethodPatch, "/accounts/bo", lab.Fields{"disabled": true})

		card := "#" + string(marked.ID)
		b.SignIn("cy")
		b.Open("/queue?show=everything")
		b.Sees(".task", "its examiner is away")
		b.Click(card + " .reading-form summary")
		b.Click(card + " [value=overstates]")
		b.Click(card + " [name=findings]")

		// The evidence that comes after a reload leaves the button where it was.
		beforeEachPage(b, `(real => { const due = new Promise(go => window.release = go);
			window.fetch = async (...asked) => (String(asked[0]).endsWith("/evidence") && await due, real(...asked)); })(window.fetch)`)
		reload(b)
		const place = `document.fonts.ready.then(() => document.querySelector(%s).getBoundingClientRect().top + scrollY)`
		before := lab.Evaluate[float64](b, place, card+" .reading-form button.primary")
		lab.Evaluate[bool](b, `release() ?? true`)
		b.Until(`document.querySelector(%s)`, card+" .evidence")
		expect.Equal(t, "the button's place", lab.Evaluate[float64](b, place, card+" .reading-form button.primary"), before)
		b.Press(card+" button", "Record the reading")
		b.Until(`!document.querySelector(%s)`, card)

		lab.Send[any](ada, http.MethodPost, "/findings/"+string(finding.ID)+"/withdraw", lab.Fields{"reason": "Miscounted."})
		b.Open(lab.ClaimAt(marked))
		b.Press(".weighed a", "(since withdrawn)")
		b.Sees(".finding:target", "Miscounted.")
		b.Press("#summary summary", "Close the examination")
		b.Fill("#summary [name=summary]", "Left as it was.")
		b.Press("#summary button", "Close it")
		b.Sees("#summary", "Closed by Cy Dale")
	})
}
