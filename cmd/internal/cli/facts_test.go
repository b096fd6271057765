package cli_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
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
func registries(l *lab.Lab) registrytest.Services {
	s := registrytest.New(l.T)
	l.Env["STEMMA_CROSSREF_URL"], l.Env["STEMMA_DATACITE_URL"], l.Env["STEMMA_WAYBACK_URL"] = s.Crossref.URL, s.DataCite.URL, s.Wayback.URL
	return s
}

func updatedBy(updates ...registrytest.Fields) registrytest.Fields {
	return registrytest.Fields{"updated-by": updates}
}

func TestAWorkKnownByItsDOIAlone(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		const doi, home = "10.5555/s0140(97)<1>#2", "https://press.example.org/tides"
		work := registrytest.Fields{
			"abstract": "<jats:title>Abstract</jats:title><jats:p>Tides rise when <jats:italic>p</jats:italic> &lt; 0.05. &lt;script&gt;</jats:p>",
			"resource": lab.Fields{"primary": lab.Fields{"URL": home}},
		}
		services, path := registries(l), ui.SourcePath("doi:"+doi)
		services.Register(doi, "Tides of <i>Mare</i> Nostrum", work)
		services.Archive(home, "20240506070809")
		s := l.Serve()
		ada, visitor := s.Admin(), s.Visitor()
		l.Must("add", doi)
		expect.Contains(t, l.Run("add", "10.5555/slip").Stderr, "neither Crossref nor DataCite knows the DOI 10.5555/slip")

		shown := visitor.Open(path).Shows("h1", "Tides of Mare Nostrum").
			Shows(".without-text", "Tides rise when p < 0.05. <script>", "No text yet").
			Shows("#record", "Journal of Examples from Crossref", "As it was on 6 May 2024 from the Wayback Machine")
		expect.Equal(t, "the banner", shown.Says("#corrections"), "")

		lab.Send[sources.Source](ada, http.MethodPut, path+"/facts/title", lab.Fields{"value": "Tides"})
		work["updated-by"] = []registrytest.Fields{registrytest.Update("erratum", "10.5555/e", 2022, 1), registrytest.Update("retraction", "10.5555/r", 2024, 2, 6)}
		services.Register(doi, "RETRACTED: Tides", work)
		shown = ada.Submit(path+"/check", url.Values{"back": {path}}).Expect(http.StatusOK).
			Shows("#corrections.bad", "This work was retracted on 6 Feb 2024.", "This work was corrected in Jan 2022.").
			Shows("#history", "Retraction Notice doi:10.5555/r", "Facts changed Title · from Crossref")
		expect.Equal(t, "the title", shown.Says("h1"), "Tides")
		expect.Equal(t, "the notice", shown.Find("#corrections a").AttrOr("href", ""), "https://doi.org/10.5555/r")
		visitor.Open("/").Shows(".entries .tag", "Retracted", "No text")
		expect.Contains(t, l.Run("add", doi).Stderr, "the subject of a notice: retraction")
		visitor.Open("/search?q=tides").Shows("main h2", "Tides Retracted")

		source := lab.Get[sources.Source](visitor, path)
		expect.Equal(t, "the gravest correction", source.Corrections[0], view.SourceCorrection{Kind: graph.Retraction, Date: "2024-02-06", Notice: "doi:10.5555/r", Origin: graph.FromCrossref})
		expect.Equal(t, "the archived copy", source.Facts.ArchivedURL, "https://web.archive.org/web/20240506070809/"+home)

		checkNow := func() background.Submission {
			return lab.Get[background.Submission](ada, "/submissions/"+string(lab.Send[background.Submission](ada, http.MethodPost, path+"/check", nil).ID)+"?wait=30")
		}
		services.Crossref.Fail(arxivtest.Status(http.StatusBadRequest, ""))
		expect.Contains(t, strings.Join(checkNow().Warnings, " "), "Crossref gave an unexpected answer")
		ada.Open(path).Shows("#record", "The last look-up failed: Crossref").Shows("#corrections", "retracted")
		expect.Equal(t, "the problem for visitors", lab.Get[sources.Source](visitor, path).CheckProblem, "")

		// What a wrong DOI brought goes with it.
		lab.Send[sources.Source](ada, http.MethodPut, path+"/facts/doi", lab.Fields{"value": ""})
		expect.Equal(t, "the warnings", len(checkNow().Warnings), 0)
		source = lab.Get[sources.Source](ada, path)
		expect.Equal(t, "what is left", source.Facts.Venue+string(source.Correction)+source.CheckProblem, "")
	})
}

