package project_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"stemma/segment"
	"stemma/segment/project"
)

const paper = `\documentclass{article}\begin{document}Tea\end{document}`

// zipOf takes names and contents in turn. A content that starts with an arrow makes a link.
func zipOf(t testing.TB, entries ...string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(entries); i += 2 {
		header := &zip.FileHeader{Name: entries[i], Method: zip.Deflate}
		content, isLink := strings.CutPrefix(entries[i+1], "->")
		if isLink {
			header.SetMode(fs.ModeSymlink)
		}
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestTheMainFileIsFound(t *testing.T) {
	for want, entries := range map[string][]string{
		"tea.tex":      {"My paper/tea.tex", paper, "My paper/intro.tex", "% " + paper, "__MACOSX/My paper/._tea.tex", paper, ".DS_Store", ""},
		"main.tex":     {"main.tex", paper, "old.tex", paper, "README.md", "# Tea"},
		"a.tex":        {"a.tex", paper, "supplement.tex", paper, "b.tex", `\documentclass[a]{subfiles}`, "fig.tex", `\documentclass{standalone}`},
		"cites.tex":    {"cites.tex", paper + `\bibliography{r}`, "other.tex", paper},
		"src/deep.tex": {`src\deep.tex`, paper, "README.md", "# Tea"},
		"draft.qmd":    {"draft.qmd", "Tea", "README.md", "# Tea"},
	} {
		if files, err := project.Open(zipOf(t, entries...)); err != nil || files.Main != want {
			t.Errorf("got %+v, %v, want %s", files, err, want)
		}
	}
}

func TestBadZipsAreRefusedWithTheCause(t *testing.T) {
	var many []string
	for i := range project.MaxEntries + 1 {
		many = append(many, fmt.Sprint(i, "/"), "")
	}
	for want, data := range map[string][]byte{
		"several manuscripts (a.tex, b.tex)": zipOf(t, "a.tex", paper, "b.tex", paper),
		"no manuscript":                      zipOf(t, "a.png", "", "inner.zip", string(zipOf(t, "main.tex", paper))),
		`"../a.tex" lies outside`:            zipOf(t, "main.tex", paper, "../a.tex", ""),
		`"/a.tex" lies outside`:              zipOf(t, "main.tex", paper, "/a.tex", ""),
		"damaged or cut short":               zipOf(t, "main.tex", paper)[:40],
		"over the limit of 20 MB":            zipOf(t, "main.tex", strings.Repeat(" ", project.MaxFileBytes+1)),
		"more than 10000 files":              zipOf(t, many...),
		"nested more than":                   zipOf(t, strings.Repeat("a/", 40)+"main.tex", paper),
	} {
		if _, err := project.Open(data); !segment.Refused(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestALinkInAZipIsNotFollowed(t *testing.T) {
	files, err := project.Open(zipOf(t, "main.tex", paper, "link.tex", "->../notes.tex"))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := files.Read("link.tex"); !errors.Is(err, project.ErrOutside) {
		t.Errorf("got %q, %v", data, err)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(zipOf(f, "p/main.tex", paper, "p/a/b.tex", "x", "__MACOSX/c", "->d"))
	f.Add(zipOf(f, "a.md", "Tea"))
	f.Fuzz(func(t *testing.T, data []byte) {
		files, err := project.Open(data)
		if err != nil {
			if !segment.Refused(err) {
				t.Fatal(err)
			}
			return
		}
		main, err := files.Read(files.Main)
		if err != nil {
			return
		}
		packed, err := files.Pack()
		if err == nil {
			files, err = project.Open(packed)
		}
		if err != nil {
			t.Fatal(err)
		}
		if again, err := files.Read(files.Main); err != nil || !bytes.Equal(again, main) {
			t.Fatalf("after packing, the main file is %q, %v", again, err)
		}
	})
}
