package reflist

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"stemma/segment"
	"stemma/segment/ident"
)

// record is what BibTeX, RIS and tables say of a work, in plain text and under common names.
type record struct {
	line int
	// key names the record where it has no title.
	key                                           string
	kind, title, venue, publisher, date, abstract string
	authors                                       []string
	// ids are the fields that are meant to hold an id or a link. Remarks are those that sometimes do.
	ids, remarks []string
	warnings     []string
}

func (r record) refused(problem string) Entry {
	return Entry{Line: r.line, Text: cmp.Or(r.title, r.key), Problem: problem}
}

func (r record) entry() Entry {
	all, faults := r.identify()
	entry := Entry{Line: r.line, Ref: cmp.Or(all.paper.String(), all.doi, all.link), Warnings: slices.Concat(r.warnings, faults)}
	facts, damaged := r.facts(all)
	switch {
	case entry.Ref == "" && len(faults) > 0:
		return r.refused(faults[0])
	case entry.Ref == "" && len(damaged) > 0:
		return r.refused("its " + damaged[0] + " field holds " + notUTF8)
	case entry.Ref == "" && facts.Title == "":
		return r.refused("it has no arXiv id, DOI, link or title")
	case len(damaged) > 0:
		entry.Warnings = append(entry.Warnings, "left out its "+strings.Join(damaged, " and ")+", for "+notUTF8)
	}
	if entry.Text = cmp.Or(facts.Title, entry.Ref); facts.Title != "" {
		entry.Facts = facts
	}
	return entry
}

// identify gathers the first arXiv id, DOI and link, and says what is wrong with the fields that should hold one.
func (r record) identify() (all ref, faults []string) {
	take := func(found ref) {
		if all.paper.ID == "" || all.paper.ID == found.paper.ID && all.paper.Version == 0 {
			all.paper = found.paper
		}
		all.doi, all.link = cmp.Or(all.doi, found.doi), cmp.Or(all.link, found.link)
	}
	for _, id := range r.ids {
		if found, ok := parseRef(id); ok {
			take(found)
		} else if id = segment.Clean(id); id != "" {
			faults = append(faults, fmt.Sprintf("%q cannot be used: %s", segment.Shorten(id, longestText), whyNoRef(id)))
		}
	}
	for _, remark := range r.remarks {
		for raw := range strings.Lines(remark) {
			// Among other words an id is often another work's, as in "text overlap with arXiv:…".
			if !namesScheme.MatchString(raw) {
				continue
			}
			if line := scanLine(raw, false); line.words == 0 && len(line.found) > 0 {
				found, _ := parseRef(line.found[0].Ref) // a damaged one adds nothing
				take(found)
			}
		}
	}
	return all, faults
}

// namesScheme keeps a report's number from being read as an arXiv id.
var namesScheme = regexp.MustCompile(`(?i)arxiv|doi|://`)

// richText is the markup that Zotero allows in a title.
var richText = regexp.MustCompile(`</?(?:i|b|sub|sup|span)>|<span [^<>]*>`)

// facts leaves out, and names, the fields that were not saved as UTF-8.
func (r record) facts(all ref) (facts segment.Facts, damaged []string) {
	whole := func(name, value string) string {
		if strings.ContainsRune(value, utf8.RuneError) {
			damaged = append(damaged, name)
			return ""
		}
		return segment.Clean(richText.ReplaceAllString(value, ""))
	}
	facts = segment.Facts{
		Kind: kinds[strings.ToLower(r.kind)], Title: whole("title", r.title), Venue: whole("venue", r.venue),
		Publisher: whole("publisher", r.publisher), Abstract: whole("abstract", r.abstract),
		Published: dateOf(r.date), DOI: all.doi, URL: all.link,
	}
	if whole("authors", strings.Join(r.authors, " ")) != "" {
		for _, author := range r.authors {
			if author = segment.Clean(author); author != "" {
				facts.Authors = append(facts.Authors, author)
			}
		}
	}
	if all.paper.ID != "" {
		facts = asPreprint(facts, ident.Arxiv{ID: all.paper.ID})
	}
	return facts, damaged
}

// asPreprint keeps a preprint from taking the DOI, publisher and date of its journal article, which is another work.
func asPreprint(facts segment.Facts, paper ident.Arxiv) segment.Facts {
	facts.Kind, facts.ArxivID, facts.URL = segment.WorkPreprint, paper.ID, paper.URL()
	facts.DOI, facts.JournalDOI, facts.Publisher = "", facts.DOI, ""
	if !strings.HasPrefix(facts.Published, paper.Month()) {
		facts.Published = paper.Month()
	}
	if venue := strings.ToLower(facts.Venue); strings.Contains(venue, "arxiv") || venue == "corr" {
		facts.Venue = ""
	}
	return facts
}

// kinds reads the types of BibTeX, RIS and Zotero.
var kinds = byWord(map[segment.WorkKind]string{
	segment.WorkArticle:  "article inproceedings conference incollection inbook jour ejour conf cpaper chap journalarticle conferencepaper booksection",
	segment.WorkBook:     "book mvbook collection proceedings ebook edbook",
	segment.WorkReport:   "techreport report rprt phdthesis mastersthesis thesis thes",
	segment.WorkPreprint: "preprint",
	segment.WorkNews:     "news mgzn newspaperarticle magazinearticle",
	segment.WorkBlogPost: "blog blogpost",
	segment.WorkWebPage:  "online electronic www elec web webpage",
})

func byWord[T comparable](words map[T]string) map[string]T {
	meanings := map[string]T{}
	for meaning, list := range words {
		for word := range strings.FieldsSeq(list) {
			meanings[word] = meaning
		}
	}
	return meanings
}

var (
	yearFirst = regexp.MustCompile(`^\s*(\d{4})[-/](\d\d?)\b(?:[-/](\d\d?)\b)?`)
	anyYear   = regexp.MustCompile(`\b(?:1\d|20)\d\d`)
)

// dateOf keeps only the year of a date that does not start with it, since 01/02/2024 can be read in two ways.
func dateOf(written string) string {
	if parts := yearFirst.FindStringSubmatch(written); parts != nil {
		if day, err := time.Parse("2006-1-2", strings.Join(parts[1:], "-")); err == nil {
			return day.Format(time.DateOnly)
		}
		if month, _ := strconv.Atoi(parts[2]); 1 <= month && month <= 12 {
			return fmt.Sprintf("%s-%02d", parts[1], month)
		}
	}
	return anyYear.FindString(written)
}

// givenFirst turns the parts of "Family, Given, Jr." into "Given Family Jr.".
func givenFirst(parts []string) string {
	if len(parts) == 2 || len(parts) == 3 {
		parts[0], parts[1] = parts[1], parts[0]
		return strings.Join(parts, " ")
	}
	return strings.Join(parts, ",")
}