func TestVersionsAreLinkedWhicheverArrivesFirst(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		services := registries(l)
		onArxiv, named := arxivtest.Invent("2403.00001"), arxivtest.Invent("2403.00002")
		onArxiv.JournalDOI = "10.5555/A"
		l.Arxiv.Add(onArxiv, named)
		services.Register("10.5555/a", "Article A", updatedBy(registrytest.Update("retraction", "10.5555/r", 2025)))
		services.Register("10.5555/b", "Article B", registrytest.Fields{"relation": registrytest.Relation("has-preprint", "10.48550/arXiv.2403.00002")})
		services.Register("10.1101/c", "Preprint C", registrytest.Fields{"type": "posted-content", "subtype": "preprint", "relation": registrytest.Relation("is-preprint-of", "10.5555/c")})
		services.Register("10.5555/c", "Article C", nil)
		services.Deposit("10.5281/d", "Preprint D", registrytest.Fields{"relatedIdentifiers": []lab.Fields{{"relationType": "IsVersionOf", "relatedIdentifier": "10.5555/d"}}})
		services.Register("10.5555/d", "Article D", nil)
		s := l.Serve()
		ada := s.Admin()

		// In two pairs the one that names the other comes first, and in two it comes last.
		l.Must("add", "arxiv:2403.00001", "doi:10.5555/b", "doi:10.5555/c", "doi:10.5555/d")
		ada.Open("/sources/arxiv:2403.00001").Shows(".other-version", "Published as a journal article: doi:10.5555/a", "Add it").
			Shows("#corrections", "The journal article of this preprint was retracted in 2025.")
		expect.Equal(t, "the preprint's own correction", lab.Get[sources.Source](ada, "/sources/arxiv:2403.00001").Correction, "")
		offer := ada.Open("/sources/arxiv:2403.00001").Find(`.other-version form[enctype="multipart/form-data"]`)
		ada.Upload(offer.AttrOr("action", ""), offer.Find("[name=refs]").AttrOr("value", "")).Expect(http.StatusOK).Shows("#submissions", "10.5555/a")
		l.Must("add", "doi:10.5555/a", "arxiv:2403.00002", "doi:10.1101/c", "doi:10.5281/d")

		linked := func(from, to string, relation graph.VersionRelation) {
			versions := lab.Get[sources.Source](ada, ui.SourcePath(from)).OtherVersions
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
		expect.Equal(t, "the number of sources", len(lab.Get[view.List[sources.SourceSummary]](ada, "/sources").Items), 8)
		ada.Open(ui.SourcePath("doi:10.5555/a")).Shows(".other-version", "Its preprint: "+onArxiv.Title)
		ada.Open("/").Shows(".entries .tag", "Journal article: retracted")
	})
}

func TestCheckingAPaperAsksArxivAndThenCrossref(t *testing.T) {
	lab.Each(t, func(_ *testing.T, l *lab.Lab) {
		registries(l).Register("10.5555/a", "Article", updatedBy(registrytest.Update("erratum", "10.5555/e", 2025)))
		ada, paper := l.Serve().Admin(), arxivtest.Invent("2403.00001")
		path := ui.SourcePath(l.AddPaper(paper))
		paper.Version, paper.JournalDOI = 2, "10.5555/a"
		l.Arxiv.Add(paper)
		ada.Submit(path+"/check", url.Values{"back": {path}}).Shows("#corrections", "The journal article of this preprint was corrected in 2025.")
	})
}

func TestARetractionIsNoticedUnasked(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		services := registries(l)
		services.Register("10.5555/a", "Tides", nil)
		visitor := l.Serve("--check-every", "1s").Visitor()
		l.Must("add", "10.5555/a")
		services.Register("10.5555/a", "Tides", updatedBy(registrytest.Update("expression_of_concern", "10.5555/c", 2025)))
		path := ui.SourcePath("doi:10.5555/a")
		for deadline := time.Now().Add(time.Minute); lab.Get[sources.Source](visitor, path).Correction != graph.ExpressionOfConcern; time.Sleep(50 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("the concern was never noticed")
			}
		}
		var kinds []graph.EventKind
		for _, event := range lab.Get[view.List[history.Event]](visitor, path+"/history").Items {
			kinds = append(kinds, event.Kind)
		}
		if want := []graph.EventKind{graph.EventCorrectionNoticed, graph.EventFactsChecked, graph.EventSourceAdded}; !slices.Equal(kinds, want) {
			t.Errorf("the history is %v, want %v", kinds, want)
		}
	})
}
