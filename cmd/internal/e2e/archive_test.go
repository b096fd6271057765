package e2e

import (
	"archive/zip"
	"bytes"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/graph/store/neo4j"
	"stemma/graph/store/sqlite"
	"stemma/graph/store/storetest"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/sources"
)

// dump reads a lab's graph while nothing runs on it, without the secrets that archives leave out.
func (l *lab) dump() []string {
	store := l.openStore()
	defer store.Close()
	return slices.DeleteFunc(storetest.Dump(l.t, store), func(line string) bool {
		return strings.HasPrefix(line, "sec_") && !strings.Contains(line, `"purpose":"token"`)
	})
}

// moveThrough carries a graph through an archive into each of the other labs in turn.
func moveThrough(from *lab, others ...*lab) {
	t, file := from.t, filepath.Join(from.t.TempDir(), "moving.zip")
	from.must("export", file)
	want := from.dump()
	for _, to := range others {
		to.must("import", file)
		if diff := cmp.Diff(want, to.dump()); diff != "" {
			t.Fatalf("the graph changed on its way:\n%.4000s", diff)
		}
		to.must("export", file)
	}
}

func serverLab(t *testing.T) *lab {
	return newLab(t, testenv.Backend{PostgresURL: testenv.Postgres(t), Neo4jURI: testenv.Neo4j(t)})
}

func TestEveryKindOfRecordMovesToNeo4jAndBack(t *testing.T) {
	server, laptop, back := serverLab(t), newLab(t, testenv.Embedded(t)), newLab(t, testenv.Embedded(t))
	laptop.withModel(readsFerns)
	s := laptop.serve("--demo")
	ada, id := s.admin(), laptop.addPaper(licensedPaper())
	workOn(ada, s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), id, laptop.addPaper(arxivtest.Invent("2403.00009")))
	ada.paperFinding(laptop, "2403.00020", "shade does not increase the growth of ferns.")
	laptop.must("watch", "add", "ferns", "--since", "2000", "--wait")
	copied := ada.open("/sources/" + id + "/copy").text("body")
	source := get[sources.Source](ada, "/sources/"+id)
	s.stop()
	held := strings.Join(laptop.dump(), "\n")
	equal(t, "the graph holds the model's key", strings.Contains(held, modelKey), false)
	for _, kind := range graph.Kinds() {
		equal(t, "the graph has a "+string(kind.Label), kind.Derived || strings.Contains("\n"+held, "\n"+kind.Prefix+"_"), true)
	}

	moveThrough(laptop, server, back)

	for _, moved := range []*lab{server, back} {
		s := moved.serve()
		u := s.visitor()
		u.submit("/sign-in", url.Values{"handle": {"ada"}, "password": {testPassword}}).expect(http.StatusOK)
		u.api.Token = ada.api.Token
		equal(t, "the source", cmp.Diff(source, get[sources.Source](u, "/sources/"+id)), "")
		equal(t, "the stored copy", u.open("/sources/"+id+"/copy").text("body"), copied)
		contains(t, moved.must("search", "quillwort"), id)
		u.open("/queue").shows("main", "Shade and the Growth of Ferns")
		s.stop()
	}
}

func TestTheCorpusMovesToNeo4jAndBack(t *testing.T) {
	corpus := testenv.Shared(t, "corpus")
	server, laptop, back := serverLab(t), newLab(t, testenv.Embedded(t)), newLab(t, testenv.Embedded(t))
	laptop.must("add", "--offline", filepath.Join(corpus, "arxiv-html"), filepath.Join(corpus, "jats"))
	moveThrough(laptop, server, back)
}

func TestArchivesCostNothingByMistake(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		id, notes := l.addPaper(licensedPaper()), l.file("notes.txt", []byte("my notes"))
		s := l.serve()
		contains(t, l.run("export", notes).stderr, "is not an archive")
		contains(t, l.run("export", filepath.Join(notes+".d", "backup.zip")).stderr, "cannot write in")
		backup := filepath.Join(filepath.Dir(notes), "backup.zip")
		contains(t, l.must("export", backup), "sources 1")
		s.invite(s.admin(), "sam", "Sam Vale", graph.RoleSteward, false).refused(http.StatusForbidden, http.MethodGet, "/archive", nil)
		contains(t, l.run("import", backup).stderr, "stop it first")
		s.stop()
		contains(t, l.run("import", backup).stderr, "not empty")
		contains(t, l.must("import", "--check", backup), "sound")
		contains(t, l.must("show", id), "Ferns")

		whole, err := os.ReadFile(backup)
		check(t, err)
		members, err := zip.NewReader(bytes.NewReader(whole), int64(len(whole)))
		check(t, err)
		start, err := members.File[0].DataOffset()
		check(t, err)
		whole[start+int64(members.File[0].CompressedSize64/2)] ^= 1
		fresh := &lab{t: t, env: map[string]string{"STEMMA_DATA": filepath.Join(t.TempDir(), "new")}}
		for _, bad := range []string{notes, l.file("flipped.zip", whole), l.file("cut.zip", whole[:len(whole)/3])} {
			contains(t, fresh.run("import", bad).stderr, "damaged")
		}
		_, err = os.Stat(fresh.env["STEMMA_DATA"])
		equal(t, "a refused archive made no folder", os.IsNotExist(err), true)
	})
}

func (l *lab) openStore() (store graph.Store) {
	var err error
	if uri := l.env["STEMMA_NEO4J"]; uri != "" {
		store, err = neo4j.Open(l.t.Context(), uri)
	} else {
		store, err = sqlite.Open(l.t.Context(), filepath.Join(l.env["STEMMA_DATA"], "graph.db"))
	}
	check(l.t, err)
	return store
}
