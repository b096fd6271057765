package ingest

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/riverqueue/river"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv"
	"stemma/segment"
	"stemma/segment/ident"
)

// One run of a papersJob reads so many pages of sources at most.
const pagesPerCheck = 20

// papersJob asks arXiv again about one batch of its papers, and queues the job for the next.
type papersJob struct {
	// Cursor is a place among the stored sources.
	Cursor string `json:"cursor,omitempty"`
}

// Kind names the job to River.
func (papersJob) Kind() string { return "arxiv_papers" }

// InsertOpts is called by River.
func (papersJob) InsertOpts() river.InsertOpts { return inArxivQueue(priorityPeriodic) }

func (p *Pipeline) checkPapers(ctx context.Context, job *river.Job[papersJob]) error {
	due, next, err := p.duePapers(ctx, job.Args.Cursor)
	if err != nil {
		return err
	}
	// A batch that keeps failing is left for the next round, so that it does not hold up the others.
	if len(due) > 0 && job.Attempt < job.MaxAttempts {
		if err := p.checkBatch(ctx, due); err != nil {
			return err
		}
	}
	if next == "" {
		return nil
	}
	return p.insert(ctx, papersJob{Cursor: next})
}

// duePapers gathers the papers that arXiv has not spoken of lately.
func (p *Pipeline) duePapers(ctx context.Context, cursor string) (due map[graph.Key]ident.Arxiv, next string, err error) {
	due = map[graph.Key]ident.Arxiv{}
	for range pagesPerCheck {
		page, err := graph.SourcesByAdded.Page(ctx, p.graph, graph.Paging{Cursor: cursor, Limit: factsBatch}, string(graph.SourceStored))
		if err != nil {
			return nil, "", err
		}
		for _, source := range page.Items {
			if paper, ok := ident.ParseArxiv(source.ID); ok && !source.Sample && p.isDueAtArxiv(source) {
				due[source.Key] = paper
			}
		}
		if cursor = page.Next; cursor == "" || len(due) >= factsBatch {
			break
		}
	}
	return due, cursor, nil
}

func (p *Pipeline) isDueAtArxiv(source *graph.Source) bool {
	if said := source.Said(graph.FromArxiv).At; said != "" {
		return p.olderThan(said, p.config.CheckEvery)
	}
	// What has just arrived is looked up by its own submission.
	return source.Added < p.opened || p.olderThan(source.Added, min(p.config.CheckEvery, checkTick))
}

func (p *Pipeline) checkBatch(ctx context.Context, due map[graph.Key]ident.Arxiv) error {
	entries, err := p.lookUpKnown(ctx, slices.Collect(maps.Values(due)))
	if err != nil {
		return err
	}
	return p.graph.Update(ctx, "", func(tx *graph.Tx) error {
		sources, err := graph.LoadAll[graph.Source](ctx, p.graph, slices.Collect(maps.Keys(due)))
		if err != nil {
			return err
		}
		for key, source := range sources {
			// A paper that the answer leaves out stays due.
			entry, found := entries.Find(due[key])
			if !found {
				continue
			}
			// The job is queued before the paper counts as checked, and queueing it twice is harmless.
			if hasNews(source, entry) {
				if err := p.insert(ctx, versionFor(entry)); err != nil {
					return err
				}
			}
			refreshFacts(tx, source, entry)
		}
		return nil
	})
}

// lookUpKnown leaves out the ids that make arXiv turn the whole request down.
func (p *Pipeline) lookUpKnown(ctx context.Context, papers []ident.Arxiv) (entries arxiv.Entries, err error) {
	for len(papers) > 0 {
		entries, err = p.arxiv.Lookup(ctx, papers)
		rejection, rejected := errors.AsType[*arxiv.Rejection](err)
		if !rejected || !slices.ContainsFunc(papers, rejection.Blames) {
			return entries, err
		}
		papers = slices.DeleteFunc(papers, rejection.Blames)
	}
	return entries, nil
}

// refreshFacts takes what the latest version's entry says of the version that the source holds.
func refreshFacts(tx *graph.Tx, source *graph.Source, entry arxiv.Entry) {
	before, facts := source.Said(graph.FromArxiv).Facts, entry.Facts
	switch current, hasText := source.Text(source.CurrentText); {
	case !hasText || current.Version == entry.Version:
	case current.Version == 0:
		facts.Version, facts.VersionDate = 0, ""
	default:
		facts.Version, facts.VersionDate = before.Version, before.VersionDate
		facts.Title, facts.Abstract, facts.Authors = before.Title, before.Abstract, before.Authors
	}
	takeStatement(tx, source, graph.Statement{Origin: graph.FromArxiv, At: tx.Now, Facts: facts})
	source.FactsChecked = tx.Now
}

// hasNews reports whether the latest version may be one to fetch, a withdrawal, or the end of one.
func hasNews(source *graph.Source, entry arxiv.Entry) bool {
	for _, correction := range source.Corrections {
		if correction.Origin == graph.FromArxiv {
			return correction.Notice != requestFor(entry.Facts).Ref
		}
	}
	current, _ := source.Text(source.CurrentText)
	return entry.Version > max(current.Version, 1) || entry.MentionsWithdrawal()
}

// requestFor asks in the background for the version that arXiv's facts are of.
func requestFor(facts segment.Facts) Request {
	return Request{
		Ref:  graph.SchemeArxiv + ident.Arxiv{ID: facts.ArxivID, Version: facts.Version}.String(),
		Said: &graph.Statement{Origin: graph.FromArxiv, Facts: facts}, Background: true,
	}
}

// versionJob finds out whether a paper's latest version is a withdrawal, and if not asks for it.
type versionJob struct {
	Facts   segment.Facts `json:"facts"`
	Comment string        `json:"comment,omitempty"`
}

func versionFor(entry arxiv.Entry) versionJob {
	return versionJob{Facts: entry.Facts, Comment: entry.Comment}
}

// Kind names the job to River.
func (versionJob) Kind() string { return "arxiv_version" }

// InsertOpts is called by River.
func (versionJob) InsertOpts() river.InsertOpts { return inArxivQueue(priorityBackground) }

func (p *Pipeline) checkVersion(ctx context.Context, job *river.Job[versionJob]) error {
	request := requestFor(job.Args.Facts)
	withdrawal, err := p.withdrawalOf(ctx, job.Args)
	switch {
	case len(withdrawal) > 0:
		return p.setWithdrawal(ctx, request.Ref, withdrawal...)
	case err == nil:
		if err := p.setWithdrawal(ctx, request.Ref); err != nil {
			return err
		}
	case !isFinal(err) && job.Attempt < job.MaxAttempts:
		return err
	}
	// Without the abstract page the version is still worth asking for. If it has no text, the next check comes back to it.
	source, err := p.heldSource(ctx, request.Ref)
	if err == nil && !holdsVersion(source, request.Ref) {
		_, err = p.Add(ctx, "", request)
	}
	return err
}

func (p *Pipeline) setWithdrawal(ctx context.Context, ref string, listed ...graph.Correction) error {
	return p.graph.Update(ctx, "", func(tx *graph.Tx) error {
		source, err := p.graph.FindSource(ctx, ref)
		if err == nil && source.SetCorrections(tx, graph.FromArxiv, listed) {
			tx.Put(source)
		}
		return err
	})
}
