package accounts

import (
	"fmt"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"stemma/graph"
)

// ThrottledError refuses a password without looking at it, after too many wrong ones.
type ThrottledError struct {
	// Seconds is how long to wait.
	Seconds int
}

func (e *ThrottledError) Error() string {
	return fmt.Sprintf("There have been too many wrong passwords. Try again in %d s.", e.Seconds)
}

// remembered bounds each of the throttle's tables. The entries used longest ago give way.
const remembered = 10_000

// attempt is a try at an account's password from a network.
type attempt struct {
	account graph.Key
	network netip.Prefix
}

func attemptOn(account graph.Key, address string) attempt {
	return attempt{account, NetworkOf(address)}
}

// NetworkOf gives what counts as one client in a limit.
func NetworkOf(address string) netip.Prefix {
	ip, _ := netip.ParseAddr(address) // clients without an address share the zero one
	ip = ip.Unmap()
	// One IPv6 subscriber has a whole /64 to pick from.
	network, _ := ip.Prefix(min(ip.BitLen(), 64))
	return network
}

// allowance lets each key spend a burst, and gives one back at every interval.
// It is not a rate.Limiter, since a right password must get its attempt back afterwards.
type allowance struct {
	burst    int
	interval time.Duration
	wholeAt  *simplelru.LRU[attempt, time.Time]
}

func newAllowance(burst int, interval time.Duration) allowance {
	return allowance{burst, interval, newTable[time.Time]()}
}

func newTable[V any]() *simplelru.LRU[attempt, V] {
	table, _ := simplelru.NewLRU[attempt, V](remembered, nil) // only a size below 1 fails
	return table
}

func (a allowance) spent(key attempt, now time.Time) time.Duration {
	if wholeAt, ok := a.wholeAt.Get(key); ok && wholeAt.After(now) {
		return wholeAt.Sub(now)
	}
	return 0
}

func (a allowance) wait(key attempt, now time.Time) time.Duration {
	return a.spent(key, now) - time.Duration(a.burst-1)*a.interval
}

func (a allowance) spend(key attempt, now time.Time, attempts int) {
	a.wholeAt.Add(key, now.Add(a.spent(key, now)+time.Duration(attempts)*a.interval))
}

// throttle limits wrong passwords. One network runs out long before it can use up an
// account's allowance, and many together do not shut out a network that the owner has signed in from.
type throttle struct {
	mu                           sync.Mutex
	byPair, byNetwork, byAccount allowance
	familiar                     *simplelru.LRU[attempt, struct{}]
}

func newThrottle() *throttle {
	return &throttle{
		byPair:    newAllowance(5, time.Minute),
		byNetwork: newAllowance(30, 5*time.Second),
		byAccount: newAllowance(20, 15*time.Second),
		familiar:  newTable[struct{}](),
	}
}

// admit counts an attempt as wrong before it is checked, so that attempts made at once cannot all slip through.
func (t *throttle) admit(try attempt, now time.Time) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	wait := max(t.byPair.wait(try, now), t.byNetwork.wait(attempt{network: try.network}, now))
	if !t.familiar.Contains(try) {
		wait = max(wait, t.byAccount.wait(attempt{account: try.account}, now))
	}
	if wait > 0 {
		return &ThrottledError{Seconds: int((wait + time.Second - 1) / time.Second)}
	}
	t.byPair.spend(try, now, 1)
	t.spendShared(try, now, 1)
	return nil
}

// forgive gives back an attempt whose password was right.
func (t *throttle) forgive(try attempt, now time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.spendShared(try, now, -1)
	t.byPair.wholeAt.Remove(try)
	t.familiar.Add(try, struct{}{})
}

func (t *throttle) spendShared(try attempt, now time.Time, attempts int) {
	t.byNetwork.spend(attempt{network: try.network}, now, attempts)
	if !t.familiar.Contains(try) {
		t.byAccount.spend(attempt{account: try.account}, now, attempts)
	}
}
