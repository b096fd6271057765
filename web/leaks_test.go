package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/texts"
	"stemma/web/api"
)

// TestNothingHiddenGetsOut asks every route and every tool for what must not show. Routes come from the router and
// tools from the MCP server, so a new one is asked without being listed here, or fails the test until it can be.
func TestNothingHiddenGetsOut(t *testing.T) {
	t.Parallel()
	for _, secret := range []struct {
		name  string
		words *regexp.Regexp
		hide  func(s *server, admin *user, source string)
		// gone says that admins and archives must not have it either.
		gone bool
	}{
		{name: "a closed text", words: beyondShortQuotes, hide: func(_ *server, admin *user, source string) {
			send[any](admin, http.MethodPut, "/sources/"+source+"/facts/licence", fields{"value": "All rights reserved"})
		}},
		{name: "a removed source", words: regexp.MustCompile(`(?i)zygote|quillwort|xylem|glasshouse|Pteridology|Marchetti`), gone: true, hide: func(s *server, _ *user, source string) {
			s.must("remove", source, "--yes")
		}},
		{name: "an erased name", words: regexp.MustCompile(`zedekiah|Oldname|Newname`), gone: true, hide: func(s *server, _ *user, _ string) {
			s.must("account", "erase", "zedekiah", "--yes")
		}},
	} {
		t.Run(secret.name, func(t *testing.T) {
			eachLab(t, func(t *testing.T, l *lab) {
				l.withModel(readsFerns)
				s := l.serve("--public-url", "http://stemma.example.org")
				paper := licensedPaper()
				paper.Title, paper.Authors = "A Season of Pteridology", []string{"Ines Marchetti"}
				source, ada, visitor := l.addPaper(paper), s.admin(), s.visitor()
				zed := s.invite(ada, "zedekiah", "Zed Oldname", graph.RoleAdmin, false)
				send[any](ada, http.MethodPut, "/sources/"+source+"/facts/licence", fields{"value": "CC BY 4.0"})
				ids := workOn(zed, ada, source, l.addPaper(arxivtest.Invent("2403.00009")))
				send[any](zed, http.MethodPut, "/claims/"+ids["claims"][2]+"/steward", fields{"handle": "ada"})
				send[any](ada, http.MethodPut, "/claims/"+ids["claims"][2]+"/steward", fields{"handle": "zedekiah"})
				send[any](zed, http.MethodPatch, "/me", fields{"name": "Zed Newname"})
				ids["sources"] = append(ids["sources"], "arxiv:2403.00009")
				passages := get[texts.Text](ada, "/sources/"+source+"/text").Passages
				passage := passages[len(passages)-1].ID
				addresses := readingAddresses(t, ids, passage)
				// Adding a known paper waits for the index.
				settle := func() { l.must("add", "arxiv:2403.00009") }

				settle()
				if len(visitor.finds(secret.words, addresses)) < 5 || len(visitor.toolsFind(secret.words, ids, passage)) == 0 || !ada.archiveHolds(secret.words) {
					t.Fatal("the words hardly show before they are hidden, so this test could not fail")
				}
				secret.hide(s, ada, source)
				settle()

				askers := map[string]*user{"a visitor": visitor}
				if secret.gone {
					askers["an admin"] = ada
					equal(t, "the archive holds it", ada.archiveHolds(secret.words), false)
					l.must("check")
				}
				for who, u := range askers {
					equal(t, "the routes that give it to "+who, strings.Join(u.finds(secret.words, addresses), "\n"), "")
					equal(t, "the tools that give it to "+who, strings.Join(u.toolsFind(secret.words, ids, passage), "\n"), "")
				}
				equal(t, "the writing routes that give it to a visitor", strings.Join(visitor.writesFind(secret.words, ids), "\n"), "")
			})
		})
	}
}

