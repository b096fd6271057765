package markdown

import (
	"cmp"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"stemma/segment"
	"stemma/segment/format/prose"
	"stemma/segment/ident"
	"stemma/segment/licence"
)

// maxFrontMatter bounds what is read as YAML.
const maxFrontMatter = 64 << 10

var frontMatter = regexp.MustCompile(`(?s)\A\s*---[ \t]*\n((?:#[^\n]*\n)*[\w-]+:.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\z)`)

// readFrontMatter gives the facts at the head of a document, and the rest of it.
//
// Notes on a paper name that paper in their front matter, often by its title too. So an identifier
// there is a reference, and never the document's own; nor is an address, unless it is called canonical.
func readFrontMatter(source []byte) (prose.Converted, []byte) {
	converted := prose.Converted{Facts: segment.Facts{Kind: segment.WorkDocument}}
	match := frontMatter.FindSubmatch(source[:min(len(source), maxFrontMatter)])
	if match == nil {
		return converted, source
	}
	var written map[string]yaml.Node
	if err := yaml.Unmarshal(match[1], &written); err != nil {
		converted.Warnings = []string{"The front matter is not valid YAML, so its facts were not read: " + segment.Shorten(segment.Clean(err.Error()), 120) + "."}
		return converted, source[len(match[0]):]
	}
	fields := map[string][]string{}
	for key, value := range written {
		fields[strings.ToLower(key)] = values(&value)
	}
	first := func(keys ...string) string {
		for _, key := range keys {
			if len(fields[key]) > 0 {
				return fields[key][0]
			}
		}
		return ""
	}
	facts := &converted.Facts
	facts.Title, facts.Abstract = first("title"), first("abstract")
	// A list gives each part its own terms, and does not say which are the text's.
	facts.Licence = strings.Join(append(fields["license"], fields["licence"]...), "; ")
	if !licence.IsOpen(facts.Licence) {
		facts.Licence = cmp.Or(licence.Granted(facts.Licence), facts.Licence)
	}
	facts.Publisher, facts.Venue = first("publisher"), first("venue", "journal")
	facts.Authors = prose.Authors(append(fields["author"], fields["authors"]...))
	date := first("date", "published")
	if facts.Published = cmp.Or(prose.Date(date), prose.Date(first("year"))); facts.Published == "" && first("date") != "" {
		converted.Warnings = []string{"The date “" + segment.Shorten(date, 40) + "” in the front matter is unclear, and was left out. Write it as 2024-03-01."}
	}
	if address := first("canonical", "canonical_url", "canonicalurl"); segment.IsWebAddress(address) && !prose.NamesPaper(address) {
		facts.URL = address
	}
	converted.About = []string{first("url"), first("source")}
	for _, named := range []string{first("arxiv", "arxiv_id", "eprint"), first("doi")} {
		if paper, ok := ident.ParseArxiv(named); ok {
			converted.About = append(converted.About, paper.URL())
		} else if doi, ok := ident.ParseDOI(named); ok {
			converted.About = append(converted.About, prose.DOIAddress(doi))
		}
	}
	return converted, source[len(match[0]):]
}

// values gives a scalar as it was typed, the items of a list, or the name in a mapping.
func values(n *yaml.Node) []string {
	if n.Kind == yaml.ScalarNode && n.Tag != "!!null" {
		return []string{segment.Clean(n.Value)}
	}
	var all []string
	for i, item := range n.Content {
		if n.Kind == yaml.SequenceNode || (i%2 == 1 && n.Content[i-1].Value == "name") {
			all = append(all, values(item)...)
		}
	}
	return all
}
