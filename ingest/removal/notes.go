package removal

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/segment"
)

// strike takes the sources' words out of some fields of a record that stays. The record is about some other sources.
func (p *plan) strike(ctx context.Context, record graph.Record, about []graph.Key, fields ...*string) {
	if p.goes(graph.KeyOfRecord(record)) {
		return
	}
	if p.spare(ctx, about, fields...); p.words.strike(fields...) {
		p.change(record)
	}
}

// spare keeps the words of sources that stay from being struck, so that removing one of two
// alike leaves the notes on the other whole. It opens their texts only if a field is at stake.
func (p *plan) spare(ctx context.Context, keys []graph.Key, fields ...*string) {
	if !slices.ContainsFunc(fields, func(field *string) bool { return p.words.quotedIn(*field) }) {
		return
	}
	keys = slices.DeleteFunc(slices.Clone(keys), func(key graph.Key) bool { return p.spared[key] || p.isSource(key) })
	for _, source := range loaded[graph.Source](ctx, p, keys) {
		if p.spared[source.Key] = true; p.err == nil {
			p.err = eachPassage(ctx, p.blobs, source, func(passage segment.Passage) { p.words.share(passage.Text) })
		}
	}
}

// statingSources lists the sources that have an instance of a claim.
func (p *plan) statingSources(ctx context.Context, claim graph.Key) []graph.Key {
	return graph.Keys(listed(ctx, p, graph.InstancesByClaim, []graph.Key{claim}), func(instance *graph.Instance) graph.Key { return instance.Source })
}

// strikeNotes goes through what people wrote of other sources and of claims, where they may have quoted these.
// The quotes of other sources are left as they are: those are their words, whoever said them first.
func (p *plan) strikeNotes(ctx context.Context) {
	for _, reading := range every[graph.Reading](ctx, p) {
		p.strike(ctx, reading, []graph.Key{reading.Source}, &reading.Note, &reading.Reason)
		// What was judged is struck only with the claim's wording, or the reading would seem to be of other words.
		if p.words.whole[graph.Letters(reading.Wording)] {
			p.strike(ctx, reading, []graph.Key{reading.Source}, &reading.Wording)
		}
	}
	for _, assessment := range every[graph.Assessment](ctx, p) {
		if p.words.quotedIn(assessment.Reasoning) || slices.Contains(p.kept, assessment.Claim) {
			p.strike(ctx, assessment, p.statingSources(ctx, assessment.Claim), &assessment.Reasoning, &assessment.Wording)
		}
	}
	for _, request := range every[graph.Request](ctx, p) {
		p.strike(ctx, request, []graph.Key{request.Source}, &request.Brief, &request.Reason)
	}
	for _, finding := range every[graph.Finding](ctx, p) {
		p.strike(ctx, finding, []graph.Key{finding.Source}, &finding.Note, &finding.Reason)
	}
	for _, examination := range every[graph.Examination](ctx, p) {
		p.strike(ctx, examination, []graph.Key{examination.Source}, &examination.Brief)
		for i := range examination.Closings {
			p.strike(ctx, examination, []graph.Key{examination.Source}, &examination.Closings[i].Summary)
		}
		if p.goes(examination.Claim) && !p.goes(examination.Key) {
			examination.Claim = ""
			p.change(examination)
		}
	}
	// Instances, links and matches are many, so only those beside the sources' own are read.
	instances := listed(ctx, p, graph.InstancesByClaim, p.kept)
	for _, instance := range instances {
		p.strike(ctx, instance, []graph.Key{instance.Source}, &instance.Conditions, &instance.Comment)
	}
	for _, link := range asserting[graph.Link](ctx, p, graph.RecordKeys(instances), graph.EdgeMadeBy, graph.EdgeRestates) {
		p.strike(ctx, link, []graph.Key{link.Source, link.On}, &link.Reason)
	}
	for _, match := range asserting[graph.ClaimMatch](ctx, p, p.kept, graph.EdgeMatches) {
		if match.Judged != nil {
			p.strike(ctx, match, nil, &match.Judged.Reason)
		}
	}
}
