package disagreements

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"stemma/graph"
	"stemma/readings/assist/disagree"
)

// runs holds the latest search of each scope. Only one works at a time, so that no number of requests takes more than that.
type runs struct {
	mu      sync.Mutex
	latest  map[runKey]*run
	turn    chan struct{}
	working sync.WaitGroup
	closed  bool
}

// runKey keeps what visitors may see apart from the rest.
type runKey struct {
	scope   graph.Key
	limited bool
}

type run struct {
	key        runKey
	texts      []comparedText
	withModels bool
	stop       context.CancelFunc
	ended      chan struct{}
	// The lock of runs guards these.
	state runState
	err   error
}

type runState struct {
	found   disagree.Result
	percent int
	done    bool
}

type searchFunc func(ctx context.Context, texts []comparedText, progress func(percent int)) (disagree.Result, error)

// ensure gives the run on these texts. One on other texts is stopped, and forgotten.
func (all *runs) ensure(key runKey, texts []comparedText, withModels bool, search searchFunc) *run {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.latest == nil {
		all.latest, all.turn = map[runKey]*run{}, make(chan struct{}, 1)
	}
	if held := all.latest[key]; held != nil && held.withModels == withModels && slices.Equal(held.texts, texts) {
		return held
	} else if held != nil {
		held.stop()
	}
	ctx, stop := context.WithCancel(context.Background())
	r := &run{key: key, texts: texts, withModels: withModels, stop: stop, ended: make(chan struct{})}
	if all.latest[key] = r; all.closed {
		stop()
		close(r.ended)
		return r
	}
	all.working.Go(func() {
		defer close(r.ended)
		defer stop()
		found, err := all.work(ctx, r, search)
		all.mu.Lock()
		defer all.mu.Unlock()
		if err == nil {
			r.state = runState{found: found, percent: 100, done: true}
		} else if ctx.Err() == nil {
			r.err = err
		}
	})
	return r
}

func (all *runs) work(ctx context.Context, r *run, search searchFunc) (_ disagree.Result, err error) {
	select {
	case all.turn <- struct{}{}:
		defer func() { <-all.turn }()
	case <-ctx.Done():
		return disagree.Result{}, ctx.Err()
	}
	// No router stands above this goroutine, so a panic would end the process.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("find disagreements: %v", cause)
		}
	}()
	return search(ctx, r.texts, func(percent int) {
		all.mu.Lock()
		defer all.mu.Unlock()
		r.state.percent = percent
	})
}

func (r *run) await(ctx context.Context, patience time.Duration) error {
	select {
	case <-r.ended:
	case <-time.After(patience):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// stateOf tells of a failure once, so that the next request tries again.
func (all *runs) stateOf(r *run) (runState, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if r.err != nil && all.latest[r.key] == r {
		delete(all.latest, r.key)
	}
	return r.state, r.err
}

func (all *runs) close() {
	all.mu.Lock()
	all.closed = true
	for _, r := range all.latest {
		r.stop()
	}
	all.mu.Unlock()
	all.working.Wait()
}
