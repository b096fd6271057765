package e2e

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/fetch/registry/registrytest"
	"stemma/readings/background"
	"stemma/readings/history"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/web/ui"
)

// registries gives the lab stand-ins for Crossref, DataCite and the Wayback Machine.
func (l *lab) registries() registrytest.Services {
	s := registrytest.New(l.t)
	l.env["STEMMA_CROSSREF_URL"], l.env["STEMMA_DATACITE_URL"], l.env["STEMMA_WAYBACK_URL"] = s.Crossref.URL, s.DataCite.URL, s.Wayback.URL
	return s
}

func updatedBy(updates ...registrytest.Fields) registrytest.Fields {
	return registrytest.Fields{"updated-by": updates}
}

func TestAWorkKnownByItsDOIAlone(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		const doi, home = "10.5555/s0140(97)<1>#2", "https://press.example.org/tides"
		work := registrytest.Fields{
			"abstract": "<jats:title>Abstract</jats:title><jats:p>Tides rise when <jats:italic>p</jats:italic> &lt; 0.05. &lt;script&gt;</jats:p>",
			"resource": fields{"primary": fields{"URL": home}},
		}
		services, path := l.registries(), ui.SourcePath("doi:"+doi)
		services.Register(doi, "Tides of <i>Mare</i> Nostrum", work)
		services.Archive(home, "20240506070809")
		s := l.serve()
		ada, visitor := s.admin(), s.visitor()
		l.must("add", doi)
		contains(t, l.run("add", "10.5555/slip").stderr, "neither Crossref nor DataCite knows the DOI 10.5555/slip")

		shown := visitor.open(path).shows("h1", "Tides of Mare Nostrum").
			shows(".without-text", "Tides rise when p < 0.05. <script>", "No text yet").
			shows("#record", "Journal of Examples from Crossref", "As it was on 6 May 2024 from the Wayback Machine")
		equal(t, "the banner", shown.text("#corrections"), "")

		send[sources.Source](ada, http.MethodPut, path+"/facts/title", fields{"value": "Tides"})
		work["updated-by"] = []registrytest.Fields{registrytest.Update("erratum", "10.5555/e", 2022, 1), registrytest.Update("retraction", "10.5555/r", 2024, 2, 6)}
		services.Register(doi, "RETRACTED: Tides", work)
		shown = ada.submit(path+"/check", url.Values{"back": {path}}).expect(http.StatusOK).
			shows("#corrections.bad", "This work was retracted on 6 Feb 2024.", "This work was corrected in Jan 2022.").
			shows("#history", "Retraction Notice doi:10.5555/r", "Facts changed Title · from Crossref")
		equal(t, "the title", shown.text("h1"), "Tides")
		equal(t, "the notice", shown.Find("#corrections a").AttrOr("href", ""), "https://doi.org/10.5555/r")
		visitor.open("/").shows(".entries .tag", "Retracted", "No text")
		contains(t, l.run("add", doi).stderr, "the subject of a notice: retraction")
		visitor.open("/search?q=tides").shows("main h2", "Tides Retracted")

		source := get[sources.Source](visitor, path)
		equal(t, "the gravest correction", source.Corrections[0], view.SourceCorrection{Kind: graph.Retraction, Date: "2024-02-06", Notice: "doi:10.5555/r", Origin: graph.FromCrossref})
		equal(t, "the archived copy", source.Facts.ArchivedURL, "https://web.archive.org/web/20240506070809/"+home)

		checkNow := func() background.Submission {
			return get[background.Submission](ada, "/submissions/"+string(send[background.Submission](ada, http.MethodPost, path+"/check", nil).ID)+"?wait=30")
		}
		services.Crossref.Fail(arxivtest.Status(http.StatusBadRequest, ""))
		contains(t, strings.Join(checkNow().Warnings, " "), "Crossref gave an unexpected answer")
		ada.open(path).shows("#record", "The last look-up failed: Crossref").shows("#corrections", "retracted")
		equal(t, "the problem for visitors", get[sources.Source](visitor, path).CheckProblem, "")

		// What a wrong DOI brought goes with it.
		send[sources.Source](ada, http.MethodPut, path+"/facts/doi", fields{"value": ""})
		equal(t, "the warnings", len(checkNow().Warnings), 0)
		source = get[sources.Source](ada, path)
		equal(t, "what is left", source.Facts.Venue+string(source.Correction)+source.CheckProblem, "")
	})
}

