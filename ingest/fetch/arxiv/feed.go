package arxiv

import (
	"encoding/xml"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"stemma/ingest/fetch"
	"stemma/segment"
	"stemma/segment/ident"
)

// Entry is what the API says of one version of a paper.
type Entry struct {
	segment.Facts
	// Submitted is when the first version was. Listings are sorted by it.
	Submitted time.Time
	Comment   string
}

// Paper names the entry's version.
func (e Entry) Paper() ident.Arxiv { return ident.Arxiv{ID: e.ArxivID, Version: e.Version} }

// Entries are the papers in one answer.
type Entries []Entry

// Find picks a paper's entry: that of its version, or the latest if it names none.
func (e Entries) Find(paper ident.Arxiv) (found Entry, ok bool) {
	for _, entry := range e {
		if entry.ArxivID == paper.ID && (entry.Version == paper.Version || paper.Version == 0 && entry.Version > found.Version) {
			found, ok = entry, true
		}
	}
	return found, ok
}

// Rejection is an entry titled "Error", which is how the API turns a whole request down.
type Rejection struct{ Reason string }

func (r *Rejection) Error() string { return "arXiv turned the request down: " + r.Reason }

// Blames reports whether the reason names the paper.
func (r *Rejection) Blames(paper ident.Arxiv) bool {
	words := strings.Fields(r.Reason)
	return slices.Contains(words, paper.String()) || slices.Contains(words, paper.ID)
}

type feed struct {
	XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
	Total   int      `xml:"totalResults"`
	Entries []entry  `xml:"entry"`
}

type entry struct {
	ID         string     `xml:"id"`
	Title      string     `xml:"title"`
	Summary    string     `xml:"summary"`
	Published  string     `xml:"published"`
	Updated    string     `xml:"updated"`
	Authors    []string   `xml:"author>name"`
	DOI        string     `xml:"doi"`
	Comment    string     `xml:"comment"`
	Primary    category   `xml:"primary_category"`
	Categories []category `xml:"category"`
}

type category struct {
	Term string `xml:"term,attr"`
}

func parseFeed(body []byte) (Entries, error) {
	listing, err := parseListing(body)
	return listing.Entries, err
}

func parseListing(body []byte) (Listing, error) {
	var parsed feed
	if err := xml.Unmarshal(body, &parsed); err != nil {
		return Listing{}, &fetch.Failure{Problem: "arXiv's answer is not the list of papers that was asked for", Passing: true}
	}
	listing := Listing{Total: parsed.Total}
	for _, entry := range parsed.Entries {
		// The id tells an error from a paper that is called "Error".
		if paper, ok := ident.ParseArxiv(entry.ID); ok {
			submitted, _ := time.Parse(time.RFC3339, strings.TrimSpace(entry.Published)) // List refuses an entry without a date
			listing.Entries = append(listing.Entries, Entry{Facts: entry.facts(paper), Submitted: submitted, Comment: tidy(entry.Comment)})
		} else if entry.Title == "Error" {
			return Listing{}, &Rejection{Reason: tidy(entry.Summary)}
		}
	}
	if listing.Total > 0 && len(listing.Entries) == 0 {
		return Listing{}, cameEmpty()
	}
	return listing, nil
}

func cameEmpty() error {
	return &fetch.Failure{Problem: "arXiv's list of papers came empty", Passing: true}
}

func (e entry) facts(paper ident.Arxiv) segment.Facts {
	facts := segment.Facts{
		Kind: segment.WorkPreprint, Publisher: "arXiv",
		Title: tidy(e.Title), Abstract: tidy(e.Summary),
		ArxivID: paper.ID, DOI: paper.DOI(), URL: ident.Arxiv{ID: paper.ID}.URL(),
		Published: day(e.Published), Version: paper.Version, VersionDate: day(e.Updated),
	}
	for _, name := range e.Authors {
		// The list of a collaboration has a lone colon between its name and its members.
		if name = tidy(name); name != "" && name != ":" {
			facts.Authors = append(facts.Authors, name)
		}
	}
	for _, category := range slices.Concat([]category{e.Primary}, e.Categories) {
		if category.Term != "" && !slices.Contains(facts.Categories, category.Term) {
			facts.Categories = append(facts.Categories, category.Term)
		}
	}
	// Errata follow the article's DOI in the same element.
	article, _, _ := strings.Cut(tidy(e.DOI), " ")
	if doi, ok := ident.ParseDOI(article); ok && doi != facts.DOI {
		facts.JournalDOI = doi
	}
	return facts
}

func tidy(s string) string { return norm.NFC.String(strings.Join(strings.Fields(s), " ")) }

func day(timestamp string) string {
	at, err := time.Parse(time.RFC3339, strings.TrimSpace(timestamp))
	if err != nil {
		return ""
	}
	return at.UTC().Format(time.DateOnly)
}
