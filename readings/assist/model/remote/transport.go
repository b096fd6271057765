package remote

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stemma/segment"
)

// Failure is a question that came to nothing, told in words for a steward. It never holds the key.
type Failure struct {
	Kind    FailureKind
	Problem string
	// Until is the earliest time at which asking again can help, if that is known.
	Until time.Time

	status int
}

func (f *Failure) Error() string { return f.Problem }

func (f *Failure) faultsRequest() bool {
	return f.status == http.StatusBadRequest || f.status == http.StatusUnprocessableEntity
}

// FailureKind says what would mend a failure.
type FailureKind int

// The kinds of failure.
const (
	// Unusable is a reply that was malformed or cut off each time. Another question may fare better.
	Unusable FailureKind = iota
	// Unavailable and OverBudget pass with time.
	Unavailable
	OverBudget
	// Refused needs other settings.
	Refused
)

const (
	longestReply = 16 << 20
	longestError = 64 << 10
)

// transport turns all that goes wrong over HTTP into a Failure, and bounds what is read.
type transport struct{ *Client }

// direct uses no proxy. Go's default spares "localhost" from one only in lower case.
var direct = &http.Transport{IdleConnTimeout: time.Minute}

// Do is called by the OpenAI client.
func (t transport) Do(request *http.Request) (*http.Response, error) {
	// A redirect would take the document, and perhaps the key, to an address that nobody chose.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	if t.config.Local() {
		client.Transport = direct
	}
	response, err := client.Do(request) //nolint:gosec // the address is the operator's own setting
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return nil, &Failure{Kind: Unavailable, Problem: t.withoutKey(fmt.Sprintf("the model's server cannot be reached (%v)", wrapped.Err))}
	} else if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		response.Body = http.MaxBytesReader(nil, response.Body, longestReply)
		return response, nil
	}
	defer response.Body.Close()
	return nil, t.statusFailure(response)
}

func (t transport) statusFailure(response *http.Response) *Failure {
	status, now := response.StatusCode, t.config.Now()
	failure := &Failure{Kind: Refused, status: status}
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		// What a service says here tends to repeat a part of the key.
		failure.Problem = fmt.Sprintf("the model's server refuses access (HTTP %d); check --model-key", status)
		return failure
	case status == http.StatusTooManyRequests:
		failure.Kind, failure.Problem = Unavailable, "the model's server asks Stemma to slow down"
	case status == http.StatusRequestTimeout || status >= http.StatusInternalServerError && status != http.StatusNotImplemented:
		failure.Kind, failure.Problem = Unavailable, "the model's server is out of service"
	case status == http.StatusNotFound || status < http.StatusBadRequest:
		failure.Problem = "the model's server has no such address or model; check --model-url and --model"
	default:
		failure.Problem = "the model's server refuses the request"
	}
	if failure.Kind == Unavailable {
		failure.Until = now.Add(t.config.RetryAfter(response.Header.Get("Retry-After"), now))
	}
	said := segment.Shorten(t.withoutKey(line(errorMessage(response.Body))), 300)
	failure.Problem += " (" + strings.TrimSuffix(fmt.Sprintf("HTTP %d: %s", status, said), ": ") + ")"
	return failure
}

// errorMessage reads the shapes in which servers explain themselves, and gives "" for any other.
func errorMessage(body io.Reader) string {
	var outer struct{ Error, Message, Detail json.RawMessage }
	if json.NewDecoder(io.LimitReader(body, longestError)).Decode(&outer) != nil {
		return ""
	}
	var message string
	var inner struct{ Message string }
	for _, field := range []json.RawMessage{outer.Error, outer.Message, outer.Detail} {
		if json.Unmarshal(field, &message) == nil || json.Unmarshal(field, &inner) == nil {
			break
		}
	}
	return cmp.Or(message, inner.Message)
}

// Local servers are given placeholders such as "none" for a key, and hiding those would garble ordinary words.
const shortestKey = 7

// withoutKey is for whatever comes from the endpoint, which may repeat what it was sent.
func (c *Client) withoutKey(text string) string {
	if len(c.config.Key) < shortestKey {
		return text
	}
	return strings.ReplaceAll(text, c.config.Key, "[key]")
}

// line makes one clean line of what a server or a document wrote.
func line(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return norm.NFC.String(strings.Join(words, " "))
}
