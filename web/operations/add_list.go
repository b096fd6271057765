package operations

import (
	"context"
	"errors"

	"stemma/graph"
	"stemma/ingest/intake"
	"stemma/readings"
	"stemma/readings/background"
	"stemma/segment/reflist"
)

// ListEntry is what became of one entry of a list. It has a submission or a problem.
type ListEntry struct {
	Line       int                    `json:"line" doc:"Where the entry starts, counted from 1."`
	Text       string                 `json:"text" doc:"Its title or key, or else what was typed."`
	Submission *background.Submission `json:"submission,omitempty"`
	Problem    string                 `json:"problem,omitempty" doc:"Why it was not taken."`
	Warnings   []string               `json:"warnings" nullable:"false" doc:"What was left out of an entry that was taken."`
}

// AddList asks for each work of a list. A bad entry stops no other. After an error the list can be sent again.
func (s *Site) AddList(ctx context.Context, caller readings.Caller, name string, data []byte, into ...graph.Key) ([]ListEntry, error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return nil, err
	}
	read, err := reflist.Read(name, data)
	if err != nil {
		return nil, err
	}
	entries := make([]ListEntry, len(read))
	var records []*graph.Submission
	var taken []*ListEntry
	for i, entry := range read {
		entries[i] = ListEntry{Line: entry.Line, Text: entry.Text, Problem: entry.Problem, Warnings: append([]string{}, entry.Warnings...)}
		if entry.Problem != "" {
			continue
		}
		switch record, err := s.Pipeline.Intake.Add(ctx, caller.Key(), requestFor(entry, into)); {
		case errors.Is(err, intake.ErrBadRef):
			entries[i].Problem = err.Error()
		case err != nil:
			return nil, err
		default:
			records, taken = append(records, record), append(taken, &entries[i])
		}
	}
	shown, err := s.showAll(ctx, records...)
	if err != nil {
		return nil, err
	}
	for i, entry := range taken {
		entry.Submission = &shown[i]
	}
	return entries, nil
}

func requestFor(entry reflist.Entry, into []graph.Key) intake.Request {
	request := intake.Request{Ref: entry.Ref, Collections: into}
	if entry.Facts.Title != "" {
		request.Said = &graph.Statement{Origin: graph.FromBibliography, Facts: entry.Facts}
	}
	return request
}
