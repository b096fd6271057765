package docx

import (
	"bytes"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stemma/segment"
	"stemma/segment/format/prose"
)

// maxHeading is the most bytes in a line that is taken for a heading because it is bold.
const maxHeading = 150

var (
	tag = regexp.MustCompile(`<[^>]*>`)
	// bareNumber starts an entry in styles that put no point after it.
	bareNumber = regexp.MustCompile(`^(?:<sup>(\d{1,3})</sup>|(\d{1,3})\t)`)
	caption    = regexp.MustCompile(`^(?i:fig(?:ure|\.)|table)\s`)
)

func (c *converter) children(e *element) {
	if e == nil || c.ctx.Err() != nil {
		return
	}
	for _, child := range e.children {
		c.read(child)
	}
}

// read takes tracked changes as accepted. Comments lie in a part that is never opened.
func (c *converter) read(e *element) {
	switch e.name {
	case "del", "moveFrom", "pPr", "rPr", "tcPr", "sectPr", "Fallback":
	case "p":
		c.paragraph(e)
	case "r":
		c.run(e)
	case "tbl":
		c.table(e)
	case "tr":
		c.row(e)
	case "tc":
		c.cell(e)
	case "bookmarkStart":
		c.bookmarks = append(c.bookmarks, e.attribute("name"))
	case "bookmarkEnd":
		c.bookmarks = nil
	case "hyperlink":
		c.within(&field{link: c.links[e.attribute("id")]}, e)
	case "fldSimple":
		c.within(&field{code: []byte(e.attribute("instr")), data: e.at("fldData").words()}, e)
	case "sdt":
		if e.at("sdtPr", "showingPlcHdr") == nil {
			c.within(&field{code: []byte(e.value("sdtPr", "tag"))}, e.at("sdtContent"))
		}
	case "oMath", "oMathPara":
		c.add(look{}, prose.Formula{TeX: texOf(e), Display: e.name == "oMathPara"}.HTML())
	default:
		c.children(e)
	}
}

func (c *converter) paragraph(p *element) {
	c.children(p)
	if p.at("pPr", "rPr", "del") != nil || p.at("pPr", "rPr", "moveFrom") != nil {
		return // Its end was deleted, so it runs on into the next.
	}
	c.endParagraph(p)
	boxes := c.boxes
	c.boxes = nil
	for _, box := range boxes {
		c.children(box)
	}
}

// endParagraph writes the runs that have gathered, with the settings of p, which may be nil.
func (c *converter) endParagraph(p *element) {
	markup, inList := htmlOf(c.runs), c.inList
	isBold := !slices.ContainsFunc(c.runs, func(r run) bool { return !r.bold && strings.TrimSpace(string(r.html)) != "" })
	c.runs, c.inList = nil, false
	words := segment.Clean(html.UnescapeString(tag.ReplaceAllString(strings.ReplaceAll(markup, "<br>", " "), "")))
	style, level := c.styles.name(p.value("pPr", "pStyle")), c.styles.headingLevel(p)
	if words == "" || strings.HasPrefix(style, "toc") {
		return
	}
	role := prose.RoleOf(words)
	if inList && role == "" {
		c.headList()
	}
	isLine := len(words) <= maxHeading && c.depth == 0 && !inList && !strings.HasSuffix(words, ".") && !caption.MatchString(words)
	items := c.lists[c.styles.ofParagraph(p, "numPr", "numId").value()]
	if c.underList {
		markup = bareNumber.ReplaceAllString(markup, "$1$2. ")
	}
	switch {
	case style == "title" && c.facts.Title == "", c.out.Len() == 0 && c.facts.Title == "" && level == 0 && isLine && isBold && prose.MayBeTitle(words):
		c.facts.Title = words
	case style == "author":
		c.facts.Authors = append(c.facts.Authors, prose.Authors([]string{words})...)
	case style == "date" && prose.Date(words) != "":
		c.facts.Published = prose.Date(words)
	case level > 0 && c.depth == 0:
		c.heading(level, role, markup)
	case isLine && (role == segment.RoleReferences || role == segment.RoleAbstract || isBold && items == nil):
		c.heading(c.styledLevel+1, role, html.EscapeString(words))
	case items != nil:
		depth := levelOf(c.styles.ofParagraph(p, "numPr", "ilvl").value())
		c.openList()
		fmt.Fprintf(&c.out, `<li %s="%s" %s="%d">%s</li></ul>`, prose.AttrLabel, items.next(depth), prose.AttrIndent, depth, markup)
	case strings.HasSuffix(style, "quote") || style == "blocktext":
		c.out.WriteString("<blockquote>" + markup + "</blockquote>")
	case style == "sourcecode" || style == "htmlpreformatted":
		c.out.WriteString("<pre>" + markup + "</pre>")
	default:
		c.out.WriteString("<p>" + markup + "</p>")
	}
	if level > 0 {
		c.styledLevel = level
	}
}

// openList goes on with a list that has just ended.
func (c *converter) openList() {
	if before, ended := bytes.CutSuffix(c.out.Bytes(), []byte("</ul>")); ended {
		c.out.Truncate(len(before))
	} else {
		c.out.WriteString("<ul>")
	}
}

func (c *converter) heading(level int, role segment.SectionRole, markup string) {
	const deepest = 6
	if role != "" {
		level = min(level, max(c.styledLevel, 1))
	}
	// The first level is left to the title.
	fmt.Fprintf(&c.out, "<h%d>%s</h%[1]d>", min(level+1, deepest), markup)
	c.underList = role == segment.RoleReferences
}

// headList gives a reference manager's list the heading by which it is known, where the author gave it none or another.
func (c *converter) headList() {
	if !c.underList {
		c.heading(1, segment.RoleReferences, "References")
	}
}

func (c *converter) table(e *element) {
	c.endParagraph(nil)
	c.depth++
	defer func() { c.depth-- }()
	if slices.ContainsFunc(c.fields, func(f *field) bool { return f.isList }) {
		// Word lays its own numbered list out as a table, an entry a row.
		for _, row := range e.all("tr") {
			for _, p := range row.all("p") {
				c.children(p)
				c.add(look{}, " ")
			}
			c.endParagraph(nil)
		}
		return
	}
	c.out.WriteString("<table>")
	c.children(e)
	c.out.WriteString("</table>")
}

func (c *converter) row(e *element) {
	if e.at("trPr", "del") != nil {
		return
	}
	c.inHeader = e.at("trPr", "tblHeader").isOn()
	c.out.WriteString("<tr>")
	c.children(e)
	c.out.WriteString("</tr>")
}

func (c *converter) cell(e *element) {
	name := "td"
	if c.inHeader {
		name = "th"
	}
	columns, _ := strconv.Atoi(e.value("tcPr", "gridSpan"))
	fmt.Fprintf(&c.out, `<%s colspan="%d">`, name, max(columns, 1))
	start := c.out.Len()
	c.children(e)
	c.endParagraph(nil)
	// A cell of one paragraph is no more than its words.
	if content := c.out.Bytes()[start:]; bytes.HasPrefix(content, []byte("<p>")) && bytes.Index(content, []byte("</p>")) == len(content)-len("</p>") {
		words := string(content[len("<p>") : len(content)-len("</p>")])
		c.out.Truncate(start)
		c.out.WriteString(words)
	}
	c.out.WriteString("</" + name + ">")
}
