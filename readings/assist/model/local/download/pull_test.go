package download

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"stemma/cmd/testenv/expect"
)

var (
	weights = bytes.Repeat([]byte("0123456789 ferns "), 6000)
	file    = File{"model.safetensors", int64(len(weights)), fmt.Sprintf("%x", sha256.Sum256(weights))}
	tiny    = Model{Repo: "fern/tiny", Commit: "abc", Files: []File{file}}
)

// fakeHub gives each request to the next of its handlers, and the rest to the last.
type fakeHub struct {
	*hub
	mutex  sync.Mutex
	ranges []string
}

func serve(t *testing.T, handlers ...http.HandlerFunc) *fakeHub {
	h := &fakeHub{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		expect.Equal(t, "the path", r.URL.Path, "/mirror/fern/tiny/resolve/abc/model.safetensors")
		h.mutex.Lock()
		handler := handlers[min(len(h.ranges), len(handlers)-1)]
		h.ranges = append(h.ranges, r.Header.Get("Range"))
		h.mutex.Unlock()
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	address, err := url.Parse(server.URL + "/mirror/")
	expect.NoError(t, err)
	address.User = url.UserPassword("ada", "secret")
	h.hub = newHub(address)
	return h
}

func (h *fakeHub) asked() []string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return slices.Clone(h.ranges)
}

func sends(content []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}

func ignoresRange(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(weights) }

func breaksAt(n int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(len(weights)))
		_, _ = w.Write(weights[:n])
	}
}

func answers(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

func put(t *testing.T, path string, content []byte) {
	expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	expect.NoError(t, os.WriteFile(path, content, 0o600))
}

func expectWhole(t *testing.T, cache Cache) {
	t.Helper()
	got, err := os.ReadFile(cache.path(tiny, file))
	expect.NoError(t, err)
	expect.Equal(t, "that the file is the model's", bytes.Equal(got, weights), true)
	expect.Equal(t, "Has", cache.Has(tiny), true)
	expect.Equal(t, "the part's size", sizeOf(cache.path(tiny, file)+partSuffix), 0)
}

func flipped() []byte { return append([]byte("X"), weights[1:]...) }

func TestAPullEndsWithTheWholeFile(t *testing.T) {
	wrongRange := func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Range", "bytes=7-")
		sends(weights)(w, r)
	}
	type handlers = []http.HandlerFunc
	for name, c := range map[string]struct {
		part, whole []byte
		hub         handlers
		ranges      []string
	}{
		"from nothing":            {hub: handlers{sends(weights)}, ranges: []string{""}},
		"already there":           {whole: weights, hub: handlers{answers(500)}},
		"from a part":             {part: weights[:500], hub: handlers{sends(weights)}, ranges: []string{"bytes=500-"}},
		"from a part that is all": {part: weights, hub: handlers{answers(500)}},
		"from a damaged part":     {part: flipped()[:500], hub: handlers{sends(weights)}, ranges: []string{"bytes=500-", ""}},
		"from too long a part":    {part: slices.Concat(weights, weights), hub: handlers{sends(weights)}, ranges: []string{""}},
		"over a damaged file":     {whole: flipped(), hub: handlers{sends(weights)}, ranges: []string{""}},
		"over a cut-off file":     {whole: weights[:500], hub: handlers{sends(weights)}, ranges: []string{""}},
		"after a break":           {hub: handlers{breaksAt(9000), sends(weights)}, ranges: []string{"", "bytes=9000-"}},
		"with Range ignored":      {part: weights[:500], hub: handlers{ignoresRange}, ranges: []string{"bytes=500-"}},
		"with Range refused":      {part: weights[:500], hub: handlers{answers(416), sends(weights)}, ranges: []string{"bytes=500-", ""}},
		"with another range":      {part: weights[:500], hub: handlers{wrongRange, sends(weights)}, ranges: []string{"bytes=500-", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			cache, hub := Cache(t.TempDir()), serve(t, c.hub...)
			if c.part != nil {
				put(t, cache.path(tiny, file)+partSuffix, c.part)
			}
			if c.whole != nil {
				put(t, cache.path(tiny, file), c.whole)
			}
			expect.NoError(t, cache.Pull(t.Context(), hub, tiny))
			expectWhole(t, cache)
			expect.Equal(t, "the ranges", fmt.Sprintf("%q", hub.asked()), fmt.Sprintf("%q", c.ranges))
		})
	}
}

