package e2e

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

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

// addedID adds something, and gives the id of its source.
func (l *lab) addedID(args ...string) string {
	l.t.Helper()
	return strings.Split(l.must(append([]string{"add"}, args...)...), "\t")[1]
}

// asMarkdown is a paper without its id, as its authors might post it.
func asMarkdown(paper arxivtest.Paper, more ...string) []byte {
	return []byte("---\ntitle: \"" + paper.Title + "\"\nauthors: [" + strings.Join(paper.Authors, ", ") + "]\n---\n\n## Abstract\n\n" + paper.Abstract +
		"\n\n## Results\n\n" + strings.Join(slices.Concat(paper.Paragraphs, more), "\n\n") + "\n")
}

func (u *user) made(path string, body fields) string {
	u.t.Helper()
	return send[struct{ ID string }](u, http.MethodPost, path, body).ID
}

// everything gives what the API says of some sources and of all disputes, by path.
func (u *user) everything(sources ...string) map[string]string {
	paths := []string{"/sources", "/disputes"}
	for _, id := range sources {
		for _, part := range []string{"", "/instances", "/links?direction=in", "/links?direction=out", "/citations?direction=in", "/citations?direction=out", "/reviews", "/twins"} {
			paths = append(paths, sourceAt(id)+part)
		}
	}
	said := map[string]string{}
	for _, path := range paths {
		said[path] = string(get[json.RawMessage](u, path))
	}
	return said
}

func (u *user) seesAgain(before map[string]string) {
	u.t.Helper()
	for path, want := range before {
		equal(u.t, path, string(get[json.RawMessage](u, path)), want)
	}
}

const (
	sharedFinding = "We show that shade increases the growth of ferns by 12% over one season."
	ownFinding    = "The fronds were greener in the postscript."
)

func TestAMergeKeepsAllWorkCountsItOnceAndIsUndoneExactly(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve("--offline")
		ada := s.admin()
		bo := s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false)
		paper := arxivtest.Invent("2403.00001")
		paper.Title = "Shade and the Growth of Ferns"
		kept := l.addedID(l.file("paper.html", paper.Page()))
		paper.Title = "Shade and the Growth of Ferns: A Field Study"
		twin := l.addedID(l.file("paper.md", asMarkdown(paper, ownFinding)))
		const byID, byTitle = "Ada Quill.|Ferns.|arXiv:2403.00001, 2024.", "Ada Quill and Tomás Reed. 2024.|Shade and the Growth of Ferns: A Field Study.|Fern Letters."
		var citers []string
		for id, entries := range map[string][]string{"2404.00001": {byTitle}, "2404.00002": {byID, byTitle}} {
			citer := arxivtest.Paper{ID: id, Version: 1, Title: "Tides " + id, Abstract: "Crabs walk sideways in " + id + "."}
			citers = append(citers, l.addedID(l.file("citer.html", withReferences(citer, entries...).Page())))
		}

		// Both stewards read the shared finding in the twin, and one of them in the paper too.
		claim := ada.instance(kept, sharedFinding).Claim.ID
		ada.made("/instances/"+string(ada.instance(kept, sharedFinding).ID)+"/readings", fields{"verdict": "unclear"})
		again := ada.made(sourceAt(twin)+"/instances", fields{"quote": sharedFinding, "claim": claim})
		ada.made("/instances/"+again+"/readings", fields{"verdict": "supports"})
		disputed := bo.made("/instances/"+again+"/readings", fields{"verdict": "overstates"})
		dispute := ada.made("/disputes", fields{"subject": disputed, "verdict": "supports"})
		bo.made(sourceAt(twin)+"/instances", fields{"quote": "each Monday"})
		own := bo.made(sourceAt(twin)+"/instances", fields{"quote": ownFinding, "reading": fields{"verdict": "unclear"}})
		examination := bo.made("/requests/"+ada.made(sourceAt(twin)+"/requests", fields{"brief": "Look."})+"/take-up", fields{})
		bo.made("/examinations/"+examination+"/findings", fields{"quote": "forty pots", "note": "Few."})
		for _, link := range [][3]string{{citers[0], twin, "Crabs walk sideways"}, {citers[0], kept, "Crabs walk sideways"}, {twin, citers[1], "forty pots"}, {twin, kept, "north wall"}} {
			ada.made(sourceAt(link[0])+"/links", fields{"quote": link[2], "on": link[1], "relation": "repeats", "fidelity": "faithful"})
		}
		send[any](ada, http.MethodPost, sourceAt(twin)+"/corrections", fields{"kind": "retraction", "note": "Withdrawn."})
		l.must("add", l.file("paper.html", arxivtest.Invent("2405.00001").Page())) // it waits until all is derived
		before := ada.everything(kept, twin, citers[0], citers[1])
		equal(t, "the twin's citers", ada.citedIDs(twin, "in"), "arxiv:2404.00001 arxiv:2404.00002")
		listed := get[sources.Source](ada, sourceAt(kept)).Totals.Instances

		equal(t, "the command's line", l.must("merge", twin, kept), "merged\t"+kept+"\tShade and the Growth of Ferns\n")
		merged := get[sources.Source](ada, sourceAt(twin))
		equal(t, "the twin's id leads to", merged.ID, kept)
		equal(t, "texts", len(merged.Texts), 2)
		equal(t, "instances", merged.Totals.Instances, listed+4) // two marked in the twin, and the sentences of its two links
		equal(t, "readings", merged.Totals.Readings, 3)
		equal(t, "citing sources", merged.CitedBy, 2)
		equal(t, "the correction", merged.Correction, graph.Retraction)
		equal(t, "the claim's instances", len(get[claims.Claim](ada, "/claims/"+string(claim)).Instances), 2) // one is the later paper's
		for direction, want := range map[string]int{"in": 1, "out": 1} {
			linkList := get[view.List[links.Link]](ada, sourceAt(kept)+"/links?direction="+direction).Items
			equal(t, "links "+direction, len(slices.DeleteFunc(linkList, func(link links.Link) bool { return link.Standing != graph.Accepted })), want)
		}
		equal(t, "the dispute's source", get[disputes.Dispute](ada, "/disputes/"+dispute).Sources[0].ID, kept)
		equal(t, "the examination's source", get[examinations.Examination](ada, "/examinations/"+examination).Source.ID, kept)
		ada.open(sourceAt(twin)).shows("#record", "Merged in", "A Field Study").shows("#history", "Merged", "Review requested")
		equal(t, "search finds the twin", strings.Contains(l.must("search", "--json", "ferns"), twin), false)
		l.must("check")

		l.must("merge", "--undo", twin)
		ada.seesAgain(before)

		// What is done while they are one goes with the instance or the text that it was done on.
		send[sources.Source](ada, http.MethodPost, sourceAt(twin)+"/merge", fields{"into": s.url + sourceAt(kept)})
		ada.made("/instances/"+own+"/readings", fields{"verdict": "supports"})
		later := bo.made("/instances/"+string(ada.instance(kept, "Monday").ID)+"/readings", fields{"verdict": "supports"})
		inPaper := ada.made(sourceAt(kept)+"/instances", fields{"quote": "were measured each Monday"})
		parted := send[sources.Source](ada, http.MethodDelete, sourceAt(twin)+"/merge", nil)
		equal(t, "the twin's readings", parted.Totals.Readings, 5)
		equal(t, "the text that a later reading quotes", get[instances.Reading](ada, "/readings/"+later).Anchor.Text, parted.Texts[0].Hash)
		equal(t, "the later instance's source", get[instances.Instance](ada, "/instances/"+inPaper).Source.ID, kept)
		equal(t, "the paper's readings", get[sources.Source](ada, sourceAt(kept)).Totals.Readings, 1)
		l.must("check")
	})
}

