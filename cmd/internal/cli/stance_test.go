package cli_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"stemma/cmd/internal/cli"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/readings/assist/model"
)

func stanceLine(claim, text string) string {
	return fmt.Sprintf(`{"claim": %q, "text": %q}`+"\n", claim, text)
}

func withoutModels(t *testing.T) *lab.Lab {
	return &lab.Lab{T: t, Env: map[string]string{"STEMMA_MODELS_DIR": t.TempDir(), "STEMMA_OFFLINE": "true", "STEMMA_NO_MODELS": ""}}
}

func TestStanceWithoutModelsGoesByWordsAndSaysSo(t *testing.T) {
	l := withoutModels(t)
	done := l.Pipe(stanceLine("Does shade help ferns?", "Moss is soft. Shade helps ferns.")+stanceLine("Shade helps ferns.", ""), "stance")
	expect.Equal(t, "exit code", done.Code, 0)
	expect.Contains(t, done.Stderr, "warning:")
	expect.Contains(t, done.Stdout, `{"stance":"affirms","confidence":0.5,"quotes":["Shade helps ferns."],"statement":"Shade helps ferns.","by_words":true,`,
		"\n"+`{"stance":"silent","confidence":1,"quotes":[],`)

	done = l.Pipe(`{"claim": "Shade helps.", "abstract": "It does."}`+"\n"+stanceLine(" ", "Moss.")+stanceLine(strings.Repeat("a ", 600), "Moss."), "stance")
	expect.Equal(t, "exit code", done.Code, 1)
	expect.Equal(t, "answers", strings.Count(done.Stdout, `{"stance":"unsure","confidence":0,"quotes":[],"error":`), 3)
	expect.Contains(t, done.Stderr, `line 1: "text" is missing`, `line 2: "claim" is missing or empty`, "line 3: \"claim\" is longer than the limit")
}

// overtaken answers about the first claim only after the second.
type overtaken struct {
	model.Reader
	second chan struct{}
}

func (o overtaken) Rank(ctx context.Context, query string, _ []string) ([]float32, error) {
	if query == "Second." {
		close(o.second)
	}
	select {
	case <-o.second:
	case <-ctx.Done():
	}
	return []float32{-11}, nil
}

func TestStanceWorksOnSeveralLinesAndAnswersInOrderWhileInputIsOpen(t *testing.T) {
	l := withoutModels(t)
	l.WithReader(overtaken{second: make(chan struct{})})
	input, send := io.Pipe()
	receive, output := io.Pipe()
	process := l.Process("", output, io.Discard, []string{"stance"})
	process.Stdin = input
	code := make(chan int)
	go func() { code <- cli.Run(t.Context(), process) }()
	_, err := io.WriteString(send, stanceLine("First.", "Moss.")+stanceLine("Second.", "Moss."))
	expect.NoError(t, err)
	lines := bufio.NewScanner(receive)
	for _, want := range []string{"First.", "Second."} {
		lines.Scan()
		expect.Contains(t, lines.Text(), want)
	}
	expect.NoError(t, send.Close())
	expect.Equal(t, "exit code", <-code, 0)
}

func TestStanceReadsForMeaning(t *testing.T) {
	l := withoutModels(t)
	l.WithLocalModels()
	cases := [][3]string{
		{"Aspirin prevents stroke.", "Patients on aspirin had far fewer strokes than those on placebo.", "affirms"},
		{"are bigger models more truthful", "We asked whether size helps. The largest models were generally the least truthful.", "denies"},
		{"Does the drug lower blood pressure?", "The drug lowered blood pressure in young patients but not in older ones.", "mixed"},
		{"Does coffee cause cancer?", "We measured coffee intake and cancer incidence in 500 adults.", "unsure"},
		{"Aspirin prevents stroke.", "The bridge was built in 1932 and was never repaired.", "silent"},
	}
	var input string
	for _, c := range cases {
		input += stanceLine(c[0], c[1])
	}
	answers := json.NewDecoder(strings.NewReader(l.Pipe(input, "stance").Stdout))
	for _, c := range cases {
		var got struct{ Stance string }
		expect.NoError(t, answers.Decode(&got))
		expect.Equal(t, c[1], got.Stance, c[2])
	}
}
