package ui_test

import (
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/collections"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/tasks"
	"stemma/readings/view"
	"stemma/web/operations"
)

// collected lists a collection's sources one to a page, sorted.
func collected(u *lab.User, name string) string {
	u.T.Helper()
	var ids []string
	for cursor, more := "", true; more; more = cursor != "" {
		page := lab.Get[view.List[sources.SourceSummary]](u, "/sources?"+url.Values{"collection": {name}, "limit": {"1"}, "cursor": {cursor}}.Encode())
		for _, source := range page.Items {
			ids = append(ids, source.ID)
		}
		cursor = page.Next
	}
	expect.Equal(u.T, "the count of "+name, lab.Get[collections.Collection](u, "/collections/"+url.PathEscape(name)).Sources, len(ids))
	slices.Sort(ids)
	return strings.Join(ids, " ")
}

func TestCollectionsAreNamedAsPeopleType(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		ada := l.Serve().Admin()
		id := ada.Made("/collections", lab.Fields{"name": "  Gödel’s  Straße / 100% <b> "})
		for _, typed := range []string{"gödel's strasse / 100% <B>", "GO\u0308DEL’S\u00a0STRASSE / １００% <b>\r\n", "\ufeffGödel’s Straße\u200b / 100% <b>", id} {
			expect.Equal(t, "the collection made as "+typed, ada.Made("/collections", lab.Fields{"name": typed}), id)
			expect.Equal(t, "the collection found as "+typed, string(lab.Get[collections.Collection](ada, "/collections/"+url.PathEscape(typed)).ID), id)
		}
		ada.Open("/collections").Shows("#collections", "Gödel’s Straße / 100% <b>", "0 sources")
		for name, cause := range map[string]string{"\u00a0\u200b": "a name", strings.Repeat("é", 101): "100 characters", "col_aaaaaaaaaaaaaaaaaaaa": "is an id"} {
			expect.Contains(t, ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, "/collections", lab.Fields{"name": name}).Detail, cause)
		}
		l.Must("collection", "add", "Moss")
		expect.Contains(t, l.Run("collection", "rename", id, "MOSS").Stderr, "already")
		expect.Contains(t, l.Must("collection", "rename", "moss", "MOSS"), "MOSS")
		expect.Contains(t, l.Must("collection", "rename", "moss", "Lichen"), "Lichen")
		expect.Contains(t, l.Must("collection", "rename", id, "Moss"), id)
		for _, path := range []string{"/sources?", "/search?q=moss&", "/search/counts?q=moss&", "/queue?", "/exports/sources.bib?", "/exports/claims.csv?"} {
			for _, name := range []string{"Mosses", "%20"} {
				expect.Contains(t, ada.Refused(http.StatusNotFound, http.MethodGet, path+"collection="+name, nil).Detail, "no collection named")
			}
		}
		l.Must("check")
	})
}

func TestCollectionsAreFilledAndNarrow(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada, visitor := s.Admin(), s.Visitor()
		known, outside := l.AddPaper(arxivtest.Invent("2403.00001")), l.AddPaper(arxivtest.Invent("2403.00002"))
		ada.Submit("/collections", url.Values{"name": {"Ferns"}}).Shows(".empty", "no source yet")
		expect.Equal(t, "the hits in an empty collection", lab.Get[operations.Results](visitor, "/search?q=shade&collection=ferns").Total, 0)

		l.Must("add", "--collection", "ferns", known)
		expect.Equal(t, "after adding a known paper", collected(visitor, "Ferns"), known)
		found := lab.Get[operations.Results](visitor, "/search?q=shade&collection=ferns")
		expect.Equal(t, "the hits", found.Total, lab.Get[operations.Results](visitor, "/search?q=shade&source="+known).Total)
		for _, hit := range found.Items {
			expect.Equal(t, "a hit's source", hit.Source, known)
		}
		counted := 0
		for _, value := range lab.Get[operations.Counts](visitor, "/search/counts?q=shade&collection=ferns").Filters[0].Values {
			counted += value.Hits
		}
		expect.Equal(t, "the hits by kind", counted, found.Total)
		visitor.Open("/search?q=shade&collection=ferns").Shows("#only-in", "Ferns")
		listed, _ := visitor.Assistant().Try("list_collections", lab.Fields{"collection": "ferns"})
		searched, _ := visitor.Assistant().Try("search", lab.Fields{"query": "shade", "collection": "ferns"})
		for _, text := range []string{
			listed, searched, l.Must("search", "--collection", "ferns", "shade"), l.Must("collection", "show", "ferns"),
			visitor.Download("/api/v1/exports/sources.bib?collection=ferns"), visitor.Download("/api/v1/exports/claims.csv?collection=ferns"),
		} {
			expect.Contains(t, text, "2403.00001")
			expect.Equal(t, "the other paper in "+text, strings.Contains(text, "2403.00002"), false)
		}

		file := l.AddedID("--collection", "Files", l.File("moss.md", []byte("# Moss\n\nMoss grows faster on north walls than on south walls.\n")))
		expect.Equal(t, "after adding a file", collected(visitor, "files"), file)
		l.Must("add", "--collection", "Listed", l.File("list.bib", []byte("@article{a, title={Lichen on Walls}, author={Ada Quill}, year={2020}}\n@misc{b, title={Shade}, eprint={2403.00002}, archivePrefix={arXiv}}\n")))
		expect.Contains(t, l.Must("collection", "show", "listed"), "Lichen on Walls", outside)

		refused := ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, "/collections/ferns/add", lab.Fields{"sources": []string{outside, "2403.99999"}})
		expect.Contains(t, refused.Detail, "2403.99999")
		expect.Equal(t, "after a refusal", collected(visitor, "Ferns"), known)
		expect.Equal(t, "the boxes to tick", ada.Open("/sources").Find("[form=ticked][name=sources]").Length(), 4)
		ada.Submit("/collections/add", url.Values{"collection": {"FERNS"}, "sources": {outside, file, file}}).Shows("h1", "Ferns 3 sources")
		visitor.Open(lab.SourceAt(outside)).Shows("#collections", "Ferns", "Listed").Shows(".history", "Put in a collection")
		l.Must("collection", "remove", "ferns", known, file)
		expect.Equal(t, "after taking two out", collected(visitor, "Ferns"), outside)
		l.Must("collection", "delete", "ferns")
		expect.Equal(t, "the sources that stay", len(lab.Get[view.List[sources.SourceSummary]](visitor, "/sources").Items), 4)
		expect.Contains(t, l.Must("collection", "add", "ferns"), "\t0\t")
		l.Must("check")
	})
}

