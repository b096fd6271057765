package cli_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"stemma/cmd/internal/app"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/sources"
)

// ageText makes a source's one text the work of an earlier segmenter, which missed its last passage.
func ageText(l *lab.Lab, id string) {
	ctx := context.Background()
	a, err := app.Open(ctx, app.Config{Data: l.Env["STEMMA_DATA"], Neo4j: l.Env["STEMMA_NEO4J"], Postgres: l.Env["STEMMA_POSTGRES"], Offline: true, Idle: true}, io.Discard)
	expect.NoError(l.T, err)
	defer func() { expect.NoError(l.T, a.Close(ctx)) }()
	blobs, err := blob.New(blob.Folder(a.Folder.Blobs()))
	expect.NoError(l.T, err)
	expect.NoError(l.T, a.Graph.Update(ctx, "", func(tx *graph.Tx) error {
		source, err := a.Graph.FindSource(ctx, id)
		expect.NoError(l.T, err)
		held, err := blobs.Text(ctx, source.CurrentText)
		expect.NoError(l.T, err)
		text := *held
		text.Segmenter, text.Passages = text.Segmenter-1, text.Passages[:len(text.Passages)-1]
		source.CurrentText, err = blobs.PutText(ctx, &text)
		expect.NoError(l.T, err)
		source.Texts[0].Hash, source.Texts[0].Segmenter = source.CurrentText, text.Segmenter
		tx.Put(source)
		tx.Log(graph.Event{Kind: graph.EventTextDivided, About: []graph.Key{source.Key}, Value: source.CurrentText})
		return nil
	}))
}

func TestReprocess(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		old, current := l.AddPaper(arxivtest.Invent("2403.00001")), l.AddPaper(arxivtest.Invent("2403.00002"))
		asked := len(l.Arxiv.Requests("/"))
		expect.Contains(t, l.Run("reprocess").Stderr, "No stored copy needs dividing again")

		ageText(l, old)
		expect.Equal(t, "what was divided again", l.Must("reprocess"), "changed\t"+old+"\tShade and the Growth of Ferns 2403.00001\n")
		expect.Equal(t, "what was divided a third time", l.Must("reprocess"), "")

		ada := l.Serve().Admin()
		ada.Open("/sources/"+old).Shows("main", "weekly watering reduces leaf loss")
		expect.Equal(t, "the texts after a better division", len(lab.Get[sources.Source](ada, "/sources/"+old).Texts), 2)
		instance := ada.Instance(current, "weekly watering")
		lab.Send[any](ada, http.MethodPost, "/instances/"+string(instance.ID)+"/readings", lab.Fields{"verdict": "supports"})
		forced := l.Run("reprocess", "--force", "2403.09999", "https://arxiv.org/abs/2403.00002")
		expect.Equal(t, "the exit code", forced.Code, 1)
		expect.Contains(t, forced.Stderr, "2403.09999", "not found")
		expect.Contains(t, forced.Stdout, "unchanged\t"+current)
		expect.Equal(t, "the lines printed", strings.Count(forced.Stdout, "\n"), 1)
		expect.Equal(t, "the readings kept", len(ada.Instance(current, "weekly watering").Readings), 1)
		expect.Equal(t, "the texts", len(lab.Get[sources.Source](ada, "/sources/"+current).Texts), 1)
		expect.Equal(t, "the requests to arXiv", len(l.Arxiv.Requests("/"))-asked, 0)
	})
}
