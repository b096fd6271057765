package arxivtest

import (
	"cmp"
	"encoding/xml"
	"net/http"
	"strconv"
	"strings"
	"time"
)

type feed struct {
	XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
	Total   int      `xml:"http://a9.com/-/spec/opensearch/1.1/ totalResults"`
	Entries []entry  `xml:"entry"`
}

type entry struct {
	ID         string     `xml:"id"`
	Title      string     `xml:"title"`
	Summary    string     `xml:"summary"`
	Published  time.Time  `xml:"published"`
	Updated    time.Time  `xml:"updated"`
	Authors    []author   `xml:"author"`
	Categories []category `xml:"category"`
	Comment    string     `xml:"http://arxiv.org/schemas/atom comment,omitempty"`
	DOI        string     `xml:"http://arxiv.org/schemas/atom doi,omitempty"`
}

type category struct {
	Term string `xml:"term,attr"`
}

type author struct {
	Name string `xml:"name"`
}

const defaultPageSize = 10

func (s *Server) serveFeed(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("search_query") != "" {
		s.serveSearch(w, r)
		return
	}
	var answer feed
	pageSize, _ := strconv.Atoi(r.FormValue("max_results"))
	for id := range strings.SplitSeq(r.FormValue("id_list"), ",") {
		if paper, ok := s.find(id); ok {
			if answer.Total++; answer.Total <= cmp.Or(pageSize, defaultPageSize) {
				answer.Entries = append(answer.Entries, paper.entry())
			}
		}
	}
	writeFeed(w, http.StatusOK, answer)
}

func (p Paper) entry() entry {
	e := entry{
		ID: "http://arxiv.org/abs/" + p.VersionedID(), Title: p.Title, Summary: cmp.Or(p.Summary, "An abstract from the API."),
		Published: p.firstDate(), Updated: p.Date(), Comment: p.Comment, DOI: p.JournalDOI,
	}
	for _, term := range p.categories() {
		e.Categories = append(e.Categories, category{term})
	}
	for _, name := range p.Authors {
		e.Authors = append(e.Authors, author{name})
	}
	return e
}

func writeFeed(w http.ResponseWriter, status int, answer feed) {
	w.Header().Set("Content-Type", "application/atom+xml")
	w.WriteHeader(status)
	_ = xml.NewEncoder(w).Encode(answer) // fails only if the client has left
}