const fernEntry = "@article{ferns, title = {Shade and the Growth of Ferns}, author = {Quill, Ada and Reed, Tomás}, year = 2024, journal = {Fern Letters}}"

func TestAnEntryAndItsFileAreSuggestedAsTwinsAndMergedOnThePage(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve("--offline")
		ada := s.admin()
		paper := arxivtest.Invent("")
		paper.Title = "Shade and the Growth of Ferns"
		path := l.file("paper.md", asMarkdown(paper))
		entry, file := l.addedID(l.file("library.bib", []byte(fernEntry))), l.addedID(path)
		paper.Authors, paper.Paragraphs = []string{"Bo Marsh"}, nil
		namesake := l.addedID(l.file("namesake.md", asMarkdown(paper)))
		twins := get[sources.Twins](ada, sourceAt(entry)+"/twins").Items
		if len(twins) != 1 || twins[0].ID != file || entry == file {
			t.Fatalf("the twins of %s are %+v, want %s", entry, twins, file)
		}
		s.visitor().open(sourceAt(file)).shows(".twin", "May be the same work as", "no text")
		before := ada.everything(entry, file)

		twin := "/sources/" + string(twins[0].Key)
		ada.submit(twin+"/merge", url.Values{"into": {entry}}).expect(http.StatusOK).shows(".text", "forty pots").shows("#record", "Fern Letters")
		equal(t, "sources", len(get[view.List[sources.SourceSummary]](ada, "/sources").Items), 2)
		contains(t, l.must("add", path), "known")
		ada.submit(twin+"/unmerge", nil).expect(http.StatusOK)
		ada.seesAgain(before)

		l.must("merge", file, entry)
		marked := ada.made(sourceAt(entry)+"/instances", fields{"quote": "forty pots", "reading": fields{"verdict": "supports"}})
		ada.made(sourceAt(entry)+"/links", fields{"quote": "north wall", "on": namesake, "relation": "repeats", "fidelity": "faithful"})
		contains(t, l.run("merge", entry, file).stderr, "one source already")
		l.must("merge", entry, namesake)
		contains(t, l.run("merge", "--undo", file).stderr, "Undo the later merge of "+entry)
		l.must("merge", "--undo", entry)
		l.must("merge", "--undo", file)
		equal(t, "the source of what was marked in the file", get[instances.Instance](ada, "/instances/"+marked).Source.ID, file)
		equal(t, "the file's readings", get[sources.Source](ada, sourceAt(file)).Totals.Readings, 1)
		equal(t, "the entry", string(get[json.RawMessage](ada, sourceAt(entry))), before[sourceAt(entry)])

		// The key of the link that left is not in the way of the same link from the entry.
		l.must("add", "--to", entry, path)
		ada.made(sourceAt(entry)+"/links", fields{"quote": "north wall", "on": namesake, "relation": "repeats", "fidelity": "faithful"})

		ada.submit(sourceAt(entry)+"/twins/"+string(twins[0].Key)+"/reject", nil).expect(http.StatusOK)
		equal(t, "twins after a rejection", len(get[sources.Twins](ada, sourceAt(file)+"/twins").Items), 0)
		contains(t, l.run("merge", "--undo", file).stderr, "is not merged")
		contains(t, l.run("merge", file, "arxiv:2401.99999").stderr, "names none")
		contains(t, l.run("merge", file).stderr, "give the duplicate's id")
		l.must("check")
	})
}
