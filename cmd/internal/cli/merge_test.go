package cli_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/claims"
	"stemma/readings/disputes"
	"stemma/readings/examinations"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/sources"
	"stemma/readings/view"
)

// everything gives what the API says of some sources and of all disputes, by path.
func everything(u *lab.User, sources ...string) map[string]string {
	paths := []string{"/sources", "/disputes"}
	for _, id := range sources {
		for _, part := range []string{"", "/instances", "/links?direction=in", "/links?direction=out", "/citations?direction=in", "/citations?direction=out", "/reviews", "/twins"} {
			paths = append(paths, lab.SourceAt(id)+part)
		}
	}
	said := map[string]string{}
	for _, path := range paths {
		said[path] = string(lab.Get[json.RawMessage](u, path))
	}
	return said
}

func seesAgain(u *lab.User, before map[string]string) {
	u.T.Helper()
	for path, want := range before {
		expect.Equal(u.T, path, string(lab.Get[json.RawMessage](u, path)), want)
	}
}

const (
	sharedFinding = "We show that shade increases the growth of ferns by 12% over one season."
	ownFinding    = "The fronds were greener in the postscript."
)

func TestAMergeKeepsAllWorkCountsItOnceAndIsUndoneExactly(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve("--offline")
		ada := s.Admin()
		bo := s.Invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false)
		paper := arxivtest.Invent("2403.00001")
		paper.Title = "Shade and the Growth of Ferns"
		kept := l.AddedID(l.File("paper.html", paper.Page()))
		paper.Title = "Shade and the Growth of Ferns: A Field Study"
		twin := l.AddedID(l.File("paper.md", lab.AsMarkdown(paper, ownFinding)))
		const byID, byTitle = "Ada Quill.|Ferns.|arXiv:2403.00001, 2024.", "Ada Quill and Tomás Reed. 2024.|Shade and the Growth of Ferns: A Field Study.|Fern Letters."
		var citers []string
		for id, entries := range map[string][]string{"2404.00001": {byTitle}, "2404.00002": {byID, byTitle}} {
			citer := arxivtest.Paper{ID: id, Version: 1, Title: "Tides " + id, Abstract: "Crabs walk sideways in " + id + "."}
			citers = append(citers, l.AddedID(l.File("citer.html", withReferences(citer, entries...).Page())))
		}

		// Both stewards read the shared finding in the twin, and one of them in the paper too.
		claim := ada.Instance(kept, sharedFinding).Claim.ID
		ada.Made("/instances/"+string(ada.Instance(kept, sharedFinding).ID)+"/readings", lab.Fields{"verdict": "unclear"})
		again := ada.Made(lab.SourceAt(twin)+"/instances", lab.Fields{"quote": sharedFinding, "claim": claim})
		ada.Made("/instances/"+again+"/readings", lab.Fields{"verdict": "supports"})
		disputed := bo.Made("/instances/"+again+"/readings", lab.Fields{"verdict": "overstates"})
		dispute := ada.Made("/disputes", lab.Fields{"subject": disputed, "verdict": "supports"})
		bo.Made(lab.SourceAt(twin)+"/instances", lab.Fields{"quote": "each Monday"})
		own := bo.Made(lab.SourceAt(twin)+"/instances", lab.Fields{"quote": ownFinding, "reading": lab.Fields{"verdict": "unclear"}})
		examination := bo.Made("/requests/"+ada.Made(lab.SourceAt(twin)+"/requests", lab.Fields{"brief": "Look."})+"/take-up", lab.Fields{})
		bo.Made("/examinations/"+examination+"/findings", lab.Fields{"quote": "forty pots", "note": "Few."})
		for _, link := range [][3]string{{citers[0], twin, "Crabs walk sideways"}, {citers[0], kept, "Crabs walk sideways"}, {twin, citers[1], "forty pots"}, {twin, kept, "north wall"}} {
			ada.Made(lab.SourceAt(link[0])+"/links", lab.Fields{"quote": link[2], "on": link[1], "relation": "repeats", "fidelity": "faithful"})
		}
		lab.Send[any](ada, http.MethodPost, lab.SourceAt(twin)+"/corrections", lab.Fields{"kind": "retraction", "note": "Withdrawn."})
		l.Must("add", l.File("paper.html", arxivtest.Invent("2405.00001").Page())) // it waits until all is derived
		before := everything(ada, kept, twin, citers[0], citers[1])
		expect.Equal(t, "the twin's citers", citedIDs(ada, twin, "in"), "arxiv:2404.00001 arxiv:2404.00002")
		listed := lab.Get[sources.Source](ada, lab.SourceAt(kept)).Totals.Instances

		expect.Equal(t, "the command's line", l.Must("merge", twin, kept), "merged\t"+kept+"\tShade and the Growth of Ferns\n")
		merged := lab.Get[sources.Source](ada, lab.SourceAt(twin))
		expect.Equal(t, "the twin's id leads to", merged.ID, kept)
		expect.Equal(t, "texts", len(merged.Texts), 2)
		expect.Equal(t, "instances", merged.Totals.Instances, listed+4) // two marked in the twin, and the sentences of its two links
		expect.Equal(t, "readings", merged.Totals.Readings, 3)
		expect.Equal(t, "citing sources", merged.CitedBy, 2)
		expect.Equal(t, "the correction", merged.Correction, graph.Retraction)
		expect.Equal(t, "the claim's instances", len(lab.Get[claims.Claim](ada, "/claims/"+string(claim)).Instances), 2) // one is the later paper's
		for direction, want := range map[string]int{"in": 1, "out": 1} {
			linkList := lab.Get[view.List[links.Link]](ada, lab.SourceAt(kept)+"/links?direction="+direction).Items
			expect.Equal(t, "links "+direction, len(slices.DeleteFunc(linkList, func(link links.Link) bool { return link.Standing != graph.Accepted })), want)
		}
		expect.Equal(t, "the dispute's source", lab.Get[disputes.Dispute](ada, "/disputes/"+dispute).Sources[0].ID, kept)
		expect.Equal(t, "the examination's source", lab.Get[examinations.Examination](ada, "/examinations/"+examination).Source.ID, kept)
		ada.Open(lab.SourceAt(twin)).Shows("#record", "Merged in", "A Field Study").Shows("#history", "Merged", "Review requested")
		expect.Equal(t, "search finds the twin", strings.Contains(l.Must("search", "--json", "ferns"), twin), false)
		l.Must("check")

		l.Must("merge", "--undo", twin)
		seesAgain(ada, before)

		// What is done while they are one goes with the instance or the text that it was done on.
		lab.Send[sources.Source](ada, http.MethodPost, lab.SourceAt(twin)+"/merge", lab.Fields{"into": s.URL + lab.SourceAt(kept)})
		ada.Made("/instances/"+own+"/readings", lab.Fields{"verdict": "supports"})
		later := bo.Made("/instances/"+string(ada.Instance(kept, "Monday").ID)+"/readings", lab.Fields{"verdict": "supports"})
		inPaper := ada.Made(lab.SourceAt(kept)+"/instances", lab.Fields{"quote": "were measured each Monday"})
		parted := lab.Send[sources.Source](ada, http.MethodDelete, lab.SourceAt(twin)+"/merge", nil)
		expect.Equal(t, "the twin's readings", parted.Totals.Readings, 5)
		expect.Equal(t, "the text that a later reading quotes", lab.Get[instances.Reading](ada, "/readings/"+later).Anchor.Text, parted.Texts[0].Hash)
		expect.Equal(t, "the later instance's source", lab.Get[instances.Instance](ada, "/instances/"+inPaper).Source.ID, kept)
		expect.Equal(t, "the paper's readings", lab.Get[sources.Source](ada, lab.SourceAt(kept)).Totals.Readings, 1)
		l.Must("check")
	})
}

