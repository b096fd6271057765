package lab

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"stemma/cmd/testenv/expect"
	"stemma/web/api"
	"stemma/web/client"
	"stemma/web/operations"
)

// Upload posts typed text, and files given as a name and its content in turn.
func (u *User) Upload(path, typed string, files ...string) Page {
	u.T.Helper()
	return u.UploadFields(path, url.Values{"refs": {typed}}, files...)
}

// UploadFields is Upload for a form with other fields.
func (u *User) UploadFields(path string, fields url.Values, files ...string) Page {
	u.T.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name := range fields {
		expect.NoError(u.T, form.WriteField(name, fields.Get(name)))
	}
	for i := 0; i < len(files); i += 2 {
		part, err := form.CreateFormFile("files", files[i])
		expect.NoError(u.T, err)
		_, err = part.Write([]byte(files[i+1]))
		expect.NoError(u.T, err)
	}
	expect.NoError(u.T, form.Close())
	return u.Request(http.MethodPost, path, &body, "Content-Type", form.FormDataContentType())
}

// Raw makes a call with the user's token, and gives the reply as it came.
func (u *User) Raw(method, path, body string, headers ...string) (*http.Response, string) {
	u.T.Helper()
	request, err := http.NewRequestWithContext(u.T.Context(), method, u.API.URL+path, strings.NewReader(body))
	expect.NoError(u.T, err)
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply, err := u.API.WithToken().Do(request)
	expect.NoError(u.T, err)
	defer reply.Body.Close()
	data, err := io.ReadAll(reply.Body)
	expect.NoError(u.T, err)
	return reply, string(data)
}

// Download gets a file that has to be there.
func (u *User) Download(path string) string {
	u.T.Helper()
	reply, body := u.Raw(http.MethodGet, path, "") //nolint:bodyclose // Raw has closed it.
	if reply.StatusCode != http.StatusOK {
		u.T.Fatalf("%s gave %d: %s", path, reply.StatusCode, body)
	}
	return body
}

// User calls a server as a browser without scripts, and through the API.
type User struct {
	T    *testing.T
	HTTP *http.Client
	API  *client.Client
}

// Request sends a request as a browser does. Headers are pairs of name and value.
func (u *User) Request(method, path string, body io.Reader, headers ...string) Page {
	u.T.Helper()
	request, err := http.NewRequestWithContext(u.T.Context(), method, u.API.URL+path, body)
	expect.NoError(u.T, err)
	request.Header.Set("Accept", "text/html")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply, err := u.HTTP.Do(request)
	expect.NoError(u.T, err)
	defer reply.Body.Close()
	document, err := goquery.NewDocumentFromReader(reply.Body)
	expect.NoError(u.T, err)
	return Page{Document: document, t: u.T, Status: reply.StatusCode, Header: reply.Header, Location: reply.Request.URL}
}

// Open gets a page that has to be there.
func (u *User) Open(path string) Page {
	u.T.Helper()
	return u.Request(http.MethodGet, path, nil).Expect(http.StatusOK)
}

// Submit sends a form.
func (u *User) Submit(path string, form url.Values, headers ...string) Page {
	u.T.Helper()
	return u.Request(http.MethodPost, path, strings.NewReader(form.Encode()), append(headers, "Content-Type", "application/x-www-form-urlencoded")...)
}

// Get makes a GET call to the API that has to succeed.
func Get[Out any](u *User, path string) Out {
	u.T.Helper()
	out, err := client.Get[Out](u.T.Context(), u.API, path)
	expect.NoError(u.T, err)
	return out
}

// Send makes an API call that has to succeed.
func Send[Out any](u *User, method, path string, body any) Out {
	u.T.Helper()
	out, err := client.Send[Out](u.T.Context(), u.API, method, path, body)
	expect.NoError(u.T, err)
	return out
}

// Refused makes an API call that has to fail with the status.
func (u *User) Refused(status int, method, path string, body any) operations.Problem {
	u.T.Helper()
	_, err := client.Send[any](u.T.Context(), u.API, method, path, body)
	problem, ok := errors.AsType[*operations.Problem](err)
	if !ok || problem.Status != status {
		u.T.Fatalf("%s %s gave %#v, want status %d", method, path, err, status)
	}
	return *problem
}

// Fields is a JSON object to send.
type Fields = map[string]any

// Fetch gives a reply as it is sent, headers and all.
func (u *User) Fetch(method, address string) (status int, header string, body []byte) {
	u.T.Helper()
	request, err := http.NewRequestWithContext(u.T.Context(), method, u.API.URL+address, nil)
	expect.NoError(u.T, err)
	if strings.HasPrefix(address, api.Prefix) && u.API.Token != "" {
		request.Header.Set("Authorization", "Bearer "+u.API.Token)
	} else {
		request.Header.Set("Accept", "text/html")
	}
	reply, err := u.HTTP.Do(request)
	expect.NoError(u.T, err)
	defer reply.Body.Close()
	var headers strings.Builder
	expect.NoError(u.T, reply.Header.Write(&headers))
	body, err = io.ReadAll(reply.Body)
	expect.NoError(u.T, err)
	return reply.StatusCode, headers.String(), body
}

// Made makes a record through the API, and gives its id.
func (u *User) Made(path string, body Fields) string {
	u.T.Helper()
	return Send[struct{ ID string }](u, http.MethodPost, path, body).ID
}

// CSVColumn gives one column of a download.
func (u *User) CSVColumn(path, name string) (cells []string) {
	u.T.Helper()
	table, err := csv.NewReader(strings.NewReader(u.Download(api.Prefix + path))).ReadAll()
	expect.NoError(u.T, err)
	at := slices.Index(table[0], name)
	if at < 0 {
		u.T.Fatalf("%s has no column %s", path, name)
	}
	for _, row := range table[1:] {
		cells = append(cells, row[at])
	}
	return cells
}
