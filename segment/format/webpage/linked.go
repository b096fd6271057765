package webpage

import (
	"cmp"
	"encoding/json"
	"html"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"stemma/segment"
)

// thing is a node of JSON-LD. A bare string, number or boolean is read as its Name.
type thing struct {
	ID         string `json:"@id"`
	Type       things `json:"@type"`
	Graph      things `json:"@graph"`
	MainEntity things `json:"mainEntity"`

	Name      string `json:"name"`
	Headline  string `json:"headline"`
	URL       string `json:"url"`
	Value     string `json:"value"`
	Published string `json:"datePublished"`

	Author     things `json:"author"`
	Publisher  things `json:"publisher"`
	PartOf     things `json:"isPartOf"`
	Licence    things `json:"license"`
	Free       things `json:"isAccessibleForFree"`
	Identifier things `json:"identifier"`
	SameAs     things `json:"sameAs"`
	BasedOn    things `json:"isBasedOn"`
}

// things are a property's values, which JSON-LD writes alone or in a list.
type things []thing

// UnmarshalJSON keeps what it can of a value of an unexpected type, as encoding/json does within one object.
func (t *things) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '[':
		var list []things
		_ = json.Unmarshal(data, &list)
		*t = slices.Concat(list...)
	case '{':
		*t = things{{}}
		_ = json.Unmarshal(data, &(*t)[0])
	case '"':
		*t = things{{}}
		_ = json.Unmarshal(data, &(*t)[0].Name)
	case 't', 'f':
		*t = things{{Name: string(data)}}
	}
	return nil
}

// linkedData is the JSON-LD node of the page's own article. What that cites or is about lies within it, and is never taken for it.
type linkedData struct {
	thing
	kind segment.WorkKind
	byID map[string]thing
}

// maxLinkedData bounds one script, since each level of its nesting is scanned again.
const maxLinkedData = 200 << 10

func readLinkedData(document *goquery.Document) linkedData {
	var nodes things
	for _, script := range document.Find(`script[type="application/ld+json"]`).EachIter() {
		var top things
		// Sites leave line ends in their strings, which JSON forbids.
		source := strings.NewReplacer("\n", " ", "\t", " ").Replace(script.Text())
		if len(source) > maxLinkedData || json.Unmarshal([]byte(source), &top) != nil {
			continue
		}
		for _, node := range top {
			nodes = slices.Concat(nodes, things{node}, node.Graph, node.MainEntity)
		}
	}
	linked := linkedData{byID: map[string]thing{}}
	for _, node := range nodes {
		linked.byID[node.ID] = node
		// A page that calls itself both a post and a paper is a post about a paper.
		if kind := kindOfTypes(node.Type); kind != "" && (linked.kind == "" || (linked.kind == segment.WorkArticle && kind != linked.kind)) {
			linked.thing, linked.kind = node, kind
		}
	}
	delete(linked.byID, "")
	return linked
}

func kindOfTypes(types things) segment.WorkKind {
	var kind segment.WorkKind
	for _, t := range types {
		switch name := t.Name; {
		case strings.HasSuffix(name, "Posting"):
			return segment.WorkBlogPost
		case strings.HasSuffix(name, "NewsArticle"):
			return segment.WorkNews
		case strings.HasSuffix(name, "ScholarlyArticle"):
			return segment.WorkArticle
		case name == "Report":
			return segment.WorkReport
		case strings.HasSuffix(name, "Article"):
			kind = segment.WorkWebPage
		}
	}
	return kind
}

// names gives what each value is called, looking up those that only point to another node.
func (l linkedData) names(values things) []string {
	var names []string
	for _, value := range values {
		if name := unescaped(cmp.Or(value.Name, l.byID[value.ID].Name)); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// addresses gives every string by which the values might identify something.
func addresses(values things) []string {
	var all []string
	for _, value := range values {
		all = append(all, value.URL, value.Value, value.ID, value.Name)
	}
	return all
}

// unescaped reads the entities that sites write into JSON.
func unescaped(s string) string { return segment.Clean(html.UnescapeString(s)) }
