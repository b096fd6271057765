// Package fetch sends requests to outside hosts with good manners: one at a time,
// spaced, backing off from trouble, and with caps on size, time and redirects.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"stemma/internal/ingest/queue"
)

const (
	// requestTimeout covers redirects and the body.
	requestTimeout = 60 * time.Second
	dialTimeout    = 5 * time.Second
	answerTimeout  = 12 * time.Second
	maxRedirects   = 4
	// The pause after a failure doubles this often.
	maxDoublings = 3
)

// Host is a service, and the terms on which it is used.
type Host struct {
	// Name is what messages call the service.
	Name string
	// Address is its host name, with a port if it has one.
	Address string
	// Domain is where else it may redirect to, over https. Subdomains are included.
	Domain string
	// Interval is the least time from one answer to the next request.
	Interval time.Duration
}

// Config is what all clients share.
type Config struct {
	Turns *queue.Turns
	// HTTP may be nil.
	HTTP *http.Client
	// Contact tells a host's operators whom to write to.
	Contact string
	Now     func() time.Time
}

// Client fetches from one host.
type Client struct {
	host      Host
	turns     *queue.Turns
	http      http.Client
	userAgent string
	now       func() time.Time
}

// Reply is an answer about the thing asked for, which may be that there is no such thing.
type Reply struct {
	Status int
	// URL is the address after redirects.
	URL  string
	Body []byte
}

// New makes a client for a host.
func New(config Config, host Host) *Client {
	c := &Client{host: host, turns: config.Turns, userAgent: userAgent(config.Contact), now: config.Now}
	if config.HTTP != nil {
		c.http = *config.HTTP
	} else {
		c.http.Transport = &http.Transport{
			Proxy:                 http.ProxyFromEnvironment,
			DialContext:           (&net.Dialer{Timeout: dialTimeout}).DialContext,
			TLSHandshakeTimeout:   dialTimeout,
			ResponseHeaderTimeout: answerTimeout,
			MaxConnsPerHost:       1,
			IdleConnTimeout:       30 * time.Second,
		}
	}
	c.http.CheckRedirect = c.checkRedirect
	return c
}

func userAgent(contact string) string {
	about := "a claim-and-evidence graph"
	if contact = strings.Join(strings.Fields(contact), " "); contact != "" {
		about += "; " + contact
	}
	return "Stemma (" + about + ")"
}

// Get waits for the host's turn and asks for an address. The body may be maxBytes long once it is
// decompressed. Trouble with the host is a *Failure; a turn that is not near is a *Busy.
func (c *Client) Get(ctx context.Context, address string, maxBytes int64) (Reply, error) {
	turn, err := c.takeTurn(ctx)
	if err != nil {
		return Reply{}, err
	}
	reply, failure := c.send(ctx, address, maxBytes)
	if ctx.Err() != nil {
		// The caller left, which is not the host's failure.
		return Reply{}, errors.Join(ctx.Err(), c.releaseTurn(ctx, turn, nil))
	}
	if err := c.releaseTurn(ctx, turn, failure); err != nil {
		return Reply{}, err
	}
	if failure != nil {
		return Reply{}, failure
	}
	return reply, nil
}

func (c *Client) send(ctx context.Context, address string, maxBytes int64) (Reply, *Failure) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return Reply{}, &Failure{Problem: err.Error()}
	}
	request.Header.Set("User-Agent", c.userAgent)
	response, err := c.http.Do(request)
	if err != nil {
		return Reply{}, c.sendFailure(err)
	}
	defer func() { _ = response.Body.Close() }()
	if failure := c.statusFailure(response); failure != nil {
		return Reply{}, failure
	}
	body, failure := c.read(response, maxBytes)
	return Reply{Status: response.StatusCode, URL: response.Request.URL.String(), Body: body}, failure
}

func (c *Client) read(response *http.Response, maxBytes int64) ([]byte, *Failure) {
	tooLarge := &Failure{Problem: fmt.Sprintf("%s's answer is larger than the limit of %d MB", c.host.Name, maxBytes>>20)}
	if response.ContentLength > maxBytes {
		return nil, tooLarge
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBytes+1))
	if err != nil {
		return nil, &Failure{Problem: fmt.Sprintf("%s's answer broke off midway (%v)", c.host.Name, err), Passing: true}
	}
	if int64(len(body)) > maxBytes {
		return nil, tooLarge
	}
	return body, nil
}

// checkRedirect keeps requests with the service. Each hop is a request, and so waits out the interval.
func (c *Client) checkRedirect(next *http.Request, earlier []*http.Request) error {
	if len(earlier) > maxRedirects {
		return &Failure{Problem: fmt.Sprintf("%s redirected more than %d times", c.host.Name, maxRedirects)}
	}
	to := next.URL
	sameHost := to.Host == c.host.Address && to.Scheme == earlier[0].URL.Scheme
	inDomain := to.Scheme == "https" && strings.HasSuffix("."+to.Host, "."+c.host.Domain)
	if !sameHost && !inDomain {
		return &Failure{Problem: fmt.Sprintf("%s redirected to another site, %s://%s", c.host.Name, to.Scheme, to.Host)}
	}
	return sleep(next.Context(), c.host.Interval)
}
