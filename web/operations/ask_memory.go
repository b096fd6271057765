package operations

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"stemma/graph"
)

// answersRemembered bounds the answers that a process holds in memory.
const answersRemembered = 64

// askedOf is all that an answer depends on, apart from the library.
type askedOf struct {
	Question, Statement, Collection string
	Limit                           int
	// Limited keeps what a member was shown from a visitor.
	Limited bool
}

// libraryState changes whenever an answer might.
type libraryState struct {
	LastEvent          int64
	Texts, WithVectors int
	Indexed, HasModels bool
}

func (s *Site) libraryState(ctx context.Context, patience time.Duration) (state libraryState, err error) {
	if _, state.LastEvent, err = graph.LogEnd(ctx, s.Graph.Store()); err != nil {
		return state, err
	}
	state.Indexed, err = s.Index.Await(ctx, patience)
	coverage := s.Index.Coverage()
	state.Texts, state.WithVectors, state.HasModels = coverage.Texts, coverage.WithVectors, s.Models.Ready()
	return state, err
}

func stampOf(asked askedOf, state libraryState) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v %#v", asked, state))
	return hex.EncodeToString(sum[:12])
}

type recentAnswer struct {
	asked     askedOf
	lastEvent int64
	answer    Answer
}

// recentAnswers holds whole answers by their stamps. Its zero value is ready.
type recentAnswers struct {
	once    sync.Once
	byStamp *lru.Cache[string, recentAnswer]
}

func (r *recentAnswers) table() *lru.Cache[string, recentAnswer] {
	r.once.Do(func() { r.byStamp, _ = lru.New[string, recentAnswer](answersRemembered) }) // only a size below 1 fails
	return r.byStamp
}

// shownAnswer gives an earlier answer though the library has moved on, unless one of the sources in it has changed:
// a new licence, a retraction or a removal must reach every download.
func (s *Site) shownAnswer(ctx context.Context, stamp string, asked askedOf) (_ Answer, ok bool, _ error) {
	recent, ok := s.recentAnswers.table().Get(stamp)
	if !ok || recent.asked != asked {
		return Answer{}, false, nil
	}
	var keys []graph.Key
	for _, id := range graph.Distinct(namedSources(recent.answer)) {
		source, err := s.Graph.FindSource(ctx, id)
		if errors.Is(err, graph.ErrNotFound) {
			return Answer{}, false, nil
		} else if err != nil {
			return Answer{}, false, err
		}
		keys = append(keys, source.Key)
	}
	since, err := s.Graph.Store().Events(ctx, graph.EventQuery{About: keys, After: recent.lastEvent, Limit: 1})
	if err != nil || len(since.Events) > 0 {
		return Answer{}, false, err
	}
	return recent.answer, true, nil
}

func namedSources(answer Answer) []string {
	ids := answer.QuotedSources()
	for _, row := range answer.Rows {
		for _, report := range row.ReportedBy {
			ids = append(ids, report.Source.ID)
		}
		for _, version := range row.Versions {
			ids = append(ids, version.ID)
		}
		for _, alarm := range row.Alarms {
			ids = append(ids, alarm.Cause.Source.ID)
		}
	}
	return ids
}
