package e2e

import (
	"bytes"
	"database/sql"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"stemma/cmd/internal/app"
	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/intake"
)

func (l *lab) inData(name ...string) string {
	return filepath.Join(append([]string{l.env["STEMMA_DATA"]}, name...)...)
}

// fails runs a command that has to fail, and to say the given things.
func (l *lab) fails(args []string, said ...string) {
	l.t.Helper()
	done := l.run(args...)
	equal(l.t, "the exit code of "+strings.Join(args, " "), done.code, 1)
	contains(l.t, done.stderr, said...)
}

// backUp stores a paper, and gives its id and an archive.
func (l *lab) backUp() (id, backup string) {
	id, backup = l.addPaper(arxivtest.Invent("2401.00001")), filepath.Join(l.t.TempDir(), "backup.zip")
	l.must("export", backup)
	return id, backup
}

// copied is an embedded lab with a copy of the data folder.
func (l *lab) copied(t *testing.T) *lab {
	other := &lab{t: t, arxiv: l.arxiv, env: maps.Clone(l.env)}
	other.env["STEMMA_DATA"] = t.TempDir()
	check(t, os.CopyFS(other.inData(), os.DirFS(l.inData())))
	return other
}

func contentOf(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func namesIn(t *testing.T, dir string) string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

// fileHarms are the ways in which a file goes bad.
var fileHarms = map[string]func(path string) error{
	"missing":   os.Remove,
	"empty":     func(path string) error { return os.Truncate(path, 0) },
	"garbled":   func(path string) error { return os.WriteFile(path, bytes.Repeat([]byte("rot "), 5000), 0o600) },
	"cut short": func(path string) error { return os.Truncate(path, 8192) },
}

// zeroPage blanks the first page of a table or an index in a SQLite file.
func zeroPage(t *testing.T, path, name string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	check(t, err)
	var page, size int
	err = db.QueryRowContext(t.Context(), "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?", name).Scan(&page, &size)
	check(t, errors.Join(err, db.Close()))
	data := contentOf(t, path)
	clear(data[(page-1)*size : page*size])
	check(t, os.WriteFile(path, data, 0o600))
}

func TestCommandsWithNothingToStoreMakeNoFolder(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		backup, parent := filepath.Join(t.TempDir(), "backup.zip"), l.inData()
		for _, data := range []string{filepath.Join(parent, "mistyped"), parent} {
			l.env["STEMMA_DATA"] = data
			for _, line := range []string{
				"export " + backup, "check", "search ferns", "show arxiv:2401.00001", "jobs", "jobs retry --all", "reindex", "reprocess",
				"watch list", "watch run", "account list", "account invitations", "account disable ada",
			} {
				l.fails(strings.Fields(line), "there is no data folder at "+data)
			}
		}
		equal(t, "what was made", namesIn(t, parent)+namesIn(t, filepath.Dir(backup)), "")
	})
}

func TestAnExportNeverCostsWhatTheLastOneHeld(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		_, backup := l.backUp()
		l.addPaper(arxivtest.Invent("2401.00002"))
		check(t, os.WriteFile(filepath.Join(filepath.Dir(backup), ".stemma-export-123"), []byte("half"), 0o600))
		contains(t, l.must("export", backup), "sources 2")
		whole := contentOf(t, backup)

		other := newLab(t, testenv.Embedded(t))
		other.addPaper(arxivtest.Invent("2401.00003"))
		other.fails([]string{"export", backup}, "was kept", "source records", "backup.new.zip")
		check(t, os.RemoveAll(l.inData("blobs")))
		for range 2 {
			l.fails([]string{"export", backup}, "was kept", "stored files: 4", "backup.partial.zip")
		}
		equal(t, "the backup is as it was", bytes.Equal(contentOf(t, backup), whole), true)
		equal(t, "the files", namesIn(t, filepath.Dir(backup)), "backup.new.zip backup.partial.zip backup.zip")

		other.must("export", "--force", backup)
		contains(t, l.must("import", "--check", backup), "sources 1")
	})
}

