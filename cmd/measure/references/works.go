package references

import (
	"cmp"
	"context"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"stemma/cmd/measure/dataset"
	"stemma/graph"
	"stemma/segment"
	"stemma/segment/ident"
	"stemma/segment/names"
)

// work is what a stand-in knows, and what references are written from. Replies are read here without the product's readers.
type work struct {
	segment.Facts
	id, volume, page string
	retracted        bool
	// One of these is the service's record.
	crossref, dataCite json.RawMessage
	arxiv              *atomEntry
	// references are those of a paper in the corpus.
	references []segment.Reference
}

type atomEntry struct {
	ID        string       `xml:"id"`
	Title     string       `xml:"title"`
	Published string       `xml:"published"`
	Updated   string       `xml:"updated"`
	Authors   []atomAuthor `xml:"author"`
	DOI       string       `xml:"doi,omitempty"`
}

type atomAuthor struct {
	Name string `xml:"name"`
}

type atomFeed struct {
	XMLName xml.Name     `xml:"http://www.w3.org/2005/Atom feed"`
	Entries []*atomEntry `xml:"entry"`
}

type crossrefWork struct {
	DOI, Type, Volume, Page string
	Title                   []string
	Venue                   []string `json:"container-title"`
	Author                  []crossrefAuthor
	Issued                  struct {
		Parts [][]int `json:"date-parts"`
	}
}

type crossrefAuthor struct{ Given, Family, Name string }

func readWorks(ctx context.Context, corpus string) (works []work, err error) {
	for _, kind := range []struct {
		pattern string
		read    func(context.Context, string) ([]work, error)
	}{
		{"services/crossref-*.json", readCrossref}, {"services/datacite-journal*.json", readDataCite},
		{"arxiv-html/*", readPaper}, {"ar5iv/*", readPaper}, {"services/arxiv-api-*.xml", readFeed}, {"jats/*", readPaper}, {"journals/*.html", readPaper},
	} {
		paths, _ := filepath.Glob(filepath.Join(corpus, kind.pattern)) // the pattern is well formed
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s has no %s", corpus, kind.pattern)
		}
		for _, path := range paths {
			read, err := kind.read(ctx, path)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			for _, w := range read {
				if w.id != "" && w.Title != "" && len(w.Authors) > 0 && w.Year() != "" && !slices.ContainsFunc(works, func(held work) bool { return held.id == w.id }) {
					works = append(works, w)
				}
			}
		}
	}
	return works, nil
}

func readCrossref(_ context.Context, path string) (works []work, _ error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var envelope struct{ Message json.RawMessage }
	if err := json.Unmarshal(data, &envelope); err != nil {
		return nil, err
	} else if envelope.Message != nil {
		data = envelope.Message
	}
	list := struct{ Items []json.RawMessage }{}
	if err := json.Unmarshal(data, &list); err != nil {
		return nil, err
	} else if list.Items == nil {
		list.Items = append(list.Items, data)
	}
	for _, item := range list.Items {
		var record crossrefWork
		if err := json.Unmarshal(item, &record); err != nil {
			return nil, err
		}
		w := work{id: graph.AliasName(record.DOI), volume: record.Volume, page: record.Page, crossref: item}
		w.Title, w.retracted = strings.CutPrefix(record.Title[0], "RETRACTED: ")
		w.retracted = w.retracted || strings.Contains(path, "partial-retraction")
		w.DOI, w.Venue, w.Published = record.DOI, record.Venue[0], strconv.Itoa(record.Issued.Parts[0][0])
		for _, author := range record.Author {
			w.Authors = append(w.Authors, cmp.Or(strings.TrimSpace(author.Given+" "+author.Family), author.Name))
		}
		works = append(works, w)
	}
	return works, nil
}

func readDataCite(_ context.Context, path string) ([]work, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var envelope struct{ Data json.RawMessage }
	var record struct {
		Attributes struct {
			DOI, Publisher  string
			PublicationYear json.Number
			Titles          []struct{ Title string }
			Creators        []struct{ Name string }
		}
	}
	if err := cmp.Or(json.Unmarshal(data, &envelope), json.Unmarshal(envelope.Data, &record)); err != nil {
		return nil, err
	}
	a := record.Attributes
	w := work{id: graph.AliasName(a.DOI), dataCite: envelope.Data, Facts: segment.Facts{DOI: a.DOI, Title: a.Titles[0].Title, Venue: a.Publisher, Published: a.PublicationYear.String()}}
	for _, creator := range a.Creators {
		family, given, _ := strings.Cut(creator.Name, ", ")
		w.Authors = append(w.Authors, strings.TrimSpace(given+" "+family))
	}
	return []work{w}, nil
}

func readFeed(_ context.Context, path string) (works []work, _ error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var feed atomFeed
	if err := xml.Unmarshal(data, &feed); err != nil {
		return nil, err
	}
	for _, entry := range feed.Entries {
		if paper, ok := ident.ParseArxiv(entry.ID); ok {
			w := work{id: graph.SchemeArxiv + paper.ID, arxiv: entry, Facts: segment.Facts{ArxivID: paper.ID, Title: segment.Clean(entry.Title), Published: entry.Published}}
			for _, author := range entry.Authors {
				w.Authors = append(w.Authors, strings.TrimSpace(author.Name))
			}
			works = append(works, w)
		}
	}
	return works, nil
}

// readPaper makes a service's record from what a document says of itself.
func readPaper(ctx context.Context, path string) ([]work, error) {
	text, err := dataset.Document(ctx, path)
	if err != nil {
		return nil, err
	}
	w := work{id: graph.OwnID(text.Facts), Facts: text.Facts, references: text.References}
	if w.ArxivID != "" {
		stamp := func(date string) string { return (date + "-01")[:len("2006-01-02")] + "T00:00:00Z" }
		paper := ident.Arxiv{ID: w.ArxivID, Version: max(w.Version, 1)}
		w.DOI, w.arxiv = "", &atomEntry{ID: paper.URL(), Title: w.Title, Published: stamp(w.Date()), Updated: stamp(cmp.Or(w.VersionDate, w.Date()))}
		for _, name := range w.Authors {
			w.arxiv.Authors = append(w.arxiv.Authors, atomAuthor{name})
		}
		return []work{w}, nil
	}
	year, _ := strconv.Atoi(w.Year()) // a work with no year is left out
	record := crossrefWork{DOI: w.DOI, Type: "journal-article", Title: []string{w.Title}, Venue: []string{w.Venue}}
	record.Issued.Parts = [][]int{{year}}
	for _, author := range w.Authors {
		name := names.Split(author)
		record.Author = append(record.Author, crossrefAuthor{Given: name.Given, Family: name.Family})
	}
	w.crossref, err = json.Marshal(record)
	return []work{w}, err
}
