package ingest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/filing"
	"stemma/ingest/intake"
)

func nextVersion(paper arxivtest.Paper, comment string, withdrawn bool) arxivtest.Paper {
	paper.Version++
	paper.Title, paper.Comment, paper.Withdrawn = paper.Title+", Again", comment, withdrawn
	return paper
}

func (r *rig) untilVersion(id string, version int) {
	r.Helper()
	r.until(id+" is at its new version", func() bool {
		source := r.paper(id)
		return filing.CurrentPaper(source).Version == version && source.Said(graph.FromArxiv).Facts.Version == version
	})
}

func TestKnownPapersAreCheckedForVersionsAndWithdrawals(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.CheckEvery = 400 * time.Millisecond
		revised, withdrawn, mentions, same := tinyPaper(1, 0), tinyPaper(2, 0), tinyPaper(3, 0), tinyPaper(4, 0)
		r.arxiv.Add(revised, withdrawn, mentions, same)
		p := r.start()
		for _, paper := range []arxivtest.Paper{revised, withdrawn, mentions, same} {
			r.stored(r.ask(p, paper.ID))
		}
		seen, checked := len(r.events()), r.paper(same.ID).FactsChecked

		withdrawal := nextVersion(withdrawn, "Lemma 3 is false", true)
		r.arxiv.Add(nextVersion(revised, "", false), withdrawal, nextVersion(mentions, "This paper has been withdrawn from the journal", false))
		r.untilVersion(revised.ID, 2)
		r.untilVersion(mentions.ID, 2)
		r.until("the withdrawal is recorded", func() bool { return len(r.paper(withdrawn.ID).Corrections) > 0 })
		want := graph.Correction{
			Kind: graph.Withdrawal, Date: "2024-03-02", Notice: "arxiv:2403.00002v2", Origin: graph.FromArxiv,
			Note: "This paper has been withdrawn by its submitter. Lemma 3 is false",
		}
		if source := r.paper(withdrawn.ID); source.Corrections[0] != want || source.Title != withdrawn.Title || len(source.Texts) != 1 {
			r.Errorf("the withdrawn paper is %+v", source)
		}
		if source := r.paper(revised.ID); len(source.Texts) != 2 || !strings.HasSuffix(source.Title, "Again") {
			r.Errorf("the revised paper is %+v", source)
		}
		if corrections := r.paper(mentions.ID).Corrections; len(corrections) > 0 {
			r.Errorf("a comment was taken for a withdrawal: %+v", corrections)
		}
		r.wantRequests("/html/2403.00002v2", 0)

		r.arxiv.Add(nextVersion(withdrawal, "The lemma is mended", false))
		r.untilVersion(withdrawn.ID, 3)
		if corrections := r.paper(withdrawn.ID).Corrections; len(corrections) > 0 {
			r.Errorf("the paper is back, and still has %+v", corrections)
		}

		unchanged := r.paper(same.ID)
		for _, event := range r.events()[seen:] {
			if slices.Contains(event.About, unchanged.Key) {
				r.Errorf("a check that changed nothing is in the paper's history: %+v", event)
			}
		}
		if unchanged.FactsChecked <= checked {
			r.Errorf("the facts were last checked at %s", unchanged.FactsChecked)
		}
	})
}

func TestPapersAddedOfflineAreCheckedInBatches(t *testing.T) {
	testenv.Long(t, "waits for jobs that run by the clock")
	const papers = arxiv.LookupSize + 5
	eachRig(t, func(r *rig) {
		r.announce(papers+1, time.Hour)
		r.arxiv.Add(nextVersion(tinyPaper(papers, 0), "", false))
		r.Offline = true
		offline := r.start()
		for n := 1; n <= papers; n++ {
			r.stored(r.upload(offline, tinyPaper(n, 0).Page()))
		}
		sample, err := offline.Intake.AddFile(r.Context(), "", intake.Upload{Name: "sample.html", Data: tinyPaper(papers+1, 0).Page(), Sample: true})
		r.must(err)
		r.stored(sample)
		r.must(offline.Close(r.Context()))

		r.Offline = false
		r.arxiv.Fail("/api", 1, arxivtest.EmptyFeed)
		r.arxiv.Fail("/api", 1, arxivtest.Reject("incorrect id format for 2403.00001"))
		r.start()
		r.untilVersion(tinyPaper(papers, 0).ID, 2)
		for n := 1; n <= papers+1; n++ {
			if source := r.paper(tinyPaper(n, 0).ID); (source.FactsChecked == "") != (source.Sample || n == 1) {
				r.Errorf("%s: sample %v, checked at %q", source.ID, source.Sample, source.FactsChecked)
			}
		}
		// Two that failed, and two batches.
		r.wantRequests("/api", 4)
	})
}

func TestWatchTellsOfAPaperThatIsAlreadyWithdrawn(t *testing.T) {
	eachRig(t, func(r *rig) {
		paper := tinyPaper(1, 0)
		r.arxiv.Add(paper, nextVersion(paper, "Withdrawn by the author", true))
		r.settled(r.watch(r.start()), 1)
		r.until("the withdrawal is recorded", func() bool { return len(r.paper(paper.ID).Corrections) > 0 })
	})
}
