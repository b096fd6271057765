package jobs

import "github.com/riverqueue/river"

// Serve gives a started process a worker on one more queue.
func (q *Queue) Serve(queue string) error {
	return outage("take up the queue "+queue, q.river.Queues().Add(queue, river.QueueConfig{MaxWorkers: 1}))
}
