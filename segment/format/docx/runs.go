package docx

import (
	"cmp"
	"html"
	"strconv"
	"strings"

	"stemma/segment"
	"stemma/segment/format/prose"
)

// look is how a run is set, and what it belongs to.
type look struct {
	bold, italic, raised, lowered, struck bool
	link                                  string
	citation                              *field
}

// run is a stretch of one look, as HTML. Word splits runs at will, even within a word or a DOI, so they are joined again.
type run struct {
	look
	html []byte
}

// add adds HTML to the current paragraph, unless it is part of a field's code.
func (c *converter) add(l look, markup string) {
	for _, f := range c.fields {
		if !f.showing {
			return
		}
		if f.cites != "" {
			l.citation = f
		}
		l.link, c.inList = cmp.Or(f.link, l.link), c.inList || f.isList
	}
	if l.citation != nil {
		l.link = ""
		c.size += len(l.citation.cites)
	}
	if c.size += len(l.link) + len(markup); c.size > segment.MaxBytes {
		return
	}
	if last := len(c.runs) - 1; last >= 0 && c.runs[last].look == l {
		c.runs[last].html = append(c.runs[last].html, markup...)
	} else if markup != "" {
		c.runs = append(c.runs, run{l, []byte(markup)})
	}
}

func (c *converter) run(r *element) {
	on := func(name string) bool { return c.styles.ofRun(r, name).isOn() }
	height := c.styles.ofRun(r, "vertAlign").value()
	l := look{bold: on("b"), italic: on("i"), struck: on("strike") || on("dstrike"), raised: height == "superscript", lowered: height == "subscript"}
	for _, e := range r.children {
		switch f := c.innermost(); {
		case e.name == "fldChar":
			c.fieldChar(e)
		case e.name == "instrText":
			f.code = append(f.code, e.text...)
		case on("vanish"):
		case e.name == "t" && f.note != "":
			c.callNote(f.note)
		case e.name == "t":
			c.add(l, html.EscapeString(e.text))
		case e.name == "tab", e.name == "ptab":
			c.add(l, "\t")
		case e.name == "br" && e.attribute("type") != "page", e.name == "cr":
			c.add(l, "<br>")
		case e.name == "noBreakHyphen":
			c.add(l, "-")
		case e.name == "sym":
			c.add(l, html.EscapeString(symbol(e)))
		case e.name == "footnoteReference", e.name == "endnoteReference":
			c.callNote(strings.TrimSuffix(e.name, "Reference") + e.attribute("id"))
		default:
			c.boxes = append(c.boxes, cmp.Or(e.at("Choice"), e).all("txbxContent")...)
		}
	}
}

// symbolFont holds the letters and signs of the font Symbol that papers use, by their codes.
var symbolFont = map[uint64]string{
	0x2d: "−", 0x3c: "<", 0x3d: "=", 0x3e: ">", 0x44: "Δ", 0x57: "Ω", 0x61: "α", 0x62: "β", 0x63: "χ", 0x64: "δ", 0x65: "ε", 0x66: "φ",
	0x67: "γ", 0x68: "η", 0x6b: "κ", 0x6c: "λ", 0x6d: "μ", 0x70: "π", 0x71: "θ", 0x72: "ρ", 0x73: "σ", 0x74: "τ", 0x77: "ω",
	0x7e: "∼", 0xa2: "′", 0xa3: "≤", 0xae: "→", 0xb0: "°", 0xb1: "±", 0xb3: "≥", 0xb4: "×", 0xb9: "≠", 0xbb: "≈",
}

// symbol gives U+FFFD for a sign that it does not know, since "5 µg" must not become "5 g".
func symbol(e *element) string {
	code, _ := strconv.ParseUint(e.attribute("char"), 16, 16)
	if e.attribute("font") != "Symbol" {
		return "\ufffd"
	}
	return cmp.Or(symbolFont[code&0xff], "\ufffd")
}

// callNote numbers the notes in the order of their calls.
func (c *converter) callNote(id string) {
	if c.notes[id] == nil {
		return
	}
	if c.numbers[id] == 0 {
		c.called = append(c.called, id)
		c.numbers[id] = len(c.called)
	}
	for _, bookmark := range c.bookmarks {
		c.noteAt[bookmark] = id
	}
	c.bookmarks = nil
	const longestMark = 1000
	c.add(look{}, `<a href="#note-`+strconv.Itoa(c.numbers[id])+`">`+strconv.Itoa(c.numbers[id]%longestMark)+`</a>`)
}

func htmlOf(runs []run) string {
	var out strings.Builder
	for i, r := range runs {
		if r.citation != nil && (i == 0 || runs[i-1].citation != r.citation) {
			out.WriteString(`<span ` + prose.AttrCites + `="` + r.citation.cites + `">`)
		}
		markup := string(r.html)
		for _, style := range []struct {
			on  bool
			tag string
		}{{r.bold, "b"}, {r.italic, "i"}, {r.raised, "sup"}, {r.lowered, "sub"}, {r.struck, "s"}} {
			if style.on {
				markup = "<" + style.tag + ">" + markup + "</" + style.tag + ">"
			}
		}
		if r.link != "" {
			markup = `<a href="` + html.EscapeString(r.link) + `">` + markup + `</a>`
		}
		out.WriteString(markup)
		if r.citation != nil && (i+1 == len(runs) || runs[i+1].citation != r.citation) {
			out.WriteString("</span>")
		}
	}
	return out.String()
}

// texOf spells a formula of Word's: its fractions, roots, scripts and brackets, and otherwise its signs in order.
func texOf(e *element) string {
	if e == nil || e.name == "del" || e.name == "moveFrom" {
		return ""
	}
	group := func(name string) string { return "{" + texOf(e.at(name)) + "}" }
	switch e.name {
	case "t":
		return e.text
	case "f":
		return `\frac` + group("num") + group("den")
	case "rad":
		return strings.Replace(`\sqrt[`+texOf(e.at("deg"))+"]", "[]", "", 1) + group("e")
	}
	var parts []string
	for _, child := range e.children {
		if tex := texOf(child); tex != "" {
			parts = append(parts, tex)
		}
	}
	switch all := strings.Join(parts, ""); {
	case all != "" && e.name == "sup":
		return "^{" + all + "}"
	case all != "" && e.name == "sub":
		return "_{" + all + "}"
	case e.name == "d":
		return cmp.Or(e.value("dPr", "begChr"), "(") + strings.Join(parts, ",") + cmp.Or(e.value("dPr", "endChr"), ")")
	case e.name == "nary":
		return cmp.Or(e.value("naryPr", "chr"), "∫") + all
	default:
		return all
	}
}
