package arxivtest

import (
	"cmp"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// How far the API lets a query be paged, and how much it gives at once.
const (
	maxResults  = 10_000
	maxPageSize = 2_000
)

func (s *Server) serveSearch(w http.ResponseWriter, r *http.Request) {
	query := &searchQuery{tokens: searchToken.FindAllString(r.FormValue("search_query"), -1)}
	matches := query.expression()
	start, _ := strconv.Atoi(r.FormValue("start"))
	size, _ := strconv.Atoi(r.FormValue("max_results"))
	switch size = cmp.Or(size, defaultPageSize); {
	case query.invalid || len(query.tokens) > 0:
		Reject("Invalid query string: '"+r.FormValue("search_query")+"'")(w, r)
		return
	case start < 0 || size < 0 || size > maxPageSize || start+size > maxResults:
		Reject("start and max_results are out of range")(w, r)
		return
	}
	found := slices.DeleteFunc(s.latest(), func(p *Paper) bool { return !matches(*p) })
	if r.FormValue("sortBy") == "submittedDate" {
		slices.SortStableFunc(found, func(a, b *Paper) int { return a.firstDate().Compare(b.firstDate()) })
	}
	if r.FormValue("sortOrder") != "ascending" {
		slices.Reverse(found)
	}
	answer := feed{Total: len(found)}
	for _, paper := range found[min(start, len(found)):min(start+size, len(found))] {
		answer.Entries = append(answer.Entries, paper.entry())
	}
	writeFeed(w, http.StatusOK, answer)
}

// latest gives the latest version of each paper, by id.
func (s *Server) latest() []*Paper {
	s.mu.Lock()
	defer s.mu.Unlock()
	papers := make([]*Paper, len(s.papers))
	for i, paper := range s.papers {
		papers[i] = &paper
	}
	slices.SortFunc(papers, func(a, b *Paper) int { return cmp.Or(strings.Compare(a.ID, b.ID), b.Version-a.Version) })
	return slices.CompactFunc(papers, func(a, b *Paper) bool { return a.ID == b.ID })
}

var searchToken = regexp.MustCompile(`\w+:(?:"[^"\\]*"|\[\d{12} TO \d{12}\]|[^\s"()]+)|\w+|\S`)

// searchQuery reads arXiv's syntax, whose operators have no precedence and bind to the right.
type searchQuery struct {
	tokens  []string
	invalid bool
}

type matcher func(Paper) bool

func (q *searchQuery) take(token string) bool {
	if len(q.tokens) == 0 || q.tokens[0] != token {
		return false
	}
	q.tokens = q.tokens[1:]
	return true
}

func (q *searchQuery) expression() matcher {
	left := q.operand()
	switch {
	case q.take("AND"):
		right := q.expression()
		return func(p Paper) bool { return left(p) && right(p) }
	case q.take("OR"):
		right := q.expression()
		return func(p Paper) bool { return left(p) || right(p) }
	case q.take("ANDNOT"):
		right := q.expression()
		return func(p Paper) bool { return left(p) && !right(p) }
	}
	return left
}

func (q *searchQuery) operand() matcher {
	var found matcher
	if q.take("(") {
		if inner := q.expression(); q.take(")") {
			found = inner
		}
	} else if len(q.tokens) > 0 {
		field, value, _ := strings.Cut(q.tokens[0], ":")
		found, q.tokens = term(field, strings.Trim(value, `"`)), q.tokens[1:]
	}
	q.invalid = q.invalid || found == nil
	return found
}

// term gives nil for one that the API would turn down.
func term(field, value string) matcher {
	holds := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(value)) }
	switch field {
	case "all":
		return func(p Paper) bool { return holds(p.Title) || holds(p.Abstract) || holds(p.Comment) }
	case "ti":
		return func(p Paper) bool { return holds(p.Title) }
	case "au":
		return func(p Paper) bool { return slices.ContainsFunc(p.Authors, holds) }
	case "cat":
		return func(p Paper) bool {
			return slices.ContainsFunc(p.categories(), func(category string) bool {
				matched, _ := path.Match(value, category) // a bad pattern matches nothing
				return matched
			})
		}
	case "submittedDate":
		first, last, _ := strings.Cut(strings.Trim(value, "[]"), " TO ")
		from, fromErr := time.Parse("200601021504", first)
		to, toErr := time.Parse("200601021504", last)
		if fromErr == nil && toErr == nil {
			// The stricter reading of the manual: the range ends at the first second of its last minute.
			return func(p Paper) bool { return !p.firstDate().Before(from) && !p.firstDate().After(to) }
		}
	}
	return nil
}
