package manuscript_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stemma/ingest/manuscript"
	"stemma/segment/divide"
)

func write(t *testing.T, files map[string]string) (folder string, paths []string) {
	t.Helper()
	folder = t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path)
	}
	return folder, paths
}

func TestADocumentHoldsOnlyTheFilesThatItsManuscriptNeeds(t *testing.T) {
	folder, _ := write(t, map[string]string{
		"outside.tex":       "Secret",
		"paper/main.tex":    `\documentclass{article}\begin{document}\input{a/intro}\input{../outside}\input{link}\input{up/outside}\bibliography{refs}\end{document}`,
		"paper/a/intro.tex": `Hot \citep{k}.`, "paper/refs.bib": `@book{k, author={Ann Smith}, title={Tea}, year=2020}`, "paper/diary.tex": "Secret",
	})
	folder = filepath.Join(folder, "paper")
	for link, target := range map[string]string{"link.tex": "../outside.tex", "up": ".."} {
		if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
			t.Fatal(err)
		}
	}
	for _, path := range []string{folder, filepath.Join(folder, "main.tex")} {
		document, err := manuscript.Read(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		archive, err := zip.NewReader(bytes.NewReader(document.Data), int64(len(document.Data)))
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, file := range archive.File {
			names = append(names, file.Name)
		}
		if got := strings.Join(names, " "); got != "a/intro.tex main.tex refs.bib" {
			t.Errorf("it holds %s", got)
		}
		text, err := divide.Document(t.Context(), document.Data, divide.Origin{Name: document.Name})
		if err != nil || len(text.Passages) != 1 || text.Passages[0].Text != "Hot (Smith, 2020)." || len(text.Warnings) != 3 {
			t.Errorf("got %+v, %v", text, err)
		}
	}
}

func TestAProjectsPartsAreToldFromPapers(t *testing.T) {
	const paper = `\documentclass{article}\begin{document}\input{intro}\includegraphics[width=1cm]{cups}\end{document}`
	folder, paths := write(t, map[string]string{
		"list.bib": "", "loose.tex": "Tea", "one.pdf": "",
		"draft/main.tex": paper, "draft/main.pdf": "", "draft/intro.tex": "", "draft/refs.bib": "", "draft/cups.pdf": "", "draft/figures/old.pdf": "",
		"draft/README.md": "", "draft/style.sty": "", "draft/smith2020.pdf": "", "draft/second.tex": paper,
	})
	parts := manuscript.PartsAmong(paths)
	paths = slices.DeleteFunc(paths, func(path string) bool { return parts[path] })
	slices.Sort(paths)
	got := filepath.ToSlash(strings.ReplaceAll(strings.Join(paths, " "), folder+string(filepath.Separator), ""))
	if want := "draft/main.tex draft/second.tex draft/smith2020.pdf list.bib loose.tex one.pdf"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
