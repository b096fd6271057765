package prose

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/english"
	"stemma/segment/format/dom"
)

// listWorks adds the works that a manuscript's citations describe. One that its typed list
// has too stays one reference, with the list's words and label, and the citation's facts.
func (r *reader) listWorks() {
	unclaimed := make([]string, len(r.Text.References))
	for i, entry := range r.Text.References {
		unclaimed[i] = english.Letters(entry.Text)
	}
	for _, work := range r.Works {
		if r.Stopped() {
			return
		}
		keys := []string{work.ArxivID, work.DOI}
		at := r.entryOf(work, unclaimed)
		if at < 0 {
			r.workIDs = append(r.workIDs, r.addReference(work, keys))
			continue
		}
		entry := &r.Text.References[at]
		work.ID, work.Label, work.Text = entry.ID, entry.Label, entry.Text
		work.DOI, work.ArxivID, work.URL = cmp.Or(entry.DOI, work.DOI), cmp.Or(entry.ArxivID, work.ArxivID), cmp.Or(entry.URL, work.URL)
		*entry, unclaimed[at], r.workIDs = work, "", append(r.workIDs, entry.ID)
	}
}

// entryOf gives the index of the entry that fits a work best, or -1. The entries' letters are empty for those that are taken.
func (r *reader) entryOf(work segment.Reference, letters []string) int {
	title, family, best, bestScore := english.Letters(work.Title), english.Letters(familyOf(work)), -1, 0
	for i, text := range letters {
		entry := r.Text.References[i]
		isBy := family != "" && entry.Year == work.Year && strings.Contains(text, family)
		hasTitle := title != "" && strings.Contains(text, title)
		sameTitle := hasTitle && english.Letters(entry.Title) == title
		sameDOI := work.DOI != "" && work.DOI == entry.DOI
		// Some styles print no title.
		if text == "" || !sameDOI && !sameTitle && (!isBy || !hasTitle && entry.Title != "") {
			continue
		}
		score := 0
		for _, agrees := range []bool{isBy, hasTitle, sameTitle, sameDOI} {
			if agrees {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// familyOf gives the last word of the first author's name.
func familyOf(work segment.Reference) string {
	if len(work.Authors) == 0 {
		return ""
	}
	return work.Authors[0][strings.LastIndexByte(work.Authors[0], ' ')+1:]
}

// citedBy gives the ids of the works that an attribute numbers.
func (r *reader) citedBy(n *html.Node, attribute string) (ids []string) {
	for written := range strings.FieldsSeq(dom.Attribute(n, attribute)) {
		if number, _ := strconv.Atoi(written); number > 0 && number <= len(r.workIDs) && !slices.Contains(ids, r.workIDs[number-1]) {
			ids = append(ids, r.workIDs[number-1])
		}
	}
	return ids
}

// citation writes a mark whose works are known. Where its words do not say which part names which, it implies them all.
func (r *reader) citation(n *html.Node, ids []string) {
	r.Out.Open(segment.Span{Kind: segment.SpanCitation})
	r.verbatimly(func() {
		switch {
		case dom.Find(n, func(below *html.Node) bool { return dom.Attribute(below, AttrWork) != "" }) != nil:
			r.Children(n)
		case len(ids) == 1:
			r.Wrap(n, segment.Span{Kind: segment.SpanReference, Target: ids[0]})
		default:
			r.Children(n)
			r.imply(ids)
		}
	})
	r.Out.Close()
}

func (r *reader) imply(ids []string) {
	for _, id := range ids {
		r.Out.Insert(segment.Span{Kind: segment.SpanReference, Target: id})
	}
}
