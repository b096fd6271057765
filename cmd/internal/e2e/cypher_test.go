package e2e

import (
	"net/http"
	"os"
	"regexp"
	"slices"
	"testing"

	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
)

func TestTheManualsCypherFindsThings(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/reference/cypher.md")
	expect.NoError(t, err)
	l := lab.OnServers(t)
	s := l.Serve("--demo")
	l.AddPaper(samples.CitingPaper("2404.00002", 1, "Moss grows [2]."))
	lab.Send[any](s.Admin(), http.MethodPost, "/sources/arxiv:0001.00002/corrections", lab.Fields{"kind": "retraction", "note": "Invented."})
	queries := regexp.MustCompile("(?s)```cypher\n(.*?)```").FindAllStringSubmatch(string(manual), -1)
	expect.Equal(t, "the queries", len(queries), 5)
	for _, query := range queries {
		if rows := testenv.Cypher(t, query[1]); len(rows) == 0 || slices.Contains(rows[0].Values, nil) {
			t.Errorf("this finds nothing, or names what is not there:\n%s", query[1])
		}
	}
	for _, kind := range graph.Kinds() {
		expect.Contains(t, string(manual), "`:"+string(kind.Label)+"`")
	}
	for _, edge := range graph.EdgeTypes() {
		expect.Contains(t, string(manual), "`"+string(edge)+"`")
	}
}
