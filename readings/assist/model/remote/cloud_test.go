package remote

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"stemma/readings/assist/model/remote/modeltest"
)

func TestOfflineNoTextGoesToACloudModel(t *testing.T) {
	for name, remote := range map[string]bool{
		"oak:120b-cloud": true, "unlisted:cloud": true, "unlisted:7b-CLOUD": true, "far": true, "FAR:latest": true, "library/far": true,
		"fern": false, "wordcloud:7b": false, "library/fern": false,
	} {
		for _, offline := range []bool{true, false} {
			server := modeltest.New(t, modeltest.InTurn(same))
			b := newBench(t, Settings{URL: server.Ollama(t, "oak:120b-cloud", "far:latest", "fern:latest"), Name: name, Embedding: name}, nil)
			b.config.Offline = offline
			_, chatErr := b.Judge(t.Context(), "Ferns like shade.", "Shade suits ferns.")
			_, embedErr := b.Matching().Embedder.Embed(t.Context(), []string{"Ferns like shade."})
			sent := len(server.Requests("")) + len(server.Embedded())
			if offline && remote {
				equal(t, "what was sent to "+name, sent, 0)
				equal(t, "the cause is named", strings.Contains(failureOf(t, chatErr).Problem, "--offline"), true)
				equal(t, "the embedding's failure", failureOf(t, embedErr).Kind, Refused)
			} else {
				equal(t, "what was sent to "+name, sent, 2)
			}
			away, err := b.SendsTextAway(t.Context())
			must(t, err)
			equal(t, "text leaves for "+name, away, remote && !offline)
		}
	}
}

func TestACloudModelIsNeverChosenUnasked(t *testing.T) {
	server := modeltest.New(t, modeltest.InTurn(same))
	_, err := newBench(t, Settings{URL: server.Ollama(t, "oak:120b-cloud", "far:latest")}, nil).Judge(t.Context(), "a", "b")
	equal(t, "the failure with no local model", failureOf(t, err).Kind, Refused)
	_, err = newBench(t, Settings{URL: server.Ollama(t, "oak:120b-cloud", "far:latest", "fern:latest")}, nil).Judge(t.Context(), "a", "b")
	must(t, err)
	equal(t, "the requests", len(server.Requests("")), 1)
	equal(t, "the model", server.Requests("")[0].Model, "fern:latest")
}

func TestOfflineNoTextIsSentWhileTheServerCannotTellWhereItsModelRuns(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		equal(t, "what is asked for", r.URL.Path, "/api/tags")
		w.WriteHeader(http.StatusInternalServerError)
	}))
	defer server.Close()
	b := newBench(t, Settings{URL: server.URL, Name: "far"}, nil)
	b.config.Offline = true
	_, err := b.Judge(t.Context(), "a", "b")
	equal(t, "the failure", failureOf(t, err).Kind, Unavailable)
}
