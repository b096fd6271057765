package e2e

import (
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/cmd/testenv/samples"
)

func TestARemovedWorkWithoutAnIDCanBeAddedAgain(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		for name, content := range map[string]string{
			"post.md":   "# Quokka Ferns\n\n" + samples.Article(telltale),
			"entry.bib": "@article{quill, title = {Quokka Pots}, author = {Quill, Ada}, year = 2020}\n",
		} {
			file := l.File(name, []byte(content))
			added := l.Must("add", file)
			id := strings.Fields(added)[1]
			l.Must("remove", id, "--yes")
			expect.Equal(t, name+" added again", l.Must("add", file), added)
			expect.Contains(t, l.Must("search", telltale), id)
		}
		l.Must("check")
	})
}
