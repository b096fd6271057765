package examinations

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
)

// NewCoverage is all that an examination covers of its source's current text.
type NewCoverage struct {
	Sections map[string][]graph.Facet `json:"sections" doc:"The facets examined, by the id of the section. A section covers its subsections."`
	Text     string                   `json:"text,omitempty" doc:"The hash of the text that was examined. Refused if that is no longer the current one."`
	Revision string                   `json:"revision,omitempty" doc:"The coverage_revision that this edit started from."`
}

// CoverageRevision names the state of an examination's coverage.
func CoverageRevision(examination *graph.Examination) string {
	return readings.Revision(string(examination.Key), fmt.Sprint(len(examination.Coverage)))
}

// RecordCoverage says which sections the caller has examined, in place of what they said of that text before.
func (s Service) RecordCoverage(ctx context.Context, caller readings.Caller, key graph.Key, sent NewCoverage) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		examination, source, err := s.examinationInHand(ctx, caller, key)
		if err != nil {
			return err
		}
		if sent.Text != "" && sent.Text != source.CurrentText {
			return readings.Refuse(readings.ErrStale, "The source has a newer text, whose sections may differ. Nothing was saved; load the examination again.")
		}
		text, err := s.Blobs.Text(ctx, source.CurrentText)
		if err != nil {
			return err
		}
		covered, err := coveredSections(text.Sections, sent.Sections)
		before := examination.CoverageOf(source.CurrentText)
		if err != nil || slices.EqualFunc(before, covered, sameCoverage) {
			return err
		}
		if err := readings.Unchanged(sent.Revision, CoverageRevision(examination), "The coverage was changed in the meantime, to %s.", coverageWords(before)); err != nil {
			return err
		}
		examination.Coverage = append(examination.Coverage, graph.Coverage{Text: source.CurrentText, Sections: covered, At: tx.Now})
		tx.Put(examination)
		tx.Log(graph.Event{Kind: graph.EventCoverageRecorded, Value: coverageWords(covered), About: aboutExamination(examination)})
		return nil
	})
}

// coveredSections checks what was sent against a text's sections, and puts it in reading order.
func coveredSections(sections []segment.Section, sent map[string][]graph.Facet) ([]graph.CoveredSection, error) {
	var in readings.Input
	var covered []graph.CoveredSection
	unknown := maps.Clone(sent)
	for _, section := range sections {
		if facets := checkFacets(&in, unknown[section.ID]); len(facets) > 0 {
			heading := strings.TrimSpace(section.Number + " " + section.Title)
			covered = append(covered, graph.CoveredSection{Section: section.ID, Heading: heading, Facets: facets})
		}
		delete(unknown, section.ID)
	}
	if len(unknown) > 0 {
		in.Fail("sections", "The source's current text has no section %q.", slices.Sorted(maps.Keys(unknown))[0])
	}
	return covered, in.Err()
}

func sameCoverage(a, b graph.CoveredSection) bool {
	return a.Section == b.Section && slices.Equal(a.Facets, b.Facets)
}

func coverageWords(covered []graph.CoveredSection) string {
	var facets []graph.Facet
	for _, section := range covered {
		facets = append(facets, section.Facets...)
	}
	switch len(covered) {
	case 0:
		return "no section"
	case 1:
		return "1 section, for " + FacetWords(facets)
	}
	return fmt.Sprintf("%d sections, for %s", len(covered), FacetWords(OrderedFacets(facets)))
}
