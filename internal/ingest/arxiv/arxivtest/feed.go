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
	ID        string    `xml:"id"`
	Title     string    `xml:"title"`
	Summary   string    `xml:"summary"`
	Published time.Time `xml:"published"`
	Updated   time.Time `xml:"updated"`
	Authors   []author  `xml:"author"`
	Category  struct {
		Term string `xml:"term,attr"`
	} `xml:"category"`
}

type author struct {
	Name string `xml:"name"`
}

const defaultPageSize = 10

func (s *Server) serveFeed(w http.ResponseWriter, r *http.Request) {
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
		ID: "http://arxiv.org/abs/" + p.VersionedID(), Title: p.Title, Summary: "An abstract from the API.",
		Published: Paper{Version: 1}.Date(), Updated: p.Date(),
	}
	e.Category.Term = Category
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
