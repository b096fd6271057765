package cli_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/cmd/testenv/thesaurus"
)

const paraphrase, sentence = "physicians treat illness", "Doctors cure disease."

func withThesaurus(l *lab.Lab) *thesaurus.Reader {
	reader := &thesaurus.Reader{Synonyms: map[string]string{"physicians": "doctors", "treat": "cure", "illness": "disease"}}
	l.WithReader(reader)
	l.Env["STEMMA_OFFLINE"] = "true"
	return reader
}

func note(l *lab.Lab, title string) string {
	return l.File("note.md", []byte("# "+title+"\n\nThe note on "+title+" begins here. "+sentence+"\n"))
}

func vectorFiles(l *lab.Lab) (files []string) {
	expect.NoError(l.T, fs.WalkDir(os.DirFS(l.Env["STEMMA_DATA"]), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(path, "vectors") {
			files = append(files, path)
		}
		return err
	}))
	return files
}

func TestAddWaitsForTheModelsOnlyWhenAsked(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		reader := withThesaurus(l)
		l.Must("add", note(l, "Ferns"))
		expect.Contains(t, l.Run("search", paraphrase).Stderr, "0 of 0 hits", "in the 0 of 1 texts")

		moss := l.AddedID("--wait-for-models", note(l, "Moss"))
		found := l.Run("search", paraphrase)
		expect.Contains(t, found.Stdout, moss, "by meaning", sentence)
		expect.Contains(t, found.Stderr, "1 of 1 hits", "in the 1 of 2 texts")
		expect.Equal(t, "the hits by words", l.Must("search", "--words-only", paraphrase), "")

		l.Must("reindex", "--wait-for-models")
		expect.Equal(t, "the readings of one text", reader.Times("note on Moss"), 1)
		expect.Contains(t, l.Run("search", paraphrase).Stderr, "2 of 2 hits", "by words and meaning")
		l.Must("check")

		expect.Equal(t, "the files of vectors", len(vectorFiles(l)), 4)
		l.Must("remove", moss, "--yes")
		expect.Equal(t, "the files after a removal", len(vectorFiles(l)), 2)
		expect.Contains(t, l.Run("search", paraphrase).Stderr, "1 of 1 hits")
	})
}

func TestAServerReadsOldAndNewTexts(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.Must("add", "--offline", note(l, "Ferns"))
		expect.Contains(t, l.Run("search", "ferns").Stderr, "by words alone, since the local models")
		reader := withThesaurus(l)
		server := l.Serve()
		l.Must("add", note(l, "Moss"))
		lab.Eventually(t, "both texts are read", func() bool { return strings.Contains(l.Run("search", paraphrase).Stderr, "2 of 2 hits") })
		l.Must("add", "--wait-for-models", note(l, "Ivy"))
		page := server.Visitor().Open("/search?q=physicians+treat+illness")
		expect.Contains(t, page.Says(".found"), "3 results", "Searched by words and meaning.", sentence, "alike in meaning")
		expect.Equal(t, "the readings of three texts", reader.Times("begins here"), 3)
	})
}

func TestASlowModelHoldsUpNeitherAddingNorStopping(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		begun := make(chan struct{})
		begin := sync.OnceFunc(func() { close(begun) })
		withThesaurus(l).Before = func(ctx context.Context, _ []string) error {
			begin()
			<-ctx.Done()
			return ctx.Err()
		}
		server := l.Serve()
		l.Must("add", note(l, "Ferns"))
		<-begun
		l.Must("add", note(l, "Moss"))
		server.Stop()
		withThesaurus(l)
		l.Must("reindex", "--wait-for-models")
		expect.Contains(t, l.Run("search", paraphrase).Stderr, "2 of 2 hits")
	})
}

func TestWaitingForModelsThatCannotWorkFails(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		fails := func(why string, args ...string) {
			t.Helper()
			done := l.Run(append([]string{"add", "--wait-for-models"}, args...)...)
			expect.Equal(t, "the exit code", done.Code, 1)
			expect.Contains(t, done.Stdout, "added")
			expect.Contains(t, done.Stderr, why)
		}
		fails("--no-models", note(l, "Ferns"))
		l.Env["STEMMA_NO_MODELS"] = ""
		fails("stemma models pull", "--offline", note(l, "Ivy"))
		fails("404", note(l, "Oak"))
		withThesaurus(l).Before = func(_ context.Context, texts []string) error {
			if slices.Contains(texts, "Moss") {
				return errors.New("out of memory")
			}
			return nil
		}
		fails("out of memory", note(l, "Moss"), note(l, "Elm"))
		expect.Contains(t, l.Must("search", paraphrase), "Elm")
		withThesaurus(l)
		l.Must("add", "--wait-for-models", note(l, "Moss"))
		expect.Contains(t, l.Must("search", paraphrase), "Moss")
	})
}

func TestImportMakesVectorsAgain(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		withThesaurus(l)
		l.Must("add", "--wait-for-models", note(l, "Ferns"))
		archive, restored := filepath.Join(t.TempDir(), "all.zip"), lab.New(t, testenv.Backend{})
		l.Must("export", archive)
		reader := withThesaurus(restored)
		restored.Must("import", "--wait-for-models", archive)
		expect.Equal(t, "the readings", reader.Times("begins here"), 1)
		expect.Contains(t, restored.Must("search", paraphrase), sentence)
	})
}
