package ingest

import (
	"testing"

	"stemma/graph"
	"stemma/ingest/fetch/registry/registrytest"
	"stemma/ingest/intake"
)

const (
	byAddress = "https://creativecommons.org/licenses/by/4.0/"
	underBY   = `<link rel="license" href="` + byAddress + `">`
)

func openTexts(source *graph.Source) (open []bool) {
	for _, text := range source.Texts {
		open = append(open, source.IsOpen(text.Hash))
	}
	return open
}

func TestARegistrysLicenceCoversOnlyTheCopyThatItLedTo(t *testing.T) {
	eachRig(t, func(r *rig) {
		site, services := r.website(), r.withRegistries()
		site.put("/shade", article("Shade", "", "They grew."))
		site.put("/manuscript", article("Shade", "", "They may have grown."))
		services.Register("10.5555/shade", "Shade", registryFields{
			"license": []registryFields{{"URL": byAddress, "content-version": "vor", "start": registrytest.Date(2020, 1, 1)}},
			"link": []registryFields{
				{"URL": site.URL + "/manuscript", "content-type": "text/html", "content-version": "am"},
				{"URL": site.URL + "/shade", "content-type": "text/html", "content-version": "vor"},
			},
		})
		p := r.start()
		source := r.stored(r.ask(p, "10.5555/shade"))
		r.alike("the copy", source.Texts[0].From, site.URL+"/shade")
		attached, err := p.Intake.AddFile(r.Context(), "", intake.Upload{Name: "draft.html", Data: []byte(article("Shade", "", "They grew, says the draft.")), To: source.ID})
		r.must(err)
		r.alike("which texts are open", openTexts(r.stored(attached)), []bool{true, false})
	})
}

func TestTheSameWordsUnderOtherTermsAreAnotherText(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.Offline = true
		p := r.start()
		r.stored(r.upload(p, []byte(article("Shade", "", "They grew."))))
		r.alike("which texts are open", openTexts(r.stored(r.upload(p, []byte(article("Shade", underBY, "They grew."))))), []bool{false, true})
	})
}
