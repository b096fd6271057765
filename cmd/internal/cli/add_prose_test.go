package cli_test

import (
	"net/url"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/sources"
)

func TestWritingAboutAPaperIsASourceOfItsOwn(t *testing.T) {
	const story = "The judges in this trial were told nothing of the tea, and yet they named the cups in which the milk went first"
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.Must("add", "--offline", l.File("paper.html", arxivtest.Invent("2403.00001").Page()))
		s := l.Serve("--offline")
		for extension, document := range map[string]string{
			".html": `<title>On tea</title><meta name="citation_arxiv_id" content="2403.00001"><p>` + story + `, <a href="https://arxiv.org/abs/2403.00001">they say</a>.`,
			".md":   "---\ntitle: On tea\narxiv: 2403.00001\n---\n" + story + ", we note.",
			".txt":  "On tea\r\n\r\n" + story + " (arXiv:2403.00001).\r\n",
		} {
			line := strings.Split(strings.TrimSpace(l.Must("add", l.File("saved"+extension, []byte(document)))), "\t")
			expect.Equal(t, extension+": outcome", line[0], "added")
			expect.Contains(t, line[1], "sha256:")
			path := "/sources/" + url.PathEscape(line[1])
			expect.Equal(t, extension+": title", lab.Get[sources.Source](s.Visitor(), path).Facts.Title, "On tea")
			stored := s.Visitor().Open(path + "/copy")
			expect.Contains(t, stored.Header.Get("Content-Disposition"), "attachment", extension)
			expect.Equal(t, "the copy's type", stored.Header.Get("Content-Type"), "application/octet-stream")
		}
	})
}
