// Package client calls a Stemma's API. Commands use it whether the server is
// another process or their own, so both ways behave alike.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"stemma/graph"
	"stemma/readings/background"
	"stemma/readings/view"
	"stemma/web/api"
	"stemma/web/operations"
)

// Client calls one server as the bearer of one token. A refusal is a *operations.Problem.
type Client struct {
	URL   string
	Token string
	HTTP  *http.Client
}

// AddRef asks for a work by its id or address.
func (c *Client) AddRef(ctx context.Context, ref string) (background.Submission, error) {
	return Send[background.Submission](ctx, c, http.MethodPost, "/submissions", api.NewSubmission{Ref: ref})
}

// AddFile uploads a document. If to is not empty, it is the id of the source that the document is a copy of.
func (c *Client) AddFile(ctx context.Context, name, to string, content io.Reader) (background.Submission, error) {
	return Upload[background.Submission](ctx, c, "/submissions/files", url.Values{"name": {name}, "to": {to}}, content)
}

// AddList uploads a list, and gives what became of each entry.
func (c *Client) AddList(ctx context.Context, name string, content io.Reader) ([]operations.ListEntry, error) {
	list, err := Upload[view.List[operations.ListEntry]](ctx, c, "/submissions/lists", url.Values{"name": {name}}, content)
	return list.Items, err
}

// Await returns a submission once it has ended, or as it is after some seconds.
func (c *Client) Await(ctx context.Context, key graph.Key, seconds int) (background.Submission, error) {
	return Get[background.Submission](ctx, c, fmt.Sprintf("/submissions/%s?wait=%d", key, seconds))
}

// Get reads a path under the API's prefix.
func Get[Out any](ctx context.Context, c *Client, path string) (Out, error) {
	return call[Out](ctx, c, http.MethodGet, path, "", nil)
}

// GetAll reads every page of a list, at a path that has no query.
func GetAll[Item any](ctx context.Context, c *Client, path string) (items []Item, err error) {
	for cursor := ""; ; {
		page, err := Get[view.List[Item]](ctx, c, path+"?limit=500&cursor="+url.QueryEscape(cursor))
		if items, cursor = append(items, page.Items...), page.Next; err != nil || cursor == "" {
			return items, err
		}
	}
}

// Upload posts a file to a path under the API's prefix.
func Upload[Out any](ctx context.Context, c *Client, path string, query url.Values, content io.Reader) (Out, error) {
	return call[Out](ctx, c, http.MethodPost, path+"?"+query.Encode(), "application/octet-stream", content)
}

// Send sends a body as JSON, or none for nil, to a path under the API's prefix.
func Send[Out, In any](ctx context.Context, c *Client, method, path string, body In) (out Out, err error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return out, err
	}
	if string(encoded) == "null" {
		encoded = nil
	}
	return call[Out](ctx, c, method, path, "application/json", bytes.NewReader(encoded))
}

// Download copies the body of a path under the API's prefix.
func (c *Client) Download(ctx context.Context, path string, to io.Writer) error {
	reply, err := c.do(ctx, http.MethodGet, path, "", nil)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	_, err = io.Copy(to, reply.Body)
	return err
}

func call[Out any](ctx context.Context, c *Client, method, path, contentType string, body io.Reader) (out Out, err error) {
	reply, err := c.do(ctx, method, path, contentType, body)
	if err != nil {
		return out, err
	}
	defer reply.Body.Close()
	if reply.StatusCode == http.StatusNoContent {
		return out, nil
	}
	if err := json.NewDecoder(reply.Body).Decode(&out); err != nil {
		return out, fmt.Errorf("read the server's reply: %w", err)
	}
	return out, nil
}

func (c *Client) do(ctx context.Context, method, path, contentType string, body io.Reader) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.URL+api.Prefix+path, body)
	if err != nil {
		return nil, err
	}
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	reply, err := c.WithToken().Do(request)
	if err != nil {
		return nil, fmt.Errorf("reach the server: %w", err)
	}
	if reply.StatusCode < http.StatusBadRequest {
		return reply, nil
	}
	defer reply.Body.Close()
	problem := operations.NewProblem(reply.StatusCode, "The server answered "+reply.Status+".")
	_ = json.NewDecoder(reply.Body).Decode(problem) // without a problem document, the status is all there is to tell
	return nil, problem
}

// WithToken gives an HTTP client that sends the token.
func (c *Client) WithToken() *http.Client {
	sender := *c.HTTP
	sender.Transport = tokenSender{token: c.Token, next: cmp.Or(c.HTTP.Transport, http.DefaultTransport)}
	return &sender
}

type tokenSender struct {
	token string
	next  http.RoundTripper
}

func (b tokenSender) RoundTrip(request *http.Request) (*http.Response, error) {
	// A request with a Response follows a redirect, which may lead to another host.
	if b.token != "" && request.Response == nil {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+b.token)
	}
	return b.next.RoundTrip(request)
}
