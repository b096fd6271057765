package cli_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"testing"

	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/instances"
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

func TestMergePrintsWhatStandsAndThePageTellsOfIt(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		ada := l.Serve("--offline").Admin()
		paper := arxivtest.Invent("2403.00001")
		paper.Title = "Shade and the Growth of Ferns"
		kept := l.AddedID(l.File("paper.html", paper.Page()))
		paper.Title = "Shade and the Growth of Ferns: A Field Study"
		twin := l.AddedID(l.File("paper.md", samples.AsMarkdown(paper)))
		ada.Made(lab.SourceAt(twin)+"/requests", lab.Fields{"brief": "Look."})

		expect.Equal(t, "the command's line", l.Must("merge", twin, kept), "merged\t"+kept+"\tShade and the Growth of Ferns\n")
		ada.Open(lab.SourceAt(twin)).Shows("#record", "Merged in", "A Field Study").Shows("#history", "Merged", "Review requested")
	})
}

const fernEntry = "@article{ferns, title = {Shade and the Growth of Ferns}, author = {Quill, Ada and Reed, Tomás}, year = 2024, journal = {Fern Letters}}"

func TestAnEntryAndItsFileAreSuggestedAsTwinsAndMergedOnThePage(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve("--offline")
		ada := s.Admin()
		paper := arxivtest.Invent("")
		paper.Title = "Shade and the Growth of Ferns"
		path := l.File("paper.md", samples.AsMarkdown(paper))
		entry, file := l.AddedID(l.File("library.bib", []byte(fernEntry))), l.AddedID(path)
		paper.Authors, paper.Paragraphs = []string{"Bo Marsh"}, nil
		namesake := l.AddedID(l.File("namesake.md", samples.AsMarkdown(paper)))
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
