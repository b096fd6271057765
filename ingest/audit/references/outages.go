package references

import (
	"context"
	"errors"
	"time"

	"stemma/ingest/fetch"
)

const (
	// downAfter is how many requests in a row a service may fail before it is left alone for the rest of the run.
	downAfter = 3
	// patience is the longest wait for a host that is backing off.
	patience = 15 * time.Second
	maxWaits = 4
)

// outage counts a service's failures in a row.
type outage struct {
	failures int
	last     error
}

// outages are kept by the service's name, or by the host of a site.
type outages map[string]outage

// ask sends a request, and once more after a passing failure. A service that is down is not asked.
func (o outages) ask(ctx context.Context, service string, request func() error) error {
	for tries, waits := 0, 0; o[service].failures < downAfter; {
		err := request()
		busy, isBusy := errors.AsType[*fetch.Busy](err)
		failure, failed := errors.AsType[*fetch.Failure](err)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case isBusy && busy.Wait <= patience && waits < maxWaits:
			waits++
			select {
			case <-ctx.Done():
			case <-time.After(busy.Wait):
			}
		case isBusy:
			o[service] = outage{downAfter, &fetch.Failure{Problem: problemOfBusy(service, busy), Passing: true}}
		case failed && failure.Passing:
			o[service] = outage{o[service].failures + 1, err}
			if tries++; tries > 1 {
				return err
			}
		default:
			delete(o, service)
			return err
		}
	}
	return o[service].last
}

func problemOfBusy(service string, busy *fetch.Busy) string {
	if busy.Problem != "" {
		return busy.Problem
	}
	return service + " is busy with Stemma's other requests"
}
