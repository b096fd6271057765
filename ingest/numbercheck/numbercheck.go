// Package numbercheck keeps the checks of each source's own numbers in line with its current text.
package numbercheck

import (
	"context"
	"embed"
	"slices"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/graph/follow"
	"stemma/readings/assist/numbers"
	"stemma/segment/english"
)

//go:embed *.go
var code embed.FS

var version = follow.VersionOf(code, numbers.Code, english.Code)

// mostChecks bounds a report, which a source's page reads whole.
const mostChecks = 1000

// Rule writes a source's report again when its current text or the checks have changed.
func Rule(g *graph.Graph, blobs *blob.Store) follow.Rule {
	return follow.Rule{
		Name: "numbers", Version: version(), Independent: true,
		Subjects: func(event graph.Event) []graph.Key {
			switch event.Kind {
			case graph.EventTextDivided, graph.EventTextChosen, graph.EventTextDetached, graph.EventSourcesMerged, graph.EventSourcesUnmerged:
				return graph.Labelled(event.About, graph.LabelSource)
			}
			return nil
		},
		Apply: func(ctx context.Context, tx *graph.Tx, subject graph.Key) (bool, error) {
			return false, apply(ctx, g, blobs, tx, subject)
		},
	}
}

func apply(ctx context.Context, g *graph.Graph, blobs *blob.Store, tx *graph.Tx, key graph.Key) error {
	source, err := graph.Find[graph.Source](ctx, g, key)
	if err != nil || source == nil {
		return err
	}
	report, err := graph.LoadOrNew[graph.NumberReport](ctx, g, graph.NumberReportKey(key))
	if err != nil {
		return err
	}
	var checks []graph.NumberCheck
	if source.State == graph.SourceStored && source.CurrentText != "" {
		if report.Text == source.CurrentText && report.Version == version() {
			return nil
		}
		text, err := blobs.Text(ctx, source.CurrentText)
		if err != nil {
			return err
		}
		checks = records(text, source.CurrentText, numbers.Of(text))
	}
	if len(checks) > 0 {
		report.Source, report.Text, report.Version = key, source.CurrentText, version()
		report.Checks = bounded(checks, mostChecks)
		report.LeftOut = len(checks) - len(report.Checks)
		tx.Guard(source) // or a removal meanwhile would leave its words behind
		tx.Put(report)
	} else if report.Revision > 0 {
		tx.Delete(report)
	}
	return nil
}

// bounded keeps the first checks, and lets consistent ones go before any other.
func bounded(checks []graph.NumberCheck, most int) []graph.NumberCheck {
	kept, over := slices.Clone(checks), len(checks)-most
	slices.Reverse(kept)
	kept = slices.DeleteFunc(kept, func(check graph.NumberCheck) bool {
		if over <= 0 || check.Result != string(numbers.Consistent) {
			return false
		}
		over--
		return true
	})
	slices.Reverse(kept)
	return kept[:min(len(kept), most)]
}
