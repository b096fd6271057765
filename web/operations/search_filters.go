package operations

import (
	"context"
	"regexp"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/search"
	"stemma/segment"
)

// Counts say how a search's hits fall under each filter.
type Counts struct {
	Filters    []FilterCounts `json:"filters" nullable:"false"`
	Incomplete bool           `json:"incomplete,omitempty" doc:"The index is still catching up, so counts may be too low."`
}

// FilterCounts are one filter's values: years from the latest, others from the commonest.
type FilterCounts struct {
	Name   search.Facet `json:"name" doc:"The parameter that takes the values."`
	Values []ValueCount `json:"values" nullable:"false"`
	More   int          `json:"more,omitempty" doc:"How many values the limit left out."`
}

// ValueCount is one value of a filter.
type ValueCount struct {
	Value  string `json:"value"`
	Hits   int    `json:"hits" doc:"The total that the search has with this as the filter's only value."`
	Chosen bool   `json:"chosen,omitempty"`
}

// SearchCounts counts a search's hits by each filter. It gives up to Limit values of each, and those that are chosen.
func (s *Site) SearchCounts(ctx context.Context, _ readings.Caller, asked Search) (Counts, error) {
	query, err := s.searchQuery(ctx, asked)
	if err != nil {
		return Counts{}, err
	}
	complete, err := s.Index.Await(ctx, asked.Patience)
	if err != nil {
		return Counts{}, err
	}
	found, err := s.Index.Counts(ctx, query)
	if err != nil {
		return Counts{}, err
	}
	counts := Counts{Incomplete: !complete}
	for _, facet := range search.Facets() {
		filter := FilterCounts{Name: facet, Values: []ValueCount{}}
		for i, count := range found[facet] {
			if i < asked.Limit || count.Chosen {
				filter.Values = append(filter.Values, ValueCount(count))
			} else {
				filter.More++
			}
		}
		counts.Filters = append(counts.Filters, filter)
	}
	return counts, nil
}

const maxFilterValues = 50

var fourDigits = regexp.MustCompile(`^\d{4}$`)

// cleanFilters drops blank values, which an untouched field sends. It returns any fault that in has.
func cleanFilters(in *readings.Input, asked search.Filters) (search.Filters, error) {
	filters := search.Filters{}
	for _, facet := range search.Facets() {
		field := string(facet)
		if len(asked[facet]) > maxFilterValues {
			return nil, readings.Invalid(field, "Give at most %d values of %s.", maxFilterValues, field)
		}
		for _, typed := range asked[facet] {
			value := in.Line(field, typed)
			if value == "" {
				continue
			}
			if facet == search.FacetYear && !fourDigits.MatchString(value) {
				return nil, readings.Invalid(field, "Give the year as four digits.")
			}
			if allowed := closedValues(facet); allowed != nil {
				value = readings.OneOf(in, field, strings.ToLower(value), allowed)
			}
			filters[facet] = append(filters[facet], value)
		}
	}
	return filters, in.Err()
}

// closedValues lists what a facet can be, or nothing if it can be anything.
func closedValues(facet search.Facet) []string {
	switch facet {
	case search.FacetKind:
		return asStrings(search.Kinds())
	case search.FacetStatus:
		return asStrings(append(graph.Statuses(), graph.Unassessed))
	case search.FacetVerdict:
		return asStrings(graph.Verdicts())
	case search.FacetStance:
		return asStrings(graph.Stances())
	case search.FacetRetraction:
		return asStrings(search.Retractions())
	case search.FacetSourceKind:
		return asStrings(segment.WorkKinds())
	default:
		return nil
	}
}

func asStrings[T ~string](values []T) []string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	return names
}
