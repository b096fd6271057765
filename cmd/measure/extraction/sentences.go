package main

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"stemma/segment"
	"stemma/segment/sentence"
)

// sentences counts one as right only if both its ends are the treebank's.
func sentences(s setting) ([]row, error) {
	files, err := untar(filepath.Join(s.labelled, "craft-sentences", "dev.tar.gz"))
	if err != nil {
		return nil, err
	}
	var t tally
	for name, article := range files {
		id, isArticle := strings.CutSuffix(name, ".txt")
		if !isArticle {
			continue
		}
		wanted := map[string]int{}
		for line := range strings.Lines(files[id+".conllu"]) {
			if text, ok := strings.CutPrefix(line, "# text = "); ok {
				wanted[unspaced(text)]++
				t.wanted++
			}
		}
		for paragraph := range strings.Lines(article) {
			runes := []rune(paragraph)
			for _, r := range sentence.Split(segment.Passage{Text: paragraph}) {
				given := unspaced(string(runes[r.Start:r.End]))
				if t.given++; wanted[given] > 0 {
					wanted[given]--
					t.right++
				}
			}
		}
	}
	return []row{{fmt.Sprintf("CRAFT dev, %d sentences split exactly, F1", t.wanted), t.String(), "0.98"}}, nil
}

func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }

// untar gives an archive's files by their base names.
func untar(name string) (map[string]string, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		} else if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(archive)
		if err != nil {
			return nil, err
		}
		files[path.Base(header.Name)] = string(data)
	}
}
