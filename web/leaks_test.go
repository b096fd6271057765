package web_test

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

	"stemma/cmd/testenv"

	"stemma/cmd/testenv/samples"

	"github.com/klauspost/compress/zstd"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/texts"
	"stemma/web/api"
)

// TestNothingHiddenGetsOut asks every route and every tool for what must not show. Routes come from the router and
// tools from the MCP server, so a new one is asked without being listed here, or fails the test until it can be.
func TestNothingHiddenGetsOut(t *testing.T) {
	testenv.Long(t, "asks every route")
	t.Parallel()
	for _, secret := range []struct {
		name  string
		words *regexp.Regexp
		hide  func(s *lab.Server, admin *lab.User, source string)
		// gone says that admins and archives must not have it either.
		gone bool
	}{
		{name: "a closed text", words: samples.BeyondShortQuotes, hide: func(_ *lab.Server, admin *lab.User, source string) {
			lab.Send[any](admin, http.MethodPut, "/sources/"+source+"/facts/licence", lab.Fields{"value": "All rights reserved"})
		}},
		{name: "a removed source", words: regexp.MustCompile(`(?i)zygote|quillwort|xylem|glasshouse|Pteridology|Marchetti`), gone: true, hide: func(s *lab.Server, _ *lab.User, source string) {
			s.Must("remove", source, "--yes")
		}},
		{name: "an erased name", words: regexp.MustCompile(`zedekiah|Oldname|Newname`), gone: true, hide: func(s *lab.Server, _ *lab.User, _ string) {
			s.Must("account", "erase", "zedekiah", "--yes")
		}},
	} {
		t.Run(secret.name, func(t *testing.T) {
			lab.Each(t, func(t *testing.T, l *lab.Lab) {
				l.WithModel(lab.ReadsFerns)
				s := l.Serve("--public-url", "http://stemma.example.org")
				paper := samples.LicensedPaper()
				paper.Title, paper.Authors = "A Season of Pteridology", []string{"Ines Marchetti"}
				source, ada, visitor := l.AddPaper(paper), s.Admin(), s.Visitor()
				zed := s.Invite(ada, "zedekiah", "Zed Oldname", graph.RoleAdmin, false)
				lab.Send[any](ada, http.MethodPut, "/sources/"+source+"/facts/licence", lab.Fields{"value": "CC BY 4.0"})
				ids := lab.WorkOn(zed, ada, source, l.AddPaper(arxivtest.Invent("2403.00009")))
				lab.Send[any](zed, http.MethodPut, "/claims/"+ids["claims"][2]+"/steward", lab.Fields{"handle": "ada"})
				lab.Send[any](ada, http.MethodPut, "/claims/"+ids["claims"][2]+"/steward", lab.Fields{"handle": "zedekiah"})
				lab.Send[any](zed, http.MethodPatch, "/me", lab.Fields{"name": "Zed Newname"})
				ids["sources"] = append(ids["sources"], "arxiv:2403.00009")
				passages := lab.Get[texts.Text](ada, "/sources/"+source+"/text").Passages
				passage := passages[len(passages)-1].ID
				addresses := readingAddresses(t, ids, passage)
				// Adding a known paper waits for the index.
				settle := func() { l.Must("add", "arxiv:2403.00009") }

				settle()
				if len(visitor.Finds(secret.words, addresses)) < 5 || len(toolsFind(visitor, secret.words, ids, passage)) == 0 || !archiveHolds(ada, secret.words) {
					t.Fatal("the words hardly show before they are hidden, so this test could not fail")
				}
				secret.hide(s, ada, source)
				settle()

				askers := map[string]*lab.User{"a visitor": visitor}
				if secret.gone {
					askers["an admin"] = ada
					expect.Equal(t, "the archive holds it", archiveHolds(ada, secret.words), false)
					l.Must("check")
				}
				for who, u := range askers {
					expect.Equal(t, "the routes that give it to "+who, strings.Join(u.Finds(secret.words, addresses), "\n"), "")
					expect.Equal(t, "the tools that give it to "+who, strings.Join(toolsFind(u, secret.words, ids, passage), "\n"), "")
				}
				expect.Equal(t, "the writing routes that give it to a visitor", strings.Join(writesFind(visitor, secret.words, ids), "\n"), "")
			})
		})
	}
}

// writesFind lists the writing routes whose refusal holds the words.
func writesFind(u *lab.User, words *regexp.Regexp, ids map[string][]string) (found []string) {
	for _, route := range lab.MountedRoutes() {
		before, after, _ := strings.Cut(route.Path, "/:id")
		address := route.Path
		if known := ids[path.Base(before)]; len(known) > 0 && before != route.Path {
			address = before + "/" + known[0] + after
		}
		if route.Method != http.MethodGet && u.Gives(words, route.Method, address) {
			found = append(found, route.Method+" "+address)
		}
	}
	return found
}

// toolsFind calls every tool with each id that fits it, and lists those whose reply holds the words.
func toolsFind(u *lab.User, words *regexp.Regexp, ids map[string][]string, passage string) (found []string) {
	values := map[string][]string{
		"source": ids["sources"], "claim": ids["claims"], "instance": ids["instances"], "dispute": ids["disputes"], "link": ids["links"], "audit": ids["audits"],
		"question": {"Are the forty pots kept from draughts?", "Does weekly watering reduce leaf loss?"},
		"query":    {"draughts", "forty pots", "season"}, "section": {"S1", passage}, "direction": {"upstream", "downstream", "in", "out"},
		"quote": {"forty pots held", "whatever the age of each"}, "exact": {"forty pots held", "whatever the age of each"},
		// These keep the tools that write from writing.
		"collection": {"Plants"}, "sources": {"no id"}, "ref": {"no id"}, "verdict": {"none"}, "note": {""}, "kind": {"none"}, "text": {""},
	}
	assistant := u.Assistant()
	for tool, err := range assistant.Session.Tools(u.T.Context(), nil) {
		expect.NoError(u.T, err)
		var schema struct{ Required []string }
		encoded, _ := json.Marshal(tool.InputSchema)
		expect.NoError(u.T, json.Unmarshal(encoded, &schema))
		if u.API.Token != "" && !tool.Annotations.ReadOnlyHint {
			continue
		}
		for _, arguments := range combinations(u.T, schema.Required, values) {
			if text, _ := assistant.Try(tool.Name, arguments); words.MatchString(text) {
				found = append(found, tool.Name)
			}
		}
	}
	return found
}

func combinations(t *testing.T, names []string, values map[string][]string) (all []lab.Fields) {
	if len(names) == 0 {
		return []lab.Fields{{}}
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

func archiveHolds(u *lab.User, words *regexp.Regexp) bool {
	_, _, body := u.Fetch(http.MethodGet, api.Prefix+"/archive")
	archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	expect.NoError(u.T, err)
	blobs, err := zstd.NewReader(nil)
	expect.NoError(u.T, err)
	defer blobs.Close()
	for _, member := range archive.File {
		file, err := member.Open()
		expect.NoError(u.T, err)
		content, err := io.ReadAll(file)
		if err == nil && strings.HasSuffix(member.Name, ".zst") {
			content, err = blobs.DecodeAll(content, nil)
		}
		expect.NoError(u.T, err)
		if words.Match(content) {
			return true
		}
	}
	return false
}

// beyondQuotesAt lists the addresses whose reply holds more of the paper than short quotes.
func beyondQuotesAt(u *lab.User, addresses []string) []string {
	return u.Finds(samples.BeyondShortQuotes, addresses)
}
