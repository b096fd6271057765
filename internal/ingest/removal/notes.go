package removal

import (
	"context"
	"slices"

	"stemma/internal/graph"
)

// strike takes the sources' words out of some fields of a record that stays.
func (p *plan) strike(record graph.Record, fields ...*string) {
	if !p.goes(graph.KeyOfRecord(record)) && p.words.strike(fields...) {
		p.change(record)
	}
}

// strikeNotes goes through what people wrote of other sources and of claims, where they may have quoted these.
// The quotes of other sources are left as they are: those are their words, whoever said them first.
func (p *plan) strikeNotes(ctx context.Context) {
	for _, reading := range every[graph.Reading](ctx, p) {
		p.strike(reading, &reading.Note, &reading.Reason)
		// What was judged is struck only with the claim's wording, or the reading would seem to be of other words.
		if p.words.whole[graph.Letters(reading.Wording)] {
			p.strike(reading, &reading.Wording)
		}
	}
	for _, assessment := range every[graph.Assessment](ctx, p) {
		if p.strike(assessment, &assessment.Reasoning); slices.Contains(p.kept, assessment.Claim) {
			p.strike(assessment, &assessment.Wording)
		}
	}
	for _, request := range every[graph.Request](ctx, p) {
		p.strike(request, &request.Brief, &request.Reason)
	}
	for _, finding := range every[graph.Finding](ctx, p) {
		p.strike(finding, &finding.Note, &finding.Reason)
	}
	for _, examination := range every[graph.Examination](ctx, p) {
		p.strike(examination, &examination.Brief)
		for i := range examination.Closings {
			p.strike(examination, &examination.Closings[i].Summary)
		}
		if p.goes(examination.Claim) && !p.goes(examination.Key) {
			examination.Claim = ""
			p.change(examination)
		}
	}
	// Instances, links and matches are many, so only those beside the sources' own are read.
	instances := listed(ctx, p, graph.InstancesByClaim, p.kept)
	for _, instance := range instances {
		p.strike(instance, &instance.Conditions, &instance.Comment)
	}
	for _, link := range asserting[graph.Link](ctx, p, keysOf(instances), graph.EdgeMadeBy, graph.EdgeRestates) {
		p.strike(link, &link.Reason)
	}
	for _, match := range asserting[graph.ClaimMatch](ctx, p, p.kept, graph.EdgeMatches) {
		if match.Judged != nil {
			p.strike(match, &match.Judged.Reason)
		}
	}
}
