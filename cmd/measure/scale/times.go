package scale

import (
	"fmt"
	"slices"
	"time"
)

// times are the durations of like things.
type times []time.Duration

// take times work, and keeps the time.
func (t *times) take(work func() error) error {
	start := time.Now()
	err := work()
	*t = append(*t, time.Since(start))
	return err
}

func (t times) percentile(p int) time.Duration {
	if len(t) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(t))[len(t)*p/100]
}

func (t times) median() time.Duration { return t.percentile(50) }
func (t times) p95() time.Duration    { return t.percentile(95) }

func ms(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }
