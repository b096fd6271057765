package ui_test

import (
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/sources"
	"stemma/readings/texts"
	"stemma/readings/view"
)

func TestBrowserAddsAPaperAndRecordsAReading(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.Arxiv.Add(arxivtest.Invent("2403.00001"))
		s := l.Serve()
		b := s.Browser()

		b.Open(s.JoinLink)
		b.Fill("[name=name]", "Ada Quill")
		b.Fill("[name=handle]", "ada")
		b.Fill("[name=password]", lab.Password+"\r")
		b.Sees(".masthead", "Ada Quill")

		b.Open("/account")
		b.Click("[action='/sign-out'] button")
		b.Sees(".masthead", "Sign in")
		b.SignIn("ada")

		b.Open("/add")
		b.Fill("[name=refs]", "https://arxiv.org/abs/2403.00001")
		b.Do("choose a file", chromedp.SetUploadFiles(chromedp.CSS("[name=files]"), []string{l.File("blank.html", nil)}))
		b.Click("main button.primary")
		b.Sees("#submissions", "Failed")
		b.Sees("#submissions", "Stored Shade and the Growth of Ferns")
		b.Click("#submissions a[href^='/sources/']")
		b.Sees("h1", "Shade and the Growth of Ferns")

		b.Click(".card .reading-form summary")
		b.Click(".card [value=overstates]")
		b.Fill(".card [name=note]", "One season is *not* enough.")
		b.Do("reload", chromedp.Reload())
		b.Sees(".card", "This draft has not been sent.")
		b.Click(".card [value=whole]")
		b.Click(".card .reading-form button.primary")

		b.Sees(".margin .reading", "overstates its evidence")
		b.Sees(".margin .note em", "not")
		b.Sees("mark.wary", "shade increases the growth")
		b.Sees(".figures", "1 reading · 1 read whole")
		b.Sees("#history", "Ada Quill · Affirms the claim, but overstates its evidence")
		expect.Equal(t, "drafts left", lab.Evaluate[int](b, "localStorage.length"), 0)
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
	l := lab.New(t, testenv.Embedded(t))
	l.Must("add", "--offline", corpus+"/1706.03762v7.html", corpus+"/2407.04622v2.html", corpus+"/2605.06556v1.html", corpus+"/2510.07517v4.html")
	s := l.Serve("--offline")
	b, reader := s.Browser(), s.Visitor()
	b.Do("turn into a phone", chromedp.EmulateViewport(390, 800))
	for _, source := range lab.Get[view.List[sources.SourceSummary]](reader, "/sources").Items {
		path := "/sources/" + url.PathEscape(source.ID)
		b.Open(path)
		lengths := lab.Evaluate[map[string]int](b, spelledLengths)
		for _, passage := range lab.Get[texts.Text](reader, path+"/text").Passages {
			expect.Equal(t, "the length of "+source.ID+" "+passage.ID, lengths[passage.ID], len([]rune(passage.Text)))
		}
		expect.Equal(t, "the width of "+source.ID, lab.Evaluate[int](b, "document.documentElement.scrollWidth"), 390)
	}
}
