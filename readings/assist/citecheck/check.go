// Package citecheck asks whether a cited work says what a sentence cites it for. It finds the work's passages that
// bear on the sentence, and suggests a verdict with its reason. What a work tells of other works is never taken for its own.
package citecheck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/graph/vectors"
	"stemma/readings/assist/citing"
	"stemma/readings/assist/drift"
	"stemma/readings/assist/model"
	"stemma/segment"
)

// Meaning is what a check needs to read for meaning. With the zero value it goes by words.
type Meaning struct {
	Models model.Reader
	// Vectors are those of the cited work's text.
	Vectors *vectors.Set
}

// Result is a suggestion. Its anchors lack the text's hash.
type Result struct {
	graph.Backing
	// ByModels is false where only words were compared, which misses whatever is said in other words.
	ByModels bool
}

// Check judges what a sentence claims of the work, and gives the work's best passages whatever the verdict.
// It goes by words where the models are missing. A nil work has no text.
func (w *Work) Check(ctx context.Context, claim citing.Claim, meaning Meaning) (Result, error) {
	if w != nil && meaning.Models != nil && meaning.Vectors != nil {
		if backing, err := w.read(ctx, claim, meaning); err == nil {
			return Result{Backing: backing, ByModels: true}, nil
		} else if !errors.Is(err, model.ErrUnavailable) {
			return Result{}, fmt.Errorf("check a citing sentence: %w", err)
		}
	}
	return Result{Backing: w.CheckWords(claim)}, nil
}

const nothingAsserted = "The sentence names or uses the work, and attributes no finding to it."

// CheckWords is Check without the models. It never says that nothing bears on a claim, since the work may have other words for it.
func (w *Work) CheckWords(claim citing.Claim) graph.Backing {
	b := graph.Backing{Verdict: graph.CitationUnchecked, Fidelity: graph.FidelityUnclear, Reason: "There is no text of the work to check against."}
	if w == nil || len(w.all) == 0 {
		return b
	}
	terms := phrasingOf(claim.Statement).terms
	found := best(slices.DeleteFunc(w.byWords(terms), func(c *candidate) bool { return c.byWords == 0 }), shown)
	if b.Passages, b.Reason = shownOf(found), nothingAsserted; len(found) > 0 {
		b.Score = found[0].covers(distinct(terms)) / 2
	}
	if !claim.Asserts {
		return b
	}
	compared := w.compareWords(claim.Words)
	b.Verdict, b.Reason = graph.CitationUnsure, "Only words were compared, and they do not settle it."
	compared.into(&b)
	switch {
	case b.Fidelity == graph.Faithful && len(drift.UntoldNumbers(w.around(found), claim.Setting)) == 0:
		b.Verdict, b.Score, b.Reason = graph.CitationBacked, 1, "The work says this in nearly the same words."
	case len(b.Flags) > 0 && b.Close:
		b.Verdict, b.Score, b.Reason = graph.CitationDiffers, 0, reasonOf(b.Flags)
	case len(b.Flags) > 0:
		b.Reason = reasonOf(b.Flags)
	}
	return b
}

// into notes the comparison, and shows its finding first if the verdict rests on it.
func (c comparison) into(b *graph.Backing) {
	b.Finding, b.Close, b.Fidelity, b.Flags = c.Finding, c.Close, graph.Fidelity(c.Fidelity), nil
	if len(c.Flags) > 0 {
		b.Flags = c.Flags
	}
	if c.Finding != nil && (len(c.Flags) > 0 || c.Fidelity != drift.Unclear) {
		others := slices.DeleteFunc(b.Passages, func(place segment.Anchor) bool { return place == *c.Finding })
		b.Passages = append([]segment.Anchor{*c.Finding}, others[:min(len(others), shown-1)]...)
	}
}

func reasonOf(flags []drift.Flag) string {
	reasons := make([]string, len(flags))
	for i, flag := range flags {
		reasons[i] = flag.Reason
	}
	return strings.Join(reasons, " ")
}

// around joins the whole passages that hold some candidates.
func (w *Work) around(found []*candidate) string {
	var texts []string
	for _, c := range found {
		if text := w.text.Passages[c.passage].Text; !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}
