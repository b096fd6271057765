package e2e

import (
	"strings"
	"testing"

	"stemma/ingest/fetch/arxiv/arxivtest"
)

func TestLocateAnswersEachLineInOrder(t *testing.T) {
	l := &lab{t: t}
	done := l.pipe("\uFEFF"+`{"exact": "SHADE increases"}`+"\r\n\r\nferns\r\n"+`{"exact": "the growth of ferns by 72%"}`,
		"locate", l.file("paper.html", arxivtest.Invent("").Page()))
	lines := strings.Split(strings.TrimSpace(done.stdout), "\n")
	if len(lines) != 3 {
		t.Fatalf("got %+v, want three lines", done)
	}
	contains(t, lines[0], `"status":"found"`, `"text":"shade increases"`, `"start":13`)
	contains(t, lines[1], `"error":"line 3: want one JSON object`)
	contains(t, lines[2], `"status":"changed"`, `{"kind":"removed","text":"72%"},{"kind":"added","text":"12%"}`)
	equal(t, "exit code", done.code, 1)
}
