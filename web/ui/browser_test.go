package e2e

import (
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/sources"
	"stemma/readings/texts"
	"stemma/readings/view"
)

func TestBrowserAddsAPaperAndRecordsAReading(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		l.arxiv.Add(arxivtest.Invent("2403.00001"))
		s := l.serve()
		b := s.browser()

		b.open(s.joinLink)
		b.fill("[name=name]", "Ada Quill")
		b.fill("[name=handle]", "ada")
		b.fill("[name=password]", testPassword+"\r")
		b.sees(".masthead", "Ada Quill")

		b.open("/account")
		b.click("[action='/sign-out'] button")
		b.sees(".masthead", "Sign in")
		b.signIn("ada")

		b.open("/add")
		b.fill("[name=refs]", "https://arxiv.org/abs/2403.00001")
		b.do("choose a file", chromedp.SetUploadFiles(chromedp.CSS("[name=files]"), []string{l.file("blank.html", nil)}))
		b.click("main button.primary")
		b.sees("#submissions", "Failed")
		b.sees("#submissions", "Stored Shade and the Growth of Ferns")
		b.click("#submissions a[href^='/sources/']")
		b.sees("h1", "Shade and the Growth of Ferns")

		b.click(".card .reading-form summary")
		b.click(".card [value=overstates]")
		b.fill(".card [name=note]", "One season is *not* enough.")
		b.do("reload", chromedp.Reload())
		b.sees(".card", "This draft has not been sent.")
		b.click(".card [value=whole]")
		b.click(".card .reading-form button.primary")

		b.sees(".margin .reading", "overstates its evidence")
		b.sees(".margin .note em", "not")
		b.sees("mark.wary", "shade increases the growth")
		b.sees(".figures", "1 reading · 1 read whole")
		b.sees("#history", "Ada Quill · Affirms the claim, but overstates its evidence")
		equal(t, "drafts left", evaluate[int](b, "localStorage.length"), 0)
	})
}

// The page's text nodes must spell each passage, or a selection would be anchored in the wrong place.
const spelledLengths = `Object.fromEntries([...document.querySelectorAll("[data-passage]")].map(words => {
	const length = node => node.nodeType === Node.TEXT_NODE ? [...node.data].length
		: node.dataset.length ? Number(node.dataset.length) : [...node.childNodes].reduce((sum, child) => sum + length(child), 0);
	return [words.dataset.passage, length(words)];
}))`

func TestBrowserShowsRealPapersWhole(t *testing.T) {
	corpus := testenv.Shared(t, "corpus/arxiv-html")
	l := newLab(t, testenv.Embedded(t))
	l.must("add", "--offline", corpus+"/1706.03762v7.html", corpus+"/2407.04622v2.html", corpus+"/2605.06556v1.html", corpus+"/2510.07517v4.html")
	s := l.serve("--offline")
	b, reader := s.browser(), s.visitor()
	b.do("turn into a phone", chromedp.EmulateViewport(390, 800))
	for _, source := range get[view.List[sources.SourceSummary]](reader, "/sources").Items {
		path := "/sources/" + url.PathEscape(source.ID)
		b.open(path)
		lengths := evaluate[map[string]int](b, spelledLengths)
		for _, passage := range get[texts.Text](reader, path+"/text").Passages {
			equal(t, "the length of "+source.ID+" "+passage.ID, lengths[passage.ID], len([]rune(passage.Text)))
		}
		equal(t, "the width of "+source.ID, evaluate[int](b, "document.documentElement.scrollWidth"), 390)
	}
}
