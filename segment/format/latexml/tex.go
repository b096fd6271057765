package latexml

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment/format/dom"
)

// texLayout matches commands that set size, colour or spacing, and say nothing of the formula.
var texLayout = regexp.MustCompile(`^\\(?:(?:displaystyle|textstyle|scriptstyle|scriptscriptstyle|nobreak|allowbreak|leavevmode|boldmath)\b ?` +
	`|color(?:\[\w+\])?\{[^{}]*\}|definecolor(?:\[\w+\])?(?:\{[^{}]*\}){3}|pgfsys@color@\w+@(?:stroke|fill)(?:\{[\d.]*\})+)`)

// texOf gives the TeX of a math element, or failing that its characters.
func texOf(n *html.Node) string {
	tex := dom.Attribute(n, "alttext")
	if tex == "" {
		tex = texWithin(n)
	}
	return cmp.Or(cleanTeX(tex), tex)
}

func texWithin(n *html.Node) string {
	var annotation string
	var characters strings.Builder
	dom.Visit(n, func(child *html.Node) bool {
		switch {
		case child.Type == html.TextNode:
			characters.WriteString(child.Data)
		case child.Data == "annotation" && dom.Attribute(child, "encoding") == "application/x-tex" && child.FirstChild != nil:
			annotation = child.FirstChild.Data
		}
		return !strings.HasPrefix(child.Data, "annotation")
	})
	return cmp.Or(annotation, characters.String())
}

func cleanTeX(tex string) string {
	if !strings.ContainsAny(tex, `\%`) {
		return strings.TrimSpace(tex)
	}
	// LaTeXML wraps long lines with a comment, even in the middle of a word.
	tex = strings.ReplaceAll(tex, "\\%\n", "\\% ")
	tex = strings.ReplaceAll(tex, "%\n", "")
	if !mayHoldLayout(tex) {
		return strings.TrimSpace(strings.ReplaceAll(tex, "\n", " "))
	}
	var out strings.Builder
	for {
		at := strings.IndexByte(tex, '\\')
		if at < 0 || at == len(tex)-1 {
			break
		}
		out.WriteString(tex[:at])
		tex = tex[at:]
		length := len(texLayout.FindString(tex))
		switch {
		case length == 0:
			length = len(`\\`)
			out.WriteString(tex[:length])
		case endsInLetter(out.String()) && length < len(tex) && endsInLetter(tex[:length+1]):
			out.WriteByte(' ') // or the command before would run into the letter after
		}
		tex = tex[length:]
	}
	return strings.TrimSpace(strings.ReplaceAll(out.String()+tex, "\n", " "))
}

// mayHoldLayout spares most formulas the regular expression.
func mayHoldLayout(tex string) bool {
	return slices.ContainsFunc([]string{"style", "color", "break", "leavevmode", "boldmath"}, func(word string) bool { return strings.Contains(tex, word) })
}

func endsInLetter(s string) bool {
	return s != "" && 'a' <= s[len(s)-1]|0x20 && s[len(s)-1]|0x20 <= 'z'
}
