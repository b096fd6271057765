package ingest

import (
	"context"
	"strings"
	"testing"

	"stemma/cmd/testenv/samples"
	"stemma/segment"
	"stemma/segment/divide"
)

func TestReprocessMendsADOIThatWasCut(t *testing.T) {
	const cut, whole = "10.5555/shade.2021", "10.5555/shade.2021.014"
	page := func(doi, title string) []byte {
		return []byte(strings.NewReplacer("DOI", doi, "TITLE", title).Replace(`<!DOCTYPE html><html><head><title>TITLE</title><meta name="citation_doi" content="DOI">` +
			`<meta name="citation_title" content="TITLE"><meta name="citation_journal_title" content="Shore"></head><body><article><h1>TITLE</h1><p>` +
			samples.Article("fern") + `</p></article></body></html>`))
	}
	eachRig(t, func(r *rig) {
		r.Offline = true
		old := r.open()
		old.stages.divide = func(ctx context.Context, data []byte, from divide.Origin) (*segment.Text, error) {
			text, err := divide.Document(ctx, data, from)
			text.Facts.DOI = cut
			text.Segmenter--
			return text, err
		}
		r.must(old.Start(r.Context()))
		source := r.stored(r.upload(old, page(whole, "Shade and Ferns")))
		r.must(old.Close(r.Context()))

		p := r.start()
		started, err := p.Intake.Reprocess(r.Context(), "", source, false)
		r.must(err)
		mended := r.stored(started[0])
		if mended.Key != source.Key || mended.ID != "doi:"+whole || mended.Facts().DOI != whole {
			r.Errorf("the source is %s, with the DOI %s", mended.ID, mended.Facts().DOI)
		}
		if found, err := r.Graph.FindSource(r.Context(), cut); err != nil || found.Key != source.Key {
			r.Errorf("the id that it had finds %v, with error %v", found, err)
		}
		if other := r.stored(r.upload(p, page(cut+".015", "Shade and Moss"))); other.Key == source.Key {
			r.Error("a paper whose DOI starts alike has joined it")
		}
	})
}
