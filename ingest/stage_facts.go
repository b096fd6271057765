package ingest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/riverqueue/river"

	"stemma/graph"
	"stemma/ingest/facts"
	"stemma/ingest/fetch/arxiv"
	"stemma/ingest/filing"
	"stemma/ingest/intake"
	"stemma/ingest/jobs"
	"stemma/segment/ident"
)

// question is a submission that waits for the facts of a paper.
type question struct {
	submission *graph.Submission
	paper      ident.Arxiv
	source     *graph.Source
}

func lacksArxivFacts(source *graph.Source) bool {
	return !source.Sample && filing.CurrentPaper(source).ID != "" && source.Said(graph.FromArxiv).Facts.Title == ""
}

// lookUpFacts asks arXiv about a submission's paper, and if together is set about all others that wait.
// Their own jobs then find nothing left to do.
func (s *stages) lookUpFacts(ctx context.Context, own *graph.Submission, together bool) error {
	// Others may join while the turn is awaited.
	if err := s.arxiv.Await(ctx); err != nil {
		return err
	}
	questions, err := s.gatherQuestions(ctx, own, together)
	if err != nil {
		return err
	}
	var papers []ident.Arxiv
	for _, asked := range questions {
		// Only the latest version's entry shows that there is one, which may be a withdrawal.
		for _, paper := range []ident.Arxiv{asked.paper, {ID: asked.paper.ID}} {
			if !slices.Contains(papers, paper) {
				papers = append(papers, paper)
			}
		}
	}
	entries, err := s.arxiv.Lookup(ctx, papers)
	if rejection, ok := errors.AsType[*arxiv.Rejection](err); ok {
		return s.dropRejected(ctx, questions, rejection)
	} else if err != nil {
		return err
	}
	for _, asked := range questions {
		if err := s.answer(ctx, asked, entries, asked.submission == own); err != nil {
			return err
		}
	}
	return nil
}

func (s *stages) gatherQuestions(ctx context.Context, own *graph.Submission, together bool) (questions []question, err error) {
	submissions := map[graph.Key]*graph.Submission{}
	if together {
		if submissions, err = s.queuedForFacts(ctx); err != nil {
			return nil, err
		}
	}
	submissions[own.Key] = own
	for _, submission := range submissions {
		if !submission.PendingAt(graph.StageFacts) {
			continue
		}
		source, err := s.graph.FindSource(ctx, string(submission.Source))
		if err != nil {
			return nil, err
		}
		questions = append(questions, question{submission, filing.CurrentPaper(source), source})
	}
	return questions, nil
}

// queuedForFacts asks the job database, because the graph would list a whole backlog of fetches first.
// A job that has just snoozed still counts as running, until River records that.
func (s *stages) queuedForFacts(ctx context.Context) (map[graph.Key]*graph.Submission, error) {
	listed, err := s.jobs.List(ctx, river.NewJobListParams().
		Queues(jobs.QueueArxiv).Where("args ->> 'stage' = @stage", river.NamedArgs{"stage": string(graph.StageFacts)}).
		States(jobs.UnfinishedStates()...).First(arxiv.LookupSize))
	if err != nil {
		return nil, fmt.Errorf("list the look-ups that wait: %w", err)
	}
	keys := make([]graph.Key, len(listed.Jobs))
	for i, row := range listed.Jobs {
		var job intake.Job
		if err := json.Unmarshal(row.EncodedArgs, &job); err != nil {
			return nil, fmt.Errorf("read job %d: %w", row.ID, err)
		}
		keys[i] = job.Submission
	}
	return graph.LoadAll[graph.Submission](ctx, s.graph, keys)
}

// dropRejected gives up on the papers that spoiled a request, so that the rest can be asked for again.
func (s *stages) dropRejected(ctx context.Context, questions []question, rejection *arxiv.Rejection) error {
	blamed := slices.DeleteFunc(slices.Clone(questions), func(asked question) bool { return !rejection.Blames(asked.paper) })
	if len(blamed) == 0 {
		blamed = questions
	}
	for _, asked := range blamed {
		if err := s.giveUp(ctx, asked.submission, rejection.Error()); err != nil {
			return err
		}
	}
	return nil
}

func (s *stages) answer(ctx context.Context, asked question, entries arxiv.Entries, isOwn bool) error {
	entry, found := entries.Find(asked.paper)
	if !found {
		return s.giveUp(ctx, asked.submission, fmt.Sprintf("arXiv has no record of %s", asked.paper))
	}
	var warnings []string
	if latest, _ := entries.Find(ident.Arxiv{ID: asked.paper.ID}); facts.HasNews(asked.source, latest) {
		// That takes a request for each paper, so each is left to its own job.
		if !isOwn {
			return nil
		}
		var err error
		if warnings, err = s.checker.CheckLatest(ctx, asked.paper, latest); err != nil {
			return err
		}
	}
	said := entry.Facts
	if asked.paper.Version == 0 {
		// The entry is of the latest version, and nothing says that the text is.
		said.Version, said.VersionDate = 0, ""
	}
	return s.intake.Amend(ctx, "", asked.submission, func(tx *graph.Tx, submission *graph.Submission) error {
		source, err := s.graph.FindSource(ctx, string(submission.Source))
		if err != nil || filing.CurrentPaper(source) != asked.paper {
			return err // with a newer version in the meantime, the job runs again
		}
		if lacksArxivFacts(source) {
			source.Say(graph.Statement{Origin: graph.FromArxiv, At: tx.Now, Facts: said})
			source.FactsChecked = tx.Now
			tx.Put(source)
			tx.Log(graph.Event{Kind: graph.EventFactsChecked, About: []graph.Key{source.Key}, Value: string(graph.FromArxiv)})
		}
		if submission.Warnings = append(submission.Warnings, warnings...); needsRegistry(source) {
			intake.Advance(tx, submission, graph.StageRegistry)
		} else {
			intake.Finish(tx, submission)
		}
		return nil
	})
}
