package remote

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stemma/ingest/fetch"
	"stemma/ingest/jobs"
	"stemma/readings/assist/model/remote/modeltest"
	"stemma/readings/assist/sameclaim"
)

const testKey = "sk-made-up-0123456789"

// bench is a client with a scripted server, and a clock that the test moves.
type bench struct {
	*Client
	server *modeltest.Server
	now    time.Time
}

func newBench(t *testing.T, settings Settings, script func(modeltest.Request) modeltest.Reply) *bench {
	t.Helper()
	b := &bench{server: modeltest.New(t, script), now: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)}
	jobs, err := jobs.Open(t.Context(), jobs.Config{File: filepath.Join(t.TempDir(), "jobs.db"), Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	t.Cleanup(func() { must(t, jobs.Close(t.Context())) })
	settings.URL, settings.Key = cmp.Or(settings.URL, b.server.URL), testKey
	settings.Budget, settings.Context = cmp.Or(settings.Budget, DefaultBudget), cmp.Or(settings.Context, DefaultContext)
	settings, err = settings.Checked()
	must(t, err)
	b.Client = New(Config{Settings: settings, Ledger: jobs.Ledger(), RetryAfter: fetch.RetryAfter, Now: func() time.Time { return b.now }, Pause: time.Millisecond})
	return b
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func failureOf(t *testing.T, err error) *Failure {
	t.Helper()
	failure, ok := errors.AsType[*Failure](err)
	if !ok {
		t.Fatalf("got %v, want a failure", err)
	}
	return failure
}

const sameJSON = `{"reason": "Both say so.", "verdict": "same"}`

var same = modeltest.Reply{Content: sameJSON}

func TestSettings(t *testing.T) {
	for typed, want := range map[string]string{
		" http://localhost:11434/\n":                 "http://localhost:11434/v1", //nolint:gocritic // The address is given as it is pasted, with its white space.
		"https://example.org/api/v1/":                "https://example.org/api/v1",
		"https://example.org/v1/chat/completions":    "https://example.org/v1",
		"localhost:11434":                            "needs http://",
		"https://me:" + testKey + "@example.org":     "takes no user",
		"https://example.org/v1?key=" + testKey:      "takes no user",
		"https://example.org/%zz" + testKey + "\x7f": "needs http://",
	} {
		checked, err := Settings{URL: typed, Context: DefaultContext}.Checked()
		if err == nil && checked.URL != want || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), testKey)) {
			t.Errorf("%q gives %q and %v, want %q", typed, checked.URL, err, want)
		}
	}
}

func TestRepliesThatGoWrong(t *testing.T) {
	type reply = modeltest.Reply
	cut := reply{Content: `{"reason": "Both`, CutOff: true}
	for name, c := range map[string]struct {
		replies  []reply
		requests int
		problem  string
	}{
		"fenced, after thoughts": {[]reply{{Content: "<think>{hm}</think>Here:\n```json\n" + sameJSON + "\n```"}}, 1, ""},
		"malformed, cut off":     {[]reply{{Content: "Certainly!"}, cut, same}, 3, ""},
		"busy, down":             {[]reply{{Status: 429}, {Status: 503}, same}, 3, ""},
		"no schemas":             {[]reply{{Status: 400, Content: "response_format is not supported"}, same}, 2, ""},
		"reasons":                {[]reply{{Status: 400, Content: "Use 'max_completion_tokens' instead."}, same}, 2, ""},
		"always the wrong shape": {[]reply{{Content: `{"verdict": "merge them"}`}}, 3, "malformed"},
		"always cut off":         {[]reply{cut}, 3, "cut off"},
		"always down":            {[]reply{{Status: 500, Content: "no route for " + testKey}}, 3, "out of service (HTTP 500: no route for [key])"},
		"busy for long":          {[]reply{{Status: 429, RetryAfter: "3600"}}, 1, "slow down"},
		"wrong key":              {[]reply{{Status: 401, Content: "Incorrect key: sk-made***789"}}, 1, "refuses access (HTTP 401); check --model-key"},
		"always refused":         {[]reply{{Status: 400, Content: "bad schema"}}, 2, "bad schema"},
		"redirected":             {[]reply{{Status: 307}}, 1, "check --model-url"},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, Settings{}, modeltest.InTurn(c.replies...))
			judged, err := b.Judge(t.Context(), "A", "B")
			if c.problem == "" {
				must(t, err)
				equal(t, "the verdict", judged.Verdict, sameclaim.Same)
			} else if problem := failureOf(t, err).Problem; !strings.Contains(problem, c.problem) || strings.Contains(problem, "sk-") {
				t.Errorf("the problem is %q, want %q", problem, c.problem)
			}
			equal(t, "matching goes on", errors.Is(err, sameclaim.ErrUnusable), strings.HasPrefix(name, "always") && name != "always down")
			requests := b.server.Requests("")
			equal(t, "the number of requests", len(requests), c.requests)
			switch last := requests[len(requests)-1]; name {
			case "no schemas":
				equal(t, "the schema", last.Task, "")
			case "reasons":
				equal(t, "the limits", fmt.Sprint(last.MaxTokens, last.MaxCompletionTokens, last.Temperature), "0 4200 0")
			case "always cut off":
				equal(t, "the last room", last.MaxTokens, 4*roomForMatch)
			}
		})
	}
}

