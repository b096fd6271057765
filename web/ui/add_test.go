package ui_test

import (
	"net/http"
	"strings"
	"testing"

	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/segment/reflist"
)

func TestAddPageReportsTextAndFilesTogether(t *testing.T) {
	lab.Each(t, func(_ *testing.T, l *lab.Lab) {
		l.Arxiv.Add(arxivtest.Invent("2403.00001"))
		ada := l.Serve().Admin()
		ada.Upload("/add", "2403.00001\r\n\r\nnot <b>an</b> id",
			"library.bib", samples.ShadeEntry+"\n@book{torn, title = {Soil", "paper.html", string(arxivtest.Invent("2403.00002").Page()), "empty.ris", "").
			Expect(http.StatusUnprocessableEntity).
			Shows("[role=alert]", "3 taken, and 3 not", "Line 3: not <b>an</b> id", "library.bib, line 2: torn", "empty.ris: ").
			Shows("textarea", "2403.00001 not <b>an</b> id").
			Shows("#taken", "Line 1", "Beans at Noon", "library.bib, line 1", "paper.html")
		ada.Upload("/add", " ").Expect(http.StatusUnprocessableEntity).Shows("[role=alert]", "Type an id")
		ada.Upload("/add", strings.Repeat("2403.00001\n", reflist.MaxEntries+1)).Shows("[role=alert]", "limit is 5000 entries")
	})
}
