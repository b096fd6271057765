package cli_test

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
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/intake"
)

func inData(l *lab.Lab, name ...string) string {
	return filepath.Join(append([]string{l.Env["STEMMA_DATA"]}, name...)...)
}

// fails runs a command that has to fail, and to say the given things.
func fails(l *lab.Lab, args []string, said ...string) {
	l.T.Helper()
	done := l.Run(args...)
	expect.Equal(l.T, "the exit code of "+strings.Join(args, " "), done.Code, 1)
	expect.Contains(l.T, done.Stderr, said...)
}

// backUp stores a paper, and gives its id and an archive.
func backUp(l *lab.Lab) (id, backup string) {
	id, backup = l.AddPaper(arxivtest.Invent("2401.00001")), filepath.Join(l.T.TempDir(), "backup.zip")
	l.Must("export", backup)
	return id, backup
}

// copied is an embedded lab with a copy of the data folder.
func copied(l *lab.Lab, t *testing.T) *lab.Lab {
	other := &lab.Lab{T: t, Arxiv: l.Arxiv, Env: maps.Clone(l.Env)}
	other.Env["STEMMA_DATA"] = t.TempDir()
	expect.NoError(t, os.CopyFS(inData(other), os.DirFS(inData(l))))
	return other
}

func contentOf(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	expect.NoError(t, err)
	return data
}

func namesIn(t *testing.T, dir string) string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	expect.NoError(t, err)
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
	expect.NoError(t, err)
	var page, size int
	err = db.QueryRowContext(t.Context(), "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?", name).Scan(&page, &size)
	expect.NoError(t, errors.Join(err, db.Close()))
	data := contentOf(t, path)
	clear(data[(page-1)*size : page*size])
	expect.NoError(t, os.WriteFile(path, data, 0o600))
}

func TestCommandsWithNothingToStoreMakeNoFolder(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		backup, parent := filepath.Join(t.TempDir(), "backup.zip"), inData(l)
		for _, data := range []string{filepath.Join(parent, "mistyped"), parent} {
			l.Env["STEMMA_DATA"] = data
			for _, line := range []string{
				"export " + backup, "check", "search ferns", "show arxiv:2401.00001", "jobs", "jobs retry --all", "reindex", "reprocess",
				"watch list", "watch run", "account list", "account invitations", "account disable ada",
			} {
				fails(l, strings.Fields(line), "there is no data folder at "+data)
			}
		}
		expect.Equal(t, "what was made", namesIn(t, parent)+namesIn(t, filepath.Dir(backup)), "")
	})
}

func TestAnExportNeverCostsWhatTheLastOneHeld(t *testing.T) {
	testenv.Long(t, "tries every kind of damage")
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		_, backup := backUp(l)
		l.AddPaper(arxivtest.Invent("2401.00002"))
		expect.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(backup), ".stemma-export-123"), []byte("half"), 0o600))
		expect.Contains(t, l.Must("export", backup), "sources 2")
		whole := contentOf(t, backup)

		other := lab.New(t, testenv.Embedded(t))
		other.AddPaper(arxivtest.Invent("2401.00003"))
		fails(other, []string{"export", backup}, "was kept", "source records", "backup.new.zip")
		expect.NoError(t, os.RemoveAll(inData(l, "blobs")))
		for range 2 {
			fails(l, []string{"export", backup}, "was kept", "stored files: 4", "backup.partial.zip")
		}
		expect.Equal(t, "the backup is as it was", bytes.Equal(contentOf(t, backup), whole), true)
		expect.Equal(t, "the files", namesIn(t, filepath.Dir(backup)), "backup.new.zip backup.partial.zip backup.zip")

		other.Must("export", "--force", backup)
		expect.Contains(t, l.Must("import", "--check", backup), "sources 1")
	})
}

