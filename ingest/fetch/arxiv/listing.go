package arxiv

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"stemma/ingest/fetch"
)

// PageSize is how many papers a listing asks for at once. Larger pages time out more often.
const PageSize = 100

// Window is what is left of a listing: the papers first submitted between two minutes, after the newest Skip.
// That date never moves, and is the only one by which the API filters.
type Window struct {
	From, To time.Time
	Skip     int
}

// Listing is one page of a window, the newest paper first.
type Listing struct {
	Entries Entries
	// Total counts the papers between the window's two minutes.
	Total int
}

// List asks for the first page of a window. A page that is not to be trusted gives a passing *fetch.Failure.
func (c *Client) List(ctx context.Context, subject Subject, window Window) (Listing, error) {
	query := url.Values{
		"search_query": {subject.query(window)}, "sortBy": {"submittedDate"}, "sortOrder": {"descending"},
		"start": {strconv.Itoa(window.Skip)}, "max_results": {strconv.Itoa(PageSize)},
	}
	reply, err := c.Get(ctx, c.base+"/api/query?"+query.Encode(), maxFeedBytes)
	if err != nil {
		return Listing{}, err
	}
	if reply.Status != http.StatusOK && reply.Status != http.StatusBadRequest {
		return Listing{}, unexpected(reply)
	}
	listing, err := parseListing(reply.Body)
	if err != nil {
		return Listing{}, err
	}
	return listing, listing.check()
}

// check refuses a page from which Rest would pass over papers.
func (l Listing) check() error {
	undated := slices.ContainsFunc(l.Entries, func(e Entry) bool { return e.Submitted.IsZero() })
	if undated || !slices.IsSortedFunc(l.Entries, func(a, b Entry) int { return b.Submitted.Compare(a.Submitted) }) {
		return &fetch.Failure{Problem: "arXiv's list of papers is not in the order of their dates", Passing: true}
	}
	if l.Total < len(l.Entries) {
		return &fetch.Failure{Problem: fmt.Sprintf("arXiv lists %d papers and counts %d", len(l.Entries), l.Total), Passing: true}
	}
	return nil
}

// Rest gives what the page leaves of its window, if anything. It moves the date rather than the offset,
// because the API pages no further than 10,000, and papers that come and go would shift an offset.
func (l Listing) Rest(window Window) (rest Window, more bool) {
	if len(l.Entries) == 0 || window.Skip+len(l.Entries) >= l.Total {
		return Window{}, false
	}
	// The last paper's minute is read again, since others may share it.
	if to := l.Entries[len(l.Entries)-1].Submitted.Truncate(time.Minute).Add(time.Minute); to.Before(window.To) {
		return Window{From: window.From, To: to}, true
	}
	window.Skip += len(l.Entries)
	return window, true
}