func TestAFailedPullSaysWhyAndKeepsWhatIsGood(t *testing.T) {
	silent := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	for name, c := range map[string]struct {
		hub  http.HandlerFunc
		says string
		held int64
	}{
		"not found":      {answers(404), "the server answered 404 Not Found", 500},
		"a sign-in page": {func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>Sign in") }, "a web page in place of the file", 500},
		"another file":   {sends([]byte(strings.Repeat("a", 20))), "has 20 bytes and should have 102000", 0},
		"other bytes":    {sends(bytes.ToUpper(weights)), "does not have the pinned SHA-256", 0},
		"always a break": {breaksAt(9000), "broke off after 9000 of 102000 bytes", 9000},
		"no answer":      {silent, "stalled", 500},
		"a stall in midway": {func(w http.ResponseWriter, r *http.Request) {
			breaksAt(400)(w, r)
			w.(http.Flusher).Flush()
			silent(w, r)
		}, "stalled", 500},
	} {
		t.Run(name, func(t *testing.T) {
			cache, hub := Cache(t.TempDir()), serve(t, c.hub)
			if c.says == "stalled" {
				hub.patience = 50 * time.Millisecond
			}
			put(t, cache.path(tiny, file)+partSuffix, weights[:500])
			err := fmt.Sprint(cache.Pull(t.Context(), hub, tiny))
			expect.Contains(t, err, "model.safetensors of tiny from http://127.0.0.1:", c.says)
			expect.Equal(t, "that the password shows", strings.Contains(err, "secret"), false)
			expect.Equal(t, "Has", cache.Has(tiny), false)
			expect.Equal(t, "Held", cache.Held(tiny), c.held)
			expect.NoError(t, cache.Pull(t.Context(), serve(t, sends(weights)), tiny))
			expectWhole(t, cache)
		})
	}
}

func TestAnInterruptedPullKeepsItsPart(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	cache, hub := Cache(t.TempDir()), serve(t, breaksAt(9000), func(_ http.ResponseWriter, r *http.Request) {
		interrupt()
		<-r.Context().Done()
	})
	expect.Equal(t, "that it was interrupted", errors.Is(cache.Pull(ctx, hub, tiny), context.Canceled), true)
	expect.Equal(t, "Held", cache.Held(tiny), 9000)
}

func TestPullsAtOnceFetchEachFileOnce(t *testing.T) {
	cache, hub := Cache(t.TempDir()), serve(t, sends(weights))
	var pulls sync.WaitGroup
	for range 6 {
		pulls.Go(func() { expect.Equal(t, "the error", cache.Pull(t.Context(), hub, tiny), nil) })
	}
	pulls.Wait()
	expectWhole(t, cache)
	expect.Equal(t, "the number of requests", len(hub.asked()), 1)
}

func TestAFileThatWouldFillTheDiskIsNotBegun(t *testing.T) {
	cache, hub := Cache(t.TempDir()), serve(t, sends(weights))
	if freeSpace(string(cache)) > 1e17 {
		t.Skip("this system does not tell how much room is free")
	}
	huge := Model{Repo: tiny.Repo, Commit: tiny.Commit, Files: []File{{file.Name, 1e18, file.SHA256}}}
	expect.Contains(t, fmt.Sprint(cache.Pull(t.Context(), hub, huge)), "the disk is too full", string(cache), "MB free")
	expect.Equal(t, "the number of requests", len(hub.asked()), 0)
}

func TestVerifyRemovesADamagedFile(t *testing.T) {
	cache := Cache(t.TempDir())
	put(t, cache.path(tiny, file), flipped())
	expect.Equal(t, "that it is damaged", errors.Is(cache.Verify(tiny), ErrDamaged), true)
	expect.Equal(t, "Has", cache.Has(tiny), false)
}

func TestAFolderIsASourceInEachOfItsLayouts(t *testing.T) {
	for _, layout := range []string{"fern/tiny/resolve/abc", "fern/tiny", "tiny"} {
		cache, stick := Cache(t.TempDir()), t.TempDir()
		pull := func() error { return cache.Pull(t.Context(), folder(stick), tiny) }
		expect.Contains(t, fmt.Sprint(pull()), "neither in fern/tiny/resolve/abc nor in tiny")
		put(t, filepath.Join(stick, layout, file.Name), []byte("version https://git-lfs"))
		expect.Contains(t, fmt.Sprint(pull()), "has 23 bytes", "Git LFS")
		put(t, filepath.Join(stick, layout, file.Name), weights)
		expect.NoError(t, pull())
		expectWhole(t, cache)
	}
}

func TestSourcesAreReadAsPeopleTypeThem(t *testing.T) {
	home, err := os.UserHomeDir()
	expect.NoError(t, err)
	for typed, want := range map[string]string{
		"":                                   "true " + DefaultHub,
		" HTTPS://u:p@mirror.example/hf/ \r": "true https://mirror.example/hf",
		"/media/my stick":                    "false /media/my stick",
		"file:///media/my%20stick":           "false " + filepath.FromSlash("/media/my stick"),
		"~/models":                           "false " + filepath.Join(home, "models"),
	} {
		source, err := ParseSource(typed)
		expect.NoError(t, err)
		expect.Equal(t, typed, fmt.Sprint(source.Remote(), " ", source), want)
	}
	for _, typed := range []string{"ftp://mirror.example", "https://", "http://a b/"} {
		_, err := ParseSource(typed)
		expect.Contains(t, fmt.Sprint(err), "give a folder, or a URL")
	}
	expect.Contains(t, fmt.Sprint(Cache(t.TempDir()).Pull(t.Context(), folder("mirror.example"), tiny)), "no such folder", "begins with http")
}
