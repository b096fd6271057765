package e2e

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"stemma/cmd/internal/app"
	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/sources"
)

// ageText makes a source's one text the work of an earlier segmenter, which missed its last passage.
func (l *lab) ageText(id string) {
	ctx := context.Background()
	a, err := app.Open(ctx, app.Config{Data: l.env["STEMMA_DATA"], Neo4j: l.env["STEMMA_NEO4J"], Postgres: l.env["STEMMA_POSTGRES"], Offline: true, Idle: true}, io.Discard)
	check(l.t, err)
	defer func() { check(l.t, a.Close(ctx)) }()
	blobs, err := blob.New(blob.Folder(a.Folder.Blobs()))
	check(l.t, err)
	check(l.t, a.Graph.Update(ctx, "", func(tx *graph.Tx) error {
		source, err := a.Graph.FindSource(ctx, id)
		check(l.t, err)
		held, err := blobs.Text(ctx, source.CurrentText)
		check(l.t, err)
		text := *held
		text.Segmenter, text.Passages = text.Segmenter-1, text.Passages[:len(text.Passages)-1]
		source.CurrentText, err = blobs.PutText(ctx, &text)
		check(l.t, err)
		source.Texts[0].Hash, source.Texts[0].Segmenter = source.CurrentText, text.Segmenter
		tx.Put(source)
		tx.Log(graph.Event{Kind: graph.EventTextDivided, About: []graph.Key{source.Key}, Value: source.CurrentText})
		return nil
	}))
}

func TestReprocess(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		old, current := l.addPaper(arxivtest.Invent("2403.00001")), l.addPaper(arxivtest.Invent("2403.00002"))
		asked := len(l.arxiv.Requests("/"))
		contains(t, l.run("reprocess").stderr, "No stored copy needs dividing again")

		l.ageText(old)
		equal(t, "what was divided again", l.must("reprocess"), "changed\t"+old+"\tShade and the Growth of Ferns 2403.00001\n")
		equal(t, "what was divided a third time", l.must("reprocess"), "")

		ada := l.serve().admin()
		ada.open("/sources/"+old).shows("main", "weekly watering reduces leaf loss")
		equal(t, "the texts after a better division", len(get[sources.Source](ada, "/sources/"+old).Texts), 2)
		instance := ada.instance(current, "weekly watering")
		send[any](ada, http.MethodPost, "/instances/"+string(instance.ID)+"/readings", fields{"verdict": "supports"})
		forced := l.run("reprocess", "--force", "2403.09999", "https://arxiv.org/abs/2403.00002")
		equal(t, "the exit code", forced.code, 1)
		contains(t, forced.stderr, "2403.09999", "not found")
		contains(t, forced.stdout, "unchanged\t"+current)
		equal(t, "the lines printed", strings.Count(forced.stdout, "\n"), 1)
		equal(t, "the readings kept", len(ada.instance(current, "weekly watering").Readings), 1)
		equal(t, "the texts", len(get[sources.Source](ada, "/sources/"+current).Texts), 1)
		equal(t, "the requests to arXiv", len(l.arxiv.Requests("/"))-asked, 0)
	})
}
