package cli_test

import (
	"encoding/json"
	"os"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
)

func TestParsePrintsALineForEachGoodFile(t *testing.T) {
	l := lab.New(t, testenv.Embedded(t))
	done := l.Run("parse", l.File("blank.html", nil), l.File("paper.html", arxivtest.Invent("2403.00001").Page()))
	expect.Equal(t, "exit code", done.Code, 1)
	expect.Contains(t, done.Stderr, "blank.html: ")
	expect.Contains(t, done.Stdout, `"references":[]`, `"arxiv_id":"2403.00001"`, `"version_date":"2024-03-01"`)
	var line struct{ Claims []lab.Fields }
	expect.NoError(t, json.Unmarshal([]byte(done.Stdout), &line))
	expect.Equal(t, "claims", len(line.Claims), 2)
	stored, err := os.ReadDir(l.Env["STEMMA_DATA"])
	expect.NoError(t, err)
	expect.Equal(t, "files stored", len(stored), 0)
}
