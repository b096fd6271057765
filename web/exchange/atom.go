package exchange

import (
	"cmp"
	"encoding/xml"
	"io"

	"stemma/graph"
)

// Feed is news of one thing. Its addresses are paths on this Stemma.
type Feed struct {
	// Name never changes, as a source's path may.
	Name              string
	Title, Page, Self string
	// Since dates a feed that has no entries.
	Since   graph.Time
	Entries []Entry
}

// Entry is one piece of news. Its name sets it apart within the feed.
type Entry struct {
	Name, Title, Page, Summary string
	Authors                    []string
	At                         graph.Time
}

type atomFeed struct {
	XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
	atomPart
	Entries []atomPart `xml:"entry"`
}

type atomPart struct {
	ID      string       `xml:"id"`
	Title   string       `xml:"title"`
	Updated graph.Time   `xml:"updated"`
	Authors []atomPerson `xml:"author"`
	Links   []atomLink   `xml:"link"`
	Summary string       `xml:"summary,omitempty"`
}

type atomPerson struct {
	Name string `xml:"name"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

// Atom writes a feed. All its text is plain, which is Atom's default.
func (o Origin) Atom(to io.Writer, feed Feed) error {
	made := atomFeed{atomPart: atomPart{
		ID: string(o) + "/#" + feed.Name, Title: feed.Title, Authors: []atomPerson{{"Stemma"}},
		Links: []atomLink{{"alternate", string(o) + feed.Page}, {"self", string(o) + feed.Self}},
	}}
	for _, entry := range feed.Entries {
		part := atomPart{ID: made.ID + "/" + entry.Name, Title: entry.Title, Updated: entry.At, Summary: entry.Summary, Links: []atomLink{{"alternate", string(o) + entry.Page}}}
		for _, author := range entry.Authors {
			part.Authors = append(part.Authors, atomPerson{author})
		}
		made.Updated, made.Entries = max(made.Updated, entry.At), append(made.Entries, part)
	}
	made.Updated = cmp.Or(made.Updated, feed.Since)
	if _, err := io.WriteString(to, xml.Header); err != nil {
		return err
	}
	return xml.NewEncoder(to).Encode(made)
}
