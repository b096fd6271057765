package download

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// hub serves files as huggingface.co does.
type hub struct {
	base   *url.URL
	client *http.Client
	// patience is how long it may send nothing. A whole file has no limit, since lines can be slow.
	patience time.Duration
}

// newHub uses Go's default transport, and so the proxy that the environment names.
func newHub(base *url.URL) *hub {
	return &hub{base: base, client: &http.Client{}, patience: time.Minute}
}

func (h *hub) String() string {
	return h.base.Scheme + "://" + h.base.Host + strings.TrimRight(h.base.Path, "/")
}

func (*hub) Remote() bool { return true }

func (h *hub) open(ctx context.Context, m Model, file File, from int64) (io.ReadCloser, int64, error) {
	body := watch(ctx, h.patience)
	start, err := h.request(body, h.base.JoinPath(m.Path(), file.Name), file, from)
	if err != nil {
		return nil, 0, errors.Join(err, body.Close())
	}
	return body, start, nil
}

func (h *hub) request(body *watchedBody, address *url.URL, file File, from int64) (start int64, err error) {
	request, err := http.NewRequestWithContext(body.ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return 0, err
	}
	request.Header.Set("User-Agent", "Stemma")
	if from > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	response, err := h.client.Do(request) //nolint:bodyclose,gosec // the watched body closes it; the operator chose the address
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		// After a redirect the address is long, and signed.
		return 0, body.explain(wrapped.Err)
	} else if err != nil {
		return 0, err
	}
	body.ReadCloser = response.Body
	return startOf(response, file, from)
}

// errNoRange means that the server would not go on from where the file stops, but may well send it whole.
var errNoRange = errors.New("the server cannot resume the file")

// startOf finds the byte at which a response takes up the file, and refuses one that is not the file.
func startOf(response *http.Response, file File, from int64) (start int64, err error) {
	switch response.StatusCode {
	case http.StatusOK:
	case http.StatusPartialContent:
		if !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", from)) {
			return 0, errNoRange
		}
		start = from
	case http.StatusRequestedRangeNotSatisfiable:
		return 0, errNoRange
	default:
		return 0, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	switch {
	case response.ContentLength == file.Size-start:
	case strings.HasPrefix(strings.ToLower(response.Header.Get("Content-Type")), "text/html"):
		return 0, errors.New("the server sent a web page in place of the file; a proxy or a network's sign-in page may be in the way")
	case response.StatusCode == http.StatusOK && response.ContentLength >= 0:
		return 0, fmt.Errorf("the server's file has %d bytes and should have %d", response.ContentLength, file.Size)
	}
	return start, nil
}

// watchedBody gives up on a request once nothing has come for a while.
type watchedBody struct {
	io.ReadCloser
	ctx      context.Context
	cancel   context.CancelCauseFunc
	stall    *time.Timer
	patience time.Duration
}

func watch(ctx context.Context, patience time.Duration) *watchedBody {
	ctx, cancel := context.WithCancelCause(ctx)
	stall := time.AfterFunc(patience, func() { cancel(fmt.Errorf("the connection stalled: nothing came for %s", patience)) })
	return &watchedBody{ReadCloser: http.NoBody, ctx: ctx, cancel: cancel, stall: stall, patience: patience}
}

func (b *watchedBody) Read(p []byte) (int, error) {
	b.stall.Reset(b.patience)
	n, err := b.ReadCloser.Read(p)
	return n, b.explain(err)
}

func (b *watchedBody) explain(err error) error {
	if err != nil && !errors.Is(err, io.EOF) && b.ctx.Err() != nil {
		return context.Cause(b.ctx)
	}
	return err
}

func (b *watchedBody) Close() error {
	defer b.cancel(nil)
	b.stall.Stop()
	return b.ReadCloser.Close()
}
