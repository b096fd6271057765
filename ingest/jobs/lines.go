package jobs

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// lines holds a line for each name that somebody waits for.
type lines struct {
	mutex  sync.Mutex
	byName map[string]*line
}

type line struct {
	head   *semaphore.Weighted
	length int
}

// Line returns when the callers in this process that came earlier with the same name have left.
// Only the head of a host's line asks the database for the turn, so that waiting is free and in order.
func (t *Turns) Line(ctx context.Context, name string) (leave func(), err error) {
	joined := t.lines.join(name)
	if err := joined.head.Acquire(ctx, 1); err != nil {
		t.lines.leave(name)
		return nil, err
	}
	return func() {
		joined.head.Release(1)
		t.lines.leave(name)
	}, nil
}

func (l *lines) join(name string) *line {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.byName == nil {
		l.byName = map[string]*line{}
	}
	if l.byName[name] == nil {
		l.byName[name] = &line{head: semaphore.NewWeighted(1)}
	}
	l.byName[name].length++
	return l.byName[name]
}

func (l *lines) leave(name string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.byName[name].length--; l.byName[name].length == 0 {
		delete(l.byName, name)
	}
}
