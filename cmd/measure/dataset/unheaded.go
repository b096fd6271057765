package dataset

import (
	_ "embed"
	"fmt"
	"path/filepath"

	"stemma/readings/assist/extract/role"
	"stemma/segment/english"
)

//go:embed roles.txt
var rolesFile string

var roleLetters = map[rune]role.Role{
	'b': role.Background, 'o': role.Objective, 'm': role.Method, 'd': role.Detail, 'F': role.Finding, 'x': role.Other,
}

// Unheaded reads the model-labelled abstracts of SciFact that have no headings, most of which are from biology.
// They are split as SciFact splits the others.
func Unheaded(folder string, split Split) ([]role.Abstract, error) {
	labels := map[string]string{}
	for _, fields := range english.Lines(rolesFile) {
		labels[fields[0]] = fields[1]
	}
	records, err := SciFactCorpus(filepath.Join(folder, "scifact", "scifact.zip"))
	var abstracts []role.Abstract
	for _, record := range records {
		id, printed := record[0], record[2]
		if labels[id] == "" || splitOf(id) != split {
			continue
		}
		abstract := role.Abstract{Sentences: Unprint(printed), InContextOnly: true}
		for _, letter := range labels[id] {
			abstract.Roles, abstract.Agreement = append(abstract.Roles, roleLetters[letter]), append(abstract.Agreement, 1)
		}
		if len(abstract.Roles) != len(abstract.Sentences) {
			return nil, fmt.Errorf("abstract %s has %d sentences, but %d labels", id, len(abstract.Sentences), len(abstract.Roles))
		}
		abstracts = append(abstracts, abstract)
	}
	return abstracts, err
}
