package neo4j

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"stemma/graph"
)

const (
	matchEvents = `MATCH (e:Event) USING INDEX e:Event(seq) WHERE e.seq %[2]s step.after
		WITH e ORDER BY e.seq %[1]s LIMIT {limit}
		RETURN properties(e)`
	matchHistory = `UNWIND step.about AS key
		CALL (key, step) {
			MATCH (h:EventAbout) USING INDEX h:EventAbout(about, seq) WHERE h.about = key AND h.seq %[2]s step.after
			WITH h ORDER BY h.about %[1]s, h.seq %[1]s LIMIT {limit}
			RETURN h.seq AS seq
		}
		WITH DISTINCT seq ORDER BY seq %[1]s LIMIT {limit}
		MATCH (e:Event {seq: seq}) USING INDEX e:Event(seq)
		RETURN properties(e) ORDER BY seq %[1]s`
)

func eventsStep(query graph.EventQuery) step {
	if query.Descending && query.After == 0 {
		query.After = math.MaxInt64
	}
	name, text := "events ", matchEvents
	if len(query.About) > 0 {
		name, text = "history ", matchHistory
	}
	beyond, direction := order(query.Descending)
	expression := func() string {
		return `{answer: COLLECT { ` + fmt.Sprintf(text, direction, beyond) + ` }[..step.limit]}`
	}
	return step{operation{name + direction, expression}, parameters{"about": validKeys(query.About), "after": query.After}, query.Limit}
}

func (r *reply) event(row any) (event graph.Event) {
	flat := as[properties](row)
	_, numbered := flat["seq"].(int64)
	r.torn = r.torn || !numbered
	data, err := unflatten(flat)
	if err = errors.Join(err, json.Unmarshal(data, &event)); err != nil {
		r.fail(fmt.Errorf("read an event: %w", err))
	}
	return event
}
