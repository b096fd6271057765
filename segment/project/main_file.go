package project

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"stemma/segment"
)

var (
	documentClass = regexp.MustCompile(`(?m)^[^%\n]*\\document(?:class|style)\s*(?:\[[^\]]*\])?\s*\{\s*([^}\s]*)`)
	documentStart = regexp.MustCompile(`(?m)^[^%\n]*\\begin\s*\{document\}`)
	citesWorks    = regexp.MustCompile(`(?m)^[^%\n]*\\(?:bibliography\s*\{|printbibliography|begin\s*\{thebibliography)`)
	// sideDocument names what is submitted along with a paper, or came with its template.
	sideDocument = regexp.MustCompile(`(?i)supp|appendix|letter|response|rebuttal|reply|template|sample|example|readme|^si\.`)
)

// IsTeX reports whether a file's name is that of TeX source.
func IsTeX(name string) bool { return hasExtension(name, ".tex", ".ltx", ".latex") }

// IsMarkdown reports whether a file's name is that of Markdown, Quarto or R Markdown.
func IsMarkdown(name string) bool { return hasExtension(name, ".md", ".markdown", ".qmd", ".rmd") }

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// IsDocument reports whether TeX source is a whole document, and not a part or a figure of one.
func IsDocument(source string) bool {
	if class := documentClass.FindStringSubmatch(source); class != nil {
		return class[1] != "subfiles" && class[1] != "standalone"
	}
	return documentStart.MatchString(source)
}

// isLitter reports what systems and tools leave in a folder.
func isLitter(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// findMain picks the likeliest whole document. It does not choose between equals, since the wrong paper would be checked.
func (p *Project) findMain() (string, error) {
	names, err := p.list()
	if err != nil {
		return "", err
	}
	var best []string
	var bestRank []int
	for _, name := range names {
		rank, err := p.rank(name)
		if err != nil {
			return "", err
		}
		switch order := slices.Compare(rank, bestRank); {
		case rank != nil && order > 0:
			best, bestRank = []string{name}, rank
		case rank != nil && order == 0:
			best = append(best, name)
		}
	}
	switch len(best) {
	case 0:
		return "", fmt.Errorf(`%w: it seems to be a zip archive or a folder with no manuscript: no .tex file in it has a \documentclass, and it has no Markdown file`, segment.ErrUnsupported)
	case 1:
		return best[0], nil
	}
	return "", fmt.Errorf("%w: it holds several manuscripts (%s); give the main file itself, or name it main%s",
		segment.ErrUnsupported, segment.Shorten(strings.Join(best, ", "), 200), path.Ext(best[0]))
}

// rank lists the signs of a main file, the weightiest first. It is nil for a file that cannot be one.
func (p *Project) rank(name string) ([]int, error) {
	source, err := p.ReadText(name)
	if segment.Refused(err) {
		return nil, err
	}
	if err != nil || IsTeX(name) && !IsDocument(source) {
		return nil, nil
	}
	count := func(holds bool) int {
		if holds {
			return 1
		}
		return 0
	}
	base := strings.ToLower(path.Base(name))
	stem := strings.TrimSuffix(base, path.Ext(base))
	return []int{
		count(IsTeX(name)), count(!sideDocument.MatchString(base)), -strings.Count(name, "/"), count(stem == "main"),
		count(citesWorks.MatchString(source) || strings.Contains(source, "\nbibliography:")),
		count(slices.Contains([]string{"paper", "manuscript", "ms", "article", "thesis", "index"}, stem)),
	}, nil
}

// list names the files that a manuscript may start in.
func (p *Project) list() (names []string, err error) {
	entries := 0
	err = fs.WalkDir(p.files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch entries++; {
		case err != nil:
			return unreadable(name, err)
		case entries > MaxEntries:
			return errTooManyEntries
		case name != "." && isLitter(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && (IsTeX(name) || IsMarkdown(name)):
			names = append(names, name)
		}
		return nil
	})
	return names, err
}
