package latexml

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

func (r *reader) readSection(n *html.Node, in setting) {
	heading := childWithClass(n, "ltx_title")
	role, usualTitle := roleByClass(n)
	section := segment.Section{Parent: r.section.ID, Start: len(r.text.Passages)}
	if heading != nil {
		section.Number = strings.TrimRight(plain(childWithClass(heading, "ltx_tag")), ".: ")
		r.heading(heading)
		section.Title, section.Spans = r.out.Finish()
	}
	if section.Title == "" {
		section.Title, section.Number, section.Spans = cmp.Or(section.Number, usualTitle), "", nil
	}
	if section.Title == "" {
		r.owners.Remember(dom.Attribute(n, "id"))
		r.flow(n, in)
		return
	}
	section.Role = cmp.Or(r.section.Role, role, roleByTitle(section.Title))
	if usualTitle != "" {
		// TeX has no end to a section, so the back matter often lies within the last one.
		section.Parent, section.Role = "", role
	}
	section.ID = r.ids.Claim(cmp.Or(dom.Attribute(n, "id"), string(section.Role), "section"))
	r.owners.Remember(dom.Attribute(n, "id"))
	r.owners.Give(section.ID)
	r.text.Sections = append(r.text.Sections, section)

	outer := r.section
	r.section = section
	r.emitNotes()
	r.flow(n, setting{kind: segment.KindParagraph, skip: heading})
	r.section = outer
}

// heading writes a title on one line, without its number.
func (r *reader) heading(n *html.Node) {
	number := childWithClass(n, "ltx_tag")
	r.oneLine = true
	r.childrenExcept(n, number)
	r.oneLine = false
}

// roleByClass also gives the title of a part that is often printed without one.
func roleByClass(n *html.Node) (role segment.SectionRole, usualTitle string) {
	switch {
	case hasClass(n, "ltx_abstract"):
		return segment.RoleAbstract, "Abstract"
	case hasClass(n, "ltx_acknowledgements"):
		return segment.RoleAcknowledgements, "Acknowledgements"
	case hasClass(n, "ltx_bibliography"):
		return segment.RoleReferences, "References"
	case hasClass(n, "ltx_appendix"):
		return segment.RoleAppendix, ""
	default:
		return "", ""
	}
}

func roleByTitle(title string) segment.SectionRole {
	switch title = strings.ToLower(strings.TrimRight(title, ".: ")); {
	case title == "abstract":
		return segment.RoleAbstract
	case strings.HasPrefix(title, "acknowledg"):
		return segment.RoleAcknowledgements
	case title == "appendix" || title == "appendices":
		return segment.RoleAppendix
	default:
		return ""
	}
}
