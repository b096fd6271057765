package local

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"stemma/cmd/testenv/expect"
	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local/download"
)

// madeUp is three made-up models of one file each, and a folder to pull them from.
type madeUp struct {
	t      *testing.T
	pinned []download.Model
	config Config
}

func newMadeUp(t *testing.T) madeUp {
	from, err := download.ParseSource(t.TempDir())
	expect.NoError(t, err)
	s := madeUp{t: t, config: Config{Cache: download.Cache(t.TempDir()), From: from}}
	for _, name := range []string{"aaaa", "bbbb", "cccc"} {
		file := download.File{Name: "weights", Size: 4, SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(name)))}
		s.pinned = append(s.pinned, download.Model{Repo: "fern/" + name, Commit: "abc", Files: []download.File{file}})
	}
	return s
}

func (s madeUp) offer(jobs ...Job) {
	for _, job := range jobs {
		folder := filepath.Join(s.config.From.String(), s.pinned[job].Name())
		expect.NoError(s.t, os.MkdirAll(folder, 0o700))
		expect.NoError(s.t, os.WriteFile(filepath.Join(folder, "weights"), []byte(s.pinned[job].Name()), 0o600))
	}
}

func TestKeepTriesAgainAndMendsDamage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newMadeUp(t)
		s.offer(Embedding)
		models, retries := open(s.config, s.pinned), make(chan time.Duration, 10)
		expect.Equal(t, "the state at first", models.Status().State, StateMissing)
		go models.Keep(t.Context(), func(_ error, retry time.Duration) { retries <- retry })
		expect.Equal(t, "the first wait", <-retries, firstRetry)
		expect.Equal(t, "the second wait", <-retries, 2*firstRetry)
		status := models.Status()
		expect.Equal(t, "the status", fmt.Sprint(status.State, " ", status.Held, status.Size), "failed 4 12")
		expect.Contains(t, status.Problem, "weights of bbbb")
		expect.Equal(t, "what is ready", fmt.Sprint(models.Ready(Embedding), models.Ready(Ranking), models.Ready()), "true false false")

		// Another process, which has nowhere to pull from, learns of their arrival.
		s.offer(Ranking, Entailing)
		expect.NoError(t, open(Config{Cache: s.config.Cache}, s.pinned).Await(t.Context()))
		expect.Equal(t, "the state", models.Status().State, StateReady)
		synctest.Wait()

		path := filepath.Join(s.config.Cache.Folder(s.pinned[Embedding]), "weights")
		expect.NoError(t, os.WriteFile(path, []byte("aaaX"), 0o600))
		_, err := models.Embed(t.Context(), []string{"ferns"})
		expect.Equal(t, "that it was refused as damaged", errors.Is(err, model.ErrUnavailable) && errors.Is(err, download.ErrDamaged), true)
		ctx, cancel := context.WithTimeout(t.Context(), restAfterFailure/2)
		defer cancel()
		expect.NoError(t, models.Await(ctx))
		expect.NoError(t, s.config.Cache.Verify(s.pinned[Embedding]))
	})
}

func TestModelsThatAreNotThereSaySo(t *testing.T) {
	for _, models := range []*Models{Open(Config{}), Open(Config{Cache: download.Cache(t.TempDir())}).Background()} {
		_, embed := models.Embed(t.Context(), []string{"a"})
		_, rank := models.Rank(t.Context(), "a", []string{"b"})
		_, entail := models.Entail(t.Context(), []model.Pair{{Premise: "a", Hypothesis: "b"}})
		for _, err := range []error{embed, rank, entail, models.Pull(t.Context())} {
			expect.Equal(t, fmt.Sprint("that ", err, " is ErrUnavailable"), errors.Is(err, model.ErrUnavailable), true)
		}
		expect.Equal(t, "Ready", models.Ready(), false)
		expect.NoError(t, models.Close())
	}
}
