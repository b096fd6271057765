package cli_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/readings/assist/model/local"
	"stemma/readings/assist/model/local/download"
	"stemma/web/operations"
)

// withHub gives a lab that wants the models, and has only this hub to ask. It counts the requests.
func withHub(t *testing.T, hub http.HandlerFunc) (*lab.Lab, *atomic.Int32) {
	t.Parallel()
	l, asked := lab.New(t, testenv.Embedded(t)), new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		hub(w, r)
	}))
	t.Cleanup(server.Close)
	l.Env["STEMMA_MODELS_FROM"], l.Env["STEMMA_NO_MODELS"] = server.URL, ""
	return l, asked
}

func modelsOf(u *lab.User) operations.LocalModels {
	return lab.Get[operations.LocalModels](u, "/models")
}

func TestServeWorksByWordsWhileTheModelsComeAndSaysWhyTheyDoNot(t *testing.T) {
	fail := make(chan struct{})
	l, _ := withHub(t, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-fail:
			w.WriteHeader(http.StatusBadGateway)
		case <-r.Context().Done():
		}
	})
	// An earlier start got a part of one model.
	folder := download.Cache(l.Env["STEMMA_MODELS_DIR"]).Folder(download.Pinned()[local.Ranking])
	expect.NoError(t, os.MkdirAll(folder, 0o700))
	expect.NoError(t, os.WriteFile(filepath.Join(folder, "model.safetensors.part"), make([]byte, 2e6), 0o600))

	s := l.Serve()
	ada, visitor := s.Admin(), s.Visitor()
	lab.Eventually(t, "the download starts", func() bool { return modelsOf(visitor).State == local.StateDownloading })
	page := visitor.Open("/activity").Shows("#local-models", "goes by words", "2 MB of 560 MB")
	expect.Equal(t, "the bar", page.Find("#local-models progress").AttrOr("value", ""), "2000000")
	l.AddArticle("Ferns", "2024-01-01", "Shading increases the growth of ferns.")
	expect.Contains(t, l.Must("search", "shading"), "Ferns")
	expect.Contains(t, l.Must("models"), "2% here", "missing")

	close(fail)
	lab.Eventually(t, "the log tells of the failure", func() bool { return strings.Contains(s.Stderr.String(), "try again in 15s") })
	expect.Contains(t, s.Stderr.String(), "Getting the local models (560 MB)", "502 Bad Gateway")
	ada.Open("/").Shows("#local-models", "will try again", "502 Bad Gateway")
	expect.Equal(t, "what a visitor is told", modelsOf(visitor).Problem+visitor.Open("/models").Says("#local-models code"), "")

	pull := l.Run("models", "pull")
	expect.Equal(t, "the exit code", pull.Code, 1)
	expect.Contains(t, pull.Stderr, "config.json of all-MiniLM-L6-v2", "502 Bad Gateway", "--models-from")
}

func TestOfflineAndNoModelsDownloadNothing(t *testing.T) {
	l, asked := withHub(t, http.NotFound)
	for flag, says := range map[string]string{"--offline": "are not on this machine", "--no-models": "turned off"} {
		s := l.Serve(flag)
		s.Visitor().Open("/models").Shows("#local-models", says, "goes by words")
		s.Stop()
	}
	l.AddArticle("Ferns", "2024-01-01", "Shading increases the growth of ferns.")
	pull := l.Run("models", "pull", "--offline")
	expect.Equal(t, "the exit code", pull.Code, 1)
	expect.Contains(t, pull.Stderr, "all-MiniLM-L6-v2 is not in "+l.Env["STEMMA_MODELS_DIR"], "without --offline")
	expect.Contains(t, l.Pipe(`{"claim": "Shade helps.", "text": "Shade helps."}`, "stance", "--no-models").Stdout, `"by_words":true`)
	expect.Equal(t, "the number of requests", asked.Load(), 0)
	expect.Contains(t, l.Run("serve", "--models-from", "ftp://mirror").Stderr, "--models-from: give a folder, or a URL")
}

func TestThePageFollowsADownloadToItsEnd(t *testing.T) {
	// A cache that is served as it lies is a mirror.
	mirror, opened := http.FileServer(http.Dir(testenv.ModelCache(t))), make(chan struct{})
	l, _ := withHub(t, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-opened:
			mirror.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
	s := l.Serve()
	tab := s.Browser()
	tab.Open("/")
	tab.Sees("#local-models", "0 MB of 560 MB")
	close(opened)
	expect.Contains(t, l.Must("models", "pull"), "378 MB  ready")
	tab.Sees("#local-models", "The local models are ready.")
	expect.Equal(t, "the notices on a later page", s.Visitor().Open("/").Find("#local-models").Length(), 0)
	l.Must("models", "pull", "--offline")
}
