package arxiv

import (
	"errors"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stemma/cmd/testenv"
	"stemma/ingest/fetch"
	"stemma/segment"
	"stemma/segment/ident"
)

func recorded(t *testing.T, name string) (Entries, error) {
	t.Helper()
	body, err := os.ReadFile(testenv.Shared(t, "corpus/services/arxiv-"+name))
	if err != nil {
		t.Fatal(err)
	}
	return parseFeed(body)
}

func TestRecordedEntry(t *testing.T) {
	entries, err := recorded(t, "api-hep-th-9711200.xml")
	got, _ := entries.Find(ident.Arxiv{ID: "hep-th/9711200"})
	want := segment.Facts{
		Kind: segment.WorkPreprint, Publisher: "arXiv", Authors: []string{"Juan M. Maldacena"},
		Title:   "The Large N Limit of Superconformal Field Theories and Supergravity",
		ArxivID: "hep-th/9711200", Version: 3, VersionDate: "1998-01-22", Published: "1997-11-27",
		DOI: "10.48550/arxiv.hep-th/9711200", JournalDOI: "10.1023/a:1026654312961",
		URL: "https://arxiv.org/abs/hep-th/9711200", Categories: []string{"hep-th"}, Abstract: got.Abstract,
	}
	if diff := cmp.Diff(want, got.Facts); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if _, found := entries.Find(ident.Arxiv{ID: "hep-th/9711200", Version: 1}); found {
		t.Error("the entry of v3 was taken for v1")
	}
}

func TestRecordedLists(t *testing.T) {
	for name, want := range map[string]int{"1207.7214": 1, "1706.03762": 1, "cs.LG-5-entries": 5, "search-page1": 10, "search-page2": 10, "zero-results": 0} {
		entries, err := recorded(t, "api-"+name+".xml")
		if err != nil || len(entries) != want {
			t.Errorf("%s: %d entries and %v, want %d", name, len(entries), err, want)
		}
		for _, facts := range entries {
			if facts.Title == "" || facts.Abstract == "" || facts.Version == 0 || facts.VersionDate < facts.Published || len(facts.Authors) == 0 || facts.Authors[0][0] == ' ' {
				t.Errorf("%s: %+v", name, facts)
			}
		}
	}
}

func TestRecordedErrors(t *testing.T) {
	for name, blamed := range map[string]bool{"bad-id": true, "start": false} {
		_, err := recorded(t, "api-error-"+name+".xml")
		if rejection, ok := errors.AsType[*Rejection](err); !ok || rejection.Blames(ident.Arxiv{ID: "abc"}) != blamed {
			t.Errorf("%s gives %v", name, err)
		}
	}
	_, err := recorded(t, "rate-exceeded.txt")
	if failure, ok := errors.AsType[*fetch.Failure](err); !ok || !failure.Passing {
		t.Errorf("an answer that is no feed gives %v", err)
	}
}
