package ingest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/watch"
)

var firstOfMarch = time.Date(2024, time.March, 1, 0, 0, 0, 0, time.UTC)

// tinyPaper is submitted some time after the first of March, and states no claim, which keeps storing it quick.
func tinyPaper(n int, after time.Duration) arxivtest.Paper {
	id := fmt.Sprintf("2403.%05d", n)
	return arxivtest.Paper{
		ID: id, Version: 1, Title: "Debate among Ferns " + id, Authors: []string{"Ada Quill"},
		Abstract: "On ferns.", Paragraphs: []string{"Forty pots."}, Submitted: firstOfMarch.Add(after),
	}
}

func (r *rig) announce(count int, apart time.Duration) {
	for n := 1; n <= count; n++ {
		r.arxiv.Add(tinyPaper(n, time.Duration(n)*apart))
	}
}

func (r *rig) watch(p *Pipeline) graph.Key {
	r.Helper()
	watch, _, err := p.Watcher.Add(r.Context(), "", watch.NewWatch{Category: "cs.AI", Query: "debate", Since: "2024-03-01"})
	r.must(err)
	return watch.Key
}

func (r *rig) watchNow(key graph.Key) *graph.Watch {
	r.Helper()
	watch, err := graph.Load[graph.Watch](r.Context(), r.Graph, key)
	r.must(err)
	return watch
}

func (r *rig) countOf(watch graph.Key, state graph.SubmissionState) int {
	r.Helper()
	count, err := graph.SubmissionsByWatch.Count(r.Context(), r.Graph, string(watch), string(state))
	r.must(err)
	return count
}

// whileStoring is until for a long fill. Its patience starts anew with each paper stored, so a busy machine does not fail it.
func (r *rig) whileStoring(key graph.Key, what string, holds func(stored int) bool) {
	r.Helper()
	for stored := r.countOf(key, graph.SubmissionDone); !holds(stored); time.Sleep(100 * time.Millisecond) {
		before := stored
		r.until(what, func() bool {
			stored = r.countOf(key, graph.SubmissionDone)
			return stored > before || holds(stored)
		})
	}
}

// settled waits until a watch has looked and its papers are stored, and checks how many it has found.
func (r *rig) settled(key graph.Key, want int) {
	r.Helper()
	r.whileStoring(key, "the watch has settled", func(int) bool { return r.watchNow(key).Look == nil && r.countOf(key, graph.SubmissionPending) == 0 })
	found, err := graph.PapersByWatch.Count(r.Context(), r.Graph, string(key))
	if r.must(err); found != want {
		r.Fatalf("the watch has found %d papers, want %d", found, want)
	}
}

func (r *rig) lookAgain(p *Pipeline, key graph.Key, want int) (requests int) {
	r.Helper()
	before := len(r.arxiv.Requests("/api"))
	_, err := p.Watcher.Run(r.Context(), "", key)
	r.must(err)
	r.settled(key, want)
	return len(r.arxiv.Requests("/api")) - before
}

func (r *rig) paper(id string) *graph.Source {
	r.Helper()
	source, err := r.Graph.FindSource(r.Context(), id)
	r.must(err)
	return source
}

func TestWatchFillsInThroughBadDaysAndARestart(t *testing.T) {
	testenv.Long(t, "waits for jobs that run by the clock")
	const papers = 500
	eachRig(t, func(r *rig) {
		r.ArxivInterval = 2 * time.Millisecond
		r.announce(papers, 7*time.Minute+13*time.Second)
		otherField, otherWords, tooEarly := tinyPaper(901, time.Hour), tinyPaper(902, time.Hour), tinyPaper(903, -time.Hour)
		otherField.Categories, otherWords.Title = []string{"hep-th"}, "Moss"
		r.arxiv.Add(otherField, otherWords, tooEarly)
		slowDown, down := arxivtest.Status(http.StatusTooManyRequests, "1"), arxivtest.Status(http.StatusServiceUnavailable, "")
		r.arxiv.FailEvery("/api", 2, arxivtest.NoResults, slowDown, arxivtest.EmptyFeed, arxivtest.Reject("internal error"), arxivtest.CutOff, down)
		r.arxiv.FailEvery("/html", 60, arxivtest.CutOff, down, arxivtest.Status(http.StatusTooManyRequests, ""))

		first := r.start()
		key := r.watch(first)
		r.whileStoring(key, "some papers are stored", func(stored int) bool { return stored > papers/4 })
		r.must(first.Close(r.Context()))
		if look := r.watchNow(key).Look; look == nil || look.To == "" {
			r.Fatalf("the restart is not in the middle of the listing: %+v", look)
		}
		before := len(r.arxiv.Requests("/api"))
		second := r.start()
		r.settled(key, papers)
		if resumed := r.arxiv.Requests("/api")[before].Target; !strings.Contains(resumed, "TO+202403") {
			r.Errorf("after the restart the listing began again: %s", resumed)
		}
		r.lookAgain(second, key, papers)

		r.wantSources(papers)
		sources, err := graph.Every[graph.Source]().All(r.Context(), r.Graph)
		r.must(err)
		for _, source := range sources {
			if len(source.Texts) != 1 || source.Said(graph.FromArxiv).Facts.Title == "" {
				r.Errorf("%s has %d texts and the facts %+v", source.ID, len(source.Texts), source.Statements)
			}
		}
		if listings := len(r.arxiv.Requests("/api")); listings < 12 {
			r.Errorf("%d requests cannot have met all six faults", listings)
		}
		r.wantRequests("/api/query?id_list", 0)
		r.arxiv.CheckPace(r.T, r.ArxivInterval)
	})
}