func TestAFolderThatLostItsGraphIsRefusedUntilItIsRestored(t *testing.T) {
	testenv.Long(t, "tries every kind of damage")
	t.Parallel()
	sound := lab.New(t, testenv.Embedded(t))
	id, backup := backUp(sound)
	other := lab.New(t, testenv.Embedded(t))
	other.AddPaper(arxivtest.Invent("2401.00002"))
	for name, harm := range fileHarms {
		t.Run(name, func(t *testing.T) {
			l := copied(sound, t)
			expect.NoError(t, harm(inData(l, "graph.db")))
			for _, args := range [][]string{{"export", backup}, {"add", "2401.00001"}, {"check"}} {
				fails(l, args, "stemma import BACKUP")
			}
			l.Must("import", backup)
			expect.Contains(t, l.Must("search", "ferns"), id)
			l.Must("check")
			l.Must("export", backup)
		})
	}
	l := copied(sound, t)
	expect.NoError(t, os.WriteFile(inData(l, "graph.db"), contentOf(t, inData(other, "graph.db")), 0o600))
	fails(l, []string{"check"}, "graph.db holds another one")
	forgetGraph(l, "embedded")
	fails(l, []string{"check"}, "graph.db holds another one")
	expect.NoError(t, os.WriteFile(inData(l, "graph.db"), contentOf(t, inData(sound, "graph.db")), 0o600))
	l.Must("check")
}

// forgetGraph leaves the folder as the first release wrote it, which did not name the graph.
func forgetGraph(l *lab.Lab, stores string) {
	expect.NoError(l.T, os.WriteFile(inData(l, "stemma.json"), []byte(`{"format":1,"stores":"`+stores+`"}`), 0o600))
}

func TestAUsedFolderIsRefusedBesideAnotherNeo4j(t *testing.T) {
	l := lab.OnServers(t)
	id, backup := backUp(l)
	second := l.Elsewhere()
	second.Must("account", "invite")
	second.Must("search", "ferns")
	forgetGraph(l, "server")
	l.Must("check")
	old := copied(l, t)
	forgetGraph(old, "server")

	testenv.Cypher(t, "MATCH (n) DETACH DELETE n")
	for _, used := range []*lab.Lab{l, second, old} {
		fails(used, []string{"account", "invite"}, "this Neo4j is empty", "stemma import BACKUP")
	}
	l.Elsewhere().AddPaper(arxivtest.Invent("2401.00002"))
	fails(l, []string{"import", backup}, "not empty")
	for _, used := range []*lab.Lab{l, second, old} {
		fails(used, []string{"check"}, "this Neo4j holds another one")
	}

	testenv.Cypher(t, "MATCH (n) DETACH DELETE n")
	l.Must("import", backup)
	l.Must("check")
	expect.Contains(t, second.Must("search", "ferns"), id)
}

func TestWhatCanBeRebuiltBlocksNothing(t *testing.T) {
	testenv.Long(t, "tries every kind of damage")
	t.Parallel()
	sound := lab.New(t, testenv.Embedded(t))
	id, backup := backUp(sound)
	sound.Arxiv.Add(arxivtest.Invent("2401.00002"))
	for name, harm := range fileHarms {
		t.Run(name, func(t *testing.T) {
			l := copied(sound, t)
			for _, file := range []string{"jobs.db", "stemma.json", "lock", "index/texts/store/root.bolt", "index/claims/index_meta.json"} {
				expect.NoError(t, harm(inData(l, file)))
			}
			l.Must("export", backup)
			l.Must("add", "2401.00002")
			expect.Contains(t, l.Must("search", "ferns"), id, "arxiv:2401.00002")
			l.Must("check")
		})
	}
}

func TestDamagedJobsAreQueuedAgainFromTheGraph(t *testing.T) {
	t.Parallel()
	l := lab.New(t, testenv.Embedded(t))
	a, err := app.Open(t.Context(), app.Config{Data: inData(l), Offline: true, Idle: true, Creates: true}, lab.NewOutput())
	expect.NoError(t, err)
	_, err = a.Pipeline.Intake.AddFile(t.Context(), "", intake.Upload{Name: "paper.html", Data: arxivtest.Invent("2401.00001").Page()})
	expect.NoError(t, errors.Join(err, a.Close(t.Context())))
	zeroPage(t, inData(l, "jobs.db"), "river_job")
	l.Serve("--offline")
	lab.Eventually(t, "the paper is stored", func() bool { return l.Run("show", "arxiv:2401.00001").Code == 0 })
}

