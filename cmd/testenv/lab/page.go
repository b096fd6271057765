package lab

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"stemma/cmd/testenv/expect"
)

// Page is a reply, read as HTML.
type Page struct {
	*goquery.Document
	t        *testing.T
	Status   int
	Header   http.Header
	Location *url.URL
}

// Expect fails unless the reply has the status.
func (p Page) Expect(status int) Page {
	p.t.Helper()
	if p.Status != status {
		p.t.Fatalf("%s gave %d, want %d: %s", p.Location, p.Status, status, p.Says("body"))
	}
	return p
}

// Says gives what the matching elements say, with white space folded.
func (p Page) Says(selector string) string {
	return strings.Join(strings.Fields(strings.Join(p.Find(selector).Map(func(_ int, s *goquery.Selection) string { return s.Text() }), " ")), " ")
}

// Shows fails unless the matching elements say all the given things.
func (p Page) Shows(selector string, wanted ...string) Page {
	p.t.Helper()
	expect.Contains(p.t, p.Says(selector), wanted...)
	return p
}
