package client

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"stemma/graph"
	"stemma/readings/background"
	"stemma/readings/view"
	"stemma/web/operations"
)

// Jobs reads a page of the submissions in a state, or of all for none.
func (c *Client) Jobs(ctx context.Context, state graph.SubmissionState, cursor string, limit int) (background.Jobs, error) {
	return Get[background.Jobs](ctx, c, "/jobs?"+url.Values{"state": {string(state)}, "cursor": {cursor}, "limit": {fmt.Sprint(limit)}}.Encode())
}

// RetryJob starts a submission again.
func (c *Client) RetryJob(ctx context.Context, key graph.Key) (background.Submission, error) {
	return Send[background.Submission, any](ctx, c, http.MethodPost, "/jobs/"+url.PathEscape(string(key))+"/retry", nil)
}

// CancelJob stops a submission.
func (c *Client) CancelJob(ctx context.Context, key graph.Key) (background.Submission, error) {
	return Send[background.Submission, any](ctx, c, http.MethodPost, "/jobs/"+url.PathEscape(string(key))+"/cancel", nil)
}

// RetryJobs starts again every failed submission, or else every cancelled one.
func (c *Client) RetryJobs(ctx context.Context, cancelled bool) (operations.JobBatch, error) {
	return Send[operations.JobBatch, any](ctx, c, http.MethodPost, fmt.Sprintf("/jobs/retry?cancelled=%t", cancelled), nil)
}

// CancelJobs stops every pending submission.
func (c *Client) CancelJobs(ctx context.Context) (operations.JobBatch, error) {
	return Send[operations.JobBatch, any](ctx, c, http.MethodPost, "/jobs/cancel", nil)
}

// Reprocess asks for a source's stored copies to be divided again, and gives a submission for each that will be.
func (c *Client) Reprocess(ctx context.Context, source string, force bool) ([]background.Submission, error) {
	path := fmt.Sprintf("/sources/%s/reprocess?force=%t", url.PathEscape(source), force)
	list, err := Send[view.List[background.Submission], any](ctx, c, http.MethodPost, path, nil)
	return list.Items, err
}

// SourceIDs lists every stored source.
func (c *Client) SourceIDs(ctx context.Context) (ids []string, err error) {
	for cursor := ""; ; {
		page, err := Get[view.List[view.SourceName]](ctx, c, "/sources?limit=500&cursor="+url.QueryEscape(cursor))
		if err != nil {
			return nil, err
		}
		for _, source := range page.Items {
			ids = append(ids, source.ID)
		}
		if cursor = page.Next; cursor == "" {
			return ids, nil
		}
	}
}
