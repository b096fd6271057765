package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv"
	"stemma/segment/ident"
)

// submit records the submission before it queues the job, so that the sweep can make up for a crash between the two.
func (p *Pipeline) submit(ctx context.Context, wanted graph.Submission) (*graph.Submission, error) {
	var submission *graph.Submission
	err := p.graph.Update(ctx, wanted.By, func(tx *graph.Tx) error {
		earlier, err := graph.Load[graph.Submission](ctx, p.graph, wanted.Key)
		if errors.Is(err, graph.ErrNotFound) {
			earlier = &graph.Submission{Meta: wanted.Meta}
		} else if err != nil {
			return err
		}
		submission, err = p.admit(ctx, tx, wanted, earlier)
		return err
	})
	if err != nil {
		return nil, err
	}
	return submission, p.enqueue(ctx, submission)
}

// admit decides what asking comes to, given what became of the same request before.
func (p *Pipeline) admit(ctx context.Context, tx *graph.Tx, wanted graph.Submission, earlier *graph.Submission) (*graph.Submission, error) {
	if wanted.Background && earlier.State != "" {
		// A watch lists a paper many times, and must not undo a failure's wait or a person's cancelling.
		if earlier.Watch == "" && wanted.Watch != "" {
			earlier.Watch = wanted.Watch
			tx.Put(earlier)
		}
		return earlier, nil
	}
	if wanted.Background && wanted.Ref != "" {
		if removed, err := p.graph.WasRemoved(ctx, wanted.Ref); err != nil || removed {
			return declineRemoved(tx, wanted), err
		}
	}
	source, err := p.heldSource(ctx, cmp.Or(string(earlier.Source), wanted.Ref))
	if err != nil {
		return nil, err
	}
	mends := earlier.State == graph.SubmissionDone && p.couldMend(ctx, wanted, source)
	switch {
	case earlier.State == graph.SubmissionDone && !mends && !p.worthRepeating(wanted, source) && !mayNotBeCurrent(earlier, source):
		earlier.Name, earlier.Known = wanted.Name, true
		return earlier, nil
	case earlier.State == graph.SubmissionPending && (!p.offline || earlier.Stage == graph.StageDivide):
		if earlier.Background {
			earlier.Background, earlier.Round = false, earlier.Round+1
			save(tx, earlier)
		}
		return earlier, nil
	case p.offline && wanted.Ref != "" && wanted.Said == nil && !holdsVersion(source, wanted.Ref):
		return nil, fmt.Errorf("%q %w: it has to be fetched, and Stemma runs with --offline", wanted.Name, ErrBadRef)
	}
	wanted.Meta, wanted.Round, wanted.Watch = earlier.Meta, earlier.Round, cmp.Or(earlier.Watch, wanted.Watch)
	wanted.Said, wanted.Submitted = cmp.Or(wanted.Said, earlier.Said), tx.Now
	if earlier.State == graph.SubmissionDone && hasWholeText(source) {
		wanted.Source, wanted.ETag, wanted.LastModified = earlier.Source, earlier.ETag, earlier.LastModified
	}
	if mends {
		wanted.ETag, wanted.LastModified, wanted.Said = "", "", nil // the copy is wanted even if it has not changed
	}
	looksAgain := asksForLatest(wanted.Ref) && hasWholeText(source) && !wanted.Background && !p.offline
	if looksAgain {
		wanted.Said, wanted.Source = nil, source.Key // what a list says of it would end the work before arXiv is asked
	}
	err = p.begin(ctx, tx, &wanted)
	// It stays known, however many addresses are tried, until one brings something new.
	wanted.Known = wanted.Known || looksAgain
	return &wanted, err
}

// declineRemoved records why a removed source is not fetched unasked. Nothing that was said of it is kept.
func declineRemoved(tx *graph.Tx, wanted graph.Submission) *graph.Submission {
	wanted.Said, wanted.Submitted, wanted.Stage = nil, tx.Now, graph.StageFetch
	wanted.State, wanted.Problem = graph.SubmissionCancelled, "it was removed, and comes back only if a person adds it"
	save(tx, &wanted)
	return &wanted
}

// heldSource gives the stored source with this key or id, or nil.
func (p *Pipeline) heldSource(ctx context.Context, id string) (held *graph.Source, err error) {
	if id == "" {
		return held, nil
	}
	source, err := p.graph.FindSource(ctx, id)
	if errors.Is(err, graph.ErrNotFound) {
		return held, nil
	} else if err == nil && source.State == graph.SourceStored {
		held = source
	}
	return held, err
}

