package examinations

import (
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
)

// checkFacets refuses what is no facet, and gives each once, in the usual order.
func checkFacets(in *readings.Input, sent []graph.Facet) []graph.Facet {
	for _, facet := range sent {
		readings.OneOf(in, "facets", facet, graph.Facets())
	}
	return OrderedFacets(sent)
}

// requireFacets is checkFacets where at least one is needed.
func requireFacets(in *readings.Input, sent []graph.Facet) []graph.Facet {
	if len(sent) == 0 {
		in.Fail("facets", "Choose at least one facet from %s.", FacetWords(graph.Facets()))
	}
	return checkFacets(in, sent)
}

// OrderedFacets gives each of some facets once, in the usual order.
func OrderedFacets(some []graph.Facet) []graph.Facet {
	return slices.DeleteFunc(graph.Facets(), func(facet graph.Facet) bool { return !slices.Contains(some, facet) })
}

// FacetWords gives "statistics, data and code".
func FacetWords(facets []graph.Facet) string {
	words := view.Each(facets, func(facet graph.Facet) string { return string(facet) })
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}
