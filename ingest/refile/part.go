package refile

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/segment"
)

// parting is the leaving of some texts, which both sources' records already show.
type parting struct {
	from, to *graph.Source
	leaves   func(text string) bool
	// since is when the texts came. What was recorded before cannot have been made in them.
	since graph.Time
}

// takes reports whether a record was made in the texts that leave, and stands in no other.
func (p parting) takes(source graph.Key, created graph.Time, texts []string) bool {
	return source == p.from.Key && created >= p.since && len(texts) > 0 && !slices.ContainsFunc(texts, func(text string) bool { return !p.leaves(text) })
}

func textsOf(anchors []segment.Anchor) (texts []string) {
	for _, anchor := range anchors {
		texts = append(texts, anchor.Text)
	}
	return texts
}

// part sends after some texts the work that was done in them.
func (r Refiler) part(ctx context.Context, w *work, p parting) error {
	for _, instance := range w.instances {
		if p.takes(instance.Source, instance.Created, textsOf(instance.Anchors)) {
			set(w, instance.Key, fieldSource, p.to.Key)
			p.from.Ceded = append(p.from.Ceded, instance.Key)
		}
	}
	for _, link := range w.links {
		if p.takes(link.Source, link.Created, textsOf(link.Anchors)) && link.On != p.to.Key {
			set(w, link.Key, fieldSource, p.to.Key)
		}
	}
	for _, examination := range w.examinations {
		if p.takes(examination.Source, examination.Created, w.textsExamined(examination)) {
			set(w, examination.Key, fieldSource, p.to.Key)
		}
	}
	w.align()
	for _, link := range w.links {
		if link.Source == p.to.Key && link.Key == p.from.FreeKey(graph.LinkKey(p.from.Key, link.On, link.Quote)) {
			p.from.Ceded = append(p.from.Ceded, link.Key)
		}
	}
	p.from.Ceded = slices.DeleteFunc(p.from.Ceded, func(key graph.Key) bool {
		source := fieldsOf(w.byKey[key])[fieldSource]
		return source != nil && *source == string(p.from.Key)
	})
	if !slices.ContainsFunc(p.from.Texts, func(text graph.TextInfo) bool { return text.Copy == p.from.ChosenCopy }) {
		p.from.ChosenCopy = ""
	}
	for _, source := range []*graph.Source{p.from, p.to} {
		w.dropStrayAnchors(source)
		if err := w.anchorInCurrent(ctx, r.blobs, source); err != nil {
			return err
		}
		w.rehouseReadings(source)
	}
	return r.repointSubmissions(ctx, w.tx, p)
}

func (w *work) textsExamined(examination *graph.Examination) (texts []string) {
	for _, coverage := range examination.Coverage {
		texts = append(texts, coverage.Text)
	}
	for _, finding := range w.findings {
		if finding.Examination == examination.Key {
			texts = append(texts, textsOf(finding.Anchors)...)
		}
	}
	return texts
}

// repointSubmissions sees to it that adding the same thing again is answered with the source that has it now.
func (r Refiler) repointSubmissions(ctx context.Context, tx *graph.Tx, p parting) error {
	keys := []graph.Key{graph.KeyOf(graph.LabelSubmission, string(p.to.Key))}
	for _, name := range p.to.Aliases {
		keys = append(keys, graph.KeyOf(graph.LabelSubmission, name))
	}
	for _, text := range p.to.Texts {
		if p.leaves(text.Hash) {
			keys = append(keys, graph.KeyOf(graph.LabelSubmission, string(p.from.Key)+graph.SchemeSHA256+text.Copy))
		}
	}
	submissions, err := graph.LoadAll[graph.Submission](ctx, r.graph, keys)
	for _, submission := range submissions {
		switch {
		case submission.Source != p.from.Key || submission.State != graph.SubmissionDone:
		case submission.To != "":
			tx.Delete(submission) // or attaching the file again would be taken as done
		default:
			submission.Source = p.to.Key
			tx.Put(submission)
		}
	}
	return err
}

// moveAliases hands over those of some names that are the source's own.
func (r Refiler) moveAliases(ctx context.Context, tx *graph.Tx, from, to *graph.Source, names ...string) error {
	aliases, err := graph.LoadAll[graph.Alias](ctx, r.graph, graph.Keys(names, graph.AliasKey))
	for _, name := range names {
		if alias := aliases[graph.AliasKey(name)]; alias != nil && alias.Source == from.Key && slices.Contains(from.Aliases, name) {
			alias.Source = to.AddAlias(name).Source
			from.CedeAliases(to, []string{name})
			tx.Put(alias)
		}
	}
	return err
}
