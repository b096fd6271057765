package e2e

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/web/operations"
)

func TestRulingsThatAReleaseLetSlipCountOnce(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.Must("import", filepath.Join(releaseFiles, "shed-rulings.zip"))
		u := l.Serve("--offline").Visitor()
		source := lab.Get[view.List[sources.SourceSummary]](u, "/sources").Items[0].ID
		for _, tray := range []string{"first", "second", "third", "fourth"} {
			expect.Equal(t, "the verdicts on the "+tray+" tray", fmt.Sprint(u.Instance(source, tray).Verdicts()), "[overstates]")
		}
		expect.Equal(t, "the totals", fmt.Sprint(lab.Get[sources.Source](u, lab.SourceAt(source)).Totals.Verdicts), "[{overstates 4}]")
		expect.Equal(t, "claims found as overstated", lab.Get[operations.Results](u, "/search?q=tray&kind=claim&verdict=overstates&wait=60").Total, 4)
		expect.Equal(t, "claims found as supported", lab.Get[operations.Results](u, "/search?q=tray&kind=claim&verdict=supports&wait=60").Total, 0)
	})
}

const releaseFiles = "testdata/release-88f3ca7"

// released is what a release's program said of the data that it stored.
type released struct {
	Token   string
	Sources map[string]string
	Replies map[string]any
	dir     string
}

func unpackRelease(t *testing.T, name string) (stored released) {
	packed, err := zip.OpenReader(filepath.Join(releaseFiles, name+".zip"))
	expect.NoError(t, err)
	defer packed.Close()
	stored.dir = t.TempDir()
	expect.NoError(t, os.CopyFS(stored.dir, packed))
	replies, err := os.ReadFile(filepath.Join(stored.dir, "replies.json"))
	expect.NoError(t, err)
	expect.NoError(t, json.Unmarshal(replies, &stored))
	return stored
}

func TestAReleasedFolderOpensWhole(t *testing.T) {
	t.Parallel()
	testenv.EachBackend(t, func(t *testing.T, backend testenv.Backend) {
		l, stored := lab.New(t, backend), unpackRelease(t, backend.Name)
		l.Env["STEMMA_DATA"] = filepath.Join(stored.dir, "data")
		if backend.Neo4jURI != "" {
			statements, err := os.ReadFile(filepath.Join(stored.dir, "graph.cypher"))
			expect.NoError(t, err)
			for statement := range strings.Lines(string(statements)) {
				testenv.Cypher(t, statement)
			}
		}
		stored.opensWhole(l)
	})
}

func TestAReleasedArchiveOpensWhole(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.Must("import", filepath.Join(releaseFiles, "archive.zip"))
		unpackRelease(t, "embedded").opensWhole(l)
	})
}

func (r released) opensWhole(l *lab.Lab) {
	t := l.T
	s := l.Serve("--offline", "--public-url", "http://stemma.example.org")
	ada, visitor := s.Visitor(), s.Visitor()
	ada.API.Token = r.Token
	at := func(file string) string { return "/sources/" + url.PathEscape(r.Sources[file]) }

	// A closed text is closed from the first request on.
	closed := regexp.MustCompile(`quillwort|liverwort|stonewort|ragwort|s3cr3t`)
	asked := []string{"/api/v1/search?q=bench+tray", "/api/v1/events?limit=500", "/api/v1/sources", at("v1.html") + "/versions"}
	for file := range r.Sources {
		asked = append(asked, "/api/v1"+at(file), "/api/v1"+at(file)+"/text", "/api/v1"+at(file)+"/copy")
	}
	for _, text := range lab.Get[sources.Source](ada, at("v1.html")).Texts {
		asked = append(asked, "/api/v1"+at("v1.html")+"/text?text="+text.Hash, at("v1.html")+"?text="+text.Hash)
	}
	expect.Equal(t, "where closed words show at once", fmt.Sprint(visitor.Finds(closed, asked)), "[]")

	expect.Equal(t, "what check finds", l.Run("check").Code, 0)
	for path, reply := range r.Replies {
		now := wordsIn("", lab.Get[any](ada, path))
		for _, part := range wordsIn("", reply) {
			if !slices.Contains(now, part) {
				t.Errorf("%s has lost %.200s", path, part)
			}
		}
	}
	for file, word := range map[string]string{"v2.html": "spleenwort", "open.md": "hornwort", "entered.md": "bladderwort"} {
		lab.Eventually(t, file+" is open", func() bool {
			return len(visitor.Finds(regexp.MustCompile(word), []string{"/api/v1" + at(file) + "/text", "/api/v1/search?q=bench+tray"})) == 2
		})
	}
	expect.Equal(t, "where closed words show", fmt.Sprint(visitor.Finds(closed, asked)), "[]")

	visitor.SignIn("bomarsh", lab.Password).Expect(http.StatusOK)
	names, log := regexp.MustCompile(`Oldname|Newname|bomarsh`), []string{"/api/v1/events?limit=500"}
	expect.Equal(t, "logs with the names", len(ada.Finds(names, log)), 1)
	l.Must("account", "erase", "bomarsh", "--yes")
	expect.Equal(t, "logs with the erased names", len(ada.Finds(names, log)), 0)
}

// wordsIn lists what people and documents said in a reply, each under the names of the fields that lead to it.
func wordsIn(path string, value any) (parts []string) {
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			// What programs suggest may improve.
			if name != "matches" && name != "alarms" {
				parts = append(parts, wordsIn(path+"."+name, field)...)
			}
		}
	case []any:
		for _, item := range value {
			parts = append(parts, wordsIn(path, item)...)
		}
	case string:
		if slices.Contains([]string{".title", ".text", ".quote", ".wording", ".note", ".verdict", ".ruled", ".reasoning", ".status", ".stance", ".name", ".handle", ".brief"}, filepath.Ext(path)) {
			parts = append(parts, path+": "+value)
		}
	}
	return parts
}
