package arxiv

import (
	"context"
	"net/http"
	"net/url"
	"strings"
)

// SearchTitle gives the papers whose titles have a phrase, or all of some words, the nearest first.
// The words must be only letters and digits.
func (c *Client) SearchTitle(ctx context.Context, title string, words []string) (Entries, error) {
	terms := `ti:"` + Phrase(title) + `"`
	if len(words) > 0 {
		terms += " OR (ti:" + strings.Join(words, " AND ti:") + ")"
	}
	query := url.Values{"search_query": {terms}, "sortBy": {"relevance"}, "max_results": {"20"}}
	reply, err := c.Get(ctx, c.base+"/api/query?"+query.Encode(), maxFeedBytes)
	if err != nil {
		return nil, err
	}
	if reply.Status != http.StatusOK && reply.Status != http.StatusBadRequest {
		return nil, unexpected(reply)
	}
	return parseFeed(reply.Body)
}
