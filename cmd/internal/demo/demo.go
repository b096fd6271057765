// Package demo holds four invented papers, a press release and a blog post that cite and restate
// one another, and some readings of them, so that a new site has something to show without a network.
package demo

import (
	"embed"
	"io/fs"
	"path"
)

//go:generate sh convert.sh

//go:embed papers/*.html posts/*.html
var pages embed.FS

// Paper is a page as arXiv would serve it. Its id has the form 0001.0000N, which no real paper has.
type Paper struct {
	// Name is a file name.
	Name string
	HTML []byte
}

// Papers returns the samples, oldest first.
func Papers() []Paper { return matching("papers/*.html") }

// Posts returns the web pages that tell of the first paper. Their hosts are reserved for examples.
func Posts() []Paper { return matching("posts/*.html") }

func matching(pattern string) []Paper {
	names, _ := fs.Glob(pages, pattern) // only a malformed pattern fails
	papers := make([]Paper, len(names))
	for i, name := range names {
		html, _ := pages.ReadFile(name) // an embedded file that was listed can be read
		papers[i] = Paper{Name: path.Base(name), HTML: html}
	}
	return papers
}
