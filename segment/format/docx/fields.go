package docx

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"stemma/segment"
	"stemma/segment/csl"
)

const mendeleyTag = "MENDELEY_CITATION_v3_"

var (
	listCode    = regexp.MustCompile(`ZOTERO_BIBL|CSL_BIBLIOGRAPHY|EN\.REFLIST|^\s*BIBLIOGRAPHY\b|^MENDELEY_BIBLIOGRAPHY`)
	linkCode    = regexp.MustCompile(`^\s*HYPERLINK\s+"?(https?://[^"\s]+)`)
	noteRefCode = regexp.MustCompile(`^\s*NOTEREF\s+(\S+)`)
)

// field is one of Word's fields or content controls: a hidden code, and the words that it shows.
type field struct {
	code []byte
	// data is where EndNote puts a long record, in base64.
	data    string
	showing bool

	// cites holds the numbers of the works that a citation names, and note the note that it calls again.
	cites, link, note string
	isList            bool
}

// begin opens a field. One beyond the limit on nesting takes the place of the one before.
func (c *converter) begin(f *field) {
	c.fields = append(c.fields[:min(len(c.fields), maxDepth)], f)
}

// innermost gives a field to no effect where none is open, as in a damaged file.
func (c *converter) innermost() *field {
	if len(c.fields) == 0 {
		return &field{showing: true}
	}
	return c.fields[len(c.fields)-1]
}

func (c *converter) fieldChar(e *element) {
	switch e.attribute("fldCharType") {
	case "begin":
		c.begin(&field{data: e.at("fldData").words()})
	case "separate":
		c.show(c.innermost())
	case "end":
		ended := c.innermost()
		c.fields = c.fields[:max(len(c.fields)-1, 0)]
		if outer := c.innermost(); !outer.showing {
			outer.data = cmp.Or(outer.data, ended.data)
		}
	}
}

// within reads the words of a field that is one element.
func (c *converter) within(f *field, content *element) {
	c.show(f)
	c.begin(f)
	c.children(content)
	// A field that began in it may go on, as a reference list's does.
	for i, open := range c.fields {
		if open == f {
			c.fields = append(c.fields[:i], c.fields[i+1:]...)
			break
		}
	}
}

// show reads a field's code, which is whole when its words begin.
func (c *converter) show(f *field) {
	if f.showing {
		return
	}
	f.showing = true
	code := string(f.code)
	var items []csl.Item
	var err error
	switch {
	case listCode.MatchString(code[:min(len(code), 200)]):
		f.isList = true
	case strings.HasPrefix(code, mendeleyTag):
		items, err = cslItems(fromBase64(code[len(mendeleyTag):]))
	case strings.Contains(code, "CSL_CITATION"), strings.Contains(code, "ZOTERO_ITEM"):
		items, err = cslItems(code)
	case strings.Contains(code, "EN.CITE"):
		items, err = c.endNoteItems(code + fromBase64(f.data))
	case linkCode.MatchString(code):
		f.link = linkCode.FindStringSubmatch(code)[1]
	case noteRefCode.MatchString(code):
		f.note = c.noteAt[noteRefCode.FindStringSubmatch(code)[1]]
	}
	var keys []string
	for _, item := range items {
		if work := item.Reference(); work.Title != "" || work.DOI != "" {
			keys = append(keys, c.keyOf(work))
		} else {
			err = errNoRecord
		}
	}
	if err != nil {
		c.unreadFields++
		return // Its words are read as a typed citation's are.
	}
	f.cites = strings.Join(keys, " ")
}

var errNoRecord = errors.New("the field holds no record")

// keyOf knows a work by its facts, since each co-author's library gives it another id.
func (c *converter) keyOf(work segment.Reference) string {
	facts := strings.ToLower(work.Title) + " " + strconv.Itoa(work.Year) + " " + work.DOI
	if c.keys[facts] == "" {
		c.keys[facts] = strconv.Itoa(len(c.keys) + 1)
		work.Key = ""
		c.works = append(c.works, work)
	}
	return c.keys[facts]
}

// fromBase64 gives as much as can be decoded.
func fromBase64(s string) string {
	data, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(s), ""), "="))
	return string(data)
}

// cslItems reads a citation of Zotero's or Mendeley's.
func cslItems(code string) (items []csl.Item, err error) {
	var citation struct {
		Items []struct {
			Data csl.Item `json:"itemData"`
		} `json:"citationItems"`
	}
	var odd *json.UnmarshalTypeError
	if err := json.NewDecoder(strings.NewReader(code[max(strings.IndexByte(code, '{'), 0):])).Decode(&citation); err != nil && !errors.As(err, &odd) {
		return nil, err
	}
	for _, item := range citation.Items {
		items = append(items, item.Data)
	}
	return items, nil
}

func (c *converter) endNoteItems(code string) (items []csl.Item, err error) {
	_, records, _ := strings.Cut(code, "<EndNote>")
	records, _, whole := strings.Cut(records, "</EndNote>")
	if !whole {
		return nil, errNoRecord
	}
	root, err := parseXML(c.ctx, "a field", []byte(records))
	if err != nil {
		return nil, err
	}
	for _, cite := range root.all("Cite") {
		record := cite.at("record")
		at := func(path ...string) csl.Value { return csl.Value(record.at(path...).words()) }
		item := csl.Item{
			Title: at("titles", "title"), Container: cmp.Or(at("titles", "secondary-title"), at("periodical", "full-title")),
			Publisher: at("publisher"), Volume: at("volume"), Page: at("pages"), Issued: csl.YearIn(string(at("dates", "year"))),
			DOI: at("electronic-resource-num"), URL: at("urls", "related-urls", "url"),
		}
		for _, author := range record.at("contributors", "authors").all("author") {
			family, given, _ := strings.Cut(author.words(), ",")
			item.Author = append(item.Author, csl.Name{Family: csl.Value(family), Given: csl.Value(strings.Trim(given, ", "))})
		}
		items = append(items, item)
	}
	return items, nil
}
