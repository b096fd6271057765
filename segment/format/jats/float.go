package jats

import (
	"slices"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

// callFloat brings a float that is kept at the end of the document to the first paragraph that names it.
func (r *reader) callFloat(n *html.Node) {
	for n != nil && !dom.Is(n.Parent, "floats-group", "floats-wrap") {
		n = n.Parent
	}
	if n != nil && !r.floated[n] && r.Section.Role != segment.RoleAbstract {
		r.floated[n] = true
		r.floats = append(r.floats, n)
	}
}

// placeFloats emits the floats that wait, each followed by those that it holds or names.
func (r *reader) placeFloats() {
	if r.placing {
		return
	}
	r.placing = true
	var stack []*html.Node
	for len(r.floats)+len(stack) > 0 {
		slices.Reverse(r.floats)
		stack, r.floats = append(stack, r.floats...), nil
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		r.block(next, running)
	}
	r.placing = false
}

// uncitedFloats emits, under a heading, the floats that the body never named.
func (r *reader) uncitedFloats(article *html.Node) {
	for _, group := range children(article, "floats-group", "floats-wrap") {
		for n := range group.ChildNodes() {
			if isBlock(n) {
				r.callFloat(n)
			}
		}
	}
	if len(r.floats) > 0 {
		r.inSection(segment.Section{ID: "floats", Title: "Figures and tables"}, r.placeFloats)
	}
}

// group makes one passage of panels that share a caption, and otherwise one of each member.
func (r *reader) group(n *html.Node, in segment.Passage) {
	r.Remember(attribute(n, "id"))
	if child(n, "label", "caption") == nil {
		r.flow(n, in)
		return
	}
	kind := segment.KindFigure
	if dom.Is(n, "table-wrap-group") {
		kind = segment.KindTable
	}
	r.captioned(n)
	r.Emit(segment.Passage{ID: attribute(n, "id"), Kind: kind, Label: runInLabel(child(n, "label")), Indent: in.Indent})
}

// captioned writes a float. Its caption goes below a figure, and above anything else.
func (r *reader) captioned(n *html.Node) {
	below := dom.Is(n, "fig", "fig-group", "chem-struct-wrap")
	if !below {
		r.caption(n)
	}
	r.childrenExcept(n, "label", "caption")
	if below {
		r.caption(n)
	}
}

func (r *reader) caption(float *html.Node) {
	r.Out.Open(segment.Span{Kind: segment.SpanCaption})
	if label := runInLabel(child(float, "label")); label != "" {
		r.Out.Write(label + ". ")
	}
	for _, caption := range children(float, "caption") {
		r.runIn(caption)
	}
	r.Out.Close()
}
