package jats

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

// leadingNumber matches a number that was typed into a heading: "2. Methods" and "2.1 Sample", but not "16 samples".
var leadingNumber = regexp.MustCompile(`^\s*(\d{1,2}(?:\.\d{1,2})+|\d{1,2}\.)\.?[\s\p{Zs}]+(\p{Lu})`)

func isSection(n *html.Node) bool {
	return dom.Is(n, "sec", "app", "ack", "notes", "glossary", "bio", "ref-list", "fn-group")
}

func (r *reader) readSection(n *html.Node, in segment.Passage) {
	if dom.Is(n, "fn-group") && !slices.ContainsFunc(children(n, "fn"), func(fn *html.Node) bool { return r.noteIDs[fn] == "" }) {
		return
	}
	role, usualTitle := roleOf(n)
	section := segment.Section{Number: runInLabel(child(n, "label"))}
	title := child(n, "title")
	if opening := dom.First(title); section.Number == "" && dom.IsText(opening) {
		if at := leadingNumber.FindStringSubmatchIndex(opening.Data); at != nil {
			section.Number, opening.Data = strings.TrimSuffix(opening.Data[at[2]:at[3]], "."), opening.Data[at[4]:]
		}
	}
	if only := dom.OnlyChild(title); dom.Is(only, "bold") {
		title = only
	}
	r.Heading(title)
	if section.Title, section.Spans = r.Out.Finish(); section.Title == "" {
		section.Title, section.Number, section.Spans = cmp.Or(section.Number, usualTitle), "", nil
	}
	r.Remember(attribute(n, "id"))
	if section.Title == "" {
		r.flow(n, in)
		return
	}
	if role == "" && strings.HasPrefix(strings.ToLower(section.Title), "acknowledg") {
		role = segment.RoleAcknowledgements
	}
	section.Role = cmp.Or(r.Section.Role, role)
	section.ID = cmp.Or(attribute(n, "id"), string(role))
	r.inSection(section, func() {
		r.flow(n, running)
		r.placeFloats()
	})
}

// inSection adds a section within the current one, and reads its content.
func (r *reader) inSection(section segment.Section, read func()) {
	outer := r.Section
	section.Parent = outer.ID
	r.OpenSection(section)
	r.EmitNotes()
	read()
	r.Section = outer
}

// roleOf also gives the title of a part that is often tagged without one.
func roleOf(n *html.Node) (role segment.SectionRole, usualTitle string) {
	switch {
	case dom.Is(n, "abstract", "trans-abstract"):
		return segment.RoleAbstract, abstractTitle(attribute(n, "abstract-type"))
	case dom.Is(n, "ack"):
		return segment.RoleAcknowledgements, "Acknowledgements"
	case dom.Is(n, "ref-list") && !dom.Is(n.Parent, "ref-list"):
		return segment.RoleReferences, "References"
	case dom.Is(n, "app"):
		return segment.RoleAppendix, "Appendix"
	case dom.Is(n, "glossary"):
		return "", "Glossary"
	case dom.Is(n, "fn-group") && dom.Is(n.Parent, "back"):
		return "", "Notes"
	case dom.Is(n, "sec") && strings.HasPrefix(attribute(n, "sec-type"), "appendi"):
		return segment.RoleAppendix, ""
	default:
		return "", ""
	}
}

func abstractTitle(kind string) string {
	switch {
	case kind == "graphical":
		return "Graphical abstract"
	case isSummary(kind):
		return "Summary"
	default:
		return "Abstract"
	}
}

// isSummary reports whether an abstract of this type stands beside the main one, as a teaser or a lay summary does.
func isSummary(kind string) bool {
	return !slices.Contains([]string{"", "abstract", "main", "normal", "standard", "structured"}, strings.ToLower(kind))
}
