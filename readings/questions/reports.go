package questions

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings/assist/citing"
	"stemma/segment"
	"stemma/segment/english"
)

// A row lists so many reports. Each needs more relevance than a work's own sentence, since a work is cited for many things.
const mostReports, reportRelevance = 3, 0

// isReport reports whether a sentence gives someone else's result, and so is no vote.
func isReport(passage segment.Passage, s *sentence) bool {
	if s.Announced {
		return false
	} else if s.Attributed || citing.Continues(passage, s.Range) {
		return true
	}
	words := english.Words(s.Words)
	speaksOfItself := slices.Contains(words, "we") || slices.Contains(words, "our")
	cites := english.WithoutCitations(s.Words) != s.Words
	for _, span := range passage.Spans {
		if span.Kind != segment.SpanCitation || span.Start < s.Start || span.Start >= s.End {
			continue
		}
		// A work's own result may cite a method or a data set that it used.
		use := citing.Read(passage, s.Range, english.Range{Start: span.Start, End: min(span.End, s.End)})
		if use.Explicit || !speaksOfItself && (use.Purpose == citing.Finding || s.Background) {
			return true
		}
		cites = false
	}
	return cites && !speaksOfItself
}

// reportsOf gives the sentences in which other papers report what this one found on the query.
func (s Service) reportsOf(ctx context.Context, q query, p *paper, others []*paper) (reports []Passage, _ error) {
	works := append(graph.RecordKeys(p.versions), p.source.Key)
	var keys []graph.Key
	for _, other := range others {
		for _, work := range works {
			if len(other.reports) > 0 && !slices.Contains(works, other.source.Key) {
				keys = append(keys, graph.CitationKey(other.source.Key, work))
			}
		}
	}
	citations, err := graph.LoadAll[graph.Citation](ctx, s.Graph, keys)
	if err != nil {
		return nil, err
	}
	for _, other := range others {
		var citers []*sentence
		for _, report := range other.reports {
			if slices.ContainsFunc(works, func(work graph.Key) bool {
				return attributes(citations[graph.CitationKey(other.source.Key, work)], other.anchor(report))
			}) {
				// Another row may be ranking the same sentence.
				citers = append(citers, new(*report))
			}
		}
		if err := q.rankSentences(ctx, citers); err != nil {
			return nil, err
		} else if at := slices.IndexFunc(citers, func(s *sentence) bool { return s.relevance >= reportRelevance }); at >= 0 {
			reports = append(reports, other.passage(citers[at]))
		}
		if len(reports) == mostReports {
			break
		}
	}
	return reports, nil
}

// attributes reports whether a citation, which may be nil, gives the sentence at a place as the cited work's finding.
func attributes(citation *graph.Citation, at segment.Anchor) bool {
	return citation != nil && slices.ContainsFunc(citation.Sentences, func(s graph.CitingSentence) bool {
		return s.Purpose == graph.ForFinding && overlap(s.Anchor, at)
	})
}

func overlap(a, b segment.Anchor) bool {
	return a.Text == b.Text && a.Passage == b.Passage && a.Start < b.End && b.Start < a.End
}