func TestAServerThatIsSomethingElse(t *testing.T) {
	page := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Welcome</html>") }))
	defer page.Close()
	for name, want := range map[string]string{"": "lists no models", "fern": "other than an OpenAI-compatible reply"} {
		_, err := newBench(t, Settings{URL: page.URL, Name: name}, nil).Judge(t.Context(), "A", "B")
		if problem := failureOf(t, err).Problem; !strings.Contains(problem, want) {
			t.Errorf("the problem is %q, want %q", problem, want)
		}
	}
}

func TestAnOutageIsFoundOutOnce(t *testing.T) {
	b := newBench(t, Settings{}, modeltest.InTurn(modeltest.Reply{Status: 429, RetryAfter: "120"}, same))
	for _, wait := range []time.Duration{0, 119 * time.Second} {
		b.now = b.now.Add(wait)
		_, err := b.Judge(t.Context(), "A", "B")
		equal(t, "the failure", failureOf(t, err).Kind, Unavailable)
	}
	equal(t, "the number of requests", len(b.server.Requests("")), 1)
	b.now = b.now.Add(time.Second)
	_, err := b.Judge(t.Context(), "A", "B")
	must(t, err)
}

func TestRepliesAreKeptAndTokensBudgeted(t *testing.T) {
	b := newBench(t, Settings{Budget: 2000}, modeltest.InTurn(modeltest.Reply{Content: `{"reason": "I was sent ` + testKey + `", "verdict": "same"}`}))
	var err error
	for i := 0; err == nil; i++ {
		_, err = b.Judge(t.Context(), "A", fmt.Sprint(i))
	}
	equal(t, "when the budget is back", failureOf(t, err).Until, time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC))
	sent := b.server.Requests("")
	spent, _, err := b.Budget(t.Context())
	if must(t, err); len(sent) < 2 || spent != int64(len(sent)*modeltest.TokensPerReply) || spent > 2000/2 {
		t.Errorf("%d requests used %d tokens", len(sent), spent)
	}
	equal(t, "the key as sent", sent[0].Authorization, "Bearer "+testKey)
	equal(t, "the model", b.Name(), modeltest.Name)

	kept, err := b.Judge(t.Context(), "0", "A")
	must(t, err)
	equal(t, "the kept reason", kept.Reason, "I was sent [key]")
	equal(t, "the number of requests", len(b.server.Requests("")), len(sent))
	_, err = b.Evidence(t.Context(), textOf(t, ferns), nil, Subject{})
	equal(t, "how other work fails, with half of the budget left", failureOf(t, err).Kind, Unusable)
	b.now = b.now.Add(12 * time.Hour)
	_, err = b.Judge(t.Context(), "A", "tomorrow")
	must(t, err)
}

func TestEmbeddingsComeInTheOrderOfTheirTexts(t *testing.T) {
	equal(t, "the embedder without a model", newBench(t, Settings{}, nil).Matching().Embedder, nil)
	b := newBench(t, Settings{Embedding: "moss-embed"}, nil)
	var texts []string
	for i := range embeddedAtOnce + 3 {
		texts = append(texts, strings.Repeat("a", i+1))
	}
	vectors, err := b.Matching().Embedder.Embed(t.Context(), texts)
	must(t, err)
	equal(t, "the number of vectors", len(vectors), len(texts))
	for i, vector := range vectors {
		equal(t, "the first dimension", vector[0], float32(i+1))
	}
	spent, _, err := b.Budget(t.Context())
	must(t, err)
	equal(t, "the tokens", spent, int64(tokensIn(texts...)))
}