func TestAFolderThatLostItsGraphIsRefusedUntilItIsRestored(t *testing.T) {
	t.Parallel()
	sound := newLab(t, testenv.Embedded(t))
	id, backup := sound.backUp()
	other := newLab(t, testenv.Embedded(t))
	other.addPaper(arxivtest.Invent("2401.00002"))
	for name, harm := range fileHarms {
		t.Run(name, func(t *testing.T) {
			l := sound.copied(t)
			check(t, harm(l.inData("graph.db")))
			for _, args := range [][]string{{"export", backup}, {"add", "2401.00001"}, {"check"}} {
				l.fails(args, "stemma import BACKUP")
			}
			l.must("import", backup)
			contains(t, l.must("search", "ferns"), id)
			l.must("check")
			l.must("export", backup)
		})
	}
	l := sound.copied(t)
	check(t, os.WriteFile(l.inData("graph.db"), contentOf(t, other.inData("graph.db")), 0o600))
	l.fails([]string{"check"}, "graph.db holds another one")
	l.forgetGraph("embedded")
	l.fails([]string{"check"}, "graph.db holds another one")
	check(t, os.WriteFile(l.inData("graph.db"), contentOf(t, sound.inData("graph.db")), 0o600))
	l.must("check")
}

// forgetGraph leaves the folder as the first release wrote it, which did not name the graph.
func (l *lab) forgetGraph(stores string) {
	check(l.t, os.WriteFile(l.inData("stemma.json"), []byte(`{"format":1,"stores":"`+stores+`"}`), 0o600))
}

func TestAUsedFolderIsRefusedBesideAnotherNeo4j(t *testing.T) {
	l := serverLab(t)
	id, backup := l.backUp()
	second := l.elsewhere()
	second.must("account", "invite")
	second.must("search", "ferns")
	l.forgetGraph("server")
	l.must("check")
	old := l.copied(t)
	old.forgetGraph("server")

	testenv.Cypher(t, "MATCH (n) DETACH DELETE n")
	for _, used := range []*lab{l, second, old} {
		used.fails([]string{"account", "invite"}, "this Neo4j is empty", "stemma import BACKUP")
	}
	l.elsewhere().addPaper(arxivtest.Invent("2401.00002"))
	l.fails([]string{"import", backup}, "not empty")
	for _, used := range []*lab{l, second, old} {
		used.fails([]string{"check"}, "this Neo4j holds another one")
	}

	testenv.Cypher(t, "MATCH (n) DETACH DELETE n")
	l.must("import", backup)
	l.must("check")
	contains(t, second.must("search", "ferns"), id)
}

func TestWhatCanBeRebuiltBlocksNothing(t *testing.T) {
	t.Parallel()
	sound := newLab(t, testenv.Embedded(t))
	id, backup := sound.backUp()
	sound.arxiv.Add(arxivtest.Invent("2401.00002"))
	for name, harm := range fileHarms {
		t.Run(name, func(t *testing.T) {
			l := sound.copied(t)
			for _, file := range []string{"jobs.db", "stemma.json", "lock", "index/texts/store/root.bolt", "index/claims/index_meta.json"} {
				check(t, harm(l.inData(file)))
			}
			l.must("export", backup)
			l.must("add", "2401.00002")
			contains(t, l.must("search", "ferns"), id, "arxiv:2401.00002")
			l.must("check")
		})
	}
}

func TestDamagedJobsAreQueuedAgainFromTheGraph(t *testing.T) {
	t.Parallel()
	l := newLab(t, testenv.Embedded(t))
	a, err := app.Open(t.Context(), app.Config{Data: l.inData(), Offline: true, Idle: true, Creates: true}, newOutput())
	check(t, err)
	_, err = a.Pipeline.Intake.AddFile(t.Context(), "", intake.Upload{Name: "paper.html", Data: arxivtest.Invent("2401.00001").Page()})
	check(t, errors.Join(err, a.Close(t.Context())))
	zeroPage(t, l.inData("jobs.db"), "river_job")
	l.serve("--offline")
	eventually(t, "the paper is stored", func() bool { return l.run("show", "arxiv:2401.00001").code == 0 })
}