// follow runs the command that a piece of check's advice gives, and requires that no fault is left.
func follow(l *lab.Lab, advice, backup string) {
	l.T.Helper()
	told := l.Run("check")
	expect.Equal(l.T, "the exit code", told.Code, 1)
	command := regexp.MustCompile(advice + ".*?`stemma (.*?)`").FindStringSubmatch(told.Stderr)
	if command == nil {
		l.T.Fatalf("no advice %q in:\n%s%s", advice, told.Stdout, told.Stderr)
	}
	if strings.Contains(command[1], "NEW_FOLDER") {
		if l.Env["STEMMA_DATA"] = l.T.TempDir(); l.Env["STEMMA_NEO4J"] != "" {
			testenv.Cypher(l.T, "MATCH (n) DETACH DELETE n")
		}
	}
	args := strings.Fields(command[1])
	for i := range args {
		args[i] = strings.NewReplacer("BACKUP", backup, "NEW_FOLDER", inData(l)).Replace(args[i])
	}
	l.Must(args...)
	expect.Equal(l.T, "faults after "+command[1], strings.Join(l.Faults(), "\n"), "")
}

func TestTheAdviceOfCheckWorks(t *testing.T) {
	testenv.Long(t, "tries every kind of damage")
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		upload := l.File("paper.html", arxivtest.Invent("2401.00002").Page())
		l.Must("add", "--offline", upload)
		_, backup := backUp(l)
		harmBlobs := func(harm string) {
			paths, err := filepath.Glob(inData(l, "blobs", "*", "*.zst"))
			expect.NoError(t, err)
			for _, path := range paths {
				expect.NoError(t, fileHarms[harm](path))
			}
		}
		harmBlobs("garbled")
		follow(l, "To mend a stored file", backup)

		harmBlobs("missing")
		fails(l, []string{"check"}, "add its document again")
		l.Must("add", "2401.00001", upload)
		expect.Equal(t, "faults after adding again", strings.Join(l.Faults(), "\n"), "")

		if l.Env["STEMMA_NEO4J"] != "" {
			testenv.Cypher(t, "MATCH (e:Event {seq: 2}) DELETE e")
		} else {
			zeroPage(t, inData(l, "graph.db"), "nodes_"+graph.WatchesByCreated.Index.Name)
		}
		follow(l, "To mend the graph", backup)
	})
}

func TestCheckFindsABlankPageWhereverItIs(t *testing.T) {
	testenv.Long(t, "tries every page of a file")
	t.Parallel()
	sound := lab.New(t, testenv.Embedded(t))
	_, backup := backUp(sound)
	for _, name := range []string{"nodes_" + graph.WatchesByCreated.Index.Name, "history", "changes", "nodes", "events", "log"} {
		t.Run(name, func(t *testing.T) {
			l := copied(sound, t)
			zeroPage(t, inData(l, "graph.db"), name)
			expect.Contains(t, strings.Join(l.Faults(), "\n"), "graph  the database's file is damaged")
			expect.Contains(t, l.Run("import", backup).Stderr, "It is kept as")
			l.Must("check")
		})
	}
}

func TestCheckReportsAnEventThatCannotBeRead(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		_, backup := backUp(l)
		if l.Env["STEMMA_NEO4J"] != "" {
			testenv.Cypher(t, "MATCH (e:Event {seq: 1}) SET e.kind = 7")
		} else {
			db, err := sql.Open("sqlite", inData(l, "graph.db"))
			expect.NoError(t, err)
			_, err = db.ExecContext(t.Context(), "UPDATE events SET data = 'rot' WHERE seq = 1")
			expect.NoError(t, errors.Join(err, db.Close()))
		}
		expect.Contains(t, strings.Join(l.Faults(), "\n"), "an event after number 0 cannot be read")
		follow(l, "To mend the graph", backup)
	})
}

func TestAnExportReplacesWhatWasRemovedOnPurpose(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		s.Invite(s.Admin(), "bo", "Bo Marsh", graph.RoleSteward, false)
		l.AddPaper(arxivtest.Invent("2401.00002"))
		id, backup := backUp(l)
		s.Stop()
		l.Must("remove", id, "--yes")
		l.Must("account", "erase", "bo", "--yes")
		expect.Contains(t, l.Must("export", backup), "sources 1", "stored files 2")
	})
}
