package e2e

import (
	"net/http"
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/claims"
	"stemma/readings/disputes"
	"stemma/readings/examinations"
	"stemma/readings/instances"
	"stemma/readings/view"
)

// choose drags the mouse from the start of some words to the end of others.
func (b *tab) choose(from, to string) {
	b.t.Helper()
	ends := evaluate[[4]float64](b, `(async (from, to) => {
		await document.fonts.ready;
		const texts = [...document.querySelectorAll("[data-passage]")].flatMap(words => {
			const walker = document.createTreeWalker(words, NodeFilter.SHOW_TEXT), found = [];
			while (walker.nextNode()) found.push(walker.currentNode);
			return found;
		});
		const first = texts.find(node => node.data.includes(from)), last = texts.find(node => node.data.includes(to)), range = new Range();
		first.parentElement.scrollIntoView({block: "center"});
		range.setStart(first, first.data.indexOf(from));
		range.setEnd(last, last.data.indexOf(to) + to.length);
		const boxes = [...range.getClientRects()], [start, end] = [boxes.at(0), boxes.at(-1)];
		return [start.left + 1, start.top + start.height / 2, end.right - 1, end.top + end.height / 2];
	})(%s, %s)`, from, to)
	held := func(event *input.DispatchMouseEventParams) { event.Button, event.ClickCount = input.MouseButtonLeft, 1 }
	b.do("drag",
		chromedp.MouseEvent(chromedp.MousePressed, ends[0], ends[1], held),
		chromedp.MouseEvent(chromedp.MouseMoved, ends[0]+40, ends[1], held),
		chromedp.MouseEvent(chromedp.MouseMoved, ends[2], ends[3], held),
		chromedp.MouseEvent(chromedp.MouseReleased, ends[2], ends[3], held),
	)
	b.until(`!document.querySelector(".selection-tools").hidden`)
	contains(b.t, evaluate[string](b, "String(getSelection())"), from, to)
}

// press clicks the element that matches and says the words.
func (b *tab) press(selector, words string) {
	b.t.Helper()
	b.until(`(e => e && (document.querySelector("[data-pressed]")?.removeAttribute("data-pressed"), e.dataset.pressed = "yes"))(
		[...document.querySelectorAll(%s)].find(e => e.checkVisibility() && e.innerText.includes(%s)))`, selector, words)
	b.click("[data-pressed]")
}

func ferns() arxivtest.Paper {
	paper := arxivtest.Invent("2403.00001")
	paper.Title = "Shade Helps Ferns, but Mist Does Not"
	paper.Paragraphs = []string{
		"🌿 𝒜 蕨类植物 stood in forty pots. Growth rose under shade, whereas mist did nothing for it. Each pot was weighed.",
		"We find that weekly watering reduces leaf loss by 30% compared with daily watering.",
		"In the north bed, shaded ferns grew no faster than the rest.",
		"Mist gave a gain of 9%, with a wide interval.",
	}
	return paper
}

