package citations

import (
	"context"
	"slices"
	"strings"

	"stemma/graph"
)

// Namesakes lists the other stored sources that have a source's title, or the first words of it.
func Namesakes(ctx context.Context, g *graph.Graph, source *graph.Source) (keys []graph.Key, err error) {
	_, names := namedSource(source)
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, "title:") })
	if words := wordsOf([]rune(source.Title)); len(words) >= openingWords {
		names = append(names, openingName(words))
	}
	lookups, err := graph.LoadAll[graph.Lookup](ctx, g, graph.Keys(names, lookupKey))
	for _, lookup := range lookups {
		for _, named := range lookup.Sources {
			if named.Source != source.Key {
				keys = append(keys, named.Source)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys), err
}

// Titled lists the stored sources that have one of some titles, or the first words of one.
func Titled(ctx context.Context, g *graph.Graph, titles []string) (keys []graph.Key, err error) {
	var names []string
	for _, title := range titles {
		names = append(names, titleName(title))
		if words := wordsOf([]rune(title)); len(words) >= openingWords {
			names = append(names, openingName(words))
		}
	}
	lookups, err := graph.LoadAll[graph.Lookup](ctx, g, graph.Keys(names, lookupKey))
	for _, lookup := range lookups {
		for _, named := range lookup.Sources {
			keys = append(keys, named.Source)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys), err
}

// SharedAuthors gives the share of the shorter list's leading authors who are in the other list too.
func SharedAuthors(a, b []string) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	a = firstOf(a, authorsKept)
	shared := 0
	for _, name := range a {
		if slices.ContainsFunc(b, func(other string) bool { return sameName(name, other) }) {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a), 1))
}

// TitleWords gives a title's words without case or accents.
func TitleWords(title string) (words []string) {
	for _, w := range wordsOf([]rune(title)) {
		words = append(words, w.folded)
	}
	return words
}
