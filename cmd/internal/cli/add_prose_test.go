package e2e

import (
	"net/url"
	"strings"
	"testing"

	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/sources"
)

func TestWritingAboutAPaperIsASourceOfItsOwn(t *testing.T) {
	const story = "The judges in this trial were told nothing of the tea, and yet they named the cups in which the milk went first"
	eachLab(t, func(t *testing.T, l *lab) {
		l.must("add", "--offline", l.file("paper.html", arxivtest.Invent("2403.00001").Page()))
		s := l.serve("--offline")
		for extension, document := range map[string]string{
			".html": `<title>On tea</title><meta name="citation_arxiv_id" content="2403.00001"><p>` + story + `, <a href="https://arxiv.org/abs/2403.00001">they say</a>.`,
			".md":   "---\ntitle: On tea\narxiv: 2403.00001\n---\n" + story + ", we note.",
			".txt":  "On tea\r\n\r\n" + story + " (arXiv:2403.00001).\r\n",
		} {
			line := strings.Split(strings.TrimSpace(l.must("add", l.file("saved"+extension, []byte(document)))), "\t")
			equal(t, extension+": outcome", line[0], "added")
			contains(t, line[1], "sha256:")
			path := "/sources/" + url.PathEscape(line[1])
			equal(t, extension+": title", get[sources.Source](s.visitor(), path).Facts.Title, "On tea")
			stored := s.visitor().open(path + "/copy")
			contains(t, stored.header.Get("Content-Disposition"), "attachment", extension)
			equal(t, "the copy's type", stored.header.Get("Content-Type"), "application/octet-stream")
		}
	})
}