func TestBrowserDoesAStewardsDay(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		id, ada := l.addPaper(ferns()), s.admin()
		bo := s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false)
		b, source := s.browser(), "/sources/"+id
		b.signIn("bo")

		// The queue has two suggestions: one is dismissed, and the other reworded and found to be supported.
		b.open("/queue")
		b.press("main a", "Shade Helps Ferns")
		watering, shade := "#"+string(bo.instance(id, "weekly watering").ID), "#"+string(bo.instance(id, "shade increases").ID)
		b.press(watering+" button", "Dismiss")
		b.sees("#dismissed", "Dismissed 1")
		b.click(shade + " .editor summary")
		b.fill(shade+" [name=wording]", "Shade speeds the growth of ferns.")
		b.press(shade+" button", "Reword the claim")
		b.sees(shade+" .wording", "Shade speeds")
		b.click(shade + " .reading-form summary")
		b.until(`document.querySelector(%s)`, shade+" .evidence")
		b.click(shade + " [value=supports]")
		b.click(shade + " [data-pick]")
		b.press(".passage .words", "Mist gave a gain")
		b.press(".picking-bar button", "Done")
		b.do("reload", chromedp.Reload())
		b.until(`document.querySelector(%s)`, shade+" .evidence")
		b.press(shade+" button", "Record the reading")
		b.sees(shade+" .weighed", "Mist gave a gain")

		// A doubted sentence becomes a claim and a reading in one step.
		b.choose("rowth rose under", "nothing for i")
		b.press(".selection-tools button", "Mark as a claim")
		b.until(`document.querySelector("dialog [name=quote]").value === %s`, "Growth rose under shade, whereas mist did nothing for it")
		b.fill("dialog [name=wording]", "Shade helps ferns more than mist does.")
		b.click("dialog [value=overstates]")
		b.click("dialog [value=whole]")
		b.fill("dialog [name=note]", "The two were never compared.")
		b.press("dialog button", "Save")
		b.sees(".margin .reading", "The two were never compared.")
		doubted := bo.instance(id, "whereas")
		equal(t, "the quote after wide characters", doubted.Anchor.Exact, "Growth rose under shade, whereas mist did nothing for it")

		// A later sentence denies the first claim, and the title affirms the second.
		b.choose("In the north bed", "than the rest.")
		b.do("press c", chromedp.KeyEvent("c"))
		b.press("dialog .offered label", "Shade speeds the growth")
		b.click("dialog [value=denies]")
		b.fill("dialog [name=conditions]", "the bed faces north\r")
		b.sees(".margin .card", "This source denies it Holds when the bed faces north Not yet read")
		b.choose("Shade Helps", "Does Not")
		b.press(".selection-tools button", "Mark as a claim")
		b.press("dialog .offered label", "more than mist")
		b.press("dialog button", "Save")
		b.sees("h1 mark", "Mist Does Not")

		// A pasted quote is not in the text.
		b.press(".text-bar button", "Mark a quote")
		b.fill("dialog [name=quote]", "Mist gave a gain of 19%, with a wide interval.")
		b.press("dialog button", "Save")
		b.sees("#not-found del", "19%")

		// The claim is supported although this source overstates it. Another's edit in between is told, and the typing kept.
		b.press(".card .wording a", "more than mist")
		b.click(".assess summary")
		b.click(".assess [value=supported]")
		b.fill(".assess [name=reasoning]", "Other trials compared the two.")
		send[claims.Claim](ada, http.MethodPut, claimAt(doubted)+"/wording", fields{"wording": "Shade helps ferns more than misting does."})
		b.press(".assess button", "Record the assessment")
		b.sees(".assess [role=alert]", "more than misting does")
		b.press(".assess button", "Record the assessment")
		b.sees("#assessment .note", "Other trials compared the two.")
		b.click(".relate summary")
		b.click(".relate [value=requires]")
		b.press(".relate .offered label", "Shade speeds")
		b.press(".relate button", "Relate them")
		b.sees(".relation", "Requires Shade speeds")

		// An examination gives a finding, which the revised reading cites.
		b.press("#examinations summary", "Commission")
		b.fill("#examinations [name=brief]", "Were the two compared?")
		b.click("#examinations [value=statistics]")
		b.click("#examinations button.primary")
		b.until(`location.pathname.startsWith("/examinations/")`)
		b.open(source)
		b.choose("a gain of 9%", "wide interval")
		b.press(".selection-tools button", "Record a finding")
		b.fill("dialog[open] [name=note]", "The interval holds both gains.")
		b.press("dialog button", "Record the finding")
		b.sees(".card.finding", "The interval holds both gains.")
		card := "#" + string(doubted.ID)
		b.click(card + " .reading-form summary")
		b.until(`document.querySelector(%s)`, card+" .evidence")
		b.click(card + " [name=findings]")
		b.fill(card+" .reading-form [name=reason]", "Now with the finding.\r")
		b.sees(card+" .weighed", "The interval holds both")

		b.click("#fact-licence summary")
		b.fill("#fact-licence [name=value]", "CC BY 4.0")
		b.press("#fact-licence button", "Save the correction")
		b.sees("#record", "CC BY 4.0 corrected by a steward")

		s.visitor().open(source).
			shows(".figures", "2 readings · 1 read whole", "Supports 1", "Overstates 1", "1 quote not found", "1 claim cites").
			shows(card, "Claim supported", "overstates its evidence", "this claim’s steward").
			shows("#notes", "The two were never compared.").
			shows("#history", "Reading revised", "Instance dismissed")
		b.open(claimAt(doubted))
		b.sees("#assessment", "The readings have changed")
	})
}

