package e2e

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"stemma/cmd/internal/cli"
	"stemma/cmd/testenv"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/instances"
	"stemma/readings/view"
	"stemma/web/client"
	"stemma/web/operations"
)

// lab is one installation: a data folder, its stores, and a stand-in for arXiv.
type lab struct {
	t     *testing.T
	arxiv *arxivtest.Server
	env   map[string]string
}

func newLab(t *testing.T, backend testenv.Backend) *lab {
	arxiv, nowhere := arxivtest.New(t), httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(nowhere.Close)
	return &lab{t: t, arxiv: arxiv, env: map[string]string{
		"STEMMA_DATA": t.TempDir(), "STEMMA_NEO4J": backend.Neo4jURI, "STEMMA_POSTGRES": backend.PostgresURL,
		"STEMMA_ARXIV_URL": arxiv.URL, "STEMMA_ARXIV_INTERVAL": "1ms", "STEMMA_LISTEN": "127.0.0.1:0",
		// No test reaches an outside host: a service that a test has not set up knows nothing.
		"STEMMA_CROSSREF_URL": nowhere.URL, "STEMMA_DATACITE_URL": nowhere.URL, "STEMMA_WAYBACK_URL": nowhere.URL,
		"STEMMA_DOI_URL": nowhere.URL, "STEMMA_HOST_INTERVAL": "1ms",
	}}
}

// eachLab runs a test on both kinds of store, beside other such tests.
func eachLab(t *testing.T, test func(t *testing.T, l *lab)) {
	t.Parallel()
	testenv.EachBackend(t, func(t *testing.T, backend testenv.Backend) { test(t, newLab(t, backend)) })
}

// output is written by a running command while a test reads it.
type output struct {
	mu      sync.Mutex
	buffer  bytes.Buffer
	written chan struct{}
}

func newOutput() *output { return &output{written: make(chan struct{}, 1)} }

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	select {
	case o.written <- struct{}{}:
	default:
	}
	return o.buffer.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.String()
}

type result struct {
	code           int
	stdout, stderr string
}

func (l *lab) process(stdin string, stdout, stderr io.Writer, args []string) cli.Process {
	return cli.Process{Args: args, Env: func(name string) string { return l.env[name] }, Stdin: strings.NewReader(stdin), Stdout: stdout, Stderr: stderr}
}

// pipe runs a command with the given standard input.
func (l *lab) pipe(stdin string, args ...string) result {
	stdout, stderr := newOutput(), newOutput()
	code := cli.Run(l.t.Context(), l.process(stdin, stdout, stderr, args))
	return result{code, stdout.String(), stderr.String()}
}

func (l *lab) run(args ...string) result { return l.pipe("", args...) }

// must runs a command that has to succeed, and returns its standard output.
func (l *lab) must(args ...string) string {
	l.t.Helper()
	done := l.run(args...)
	if done.code != 0 {
		l.t.Fatalf("stemma %v failed:\n%s", args, done.stderr)
	}
	return done.stdout
}

// file writes a file into a temporary folder, and returns its path.
func (l *lab) file(name string, content []byte) string {
	l.t.Helper()
	path := filepath.Join(l.t.TempDir(), name)
	check(l.t, os.WriteFile(path, content, 0o600))
	return path
}

// addPaper stores a paper through the stand-in, and returns its source's id.
func (l *lab) addPaper(paper arxivtest.Paper) string {
	l.t.Helper()
	l.arxiv.Add(paper)
	l.must("add", paper.VersionedID())
	return "arxiv:" + paper.ID
}

// server is a running `stemma serve`.
type server struct {
	*lab
	url, joinLink string
	stop          func()
}

func (l *lab) serve(flags ...string) *server {
	l.t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	stdout, stderr, exited := newOutput(), newOutput(), make(chan int, 1)
	go func() { exited <- cli.Run(ctx, l.process("", stdout, stderr, append([]string{"serve"}, flags...))) }()
	select {
	case <-stdout.written:
	case <-exited:
		cancel()
		l.t.Fatalf("serve ended:\n%s", stderr)
	}
	s := &server{lab: l, url: regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(stdout.String())}
	s.joinLink = regexp.MustCompile(`/join/\S+`).FindString(stdout.String())
	s.stop = sync.OnceFunc(func() {
		cancel()
		if code := <-exited; code != 0 || strings.Contains(stderr.String(), "request failed") {
			l.t.Errorf("serve ended with %d:\n%s", code, stderr)
		}
	})
	l.t.Cleanup(s.stop)
	return s
}

