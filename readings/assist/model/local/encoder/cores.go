package encoder

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// Cores shares the processor among all the models of a program.
type Cores struct {
	count           int
	all, background *semaphore.Weighted
}

// NewCores allows count batches at a time.
func NewCores(count int) *Cores {
	return &Cores{count: count, all: semaphore.NewWeighted(int64(count)), background: semaphore.NewWeighted(int64(backgroundCores(count)))}
}

// backgroundCores is half, since two cores that Go sees are often two threads of one.
func backgroundCores(count int) int { return max(1, count/2) }

// Lane is a way to the cores.
type Lane struct {
	cores      *Cores
	width      int
	background bool
}

// Foreground is for work that somebody waits for. It uses every core.
func (c *Cores) Foreground() Lane { return Lane{cores: c, width: c.count} }

// Background is for other work. All of it together uses half the cores, so that pages stay quick, and it takes turns with the foreground.
func (c *Cores) Background() Lane {
	return Lane{cores: c, width: backgroundCores(c.count), background: true}
}

func (l Lane) run(ctx context.Context, work func() error) error {
	if l.background {
		if err := l.cores.background.Acquire(ctx, 1); err != nil {
			return err
		}
		defer l.cores.background.Release(1)
	}
	if err := l.cores.all.Acquire(ctx, 1); err != nil {
		return err
	}
	defer l.cores.all.Release(1)
	return work()
}
