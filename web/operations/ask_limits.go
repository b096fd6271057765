package operations

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"stemma/readings"
	"stemma/web/accounts"
)

// A question keeps a core busy for seconds.
const (
	// askedAtOnce holds for visitors and for members apart, so that visitors cannot keep members waiting.
	askedAtOnce = 2
	// A visitor's network may ask a burst of questions, and then one in each interval.
	visitorBurst    = 10
	visitorInterval = 20 * time.Second
	// busyWait is about what the questions under way need.
	busyWait           = 10 * time.Second
	networksRemembered = 10_000
)

// askLimits bounds what questions cost one process. Its zero value is ready.
type askLimits struct {
	once              sync.Once
	members, visitors chan struct{}

	mu        sync.Mutex
	byNetwork *simplelru.LRU[netip.Prefix, *rate.Limiter]
}

// admit lets a member wait for a turn, and refuses a visitor who would have to. The caller must call leave.
func (l *askLimits) admit(ctx context.Context, caller readings.Caller) (leave func(), _ error) {
	l.once.Do(func() {
		l.members, l.visitors = make(chan struct{}, askedAtOnce), make(chan struct{}, askedAtOnce)
		l.byNetwork, _ = simplelru.NewLRU[netip.Prefix, *rate.Limiter](networksRemembered, nil) // only a size below 1 fails
	})
	if caller != (readings.Caller{}) {
		select {
		case l.members <- struct{}{}:
			return func() { <-l.members }, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	select {
	case l.visitors <- struct{}{}:
	default:
		return nil, tooManyQuestions("Stemma is busy with other visitors’ questions.", busyWait)
	}
	if wait := l.spend(accounts.NetworkOf(accounts.VisitOf(ctx).Address), time.Now()); wait > 0 {
		<-l.visitors
		return nil, tooManyQuestions("You have asked many questions in a short time.", wait)
	}
	return func() { <-l.visitors }, nil
}

// spend takes one question from a network's allowance, or says how long it is until there is one.
func (l *askLimits) spend(network netip.Prefix, now time.Time) (wait time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	allowance, known := l.byNetwork.Get(network)
	if !known {
		allowance = rate.NewLimiter(rate.Every(visitorInterval), visitorBurst)
		l.byNetwork.Add(network, allowance)
	}
	turn := allowance.ReserveN(now, 1)
	if wait = turn.DelayFrom(now); wait > 0 {
		turn.CancelAt(now)
	}
	return wait
}

func tooManyQuestions(why string, wait time.Duration) *Problem {
	seconds := int(math.Ceil(wait.Seconds()))
	problem := NewProblem(http.StatusTooManyRequests, fmt.Sprintf("%s Ask again in %d s, or sign in.", why, seconds))
	problem.RetryAfter = seconds
	return problem
}
