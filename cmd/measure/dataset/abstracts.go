// Package dataset reads the documents and the public labelled sets that Stemma is trained and measured on.
package dataset

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/csv"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"stemma/readings/assist/extract/role"
	"stemma/segment"
	"stemma/segment/english"
)

// Split is a part of a set.
type Split string

// The splits.
const (
	Train Split = "train"
	Dev   Split = "dev"
	Test  Split = "test"
)

var csRoles = map[string]role.Role{
	"background": role.Background, "objective": role.Objective, "method": role.Method, "result": role.Finding, "other": role.Other,
}

// CSAbstruct reads abstracts from computer science. Those that are also in train are left out of the other splits.
func CSAbstruct(folder string, split Split) ([]role.Abstract, error) {
	abstracts, err := readCSAbstruct(folder, split)
	if err != nil || split == Train {
		return abstracts, err
	}
	trained, err := readCSAbstruct(folder, Train)
	seen := map[string]bool{}
	for _, abstract := range trained {
		seen[strings.Join(abstract.Sentences, " ")] = true
	}
	return slices.DeleteFunc(abstracts, func(a role.Abstract) bool { return seen[strings.Join(a.Sentences, " ")] }), err
}

func readCSAbstruct(folder string, split Split) (abstracts []role.Abstract, err error) {
	path := filepath.Join(folder, "csabstruct", string(split)+".jsonl")
	if split != Test {
		path += ".gz"
	}
	lines, err := JSONLines[struct {
		Sentences, Labels []string
		Confs             []float64
	}](path)
	for _, line := range lines {
		abstract := role.Abstract{Sentences: line.Sentences, Agreement: line.Confs}
		for _, label := range line.Labels {
			abstract.Roles = append(abstract.Roles, csRoles[label])
		}
		abstracts = append(abstracts, abstract)
	}
	return abstracts, err
}

// SciFact reads the biomedical abstracts that have a heading for their results and one for their conclusions.
// The headings become roles, and are taken out of the text. A hash of its id gives each abstract its split: 70, 15 and 15 in 100.
func SciFact(folder string, split Split) ([]role.Abstract, error) {
	records, err := SciFactCorpus(filepath.Join(folder, "scifact", "scifact.zip"))
	var abstracts []role.Abstract
	for _, record := range records {
		if id, printed, structured := record[0], record[2], record[3]; structured == "True" && splitOf(id) == split {
			if abstract := headed(printed); slices.Contains(abstract.Roles, role.Finding) && slices.Contains(abstract.Roles, role.Detail) {
				abstracts = append(abstracts, abstract)
			}
		}
	}
	return abstracts, err
}

// SciFactCorpus gives a head row, and then each abstract's id, title, printed sentences, and whether it has headings.
func SciFactCorpus(archivePath string) ([][]string, error) {
	archive, err := zip.OpenReader(archivePath)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	file, err := archive.Open("corpus_train.csv")
	if err != nil {
		return nil, err
	}
	return csv.NewReader(file).ReadAll()
}

func splitOf(id string) Split {
	switch lot := 100 * int(sha256.Sum256([]byte(id))[0]) / 256; {
	case lot < 70:
		return Train
	case lot < 85:
		return Dev
	default:
		return Test
	}
}

var (
	// The set prints each abstract as a Python list of strings, in which a line end closes each section.
	pythonString = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`)
	pythonEscape = regexp.MustCompile(`\\(?:u[0-9a-f]{4}|x[0-9a-f]{2})`)
	heading      = regexp.MustCompile(`^[A-Z][A-Z,/&'()-]{2,}(?: (?:&|OF|[A-Z][A-Z,/&'()-]{2,}))*:? `)
	headingRoles = []struct {
		words *regexp.Regexp
		role  role.Role
	}{
		{regexp.MustCompile(`CONCLU|INTERPRETATION|SIGNIFICANCE|IMPLICATION|DISCUSSION`), role.Finding},
		{regexp.MustCompile(`RESULT|FINDING|SYNTHESIS`), role.Detail},
		{regexp.MustCompile(`BACKGROUND|CONTEXT|INTRODUCTION|IMPORTANCE|RATIONALE|MOTIVATION`), role.Background},
		{regexp.MustCompile(`OBJECTIVE|PURPOSE|AIM|GOAL|HYPOTHESIS`), role.Objective},
		{regexp.MustCompile(`FUNDING|REGISTRATION|AVAILABILITY|CONTACT|SUPPLEMENTARY`), role.Other},
	}
)

// headed divides a printed abstract. It gives none where methods and results share a heading, which tells neither role.
func headed(printed string) (abstract role.Abstract) {
	var whole strings.Builder
	for _, quoted := range pythonString.FindAllString(printed, -1) {
		whole.WriteString(quoted[1:len(quoted)-1] + " ")
	}
	text := unescaped(whole.String())
	current := role.Background
	for section := range strings.SplitSeq(text, `\n`) {
		section = strings.Join(strings.Fields(section), " ")
		name := heading.FindString(section)
		if name != "" {
			if current = roleUnder(name); current == role.Detail && strings.Contains(name, "METHOD") {
				return role.Abstract{}
			}
		}
		body := []rune(section[len(name):])
		for _, r := range english.Sentences(segment.Passage{Text: string(body)}) {
			abstract.Sentences, abstract.Roles = append(abstract.Sentences, string(body[r.Start:r.End])), append(abstract.Roles, current)
		}
	}
	return abstract
}

// Unprint gives the sentences of a printed abstract.
func Unprint(printed string) (sentences []string) {
	for _, quoted := range pythonString.FindAllString(printed, -1) {
		sentences = append(sentences, strings.ReplaceAll(unescaped(quoted[1:len(quoted)-1]), `\n`, " "))
	}
	return sentences
}

func unescaped(printed string) string {
	return strings.ReplaceAll(pythonEscape.ReplaceAllString(printed, " "), `\'`, "'")
}

func roleUnder(heading string) role.Role {
	for _, known := range headingRoles {
		if known.words.MatchString(heading) {
			return known.role
		}
	}
	return role.Method
}
