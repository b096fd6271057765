package lineage

import (
	"context"
	"fmt"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"stemma/graph"
	"stemma/graph/follow"
	"stemma/readings/assist/citecheck"
	"stemma/readings/assist/citing"
	"stemma/readings/assist/drift"
	"stemma/segment"
)

// reconcile brings the links of one citing source in line with its citations, and counts those that it writes or takes back.
func (c *checker) reconcile(ctx context.Context, tx *graph.Tx, source graph.Key) (written int, err error) {
	stored, err := graph.LinksBySource.All(ctx, c.graph, string(source))
	if err != nil {
		return 0, err
	}
	links, err := c.links(ctx, tx, source, stored)
	if err != nil {
		return 0, err
	}
	for _, link := range links {
		if at := slices.IndexFunc(stored, func(old *graph.Link) bool { return old.Key == link.Key }); at >= 0 {
			old := stored[at]
			if stored = slices.Delete(stored, at, at+1); reflect.DeepEqual(link, old) {
				continue
			} else if onlyBasisDiffers(link, old) {
				tx.Touch(link) // a check that comes to the same is no news
				continue
			}
		}
		tx.Put(link)
		written++
	}
	for _, gone := range stored {
		if isOurs(gone) {
			tx.Delete(gone)
			written++
		}
	}
	return written, nil
}

func onlyBasisDiffers(link, old *graph.Link) bool {
	if old.Check == nil {
		return false
	}
	again := *old
	again.Check = new(*old.Check)
	again.Check.Basis = link.Check.Basis
	return reflect.DeepEqual(link, &again)
}

// isOurs tells a suggestion of this package from a link that a person or a model has had a hand in.
func isOurs(link *graph.Link) bool {
	return link.Standing == graph.Suggested && link.Origin.Program == Name
}

// links gives the links that the source's sentences call for, each as it should now be.
func (c *checker) links(ctx context.Context, tx *graph.Tx, source graph.Key, stored []*graph.Link) (links []*graph.Link, err error) {
	citations, err := graph.CitationsBySource.All(ctx, c.graph, string(source))
	if err != nil {
		return nil, err
	}
	works, err := graph.LoadAll[graph.Source](ctx, c.graph, append(graph.Keys(citations, func(citation *graph.Citation) graph.Key { return citation.Work }), source))
	if err != nil {
		return nil, err
	}
	var from citer
	var unchecked []checks
	for _, citation := range citations {
		work := works[citation.Work]
		if work == nil || work.State != graph.SourceStored || len(citation.Sentences) == 0 {
			continue
		}
		if from.text == nil {
			text, err := c.blobs.Text(ctx, citation.Text)
			if err != nil {
				return nil, err
			}
			from = newCiter(text, citations)
		}
		attributions := from.attributions(citation)
		if len(attributions) == 0 {
			continue
		}
		var pending checks
		if pending.findings, err = c.findingsOf(ctx, work); err != nil {
			return nil, err
		}
		for place, said := range attributions {
			anchor := segment.AnchorAt(citation.Text, said.Passage, said.Start, said.End)
			link := linkFor(works[source], citation, anchor, stored, tx.Now)
			if isOurs(link) && from.text.Format.IsProse() {
				link.Relation = graph.Repeats
			}
			if slices.ContainsFunc(links, func(other *graph.Link) bool { return other.Key == link.Key }) {
				continue
			}
			links = append(links, link)
			check := graph.LinkCheck{Basis: fmt.Sprint(version(), " ", citation.Text, " ", pending.basis)}
			isKnown := link.Check != nil && link.Check.Basis == check.Basis
			if isKnown {
				check = *link.Check
			}
			if check.Place, check.With = place, from.worksOf(said.with); isKnown {
				setCheck(link, anchor, check)
			} else {
				pending.each = append(pending.each, func(work *citecheck.Work) { setCheck(link, anchor, checked(check, said, work, pending.text)) })
			}
		}
		if len(pending.each) > 0 {
			unchecked = append(unchecked, pending)
		}
	}
	return links, c.run(ctx, unchecked)
}

// checks are those that need one work. A work without a text is given to them as nil.
type checks struct {
	findings
	each []func(*citecheck.Work)
}