// follow runs the command that a piece of check's advice gives, and requires that no fault is left.
func (l *lab) follow(advice, backup string) {
	l.t.Helper()
	told := l.run("check")
	equal(l.t, "the exit code", told.code, 1)
	command := regexp.MustCompile(advice + ".*?`stemma (.*?)`").FindStringSubmatch(told.stderr)
	if command == nil {
		l.t.Fatalf("no advice %q in:\n%s%s", advice, told.stdout, told.stderr)
	}
	if strings.Contains(command[1], "NEW_FOLDER") {
		if l.env["STEMMA_DATA"] = l.t.TempDir(); l.env["STEMMA_NEO4J"] != "" {
			testenv.Cypher(l.t, "MATCH (n) DETACH DELETE n")
		}
	}
	args := strings.Fields(command[1])
	for i := range args {
		args[i] = strings.NewReplacer("BACKUP", backup, "NEW_FOLDER", l.inData()).Replace(args[i])
	}
	l.must(args...)
	equal(l.t, "faults after "+command[1], strings.Join(l.faults(), "\n"), "")
}

func TestTheAdviceOfCheckWorks(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		upload := l.file("paper.html", arxivtest.Invent("2401.00002").Page())
		l.must("add", "--offline", upload)
		_, backup := l.backUp()
		harmBlobs := func(harm string) {
			paths, err := filepath.Glob(l.inData("blobs", "*", "*.zst"))
			check(t, err)
			for _, path := range paths {
				check(t, fileHarms[harm](path))
			}
		}
		harmBlobs("garbled")
		l.follow("To mend a stored file", backup)

		harmBlobs("missing")
		l.fails([]string{"check"}, "add its document again")
		l.must("add", "2401.00001", upload)
		equal(t, "faults after adding again", strings.Join(l.faults(), "\n"), "")

		if l.env["STEMMA_NEO4J"] != "" {
			testenv.Cypher(t, "MATCH (e:Event {seq: 2}) DELETE e")
		} else {
			zeroPage(t, l.inData("graph.db"), "nodes_"+graph.WatchesByCreated.Index.Name)
		}
		l.follow("To mend the graph", backup)
	})
}

func TestCheckFindsABlankPageWhereverItIs(t *testing.T) {
	t.Parallel()
	sound := newLab(t, testenv.Embedded(t))
	_, backup := sound.backUp()
	for _, name := range []string{"nodes_" + graph.WatchesByCreated.Index.Name, "history", "changes", "nodes", "events", "log"} {
		t.Run(name, func(t *testing.T) {
			l := sound.copied(t)
			zeroPage(t, l.inData("graph.db"), name)
			contains(t, strings.Join(l.faults(), "\n"), "graph  the database's file is damaged")
			contains(t, l.run("import", backup).stderr, "It is kept as")
			l.must("check")
		})
	}
}

func TestCheckReportsAnEventThatCannotBeRead(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		_, backup := l.backUp()
		if l.env["STEMMA_NEO4J"] != "" {
			testenv.Cypher(t, "MATCH (e:Event {seq: 1}) SET e.kind = 7")
		} else {
			db, err := sql.Open("sqlite", l.inData("graph.db"))
			check(t, err)
			_, err = db.ExecContext(t.Context(), "UPDATE events SET data = 'rot' WHERE seq = 1")
			check(t, errors.Join(err, db.Close()))
		}
		contains(t, strings.Join(l.faults(), "\n"), "an event after number 0 cannot be read")
		l.follow("To mend the graph", backup)
	})
}

func TestAnExportReplacesWhatWasRemovedOnPurpose(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		s.invite(s.admin(), "bo", "Bo Marsh", graph.RoleSteward, false)
		l.addPaper(arxivtest.Invent("2401.00002"))
		id, backup := l.backUp()
		s.stop()
		l.must("remove", id, "--yes")
		l.must("account", "erase", "bo", "--yes")
		contains(t, l.must("export", backup), "sources 1", "stored files 2")
	})
}