func TestVersionsAreLinkedWhicheverArrivesFirst(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		services := l.registries()
		onArxiv, named := arxivtest.Invent("2403.00001"), arxivtest.Invent("2403.00002")
		onArxiv.JournalDOI = "10.5555/A"
		l.arxiv.Add(onArxiv, named)
		services.Register("10.5555/a", "Article A", updatedBy(registrytest.Update("retraction", "10.5555/r", 2025)))
		services.Register("10.5555/b", "Article B", registrytest.Fields{"relation": registrytest.Relation("has-preprint", "10.48550/arXiv.2403.00002")})
		services.Register("10.1101/c", "Preprint C", registrytest.Fields{"type": "posted-content", "subtype": "preprint", "relation": registrytest.Relation("is-preprint-of", "10.5555/c")})
		services.Register("10.5555/c", "Article C", nil)
		services.Deposit("10.5281/d", "Preprint D", registrytest.Fields{"relatedIdentifiers": []fields{{"relationType": "IsVersionOf", "relatedIdentifier": "10.5555/d"}}})
		services.Register("10.5555/d", "Article D", nil)
		s := l.serve()
		ada := s.admin()

		// In two pairs the one that names the other comes first, and in two it comes last.
		l.must("add", "arxiv:2403.00001", "doi:10.5555/b", "doi:10.5555/c", "doi:10.5555/d")
		ada.open("/sources/arxiv:2403.00001").shows(".other-version", "Published as a journal article: doi:10.5555/a", "Add it").
			shows("#corrections", "The journal article of this preprint was retracted in 2025.")
		equal(t, "the preprint's own correction", get[sources.Source](ada, "/sources/arxiv:2403.00001").Correction, "")
		offer := ada.open("/sources/arxiv:2403.00001").Find(`.other-version form[enctype="multipart/form-data"]`)
		ada.upload(offer.AttrOr("action", ""), offer.Find("[name=refs]").AttrOr("value", "")).expect(http.StatusOK).shows("#submissions", "10.5555/a")
		l.must("add", "doi:10.5555/a", "arxiv:2403.00002", "doi:10.1101/c", "doi:10.5281/d")

		linked := func(from, to string, relation graph.VersionRelation) {
			versions := get[sources.Source](ada, ui.SourcePath(from)).OtherVersions
			if len(versions) != 1 || versions[0].ID != to || versions[0].Relation != relation || versions[0].Source == nil {
				t.Errorf("the other versions of %s are %+v, want the stored %s %s", from, versions, relation, to)
			}
		}
		for preprint, article := range map[string]string{
			"arxiv:2403.00001": "doi:10.5555/a", "arxiv:2403.00002": "doi:10.5555/b", "doi:10.1101/c": "doi:10.5555/c", "doi:10.5281/d": "doi:10.5555/d",
		} {
			linked(preprint, article, graph.VersionArticle)
			linked(article, preprint, graph.VersionPreprint)
		}
		equal(t, "the number of sources", len(get[view.List[sources.SourceSummary]](ada, "/sources").Items), 8)
		ada.open(ui.SourcePath("doi:10.5555/a")).shows(".other-version", "Its preprint: "+onArxiv.Title)
		ada.open("/").shows(".entries .tag", "Journal article: retracted")
	})
}

func TestCheckingAPaperAsksArxivAndThenCrossref(t *testing.T) {
	eachLab(t, func(_ *testing.T, l *lab) {
		l.registries().Register("10.5555/a", "Article", updatedBy(registrytest.Update("erratum", "10.5555/e", 2025)))
		ada, paper := l.serve().admin(), arxivtest.Invent("2403.00001")
		path := ui.SourcePath(l.addPaper(paper))
		paper.Version, paper.JournalDOI = 2, "10.5555/a"
		l.arxiv.Add(paper)
		ada.submit(path+"/check", url.Values{"back": {path}}).shows("#corrections", "The journal article of this preprint was corrected in 2025.")
	})
}

func TestARetractionIsNoticedUnasked(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		services := l.registries()
		services.Register("10.5555/a", "Tides", nil)
		visitor := l.serve("--check-every", "1s").visitor()
		l.must("add", "10.5555/a")
		services.Register("10.5555/a", "Tides", updatedBy(registrytest.Update("expression_of_concern", "10.5555/c", 2025)))
		path := ui.SourcePath("doi:10.5555/a")
		for deadline := time.Now().Add(time.Minute); get[sources.Source](visitor, path).Correction != graph.ExpressionOfConcern; time.Sleep(50 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("the concern was never noticed")
			}
		}
		var kinds []graph.EventKind
		for _, event := range get[view.List[history.Event]](visitor, path+"/history").Items {
			kinds = append(kinds, event.Kind)
		}
		if want := []graph.EventKind{graph.EventCorrectionNoticed, graph.EventFactsChecked, graph.EventSourceAdded}; !slices.Equal(kinds, want) {
			t.Errorf("the history is %v, want %v", kinds, want)
		}
	})
}
