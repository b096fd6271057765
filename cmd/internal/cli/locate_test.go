package cli_test

import (
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
)

func TestLocateAnswersEachLineInOrder(t *testing.T) {
	l := &lab.Lab{T: t}
	done := l.Pipe("\uFEFF"+`{"exact": "SHADE increases"}`+"\r\n\r\nferns\r\n"+`{"exact": "the growth of ferns by 72%"}`,
		"locate", l.File("paper.html", arxivtest.Invent("").Page()))
	lines := strings.Split(strings.TrimSpace(done.Stdout), "\n")
	if len(lines) != 3 {
		t.Fatalf("got %+v, want three lines", done)
	}
	expect.Contains(t, lines[0], `"status":"found"`, `"text":"shade increases"`, `"start":13`)
	expect.Contains(t, lines[1], `"error":"line 3: want one JSON object`)
	expect.Contains(t, lines[2], `"status":"changed"`, `{"kind":"removed","text":"72%"},{"kind":"added","text":"12%"}`)
	expect.Equal(t, "exit code", done.Code, 1)
}
