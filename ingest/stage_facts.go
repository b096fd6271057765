package ingest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/riverqueue/river"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv"
	"stemma/segment/ident"
)

// factsBatch keeps a request's address short.
const factsBatch = 50

// question is a submission that waits for the facts of a paper.
type question struct {
	submission *graph.Submission
	paper      ident.Arxiv
	source     *graph.Source
}

// currentPaper names the version that a source's current text is of.
func currentPaper(source *graph.Source) ident.Arxiv {
	current, _ := source.Text(source.CurrentText)
	return ident.Arxiv{ID: source.Said(graph.FromDocument).Facts.ArxivID, Version: current.Version}
}

func lacksArxivFacts(source *graph.Source) bool {
	return !source.Sample && currentPaper(source).ID != "" && source.Said(graph.FromArxiv).Facts.Title == ""
}

// lookUpFacts asks arXiv about a submission's paper, and if together is set about all others that wait.
// Their own jobs then find nothing left to do.
func (p *Pipeline) lookUpFacts(ctx context.Context, own *graph.Submission, together bool) error {
	// Others may join while the turn is awaited.
	if err := p.arxiv.Await(ctx); err != nil {
		return err
	}
	questions, err := p.gatherQuestions(ctx, own, together)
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
	entries, err := p.arxiv.Lookup(ctx, papers)
	if rejection, ok := errors.AsType[*arxiv.Rejection](err); ok {
		return p.dropRejected(ctx, questions, rejection)
	} else if err != nil {
		return err
	}
	for _, asked := range questions {
		if err := p.answer(ctx, asked, entries, asked.submission == own); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pipeline) gatherQuestions(ctx context.Context, own *graph.Submission, together bool) (questions []question, err error) {
	submissions := map[graph.Key]*graph.Submission{}
	if together {
		if submissions, err = p.queuedForFacts(ctx); err != nil {
			return nil, err
		}
	}
	submissions[own.Key] = own
	for _, submission := range submissions {
		if !submission.PendingAt(graph.StageFacts) {
			continue
		}
		source, err := p.graph.FindSource(ctx, string(submission.Source))
		if err != nil {
			return nil, err
		}
		questions = append(questions, question{submission, currentPaper(source), source})
	}
	return questions, nil
}

// queuedForFacts asks the job database, because the graph would list a whole backlog of fetches first.
// A job that has just snoozed still counts as running, until River records that.
func (p *Pipeline) queuedForFacts(ctx context.Context) (map[graph.Key]*graph.Submission, error) {
	listed, err := p.jobs.List(ctx, river.NewJobListParams().
		Queues(queueArxiv).Where("args ->> 'stage' = @stage", river.NamedArgs{"stage": string(graph.StageFacts)}).
		States(unfinishedStates()...).First(factsBatch))
	if err != nil {
		return nil, fmt.Errorf("list the look-ups that wait: %w", err)
	}
	keys := make([]graph.Key, len(listed.Jobs))
	for i, row := range listed.Jobs {
		var job stageJob
		if err := json.Unmarshal(row.EncodedArgs, &job); err != nil {
			return nil, fmt.Errorf("read job %d: %w", row.ID, err)
		}
		keys[i] = job.Submission
	}
	return graph.LoadAll[graph.Submission](ctx, p.graph, keys)
}

// dropRejected gives up on the papers that spoiled a request, so that the rest can be asked for again.
func (p *Pipeline) dropRejected(ctx context.Context, questions []question, rejection *arxiv.Rejection) error {
	blamed := slices.DeleteFunc(slices.Clone(questions), func(asked question) bool { return !rejection.Blames(asked.paper) })
	if len(blamed) == 0 {
		blamed = questions
	}
	for _, asked := range blamed {
		if err := p.giveUp(ctx, asked.submission, rejection.Error()); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pipeline) answer(ctx context.Context, asked question, entries arxiv.Entries, isOwn bool) error {
	entry, found := entries.Find(asked.paper)
	if !found {
		return p.giveUp(ctx, asked.submission, fmt.Sprintf("arXiv has no record of %s", asked.paper))
	}
	var warnings []string
	if latest, _ := entries.Find(ident.Arxiv{ID: asked.paper.ID}); hasNews(asked.source, latest) {
		// That takes a request for each paper, so each is left to its own job.
		if !isOwn {
			return nil
		}
		var err error
		if warnings, err = p.checkLatest(ctx, asked.paper, latest); err != nil {
			return err
		}
	}
	facts := entry.Facts
	if asked.paper.Version == 0 {
		// The entry is of the latest version, and nothing says that the text is.
		facts.Version, facts.VersionDate = 0, ""
	}
	return p.amend(ctx, "", asked.submission, func(tx *graph.Tx, submission *graph.Submission) error {
		source, err := p.graph.FindSource(ctx, string(submission.Source))
		if err != nil || currentPaper(source) != asked.paper {
			return err // with a newer version in the meantime, the job runs again
		}
		if lacksArxivFacts(source) {
			source.Say(graph.Statement{Origin: graph.FromArxiv, At: tx.Now, Facts: facts})
			source.FactsChecked = tx.Now
			tx.Put(source)
			tx.Log(graph.Event{Kind: graph.EventFactsChecked, About: []graph.Key{source.Key}, Value: string(graph.FromArxiv)})
		}
		if submission.Warnings = append(submission.Warnings, warnings...); needsRegistry(source) {
			advance(tx, submission, graph.StageRegistry)
		} else {
			finish(tx, submission)
		}
		return nil
	})
}
