package e2e

import (
	"net/http"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"stemma/cmd/testenv"
	"stemma/readings/assist/drift"
)

func TestCompareAnswersEachLineInOrder(t *testing.T) {
	l := &lab{t: t}
	same := `{"original": "Shade helps ferns.", "restatement": "Shade helps ferns.", "id": 7}`
	clean := l.pipe(comparisonExample+"\n"+same+"\n", "compare")
	equal(t, "exit code", clean.code, 0)
	contains(t, clean.stdout, `{"fidelity":"strengthened","flags":[{"kind":"hedge_dropped",`, "\n"+`{"fidelity":"faithful","flags":[]}`)

	saved := "\uFEFF" + comparisonExample + "\r\n\r\n \r\n" + same
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(saved)
	check(t, err)
	for _, file := range []string{saved, wide, comparisonExample + "\n\uFEFF" + same} {
		equal(t, "the answers to a saved file", l.pipe(file, "compare"), clean)
	}

	done := l.pipe("ferns\n\n"+`{"original": "Moss."}`+"\n"+`{"original": 12}`+"\n\xff\n"+same, "compare")
	equal(t, "exit code", done.code, 1)
	equal(t, "answers", strings.Count(done.stdout, `"flags":[]`), 5)
	contains(t, done.stderr, "line 1: want one JSON object", `line 3: "restatement" is missing`, `line 4: "original" must be a string`, "line 5: it is not UTF-8")
	contains(t, l.run("compare", "pairs.jsonl").stderr, "stemma compare < pairs.jsonl")
}

func TestAnyoneComparesThroughTheAPI(t *testing.T) {
	visitor := newLab(t, testenv.Embedded(t)).serve().visitor()
	result := send[drift.Result](visitor, http.MethodPost, "/compare", drift.Texts{Original: "Growth rose by 12%.", Restatement: "Growth rose by 72%."})
	equal(t, "the reason", result.Flags[0].Reason, "A number changed: “12%” became “72%”.")
	tooLong := drift.Texts{Original: strings.Repeat("a", drift.Longest+1), Restatement: "a"}
	contains(t, visitor.refused(http.StatusUnprocessableEntity, http.MethodPost, "/compare", tooLong).Detail, `"original" is longer than the limit`)
}

const comparisonExample = `{"original": "Shade may help ferns.", "restatement": "Shade helps ferns."}`