func TestWatchFindsWhatIsAnnouncedLate(t *testing.T) {
	testenv.Long(t, "waits for jobs that run by the clock")
	const papers = arxiv.PageSize + 30
	eachRig(t, func(r *rig) {
		r.ArxivInterval = time.Millisecond
		// More than a page of them share one minute.
		r.announce(papers, 400*time.Millisecond)
		p := r.start()
		key := r.watch(p)
		r.settled(key, papers)
		if requests := r.lookAgain(p, key, papers); requests != 1 {
			r.Errorf("a look that found nothing took %d requests", requests)
		}

		r.arxiv.Add(tinyPaper(701, 0))
		r.arxiv.Fail("/api", 4, arxivtest.NoResults)
		r.lookAgain(p, key, papers+1)

		// One paper leaves the listing as another enters it, so the count stays the same.
		left := tinyPaper(1, time.Second)
		left.Categories = []string{"hep-th"}
		r.arxiv.Add(left, tinyPaper(702, 0))
		r.must(p.Close(r.Context()))
		r.CheckEvery = time.Second
		r.until("a whole look is due", func() bool { return time.Since(r.watchNow(key).LookedWhole.Std()) > r.CheckEvery })
		r.lookAgain(r.start(), key, papers+2)
	})
}

func TestWatchLooksByTheClockAndWhenOverdue(t *testing.T) {
	testenv.Long(t, "waits for jobs that run by the clock")
	eachRig(t, func(r *rig) {
		r.WatchEvery = 300 * time.Millisecond
		p := r.start()
		key := r.watch(p)
		r.settled(key, 0)
		r.announce(1, time.Hour)
		r.until("the paper is found", func() bool { return r.countOf(key, graph.SubmissionDone) == 1 })
		r.must(p.Close(r.Context()))

		r.announce(2, time.Hour)
		r.WatchEvery = time.Hour
		r.Graph = graph.New(r.Graph.Store(), func() time.Time { return time.Now().Add(2 * time.Hour) })
		r.start()
		r.until("the overdue watch has looked", func() bool { return r.countOf(key, graph.SubmissionDone) == 2 })
	})
}

func TestWatchSitsOutALongRefusal(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.announce(1, time.Hour)
		r.arxiv.Fail("/api", 1, arxivtest.Status(http.StatusTooManyRequests, "7200"))
		p := r.start()
		key := r.watch(p)
		waitsLong := func() bool {
			look := r.watchNow(key).Look
			return strings.Contains(look.Problem, "slow down") && time.Until(look.RetryAt.Std()) > 119*time.Minute
		}
		r.until("the watch says how long it waits", waitsLong)
		_, err := p.Watcher.Run(r.Context(), "", key)
		r.must(err)
		r.until("it waits again", waitsLong)
		r.wantRequests("/", 1)
	})
}

func TestPersonGoesAheadOfABackfill(t *testing.T) {
	const papers = 60
	eachRig(t, func(r *rig) {
		r.ArxivInterval = 200 * time.Millisecond
		r.announce(papers, time.Hour)
		r.arxiv.Add(arxivtest.Invent("2402.00001"))
		p := r.start()
		key := r.watch(p)
		r.until("the backfill is queued", func() bool { return r.watchNow(key).Look == nil })
		// The oldest paper is the last that the watch asked for.
		other, promoted := r.ask(p, "2402.00001"), r.ask(p, "2403.00001v1")
		asked := len(r.arxiv.Requests("/html"))
		r.stored(other)
		r.stored(promoted)
		for _, id := range []string{"2402.00001", "2403.00001v1"} {
			if at := slices.IndexFunc(r.arxiv.Requests("/html"), func(got arxivtest.Request) bool { return got.Target == "/html/"+id }); at < 0 || at > asked+2 {
				r.Errorf("%s was request %d, and was asked for after request %d", id, at, asked)
			}
		}
	})
}
