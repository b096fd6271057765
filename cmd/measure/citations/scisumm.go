package citations

import (
	"fmt"
	"html"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"stemma/cmd/measure/dataset"

	"stemma/segment"
)

// topic is a paper of CL-SciSumm, with a passage for each sentence, and the sentences that cite it.
type topic struct {
	text     segment.Text
	citances []citance
}

type citance struct {
	words string
	// cited holds the ids of the passages that annotators chose.
	cited []string
}

// The files are not well-formed XML, and not all UTF-8.
var (
	part     = regexp.MustCompile(`(?s)<(ABSTRACT)>|<SECTION[^>]*?title\s*=\s*"([^"]*)"|<S\s+sid\s*=\s*"(\d+)"[^>]*>(.*?)</S>`)
	citation = regexp.MustCompile(`(?s)Citation Text:(.*?)\|\s*Reference Offset:([^|]*)\|`)
	tag      = regexp.MustCompile(`</?S\b[^>]*>`)
	number   = regexp.MustCompile(`\d+`)
)

// readTopics returns the topics in the order of their names.
func readTopics(archive string) ([]*topic, error) {
	files, err := dataset.Untar(archive)
	if err != nil {
		return nil, err
	}
	topics := map[string]*topic{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		name, content := path.Dir(path.Dir(file)), strings.ToValidUTF8(files[file], "")
		if topics[name] == nil {
			topics[name] = &topic{}
		}
		if path.Ext(file) == ".xml" {
			topics[name].readPaper(content)
		} else {
			topics[name].readCitances(content)
		}
	}
	var ordered []*topic
	for _, name := range slices.Sorted(maps.Keys(topics)) {
		ordered = append(ordered, topics[name])
	}
	return ordered, nil
}

func (t *topic) readPaper(content string) {
	var section segment.Section
	for _, found := range part.FindAllStringSubmatch(content, -1) {
		if found[3] == "" {
			section = segment.Section{ID: fmt.Sprint("s", len(t.text.Sections)), Title: found[2]}
			if found[1] != "" {
				section.Role = segment.RoleAbstract
			}
			t.text.Sections = append(t.text.Sections, section)
			continue
		}
		passage := segment.Passage{ID: found[3], Section: section.ID, Kind: segment.KindParagraph, Text: html.UnescapeString(found[4])}
		if passage.ID == "0" {
			passage.Kind, t.text.Facts.Title = segment.KindTitle, passage.Text
		}
		t.text.Passages = append(t.text.Passages, passage)
	}
}

func (t *topic) readCitances(content string) {
	for _, found := range citation.FindAllStringSubmatch(content, -1) {
		if cited := number.FindAllString(found[2], -1); len(cited) > 0 {
			t.citances = append(t.citances, citance{html.UnescapeString(tag.ReplaceAllString(found[1], " ")), cited})
		}
	}
}