const seriousFaults = `axe.run({runOnly: %s ?? undefined, resultTypes: ["violations"]}).then(results => results.violations
	.filter(fault => fault.impact === "serious" || fault.impact === "critical")
	.map(fault => fault.id + ": " + fault.nodes.slice(0, 3).map(node => node.html.slice(0, 200)).join(" | ")))`

func TestAxeFindsNothingSerious(t *testing.T) {
	t.Parallel()
	axe, err := os.ReadFile(os.Getenv("STEMMA_TEST_AXE"))
	if err != nil {
		testenv.Unavailable(t, "STEMMA_TEST_AXE names no axe.min.js")
	}
	s := newLab(t, testenv.Embedded(t)).serve("--demo")
	ada, b := s.admin(), s.browser()
	const source = "/sources/arxiv:0001.00004"
	send[instances.Instance](ada, http.MethodPost, source+"/instances", fields{"quote": "Serif faces did outperform sans-serif faces in a direct comparison."})
	request := send[examinations.Request](ada, http.MethodPost, source+"/requests", fields{"brief": "Check the analysis.", "facets": []string{"data"}})
	paths := []string{
		"/", source, "/sources/arxiv:0001.00002", "/sources/arxiv:0001.00003?view=marked", claimAt(ada.instance("arxiv:0001.00004", "no evidence")),
		takeUp(ada, "/requests/"+string(request.ID)), "/search?q=serif", "/activity", "/queue", "/add", "/account", "/sign-in", "/nowhere",
		"/annotations", "/accounts", ada.invitation(graph.RoleSteward, true).Path, ada.resetLink("ada"),
	}
	for _, dispute := range get[view.List[disputes.DisputeSummary]](ada, "/disputes").Items {
		paths = append(paths, "/disputes/"+string(dispute.ID))
	}
	own := send[disputes.Dispute](ada, http.MethodPost, "/disputes", fields{"subject": ada.instance("arxiv:0001.00003", "less tired").Readings[0].ID, "verdict": "unclear"})
	paths = append(paths, "/disputes/"+string(own.ID), "/disputes/new?subject="+string(ada.instance("arxiv:0001.00002", "fewest errors").Readings[0].ID))
	b.signIn("ada")
	for _, path := range paths {
		b.open(path)
		b.do("load axe", chromedp.Evaluate[chromedp.Void](string(axe)))
		evaluate[bool](b, `document.querySelectorAll("details").forEach(fold => fold.open = true) ?? true`)
		b.audit(path)
		if path == source {
			evaluate[bool](b, `document.querySelector("dialog").showModal() ?? true`)
			b.audit(path + " with its dialog")
		}
	}
}

// audit runs axe on the page. The dark scheme changes colours alone, so only their rules run again.
func (b *tab) audit(what string) {
	b.t.Helper()
	for scheme, rules := range map[string][]string{"light": nil, "dark": {"color-contrast", "link-in-text-block"}} {
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		check(b.t, err)
		for _, fault := range evaluate[[]string](b, seriousFaults, rules) {
			b.t.Errorf("%s, %s: %s", what, scheme, fault)
		}
	}
}
