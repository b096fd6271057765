package view

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
)

// chooseText finds a source's text by its hash, or a version's best text by a name such as v2. No name means the current text.
func chooseText(source *graph.Source, name string) (graph.TextInfo, error) {
	if name == "" {
		return currentText(source)
	}
	if info, ok := source.Text(name); ok {
		return info, nil
	}
	if version, err := strconv.Atoi(strings.TrimPrefix(strings.ToLower(name), "v")); err == nil {
		if texts := slices.DeleteFunc(bestFirst(source), func(info graph.TextInfo) bool { return info.Version != version }); len(texts) > 0 {
			return texts[0], nil
		}
	}
	return graph.TextInfo{}, readings.Refuse(graph.ErrNotFound, "%s has no stored text %q. Name one by its hash, or a stored version as v1.", source.ID, segment.Shorten(name, 70))
}

// bestFirst lists a source's texts from the latest version down, and within a version the best first.
func bestFirst(source *graph.Source) []graph.TextInfo {
	rank := func(info graph.TextInfo) int {
		const worseThanAnyFormat = 100
		switch {
		case info.Hash == source.CurrentText:
			return -1
		case info.Partial:
			return worseThanAnyFormat
		}
		return info.Format.Rank()
	}
	texts := slices.Clone(source.Texts)
	slices.Reverse(texts)
	slices.SortStableFunc(texts, func(a, b graph.TextInfo) int { return cmp.Or(b.Version-a.Version, rank(a)-rank(b)) })
	return texts
}

// textBefore gives the text to compare one with: the version before, or else any other.
func textBefore(source *graph.Source, to graph.TextInfo) (graph.TextInfo, error) {
	others := slices.DeleteFunc(bestFirst(source), func(info graph.TextInfo) bool { return info.Hash == to.Hash })
	if len(others) == 0 {
		return to, readings.Refuse(graph.ErrNotFound, "Only one text of %s is stored. Add another version or format of it, and the two can be compared.", source.ID)
	}
	return others[max(slices.IndexFunc(others, func(info graph.TextInfo) bool { return info.Version < to.Version }), 0)], nil
}

// NamedText reads any of a source's texts, by its hash or as a version such as v1.
func (r *Reader) NamedText(ctx context.Context, id, name string) (*Text, error) {
	source, err := r.graph.FindSource(ctx, id)
	if err != nil {
		return nil, err
	}
	return r.namedText(ctx, source, name)
}

// InstancesIn is SourceInstances with the anchors that they have in the named text.
func (r *Reader) InstancesIn(ctx context.Context, id, name string) ([]Instance, error) {
	source, instances, err := r.sourceWithInstances(ctx, id)
	if err != nil || name == "" {
		return instances, err
	}
	info, err := chooseText(source.record, name)
	if err != nil {
		return nil, err
	}
	return instances, r.anchorInstances(ctx, source.record, instances, info.Hash)
}

// TextPage is a source's page for any of its texts, with just the instances and findings that stand in it.
func (r *Reader) TextPage(ctx context.Context, id, name string) (page SourcePage, err error) {
	source, instances, err := r.sourceWithInstances(ctx, id)
	if err != nil {
		return page, err
	}
	page.Source = source.Source
	if page.Text, err = r.namedText(ctx, source.record, name); err != nil {
		return page, err
	}
	if err := r.anchorInstances(ctx, source.record, instances, page.Text.Summary.Hash); err != nil {
		return page, err
	}
	page.Instances = slices.DeleteFunc(instances, func(instance Instance) bool { return instance.Anchor == nil })
	reviews, err := r.reviews(ctx, source.record)
	if err != nil {
		return page, err
	}
	records, err := graph.LoadAll[graph.Finding](ctx, r.graph, graph.Keys(reviews.Findings, func(finding Finding) graph.Key { return finding.ID }))
	if err != nil {
		return page, err
	}
	for _, finding := range reviews.Findings {
		if finding.Anchor = r.sight(ctx, source.record, page.Text.Summary.Hash).anchorIn(records[finding.ID].Anchors, page.Text.Summary.Hash); finding.Anchor != nil {
			page.Reviews.Findings = append(page.Reviews.Findings, finding)
		}
	}
	return page, nil
}

func (r *Reader) anchorInstances(ctx context.Context, source *graph.Source, instances []Instance, text string) error {
	records, err := graph.LoadAll[graph.Instance](ctx, r.graph, graph.Keys(instances, func(instance Instance) graph.Key { return instance.ID }))
	for i, instance := range instances {
		if record := records[instance.ID]; record != nil {
			instances[i].Anchor = r.sight(ctx, source, text).anchorIn(record.Anchors, text)
		}
	}
	return err
}

func (s sight) anchorIn(anchors []segment.Anchor, text string) *segment.Anchor {
	for _, anchor := range anchors {
		if anchor.Text == text {
			return s.anchor(anchor)
		}
	}
	return nil
}
