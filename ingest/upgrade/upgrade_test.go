package upgrade

import (
	"log/slog"
	"testing"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/facts"
	"stemma/ingest/filing"
	"stemma/segment"
	"stemma/segment/divide"
)

// storeOld adds a page to a source as it was done before texts had licences, with the licence that was then read from it.
func (r *rig) storeOld(id, from string, page []byte, readAs string) {
	r.Helper()
	text, err := divide.Document(r.Context(), page, divide.Origin{URL: from})
	r.must(err)
	text.Facts.Licence, text.SavedFrom = readAs, ""
	info := graph.TextInfo{Format: text.Format, From: from, Copy: blob.Hash(page)}
	info.Hash, err = r.Blobs.PutText(r.Context(), text)
	r.must(err)
	r.must(r.Graph.Update(r.Context(), "", func(tx *graph.Tx) error {
		source, err := r.Graph.FindSource(r.Context(), id)
		if err != nil {
			source = &graph.Source{Meta: graph.Meta{Key: graph.NewKey(graph.LabelSource)}}
			tx.Put(source.AddAlias(id))
		}
		tx.Put(source.AddAlias(graph.SchemeSHA256 + info.Copy))
		filing.Store(tx, source)
		source.Texts, source.CurrentText = append(source.Texts, info), info.Hash
		source.Say(graph.Statement{Origin: graph.FromDocument, At: tx.Now, Facts: text.Facts})
		tx.Log(graph.Event{Kind: graph.EventTextDivided, About: []graph.Key{source.Key}, Value: info.Hash})
		return nil
	}))
}

func (r *rig) keep(page []byte) []byte {
	r.Helper()
	_, err := r.Blobs.Put(r.Context(), page)
	r.must(err)
	return page
}

func (r *rig) sayOld(id string, origin graph.FactOrigin, facts segment.Facts, event graph.Event) {
	r.Helper()
	r.must(r.Graph.Update(r.Context(), "", func(tx *graph.Tx) error {
		source := r.held(id)
		source.Say(graph.Statement{Origin: origin, At: tx.Now, Facts: facts})
		event.About = []graph.Key{source.Key}
		tx.Put(source)
		tx.Log(event)
		return nil
	}))
}

func (r *rig) upgrade() {
	r.Helper()
	r.must(Run(r.Context(), r.Graph, r.Blobs, slog.New(slog.DiscardHandler)))
}

func TestOldTextsGetTheirOwnLicences(t *testing.T) {
	eachRig(t, func(r *rig) {
		const by = "CC BY 4.0"
		page := func(head, ending string) []byte { return r.keep([]byte(article("Shade", head, ending))) }
		r.storeOld("doi:10.5555/versions", "", page("", "First."), "")
		r.storeOld("doi:10.5555/versions", "", page(underBY, "Second."), by)
		r.storeOld("doi:10.5555/credit", "", page("", `Photo: Bo, <a rel="license" href="`+byAddress+`">CC BY</a>`), by)
		r.storeOld("doi:10.5555/registered", "https://example.org/a", page("", "Registered."), "")
		r.sayOld("doi:10.5555/registered", graph.FromCrossref, segment.Facts{DOI: "10.5555/registered", Licence: by}, graph.Event{Kind: graph.EventFactsChecked})
		r.storeOld("doi:10.5555/entered", "", page("", "Before the entry."), "")
		r.sayOld("doi:10.5555/entered", graph.FromSteward, segment.Facts{Licence: by}, graph.Event{Kind: graph.EventFactCorrected, Value: "licence: " + by})
		r.storeOld("doi:10.5555/entered", "", page("", "After the entry."), "")
		r.storeOld("doi:10.5555/denied", "", page(underBY, "Denied."), by)
		r.sayOld("doi:10.5555/denied", graph.FromSteward, segment.Facts{Licence: "Ours"}, graph.Event{Kind: graph.EventFactCorrected, Value: "licence: Ours"})
		lost := []byte(article("Shade", underBY, "Lost."))
		r.storeOld("doi:10.5555/lost", "", lost, by)
		r.alike("what is open beforehand", openTexts(r.held("doi:10.5555/versions")), []bool{false, false})

		r.upgrade()
		for name, want := range map[string][]bool{
			"versions": {false, true}, "credit": {false}, "registered": {false}, "entered": {true, false}, "denied": {false}, "lost": {false},
		} {
			r.alike("which texts are open of "+name, openTexts(r.held("doi:10.5555/"+name)), want)
		}
		r.alike("the licence that a credit gave", r.held("doi:10.5555/credit").Facts().Licence, "")

		r.keep(lost)
		logged := len(r.events())
		r.upgrade()
		r.upgrade()
		r.alike("a copy that was restored", openTexts(r.held("doi:10.5555/lost")), []bool{true})
		r.alike("further events", len(r.events())-logged, 1)
	})
}

func TestOldUploadsLoseTheirSecretsAndKeepTheirLinks(t *testing.T) {
	eachRig(t, func(r *rig) {
		const address, asked = planPage + "?token=" + secret, "https://example.org/post?id=7"
		const archived = "https://web.archive.org/web/2024/" + address
		r.storeOld("url:"+address, "", r.keep(savedFrom(address, article("Plan", "", `See <a href="?token=`+secret+`&page=2">more</a>.`))), "")
		r.sayOld(address, graph.FromWayback, segment.Facts{URL: address, ArchivedURL: archived}, graph.Event{Kind: graph.EventFactCorrected, Previous: archived})
		r.storeOld("url:https://wiki.example.org/b", "", r.keep(savedFrom("https://ann:"+secret+"@wiki.example.org/b", article("Other", "", ""))), "")
		r.storeOld("url:"+asked, asked, r.keep([]byte(article("Post", "", ""))), "")
		key := r.held(address).Key

		r.upgrade()
		r.recordsKeepSecret()
		source := r.held("url:" + address)
		text := source.Texts[0]
		r.alike("the source under its old id", []any{source.Key, source.ID, text.PrivateAddress, text.PrivateLinks}, []any{key, "sha256:" + text.Copy, true, true})
		r.alike("what the archive is asked", facts.ArchiveAddress(source), "")
		r.alike("a link that was fetched", []string{r.held(asked).ID, facts.ArchiveAddress(r.held(asked))}, []string{"url:" + asked, asked})

		stored, err := r.Blobs.Text(r.Context(), text.Hash)
		r.must(err)
		source.MakeCurrent(text, stored.Facts, source.Added)
		r.keepsSecret("the facts of a text that is chosen again", source.Facts())
	})
}
