package upgrade

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/graph/blob"
)

const (
	byAddress = "https://creativecommons.org/licenses/by/4.0/"
	underBY   = `<link rel="license" href="` + byAddress + `">`
	secret    = "s3cr3t"
	planPage  = "https://wiki.example.org/share/plan"
)

type rig struct {
	*testing.T
	Graph *graph.Graph
	Blobs *blob.Store
}

func eachRig(t *testing.T, test func(*rig)) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		blobs, err := blob.New(blob.Folder(t.TempDir()))
		r := &rig{T: t, Graph: graph.New(b.OpenStore(t), time.Now), Blobs: blobs}
		r.must(err)
		test(r)
	})
}

func TestMain(m *testing.M) { testenv.Main(m) }

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) alike(what string, got, want any) {
	r.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func (r *rig) held(id string) *graph.Source {
	r.Helper()
	source, err := r.Graph.FindSource(r.Context(), id)
	r.must(err)
	return source
}

func (r *rig) events() []graph.Event {
	r.Helper()
	page, err := r.Graph.Store().Events(r.Context(), graph.EventQuery{Limit: 1000})
	r.must(err)
	return page.Events
}

func article(title, head, ending string) string {
	return `<!DOCTYPE html><html><head><meta charset="utf-8"><title>` + title + `</title>` + head + `</head><body><article><h1>` + title + `</h1>` +
		strings.Repeat(`<p>The ferns stood in forty pots along a north wall, where they were measured, watered and turned each Monday of the season.</p>`, 8) +
		`<p>` + ending + `</p></article></body></html>`
}

func openTexts(source *graph.Source) (open []bool) {
	for _, text := range source.Texts {
		open = append(open, source.IsOpen(text.Hash))
	}
	return open
}

func savedFrom(address, page string) []byte {
	return []byte("<!-- saved from url=(0050)" + address + " -->" + page)
}

func (r *rig) keepsSecret(what string, values ...any) {
	r.Helper()
	encoded, err := json.Marshal(values)
	r.must(err)
	if strings.Contains(string(encoded), secret) {
		r.Errorf("%s show the secret: %s", what, encoded)
	}
}

func (r *rig) recordsKeepSecret() {
	r.Helper()
	sources, err := graph.Every[graph.Source]().All(r.Context(), r.Graph)
	r.must(err)
	aliases, err := graph.Every[graph.Alias]().All(r.Context(), r.Graph)
	r.must(err)
	r.keepsSecret("the records and events", sources, aliases, r.events())
}
