package pdf

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stemma/segment"
	"stemma/segment/english"
	"stemma/segment/format/pdf/glyph"
	"stemma/segment/format/pdf/layout"
	"stemma/segment/ident"
	"stemma/segment/names"
)

var (
	// stamp is what arXiv prints up the margin. A citation has no date after its id, and is not set sideways.
	stamp      = regexp.MustCompile(`arXiv:\s*(\S+v\d+)\s*(?:\[([\w.-]+)\])?\s*(\d{1,2} [A-Z][a-z]{2} \d{4})`)
	printedDOI = regexp.MustCompile(`(?i)(?:doi\.org/|\bdoi:? ?|digital object identifier:? )(10\.\d{4,9}/\S*[^\s.,;)])`)
	// otherWork spots a notice that gives the DOI of something else: data, an earlier version, or the article that this one corrects.
	otherWork    = regexp.MustCompile(`(?i)\b(?:data|dataset|code|software|version|correction to|erratum|comment on|reply to|see|extends?|appeared)\b|zenodo|figshare|dryad|/n{4}|x{4}`)
	betweenNames = regexp.MustCompile(`[,;·•|*∗†‡§¶⋆✉\d]|(?:^| )(?:and|AND|&)(?: |$)`)
)

func factsOf(printed *glyph.Document, document *layout.Document, text *segment.Text, url string) segment.Facts {
	facts := segment.Facts{Kind: segment.WorkDocument, Title: text.Title(), Abstract: abstractOf(text)}
	if segment.IsWebAddress(url) {
		facts.URL = url
	}
	// The record has the title in its own case where the page has capitals.
	if facts.Title != "" && english.Letters(printed.Info.Title) == english.Letters(facts.Title) && strings.ToUpper(facts.Title) == facts.Title {
		facts.Title = cmp.Or(printed.Info.Title, facts.Title)
	}
	facts.Authors = authorsOf(document, printed.Info.Author)
	if segment.IsWebAddress(printed.Info.Licence) {
		facts.Licence = printed.Info.Licence
	}
	doi := ownDOI(printed, document)
	if identifyOnArxiv(&facts, printed, url) {
		facts.JournalDOI = doi
	} else if doi != "" {
		facts.Kind, facts.DOI = segment.WorkArticle, doi
	}
	return facts
}

// identifyOnArxiv goes by the stamp, then by the record that arXiv writes into the file, then by the address.
func identifyOnArxiv(facts *segment.Facts, printed *glyph.Document, url string) bool {
	match := stamp.FindStringSubmatch(printed.Pages[0].Sideways)
	if match == nil {
		match = make([]string, 4)
	}
	var paper ident.Arxiv
	for _, name := range []string{match[1], printed.Info.ArxivID, url} {
		if named, ok := ident.ParseArxiv(name); ok && paper.ID == "" {
			paper = named
		}
	}
	if paper.ID == "" {
		return false
	}
	facts.SetPreprint(paper, match[2], match[3])
	return true
}

// ownDOI looks where publishers print a paper's DOI: around the text of its first page, and never within it. Two that differ give none.
func ownDOI(printed *glyph.Document, document *layout.Document) string {
	places := []string{printed.Pages[0].Sideways}
	for _, b := range document.Blocks {
		if b.Page > 1 || b.IsBibliography() {
			break
		}
		text := document.Join(slices.Concat(b.Lines, b.Body)).String
		alone := len(printedDOI.ReplaceAllString(text, "")) < len("DOI: https://dx.") && b.Kind != layout.Item
		if b.Kind == layout.Byline || b.Kind == layout.Note && b.Label == "" || alone && b.Kind != layout.Note {
			places = append(places, text)
		}
	}
	for _, group := range [][]string{{"doi:" + printed.Info.DOI, printed.Info.Subject}, document.RunningHeads, places} {
		var found []string
		for _, place := range group {
			for _, at := range printedDOI.FindAllStringSubmatchIndex(place, -1) {
				doi, ok := ident.ParseDOI(place[at[2]:at[3]])
				if _, isArxiv := ident.ParseArxiv(doi); ok && !isArxiv && !otherWork.MatchString(place[max(0, at[0]-60):at[1]]) && !slices.Contains(found, doi) {
					found = append(found, doi)
				}
			}
		}
		// One that ends in a separator was cut at the end of a line.
		whole := slices.DeleteFunc(found, func(doi string) bool { return strings.ContainsAny(doi[len(doi)-1:], "-_/") })
		if len(whole) == 1 {
			return whole[0]
		}
	}
	return ""
}

// titleOf leaves out the marks of a title's notes.
func titleOf(text layout.Text) string {
	end := len(text.String)
	for end > 0 && text.Styles[end-1].Has(glyph.Raised) {
		end--
	}
	return cmp.Or(strings.TrimRight(text.String[:end], "*∗†‡⋆ "), text.String)
}

// authorsOf trusts the file's record only if the byline bears out each name in it, and has no more.
func authorsOf(document *layout.Document, recorded string) []string {
	var found, listed []string
	var byline strings.Builder
	var first *layout.Line
	afterTitle := false
	for _, b := range document.Blocks {
		if afterTitle = afterTitle || b.Kind == layout.Title; !afterTitle || b.Kind != layout.Byline {
			continue
		}
		for _, line := range b.Lines {
			byline.WriteString(english.Letters(line.String))
			// Names are all set alike, and affiliations otherwise or after a mark.
			if people := peopleIn(line); len(people) > 0 && line.Lead(glyph.Raised) == 0 && (first == nil || line.LooksLike(first)) {
				first = cmp.Or(first, line)
				// A title page may be followed by the names again.
				found = append(found, slices.DeleteFunc(people, func(name string) bool { return slices.Contains(found, name) })...)
			}
		}
	}
	for _, name := range betweenNames.Split(recorded, -1) {
		if name = strings.TrimSpace(name); name == "" {
			continue
		}
		if !strings.Contains(name, " ") || !names.IsCapitalised(name) || !strings.Contains(byline.String(), english.Letters(name)) {
			return found
		}
		listed = append(listed, name)
	}
	if len(listed) > 1 || len(listed) >= len(found) {
		return listed
	}
	return found
}

// peopleIn gives the names in a line of the byline, unless it starts with something else.
func peopleIn(line *layout.Line) (people []string) {
	for _, cell := range line.Cells(0.7) {
		plain := []byte(cell.String)
		for i, style := range cell.Styles {
			if style.Has(glyph.Raised) {
				plain[i] = ','
			}
		}
		for _, piece := range betweenNames.Split(string(plain), -1) {
			switch piece = segment.Clean(piece); {
			case names.IsPerson(piece) && piece[0] != '(' && !strings.HasSuffix(piece, "Member") && !strings.HasSuffix(piece, "Fellow"):
				people = append(people, piece)
			case names.IsSuffix(piece) && len(people) > 0:
				people[len(people)-1] += " " + piece
			case len(piece) > 3 && len(people) == 0:
				return nil
			}
		}
	}
	return people
}

func abstractOf(text *segment.Text) string {
	at := slices.IndexFunc(text.Sections, func(s segment.Section) bool { return s.Role == segment.RoleAbstract })
	return text.RunningText(func(p segment.Passage) bool {
		return at >= 0 && p.Section == text.Sections[at].ID && p.Kind == segment.KindParagraph
	})
}