func TestAWatchFillsACollection(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		paper := l.AddPaper(arxivtest.Invent("2403.00001"))
		l.Must("watch", "add", "ferns", "--since", "2000", "--wait", "--collection", "From the start")
		l.Must("watch", "add", "ferns", "--wait", "--collection", "Later")
		expect.Contains(t, l.Must("collection", "show", "from the start"), paper)
		expect.Contains(t, l.Must("collection", "show", "later"), paper)
	})
}

func TestMembershipFollowsMergesRemovalsAndArchives(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		duplicate, into := l.AddPaper(arxivtest.Invent("2403.00002")), l.AddPaper(arxivtest.Invent("2403.00001"))
		l.Must("collection", "add", "One", duplicate)
		l.Must("collection", "add", "Both", duplicate, into)
		merge := func() string {
			lab.Send[any](ada, http.MethodPost, lab.SourceAt(duplicate)+"/merge", lab.Fields{"into": into})
			return lab.Get[sources.Source](ada, lab.SourceAt(into)).ID
		}
		merged := merge()
		expect.Equal(t, "one, merged", collected(ada, "One"), merged)
		expect.Equal(t, "both, merged", collected(ada, "Both"), merged)
		expect.Contains(t, l.Must("search", "--collection", "One", "shade"), merged)
		lab.Send[any](ada, http.MethodDelete, lab.SourceAt(duplicate)+"/merge", nil)
		expect.Equal(t, "one, unmerged", collected(ada, "One"), duplicate)
		expect.Equal(t, "both, unmerged", collected(ada, "Both"), into+" "+duplicate)

		archive, other := filepath.Join(t.TempDir(), "backup.zip"), lab.New(t, testenv.Embedded(t))
		l.Must("export", archive)
		other.Must("import", archive)
		expect.Contains(t, other.Must("collection", "show", "both"), into, duplicate)

		l.Must("collection", "remove", "One", merge())
		expect.Equal(t, "one, after the merged source is taken out", collected(ada, "One"), "")
		l.Must("remove", merged, "--yes")
		expect.Equal(t, "both, after a removal", collected(ada, "Both"), "")
		l.Must("check")
	})
}

func TestManySuggestionsAreDecidedAtOnce(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		ben := s.Invite(ada, "ben", "Ben Moss", graph.RoleSteward, false)
		source := l.AddPaper(arxivtest.Invent("2403.00001"))
		ada.Open("/queue").Shows(".empty", "Nothing waits.", "Everything")
		ada.Submit("/collections/add", url.Values{"collection": {"Ferns"}, "sources": {source}})
		ben.Open("/queue").Shows(".empty", "Nothing waits.")
		ben.Submit("/collections/ferns/follow", nil)
		expect.Equal(t, "Ben's queue once he follows", waiting(ben, "show=relevant"), "suggested_instance suggested_instance")

		boxes := ada.Open("/queue?tick=all").Find("[name=ticked][checked]")
		ticked := []string{boxes.First().AttrOr("value", ""), boxes.Last().AttrOr("value", "")}
		first, second := lab.Get[tasks.Queue](ada, "/queue?show=relevant").Items[0], strings.Fields(ticked[1])[0]
		ada.Submit("/queue", url.Values{"action": {"accept"}}).Expect(http.StatusUnprocessableEntity).Shows("[role=alert]", "at least one")
		lab.Send[any](ben, http.MethodPost, lab.InstanceAt(*first.Instance)+"/dismiss", nil)
		ada.Submit("/queue", url.Values{"action": {"accept"}, "ticked": ticked}).Expect(http.StatusConflict).Shows("[role=alert]", "1 accepted, and 1 left", "dismissed in the meantime")
		expect.Equal(t, "what Ben dismissed", lab.Get[instances.Instance](ada, lab.InstanceAt(*first.Instance)).Standing, graph.Dismissed)
		expect.Equal(t, "the other", lab.Get[instances.Instance](ada, "/instances/"+second).Standing, graph.Accepted)
		ada.Submit("/queue", url.Values{"action": {"accept"}, "ticked": ticked[1:]}).Expect(http.StatusOK).Shows(".empty", "Nothing waits.")

		next := ada.Instance(l.AddPaper(arxivtest.Invent("2403.00002")), "shade")
		decided := lab.Send[operations.Decided](ada, http.MethodPost, "/queue/decisions", lab.Fields{"action": "dismiss", "items": []lab.Fields{{"id": "nothing"}, {"id": next.ID, "revision": "old"}, {"id": next.ID}}})
		expect.Equal(t, "the refused", len(decided.Failed), 2)
		expect.Equal(t, "the third", lab.Get[instances.Instance](ada, lab.InstanceAt(next)).Standing, graph.Dismissed)
	})
}
