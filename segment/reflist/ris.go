package reflist

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var risTag = regexp.MustCompile(`^[ \t]*([A-Z][A-Z0-9]) {1,2}[-–](?:\s|$)`)

// risRecord holds the lines of each tag's values.
type risRecord struct {
	line   int
	values map[string][][]string
	last   string
}

func readRIS(text string, add sink) {
	var open *risRecord
	number := 0
	for raw := range strings.Lines(text) {
		number++
		tag, value := "", strings.TrimSpace(raw)
		if match := risTag.FindStringSubmatch(raw); match != nil {
			tag, value = match[1], strings.TrimSpace(raw[len(match[0]):])
		}
		if open != nil && (tag == "ER" || tag == "TY") {
			if !add(open.record().entry()) {
				return
			}
			open = nil
		}
		switch {
		case tag == "ER" || tag == "" && value == "":
		case tag != "":
			if open == nil {
				open = &risRecord{line: number, values: map[string][][]string{}}
			}
			open.values[tag], open.last = append(open.values[tag], []string{value}), tag
		case open != nil:
			values := open.values[open.last]
			values[len(values)-1] = append(values[len(values)-1], value)
		case !addStray(raw, number, add):
			return
		}
	}
	if open != nil {
		add(open.record().refused("the record has no ER line, so the file may be cut short"))
	}
}

// lines gives every line of the tags' values.
func (r *risRecord) lines(tags ...string) (lines []string) {
	for _, tag := range tags {
		lines = append(lines, slices.Concat(r.values[tag]...)...)
	}
	return lines
}

// first gives the value of the first tag that has one.
func (r *risRecord) first(tags ...string) string {
	for _, tag := range tags {
		if values := r.values[tag]; len(values) > 0 && values[0][0] != "" {
			return strings.Join(values[0], " ")
		}
	}
	return ""
}

// record passes over L1 and L2, which are attachments: files on the exporter's disk, or other versions of the work.
func (r *risRecord) record() record {
	out := record{
		line: r.line, key: cmp.Or(r.first("ID"), r.first("TY")), kind: r.first("TY"), title: r.first("TI", "T1", "CT", "BT"),
		venue: r.first("T2", "JF", "JO", "JA"), publisher: r.first("PB"), abstract: r.first("AB", "N2"),
		date: r.first("PY", "Y1"), ids: r.lines("DO"), remarks: r.lines("T2", "JF", "JO", "AN", "M1", "M3", "SN", "N1"),
	}
	if day := r.first("DA"); dateOf(day) != "" && strings.HasPrefix(dateOf(day), dateOf(out.date)) {
		out.date = day
	}
	for _, links := range r.lines("UR") {
		out.ids = append(out.ids, strings.Split(links, "; ")...)
	}
	for _, author := range r.lines("AU", "A1") {
		out.authors = append(out.authors, givenFirst(strings.Split(author, ",")))
	}
	return out
}
