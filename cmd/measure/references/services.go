package references

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/ingest/citations"
	"stemma/segment/ident"
)

// services stands in for arXiv, Crossref and DataCite. Every search has hits: the works that share the most words with it.
func services(works []work) http.Handler {
	words := map[string][]string{}
	for _, w := range works {
		words[w.id] = citations.TitleWords(strings.Join(append([]string{w.Title, w.Venue, w.Year(), w.volume, w.page}, w.Authors[:min(len(w.Authors), 10)]...), " "))
	}
	nearest := func(query string, has func(work) bool) []work {
		const hits = 5
		found, shared := slices.DeleteFunc(slices.Clone(works), func(w work) bool { return !has(w) }), map[string]int{}
		for _, word := range graph.Distinct(citations.TitleWords(query)) {
			for _, w := range found {
				if slices.Contains(words[w.id], word) {
					shared[w.id]++
				}
			}
		}
		slices.SortStableFunc(found, func(a, b work) int { return shared[b.id] - shared[a.id] })
		return found[:min(len(found), hits)]
	}
	mux := http.NewServeMux()
	registry := func(path, parameter, one, many string, record func(work) json.RawMessage) {
		mux.HandleFunc(path+"/{doi...}", func(w http.ResponseWriter, r *http.Request) {
			at := slices.IndexFunc(works, func(w work) bool { return record(w) != nil && strings.EqualFold(w.DOI, r.PathValue("doi")) })
			if at < 0 {
				http.NotFound(w, r)
				return
			}
			_, _ = fmt.Fprintf(w, one, record(works[at])) // fails only if the client has left
		})
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			var items []string
			for _, hit := range nearest(r.FormValue(parameter), func(w work) bool { return record(w) != nil }) {
				items = append(items, string(record(hit)))
			}
			_, _ = fmt.Fprintf(w, many, strings.Join(items, ","))
		})
	}
	registry("/works", "query.bibliographic", `{"message":%s}`, `{"message":{"items":[%s]}}`, func(w work) json.RawMessage { return w.crossref })
	registry("/dois", "query", `{"data":%s}`, `{"data":[%s]}`, func(w work) json.RawMessage { return w.dataCite })
	mux.HandleFunc("/api/query", func(w http.ResponseWriter, r *http.Request) {
		var feed atomFeed
		if query := r.FormValue("search_query"); query != "" {
			for _, hit := range nearest(query, func(w work) bool { return w.arxiv != nil }) {
				feed.Entries = append(feed.Entries, hit.arxiv)
			}
		}
		for id := range strings.SplitSeq(r.FormValue("id_list"), ",") {
			paper, _ := ident.ParseArxiv(id)
			if at := slices.IndexFunc(works, func(w work) bool { return w.arxiv != nil && w.ArxivID == paper.ID }); at >= 0 {
				// An earlier version has the facts of the one that is known.
				entry := *works[at].arxiv
				if paper.Version > 0 {
					entry.ID = paper.URL()
				}
				feed.Entries = append(feed.Entries, &entry)
			}
		}
		_ = xml.NewEncoder(w).Encode(feed)
	})
	return mux
}