// fetch gives a reply as it is sent, headers and all.
func (u *user) fetch(method, address string) (status int, header string, body []byte) {
	u.t.Helper()
	request, err := http.NewRequestWithContext(u.t.Context(), method, u.api.URL+address, nil)
	check(u.t, err)
	if strings.HasPrefix(address, api.Prefix) && u.api.Token != "" {
		request.Header.Set("Authorization", "Bearer "+u.api.Token)
	} else {
		request.Header.Set("Accept", "text/html")
	}
	reply, err := u.http.Do(request)
	check(u.t, err)
	defer reply.Body.Close()
	var headers strings.Builder
	check(u.t, reply.Header.Write(&headers))
	body, err = io.ReadAll(reply.Body)
	check(u.t, err)
	return reply.StatusCode, headers.String(), body
}

func (u *user) gives(words *regexp.Regexp, method, address string) bool {
	status, header, body := u.fetch(method, address)
	equal(u.t, "a server error at "+address, status >= http.StatusInternalServerError, false)
	return words.MatchString(header) || words.Match(body)
}

// finds lists the addresses whose reply holds the words.
func (u *user) finds(words *regexp.Regexp, addresses []string) (found []string) {
	for _, address := range addresses {
		if u.gives(words, http.MethodGet, address) {
			found = append(found, address)
		}
	}
	return found
}

// writesFind lists the writing routes whose refusal holds the words.
func (u *user) writesFind(words *regexp.Regexp, ids map[string][]string) (found []string) {
	for _, route := range mountedRoutes() {
		before, after, _ := strings.Cut(route.Path, "/:id")
		address := route.Path
		if known := ids[path.Base(before)]; len(known) > 0 && before != route.Path {
			address = before + "/" + known[0] + after
		}
		if route.Method != http.MethodGet && u.gives(words, route.Method, address) {
			found = append(found, route.Method+" "+address)
		}
	}
	return found
}

// toolsFind calls every tool with each id that fits it, and lists those whose reply holds the words.
func (u *user) toolsFind(words *regexp.Regexp, ids map[string][]string, passage string) (found []string) {
	values := map[string][]string{
		"source": ids["sources"], "claim": ids["claims"], "instance": ids["instances"], "dispute": ids["disputes"], "link": ids["links"],
		"query": {"draughts", "forty pots", "season"}, "section": {"S1", passage}, "direction": {"upstream", "downstream"},
		"quote": {"forty pots held", "whatever the age of each"}, "exact": {"forty pots held", "whatever the age of each"},
		// These keep the tools that write from writing.
		"ref": {"no id"}, "verdict": {"none"}, "note": {""}, "kind": {"none"},
	}
	assistant := u.assistant()
	for tool, err := range assistant.session.Tools(u.t.Context(), nil) {
		check(u.t, err)
		var schema struct{ Required []string }
		encoded, _ := json.Marshal(tool.InputSchema)
		check(u.t, json.Unmarshal(encoded, &schema))
		if u.api.Token != "" && !tool.Annotations.ReadOnlyHint {
			continue
		}
		for _, arguments := range combinations(u.t, schema.Required, values) {
			if text, _ := assistant.try(tool.Name, arguments); words.MatchString(text) {
				found = append(found, tool.Name)
			}
		}
	}
	return found
}

func combinations(t *testing.T, names []string, values map[string][]string) (all []fields) {
	if len(names) == 0 {
		return []fields{{}}
	}
	if len(values[names[0]]) == 0 {
		t.Errorf("toolsFind has no value for the argument %q", names[0])
	}
	for _, value := range values[names[0]] {
		for _, rest := range combinations(t, names[1:], values) {
			rest[names[0]] = value
			all = append(all, rest)
		}
	}
	return all
}

func (u *user) archiveHolds(words *regexp.Regexp) bool {
	_, _, body := u.fetch(http.MethodGet, api.Prefix+"/archive")
	archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	check(u.t, err)
	blobs, err := zstd.NewReader(nil)
	check(u.t, err)
	defer blobs.Close()
	for _, member := range archive.File {
		file, err := member.Open()
		check(u.t, err)
		content, err := io.ReadAll(file)
		if err == nil && strings.HasSuffix(member.Name, ".zst") {
			content, err = blobs.DecodeAll(content, nil)
		}
		check(u.t, err)
		if words.Match(content) {
			return true
		}
	}
	return false
}
