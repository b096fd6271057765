package texts

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
)

// Choose finds a source's text by its hash, or a version's best text by a name such as v2. No name means the current text.
func Choose(source *graph.Source, name string) (graph.TextInfo, error) {
	if info, ok := source.Text(cmp.Or(name, source.CurrentText)); ok {
		return info, nil
	} else if name == "" {
		return info, fmt.Errorf("text of %s: %w", source.ID, graph.ErrNotFound)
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
func (s Service) NamedText(ctx context.Context, id, name string) (*Text, error) {
	source, err := s.Graph.FindSource(ctx, id)
	if err != nil {
		return nil, err
	}
	return Read(ctx, s.Library, source, name)
}
