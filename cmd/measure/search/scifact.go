package search

import (
	"crypto/sha256"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"stemma/cmd/measure/dataset"
)

const article = `<?xml version="1.0" encoding="UTF-8"?>
<article><front><article-meta><article-id pub-id-type="publisher-id">%d</article-id>
<title-group><article-title>%s</article-title></title-group>
<abstract><p>%s</p></abstract></article-meta></front></article>
`

// writeArticles saves each abstract as a JATS file, and gives the set's number for the id that its source will have.
func writeArticles(archivePath, folder string) (map[string]int, error) {
	records, err := dataset.SciFactCorpus(archivePath)
	if err != nil {
		return nil, err
	}
	numbers := map[string]int{}
	for _, record := range records[1:] {
		number, err := strconv.Atoi(record[0])
		if err != nil {
			return nil, err
		}
		abstract := strings.ReplaceAll(strings.Join(dataset.Unprint(record[2]), " "), `\t`, " ")
		content := fmt.Appendf(nil, article, number, html.EscapeString(record[1]), html.EscapeString(abstract))
		if err := os.WriteFile(filepath.Join(folder, record[0]+".xml"), content, 0o600); err != nil {
			return nil, err
		}
		numbers[fmt.Sprintf("sha256:%x", sha256.Sum256(content))] = number
	}
	return numbers, nil
}
