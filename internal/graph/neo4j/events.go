package neo4j

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"stemma/internal/graph"
)

const (
	matchEvents = `MATCH (e:Event) USING INDEX e:Event(seq) WHERE $above < e.seq <= $upTo
		WITH e ORDER BY e.seq %[1]s LIMIT $limit
		RETURN properties(e)`
	matchHistory = `UNWIND $about AS key
		CALL (key) {
			MATCH (h:EventAbout) USING INDEX h:EventAbout(about, seq) WHERE h.about = key AND $above < h.seq <= $upTo
			WITH h ORDER BY h.about %[1]s, h.seq %[1]s LIMIT $limit
			RETURN h.seq AS seq
		}
		WITH DISTINCT seq ORDER BY seq %[1]s LIMIT $limit
		MATCH (e:Event {seq: seq}) USING INDEX e:Event(seq)
		RETURN properties(e) ORDER BY seq %[1]s`
)

// Events implements graph.Store.
//
// Neo4j has no snapshots: a reader can see a part of a commit. Whoever follows the
// log must miss no event, and must find what an event wrote, so a page that reaches
// past the settled events is read again once the commit under way has ended.
func (s *Store) Events(ctx context.Context, query graph.EventQuery) (graph.EventPage, error) {
	if err := graph.ValidateLimit(query.Limit); err != nil {
		return graph.EventPage{}, err
	}
	settled := s.settled.Load()
	events, err := s.events(ctx, eventsStatement(query, math.MaxInt64))
	if err == nil && len(events) > 0 && max(events[0].Seq, events[len(events)-1].Seq) > settled {
		if settled, err = s.awaitCommit(ctx); err == nil {
			events, err = s.events(ctx, eventsStatement(query, settled))
		}
	}
	return graph.EventPage{Log: s.log, Events: events}, err
}

func eventsStatement(query graph.EventQuery, last int64) statement {
	values := parameters{"about": validKeys(query.About), "limit": query.Limit, "above": query.After, "upTo": last}
	direction := "ASC"
	if query.Descending {
		direction, values["above"] = "DESC", 0
		if query.After != 0 {
			values["upTo"] = min(last, query.After-1)
		}
	}
	if len(query.About) == 0 {
		return statement{fmt.Sprintf(matchEvents, direction), values}
	}
	return statement{fmt.Sprintf(matchHistory, direction), values}
}

func (s *Store) events(ctx context.Context, query statement) ([]graph.Event, error) {
	rows, err := s.query(ctx, query)
	if err != nil {
		return nil, err
	}
	var events []graph.Event
	for _, row := range rows {
		var event graph.Event
		data, err := unflatten(column[properties](row, 0))
		if err = errors.Join(err, json.Unmarshal(data, &event)); err != nil {
			return nil, fmt.Errorf("read an event: %w", err)
		}
		events = append(events, event)
	}
	return events, nil
}

const lockLog = `MATCH (log:EventLog {name: 'stemma'}) SET log.change = '' RETURN log.seq`

// errOnlyLocked rolls back a transaction that has nothing to write.
var errOnlyLocked = errors.New("only the lock was wanted")

// awaitCommit waits for the log's lock, and gives the number of the last event.
func (s *Store) awaitCommit(ctx context.Context) (seq int64, err error) {
	err = s.transact(ctx, func(ctx context.Context, tx bolt.ManagedTransaction) error {
		rows, err := run(ctx, tx, statement{text: lockLog})
		if err != nil || len(rows) == 0 {
			return err
		}
		seq = column[int64](rows[0], 0)
		return errOnlyLocked
	})
	if !errors.Is(err, errOnlyLocked) {
		return 0, err
	}
	s.settle(seq)
	return seq, nil
}

// settle may lose a race to a lower number, which costs no more than a wait.
func (s *Store) settle(seq int64) { s.settled.Store(max(seq, s.settled.Load())) }
