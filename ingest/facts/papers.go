package facts

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv"
	"stemma/ingest/filing"
	"stemma/ingest/intake"
	"stemma/ingest/jobs"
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
func (papersJob) InsertOpts() river.InsertOpts { return arxiv.InQueue(jobs.PriorityPeriodic) }

func (c *Checker) workPapers(ctx context.Context, job *river.Job[papersJob]) error {
	due, next, err := c.duePapers(ctx, job.Args.Cursor)
	if err != nil {
		return err
	}
	// A batch that keeps failing is left for the next round, so that it does not hold up the others.
	if len(due) > 0 && job.Attempt < job.MaxAttempts {
		if err := c.CheckPapers(ctx, due); err != nil {
			return err
		}
	}
	if next == "" {
		return nil
	}
	return c.Jobs.Add(ctx, papersJob{Cursor: next})
}

// duePapers gathers the papers that arXiv has not spoken of lately.
func (c *Checker) duePapers(ctx context.Context, cursor string) (due map[graph.Key]ident.Arxiv, next string, err error) {
	due = map[graph.Key]ident.Arxiv{}
	for range pagesPerCheck {
		page, err := graph.SourcesByAdded.Page(ctx, c.Graph, graph.Paging{Cursor: cursor, Limit: arxiv.LookupSize}, string(graph.SourceStored))
		if err != nil {
			return nil, "", err
		}
		for _, source := range page.Items {
			if paper, ok := ident.ParseArxiv(source.ID); ok && !source.Sample && c.isDueAtArxiv(source) {
				due[source.Key] = paper
			}
		}
		if cursor = page.Next; cursor == "" || len(due) >= arxiv.LookupSize {
			break
		}
	}
	return due, cursor, nil
}

func (c *Checker) isDueAtArxiv(source *graph.Source) bool {
	if said := source.Said(graph.FromArxiv).At; said != "" {
		return c.olderThan(said, c.Every)
	}
	// What has just arrived is looked up by its own submission.
	return source.Added < c.Opened || c.olderThan(source.Added, min(c.Every, checkTick))
}

// CheckPapers asks arXiv about the sources' papers in one request, and stores what it says.
func (c *Checker) CheckPapers(ctx context.Context, due map[graph.Key]ident.Arxiv) error {
	entries, err := c.lookUpKnown(ctx, slices.Collect(maps.Values(due)))
	if err != nil {
		return err
	}
	return c.Graph.Update(ctx, "", func(tx *graph.Tx) error {
		sources, err := graph.LoadAll[graph.Source](ctx, c.Graph, slices.Collect(maps.Keys(due)))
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
			if HasNews(source, entry) {
				if err := c.Jobs.Add(ctx, VersionJob(entry)); err != nil {
					return err
				}
			}
			refreshFacts(tx, source, entry)
		}
		return nil
	})
}

// lookUpKnown leaves out the ids that make arXiv turn the whole request down.
func (c *Checker) lookUpKnown(ctx context.Context, papers []ident.Arxiv) (entries arxiv.Entries, err error) {
	for len(papers) > 0 {
		entries, err = c.Arxiv.Lookup(ctx, papers)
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

// HasNews reports whether the latest version may be one to fetch, a withdrawal, or the end of one.
func HasNews(source *graph.Source, entry arxiv.Entry) bool {
	for _, correction := range source.Corrections {
		if correction.Origin == graph.FromArxiv {
			return correction.Notice != intake.RequestFor(entry.Facts).Ref
		}
	}
	return entry.Version > max(source.Current().Version, 1) || entry.MentionsWithdrawal()
}

// versionJob finds out whether a paper's latest version is a withdrawal, and if not asks for it.
type versionJob struct {
	Facts   segment.Facts `json:"facts"`
	Comment string        `json:"comment,omitempty"`
}

// VersionJob makes that job for the version that an entry is of.
func VersionJob(entry arxiv.Entry) river.JobArgs {
	return versionJob{Facts: entry.Facts, Comment: entry.Comment}
}

// Kind names the job to River.
func (versionJob) Kind() string { return "arxiv_version" }

// InsertOpts is called by River.
func (versionJob) InsertOpts() river.InsertOpts { return arxiv.InQueue(jobs.PriorityBackground) }

func (c *Checker) checkVersion(ctx context.Context, job *river.Job[versionJob]) error {
	request := intake.RequestFor(job.Args.Facts)
	withdrawal, err := c.Withdrawal(ctx, job.Args.Facts, job.Args.Comment)
	switch {
	case len(withdrawal) > 0:
		return c.setWithdrawal(ctx, request.Ref, withdrawal...)
	case err == nil:
		if err := c.setWithdrawal(ctx, request.Ref); err != nil {
			return err
		}
	case !jobs.IsFinal(err) && job.Attempt < job.MaxAttempts:
		return err
	}
	// Without the abstract page the version is still worth asking for. If it has no text, the next check comes back to it.
	source, err := c.Filer.Held(ctx, request.Ref)
	if err == nil && !filing.HoldsVersion(source, request.Ref) {
		_, err = c.Intake.Add(ctx, "", request)
	}
	return err
}

func (c *Checker) olderThan(at graph.Time, age time.Duration) bool {
	return !at.Std().After(c.Graph.Now().Add(-age))
}
