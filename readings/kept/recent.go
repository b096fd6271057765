package kept

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"stemma/graph"
	"stemma/readings/questions"
)

// A table is remembered for as long as someone may read it before keeping it.
const (
	mostRemembered = 64
	rememberFor    = time.Hour
)

// Recent remembers the last tables that were given, so that keeping one needs no second judging and no word from the client.
// Its zero value is ready, and it is safe for concurrent use.
type Recent struct {
	mutex  sync.Mutex
	tables []remembered
}

type remembered struct {
	Asked
	scope string
}

// scopeOf names the sources that were asked.
func scopeOf(q questions.Question) string {
	return fmt.Sprint(q.Among == nil, graph.KeyOf(graph.LabelQuestionCheck, fmt.Sprint(graph.Distinct(q.Among))))
}

// Remember takes a whole table, which no licence has limited.
func (r *Recent) Remember(q questions.Question, asked Asked) {
	if !asked.Table.Done || asked.Table.Open {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tables = slices.Insert(r.tables[:min(len(r.tables), mostRemembered-1)], 0, remembered{asked, scopeOf(q)})
}

// Recall gives the latest table of a statement among the same sources, if there is a fresh one.
func (r *Recent) Recall(q questions.Question, statement string, now time.Time) (Asked, bool) {
	scope := scopeOf(q)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, one := range r.tables {
		if one.scope == scope && one.Table.Statement == statement && now.Sub(one.At.Std()) < rememberFor {
			return one.Asked, true
		}
	}
	return Asked{}, false
}