// user calls a server as a browser without scripts, and through the API.
type user struct {
	t    *testing.T
	http *http.Client
	api  *client.Client
}

func (s *server) visitor() *user {
	jar, _ := cookiejar.New(nil)
	return &user{t: s.t, http: &http.Client{Jar: jar}, api: &client.Client{URL: s.url, HTTP: &http.Client{}}}
}

const testPassword = "correct horse"

// admin makes the first account, Ada.
func (s *server) admin() *user { return s.join(s.joinLink, "ada", "Ada Quill") }

// join follows a link, and returns its new account signed in and with a token.
func (s *server) join(link, handle, name string) *user {
	s.t.Helper()
	u := s.visitor()
	u.submit(link, url.Values{"handle": {handle}, "name": {name}, "password": {testPassword}}).expect(http.StatusOK)
	u.api.Token = u.submit("/tokens", url.Values{"name": {"tests"}}).expect(http.StatusCreated).text("#new-token")
	return u
}

type page struct {
	*goquery.Document
	t        *testing.T
	status   int
	header   http.Header
	location *url.URL
}

func (u *user) request(method, path string, body io.Reader, headers ...string) page {
	u.t.Helper()
	request, err := http.NewRequestWithContext(u.t.Context(), method, u.api.URL+path, body)
	check(u.t, err)
	request.Header.Set("Accept", "text/html")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply, err := u.http.Do(request)
	check(u.t, err)
	defer reply.Body.Close()
	document, err := goquery.NewDocumentFromReader(reply.Body)
	check(u.t, err)
	return page{Document: document, t: u.t, status: reply.StatusCode, header: reply.Header, location: reply.Request.URL}
}

// open gets a page that has to be there.
func (u *user) open(path string) page {
	u.t.Helper()
	return u.request(http.MethodGet, path, nil).expect(http.StatusOK)
}

func (u *user) submit(path string, form url.Values, headers ...string) page {
	u.t.Helper()
	return u.request(http.MethodPost, path, strings.NewReader(form.Encode()), append(headers, "Content-Type", "application/x-www-form-urlencoded")...)
}

func (p page) expect(status int) page {
	p.t.Helper()
	if p.status != status {
		p.t.Fatalf("%s gave %d, want %d: %s", p.location, p.status, status, p.text("body"))
	}
	return p
}

// text gives what the matching elements say, with white space folded.
func (p page) text(selector string) string {
	return strings.Join(strings.Fields(strings.Join(p.Find(selector).Map(func(_ int, s *goquery.Selection) string { return s.Text() }), " ")), " ")
}

// shows fails unless the matching elements say all the given things.
func (p page) shows(selector string, wanted ...string) page {
	p.t.Helper()
	contains(p.t, p.text(selector), wanted...)
	return p
}

func get[Out any](u *user, path string) Out {
	u.t.Helper()
	out, err := client.Get[Out](u.t.Context(), u.api, path)
	check(u.t, err)
	return out
}

// send makes an API call that has to succeed.
func send[Out any](u *user, method, path string, body any) Out {
	u.t.Helper()
	out, err := client.Send[Out](u.t.Context(), u.api, method, path, body)
	check(u.t, err)
	return out
}

// refused makes an API call that has to fail with the status.
func (u *user) refused(status int, method, path string, body any) operations.Problem {
	u.t.Helper()
	_, err := client.Send[any](u.t.Context(), u.api, method, path, body)
	problem, ok := errors.AsType[*operations.Problem](err)
	if !ok || problem.Status != status {
		u.t.Fatalf("%s %s gave %#v, want status %d", method, path, err, status)
	}
	return *problem
}

// instance finds the one instance of a source whose quote holds the words.
func (u *user) instance(source, words string) instances.Instance {
	u.t.Helper()
	var quotes []string
	for _, instance := range get[view.List[instances.Instance]](u, "/sources/"+url.PathEscape(source)+"/instances").Items {
		quotes = append(quotes, instance.Quote)
		if strings.Contains(instance.Quote, words) {
			return instance
		}
	}
	u.t.Fatalf("no instance of %s quotes %q; they quote %q", source, words, quotes)
	return instances.Instance{}
}

// fields is a JSON object to send.
type fields = map[string]any

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from: %s", part, text)
		}
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