// run prepares the works side by side. That takes most of a rule's time, and rules run one at a time.
func (c *checker) run(ctx context.Context, all []checks) error {
	var running errgroup.Group
	running.SetLimit(runtime.GOMAXPROCS(0))
	for _, some := range all {
		running.Go(func() (err error) {
			defer follow.Survive(&err)
			var work *citecheck.Work
			if some.text != "" {
				if work, err = c.prepare(ctx, some.findings); err != nil {
					return err
				}
			}
			for _, check := range some.each {
				check(work)
			}
			return nil
		})
	}
	return running.Wait()
}

// linkFor gives a copy of the link that a sentence has, under its own words or a steward's selection of them, or a new one.
func linkFor(source *graph.Source, citation *graph.Citation, anchor segment.Anchor, stored []*graph.Link, now graph.Time) *graph.Link {
	key := source.FreeKey(graph.LinkKey(source.Key, citation.Work, anchor.Exact))
	at := slices.IndexFunc(stored, func(link *graph.Link) bool { return link.Key == key })
	if at < 0 {
		at = slices.IndexFunc(stored, func(link *graph.Link) bool {
			return !isOurs(link) && link.On == citation.Work && graph.SameSentence(link.Quote, anchor.Exact)
		})
	}
	if at >= 0 {
		return new(*stored[at])
	}
	return &graph.Link{
		Meta: graph.Meta{Key: key}, Source: citation.Source, On: citation.Work,
		Relation: graph.CitesAsEvidence, Standing: graph.Suggested, Origin: graph.Origin{Program: Name}, Created: now,
	}
}

// setCheck leaves what a person or a model said of a link as it is.
func setCheck(link *graph.Link, anchor segment.Anchor, check graph.LinkCheck) {
	if link.Check = &check; isOurs(link) {
		link.Quote, link.Anchors = anchor.Exact, []segment.Anchor{anchor}
		link.OnAnchor, link.Fidelity, link.Reason = check.Finding, check.Fidelity, reasonFor(check.Flags)
	} else if link.Quote != anchor.Exact {
		// The flags' ranges count in other words than the link's.
		check.Flags = slices.Clone(check.Flags)
		for i := range check.Flags {
			check.Flags[i].Restatement, check.Flags[i].RestatementWords = []drift.Range{}, []string{}
		}
	}
	link.Rank()
}

func checked(check graph.LinkCheck, said attribution, work *citecheck.Work, hash string) graph.LinkCheck {
	if check.Explicit, check.Fidelity = said.Explicit, graph.FidelityUnclear; work == nil {
		return check
	}
	found := work.Check(citing.Words(said.Passage, said.Clause))
	check.Close, check.Fidelity = found.Close, graph.Fidelity(found.Fidelity)
	check.Headlines, check.Limits = inText(hash, work.Headlines()), inText(hash, work.Limits())
	if found.Finding != nil {
		check.Finding = &inText(hash, []segment.Anchor{*found.Finding})[0]
	}
	check.Flags = shifted(found, said.Clause.Start-said.Start)
	return check
}

func inText(hash string, anchors []segment.Anchor) (placed []segment.Anchor) {
	for _, anchor := range anchors {
		anchor.Text = hash
		placed = append(placed, anchor)
	}
	return placed
}

// shifted counts the flags' ranges in the sentence, and not in its clause.
func shifted(found citecheck.Check, by int) (flags []drift.Flag) {
	for _, flag := range found.Flags {
		for i, r := range flag.Restatement {
			flag.Restatement[i] = drift.Range{Start: r.Start + by, End: r.End + by}
		}
		flags = append(flags, flag)
	}
	return flags
}

// longestReason keeps a reason, which every visitor sees, to a short quote of either source.
const longestReason = 300

var markdownSigns = regexp.MustCompile("[\\\\`*_\\[\\]<>&~|$#!]")

func reasonFor(flags []drift.Flag) string {
	var reasons []string
	for _, flag := range flags {
		reasons = append(reasons, strings.Fields(flag.Reason)...)
	}
	return markdownSigns.ReplaceAllString(segment.Shorten(strings.Join(reasons, " "), longestReason), `\$0`)
}
