package main

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// claim is a query. The abstracts that it cites are the relevant ones, as in BEIR.
type claim struct {
	Text  string `json:"claim"`
	Cited []int  `json:"cited_doc_ids"`
}

func readClaims(path string) (claims []claim, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for lines := json.NewDecoder(file); lines.More(); {
		var next claim
		if err := lines.Decode(&next); err != nil {
			return nil, fmt.Errorf("read %s: %w", path, err)
		}
		claims = append(claims, next)
	}
	return claims, nil
}

const article = `<?xml version="1.0" encoding="UTF-8"?>
<article><front><article-meta><article-id pub-id-type="publisher-id">%d</article-id>
<title-group><article-title>%s</article-title></title-group>
<abstract><p>%s</p></abstract></article-meta></front></article>
`

// writeArticles saves each abstract as a JATS file, and gives the set's number for the id that its source will have.
func writeArticles(archivePath, folder string) (map[string]int, error) {
	archive, err := zip.OpenReader(archivePath)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	file, err := archive.Open("corpus_train.csv")
	if err != nil {
		return nil, err
	}
	records, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return nil, err
	}
	numbers := map[string]int{}
	for _, record := range records[1:] {
		number, err := strconv.Atoi(record[0])
		if err != nil {
			return nil, err
		}
		content := fmt.Appendf(nil, article, number, html.EscapeString(record[1]), html.EscapeString(unprint(record[2])))
		if err := os.WriteFile(filepath.Join(folder, record[0]+".xml"), content, 0o600); err != nil {
			return nil, err
		}
		numbers[fmt.Sprintf("sha256:%x", sha256.Sum256(content))] = number
	}
	return numbers, nil
}

var (
	pythonString = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`)
	// Python escapes only what does not print: line ends, and odd kinds of space.
	pythonSpace = regexp.MustCompile(`\\(?:[nt]|u[0-9a-f]{4}|x[0-9a-f]{2})`)
)

// unprint joins the sentences of an abstract that the set prints as a Python list.
func unprint(printed string) string {
	var sentences []string
	for _, quoted := range pythonString.FindAllString(printed, -1) {
		sentences = append(sentences, quoted[1:len(quoted)-1])
	}
	return strings.ReplaceAll(pythonSpace.ReplaceAllString(strings.Join(sentences, " "), " "), `\'`, "'")
}