const fernEntry = "@article{ferns, title = {Shade and the Growth of Ferns}, author = {Quill, Ada and Reed, Tomás}, year = 2024, journal = {Fern Letters}}"

func TestAnEntryAndItsFileAreSuggestedAsTwinsAndMergedOnThePage(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve("--offline")
		ada := s.Admin()
		paper := arxivtest.Invent("")
		paper.Title = "Shade and the Growth of Ferns"
		path := l.File("paper.md", lab.AsMarkdown(paper))
		entry, file := l.AddedID(l.File("library.bib", []byte(fernEntry))), l.AddedID(path)
		paper.Authors, paper.Paragraphs = []string{"Bo Marsh"}, nil
		namesake := l.AddedID(l.File("namesake.md", lab.AsMarkdown(paper)))
		twins := lab.Get[sources.Twins](ada, lab.SourceAt(entry)+"/twins").Items
		if len(twins) != 1 || twins[0].ID != file || entry == file {
			t.Fatalf("the twins of %s are %+v, want %s", entry, twins, file)
		}
		s.Visitor().Open(lab.SourceAt(file)).Shows(".twin", "May be the same work as", "no text")
		before := everything(ada, entry, file)

		twin := "/sources/" + string(twins[0].Key)
		ada.Submit(twin+"/merge", url.Values{"into": {entry}}).Expect(http.StatusOK).Shows(".text", "forty pots").Shows("#record", "Fern Letters")
		expect.Equal(t, "sources", len(lab.Get[view.List[sources.SourceSummary]](ada, "/sources").Items), 2)
		expect.Contains(t, l.Must("add", path), "known")
		ada.Submit(twin+"/unmerge", nil).Expect(http.StatusOK)
		seesAgain(ada, before)

		l.Must("merge", file, entry)
		marked := ada.Made(lab.SourceAt(entry)+"/instances", lab.Fields{"quote": "forty pots", "reading": lab.Fields{"verdict": "supports"}})
		ada.Made(lab.SourceAt(entry)+"/links", lab.Fields{"quote": "north wall", "on": namesake, "relation": "repeats", "fidelity": "faithful"})
		expect.Contains(t, l.Run("merge", entry, file).Stderr, "one source already")
		l.Must("merge", entry, namesake)
		expect.Contains(t, l.Run("merge", "--undo", file).Stderr, "Undo the later merge of "+entry)
		l.Must("merge", "--undo", entry)
		l.Must("merge", "--undo", file)
		expect.Equal(t, "the source of what was marked in the file", lab.Get[instances.Instance](ada, "/instances/"+marked).Source.ID, file)
		expect.Equal(t, "the file's readings", lab.Get[sources.Source](ada, lab.SourceAt(file)).Totals.Readings, 1)
		expect.Equal(t, "the entry", string(lab.Get[json.RawMessage](ada, lab.SourceAt(entry))), before[lab.SourceAt(entry)])

		// The key of the link that left is not in the way of the same link from the entry.
		l.Must("add", "--to", entry, path)
		ada.Made(lab.SourceAt(entry)+"/links", lab.Fields{"quote": "north wall", "on": namesake, "relation": "repeats", "fidelity": "faithful"})

		ada.Submit(lab.SourceAt(entry)+"/twins/"+string(twins[0].Key)+"/reject", nil).Expect(http.StatusOK)
		expect.Equal(t, "twins after a rejection", len(lab.Get[sources.Twins](ada, lab.SourceAt(file)+"/twins").Items), 0)
		expect.Contains(t, l.Run("merge", "--undo", file).Stderr, "is not merged")
		expect.Contains(t, l.Run("merge", file, "arxiv:2401.99999").Stderr, "names none")
		expect.Contains(t, l.Run("merge", file).Stderr, "give the duplicate's id")
		l.Must("check")
	})
}
