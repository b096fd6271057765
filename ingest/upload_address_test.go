package ingest

import (
	"encoding/json"
	"strings"
	"testing"

	"stemma/graph"
	"stemma/ingest/intake"
)

const (
	secret   = "s3cr3t"
	planPage = "https://wiki.example.org/share/plan"
)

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

func TestAnUploadsAddressStaysPrivate(t *testing.T) {
	eachRig(t, func(r *rig) {
		services := r.withRegistries()
		p := r.start()
		const address = planPage + "?token=" + secret
		links := `See <a href="` + address + `">this page</a>, <a href="/notes.pdf?v=2&token=` + secret + `">the notes</a> and ` +
			`<a href="https://social.example.org/share?u=https%3A%2F%2Fwiki.example.org%2Fshare%2Fplan%3Ftoken%3D` + secret + `">share it</a>.`
		for name, data := range map[string][]byte{
			"a.html": savedFrom(address, article("Saved", "", links)),
			"b.html": savedFrom("https://ann:"+secret+"@wiki.example.org/b", article("With a password", "", `<a href="other">Other</a>`)),
			"c.html": []byte(article("Canonical", `<link rel="canonical" href="https://wiki.example.org/c#`+secret+`">`, "")),
			"d.html": savedFrom(address, article("Known by another", `<link rel="canonical" href="https://wiki.example.org/d">`, links)),
			"e.md":   []byte("---\ncanonical_url: https://wiki.example.org/e?key=" + secret + "\n---\n# Notes\n\nThe ferns grew."),
		} {
			submission, err := p.Intake.AddFile(r.Context(), "", intake.Upload{Name: name, Data: data})
			r.must(err)
			source := r.stored(submission)
			text, err := r.Blobs.Text(r.Context(), source.CurrentText)
			r.must(err)
			r.keepsSecret("the words and links of "+name, text)
			r.must(p.stages.checker.Check(r.Context(), source, ""))
			r.alike("whether the copy of "+name+" is private", source.Texts[0].PrivateAddress, true)
		}
		r.recordsKeepSecret()
		r.alike("requests to the archive", len(services.Wayback.Requests()), 0)

		first := r.held(address)
		r.alike("what is shown", []any{first.ID, first.PublicAliases(), first.Facts().URL}, []any{"sha256:" + first.Texts[0].Copy, []string{first.ID}, planPage})
		edited := r.stored(r.upload(p, savedFrom(address, article("Saved", "", "It was edited."))))
		other := r.stored(r.upload(p, savedFrom(planPage+"?token=other", article("Saved", "", "It is another plan."))))
		r.alike("which are the same source", []bool{edited.Key == first.Key, other.Key == first.Key}, []bool{true, false})

		r.stored(r.upload(p, savedFrom(planPage+"?token=again", article("Saved", "", "It is another plan."))))
		r.alike("a further address of the same words", r.held(planPage+"?token=again").Key, other.Key)
		for _, event := range r.events() {
			r.alike("a private alias in "+string(event.Kind), strings.Contains(event.Value, graph.SchemePrivate), false)
		}
	})
}

func TestALinkThatWasAskedForIsPublicAndArchived(t *testing.T) {
	eachRig(t, func(r *rig) {
		site, services := r.website(), r.withRegistries()
		site.put("/post", article("Shade", "", "They grew."))
		p, address := r.start(), site.URL+"/post?id=7"
		fetched := r.stored(r.ask(p, address))
		saved := r.stored(r.upload(p, savedFrom(address, article("Shade", "", "They grew fast."))))
		r.alike("the ids", []string{fetched.ID, saved.ID}, []string{"url:" + address, "url:" + address})
		r.alike("requests to the archive", len(services.Wayback.Requests()), 1)
	})
}