// worthRepeating reports whether asking again could bring something: a text that is still missing, a web page's changes, or a paper's new version.
func (p *Pipeline) worthRepeating(wanted graph.Submission, source *graph.Source) bool {
	if p.offline || wanted.Ref == "" {
		return false
	}
	return !hasWholeText(source) || asksForLatest(wanted.Ref) || wanted.Said == nil && strings.HasPrefix(wanted.Ref, graph.SchemeURL)
}

// asksForLatest reports whether a reference is an arXiv id without a version.
func asksForLatest(ref string) bool {
	paper, isArxiv := ident.ParseArxiv(ref)
	return isArxiv && paper.Version == 0
}

// couldMend reports whether a stored file of the source is missing or damaged, and asking again may bring it back.
func (p *Pipeline) couldMend(ctx context.Context, wanted graph.Submission, source *graph.Source) bool {
	if source == nil || wanted.Copy == "" && (p.offline || wanted.Ref == "") {
		return false
	}
	return slices.ContainsFunc(source.Texts, func(text graph.TextInfo) bool {
		return p.blobs.IsLost(ctx, text.Hash) || p.blobs.IsLost(ctx, text.Copy)
	})
}

func hasWholeText(source *graph.Source) bool {
	if source == nil {
		return false
	}
	current, ok := source.Text(source.CurrentText)
	return ok && !current.Partial
}

// holdsVersion reports whether there is a source, with a text of the version if the reference names one.
func holdsVersion(source *graph.Source, ref string) bool {
	paper, _ := ident.ParseArxiv(ref)
	return source != nil && (paper.Version == 0 ||
		slices.ContainsFunc(source.Texts, func(text graph.TextInfo) bool { return text.Version == paper.Version }))
}

// begin starts a round of work at the submission's first stage, or ends it at once if there is nothing to fetch.
func (p *Pipeline) begin(ctx context.Context, tx *graph.Tx, submission *graph.Submission) error {
	submission.Round++
	submission.State, submission.RetryAt, submission.Known = graph.SubmissionPending, "", false
	submission.Addresses, submission.Tried, submission.Warnings = nil, nil, nil
	advance(tx, submission, aim(submission))
	if submission.Stage == graph.StageDivide || submission.Check || submission.Said == nil && !p.offline {
		return nil
	}
	source, known, err := p.storeAhead(ctx, tx, submission)
	if err != nil {
		return err
	}
	submission.Source = source.Key
	switch {
	case hasWholeText(source) && holdsVersion(source, submission.Ref):
	case submission.Ref == "":
		submission.Warnings = []string{"It has no text, since its entry gives no arXiv id, DOI or link. Attach a file to it."}
	case p.offline:
		submission.Warnings, submission.RetryAt = []string{"Its text is fetched when Stemma is next online."}, tx.Now
	default:
		return nil
	}
	submission.Known = known
	finish(tx, submission)
	return nil
}

// aim gives a submission its first addresses, and says at which stage it starts.
func aim(submission *graph.Submission) graph.Stage {
	if submission.Check {
		return graph.StageRegistry
	}
	if paper, ok := ident.ParseArxiv(submission.Ref); ok {
		submission.Addresses = arxiv.Addresses(paper)
		return graph.StageFetch
	}
	if address, ok := strings.CutPrefix(submission.Ref, graph.SchemeURL); ok {
		submission.Addresses = []string{address}
		return graph.StageFetch
	}
	if submission.Ref == "" && submission.Copy != "" {
		return graph.StageDivide
	}
	return graph.StageResolve
}

// storeAhead stores a work from what was said of it, unless it is known.
func (p *Pipeline) storeAhead(ctx context.Context, tx *graph.Tx, submission *graph.Submission) (source *graph.Source, known bool, err error) {
	var said graph.Statement
	if submission.Said != nil {
		said = *submission.Said
	}
	work := identity{key: entryKey(said.Facts)}
	if submission.Ref != "" {
		work = identity{names: []string{graph.AliasName(submission.Ref)}}
	}
	if source, err = p.sourceFor(ctx, tx, work); err != nil || source.State == graph.SourceStored {
		return source, true, err
	}
	if submission.Said != nil {
		said.At, said.Facts = tx.Now, graph.WithOwnID(said.Facts, source.ID)
		source.Say(said)
	}
	store(tx, source)
	return source, false, nil
}
