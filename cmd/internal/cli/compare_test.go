package cli_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
)

func TestCompareAnswersEachLineInOrder(t *testing.T) {
	l := &lab.Lab{T: t}
	same := `{"original": "Shade helps ferns.", "restatement": "Shade helps ferns.", "id": 7}`
	clean := l.Pipe(comparisonExample+"\n"+same+"\n", "compare")
	expect.Equal(t, "exit code", clean.Code, 0)
	expect.Contains(t, clean.Stdout, `{"fidelity":"strengthened","flags":[{"kind":"hedge_dropped",`, "\n"+`{"fidelity":"faithful","flags":[]}`)

	saved := "\uFEFF" + comparisonExample + "\r\n\r\n \r\n" + same
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(saved)
	expect.NoError(t, err)
	for _, file := range []string{saved, wide, comparisonExample + "\n\uFEFF" + same} {
		expect.Equal(t, "the answers to a saved file", l.Pipe(file, "compare"), clean)
	}

	done := l.Pipe("ferns\n\n"+`{"original": "Moss."}`+"\n"+`{"original": 12}`+"\n\xff\n"+same, "compare")
	expect.Equal(t, "exit code", done.Code, 1)
	expect.Equal(t, "answers", strings.Count(done.Stdout, `"flags":[]`), 5)
	expect.Contains(t, done.Stderr, "line 1: want one JSON object", `line 3: "restatement" is missing`, `line 4: "original" must be a string`, "line 5: it is not UTF-8")
	expect.Contains(t, l.Run("compare", "pairs.jsonl").Stderr, "stemma compare < pairs.jsonl")
}

const comparisonExample = `{"original": "Shade may help ferns.", "restatement": "Shade helps ferns."}`
