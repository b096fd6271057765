package mathml

import (
	"cmp"
	_ "embed" // for the list of commands
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"stemma/segment/format/dom"
)

//go:embed commands.txt
var commandList string

// commands maps a sign or a function's name to its TeX.
var commands = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for entry := range strings.FieldsSeq(commandList) {
		sign, command, _ := strings.Cut(entry, "=")
		all[sign] = command
	}
	return all
})

var (
	accentsOver = map[string]string{
		"^": `\hat`, "ˆ": `\hat`, "\u0302": `\hat`, "~": `\tilde`, "˜": `\tilde`, "∼": `\tilde`, "\u0303": `\tilde`,
		"¯": `\overline`, "‾": `\overline`, "\u0304": `\overline`, "\u0305": `\overline`, "→": `\vec`, "\u20d7": `\vec`,
		"˙": `\dot`, "\u0307": `\dot`, "¨": `\ddot`, "⏞": `\overbrace`,
	}
	accentsUnder = map[string]string{"_": `\underline`, "¯": `\underline`, "\u0332": `\underline`, "⏟": `\underbrace`}
	fonts        = map[string]string{
		"bold": `\mathbf`, "bold-italic": `\boldsymbol`, "double-struck": `\mathbb`, "script": `\mathcal`,
		"fraktur": `\mathfrak`, "sans-serif": `\mathsf`, "monospace": `\mathtt`,
	}
	escapeWords = strings.NewReplacer(`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "%", `\%`, "&", `\&`, "#", `\#`, "_", `\_`, "$", `\$`)
)

// TeX spells a math element as TeX. A sign for which no command is listed stays as it is.
func TeX(math *html.Node) string {
	var s speller
	s.row(elements(math))
	return strings.TrimSpace(s.out.String())
}

type speller struct {
	out strings.Builder
	// afterCommand is set while a letter would run into the command before it.
	afterCommand bool
}

func (s *speller) put(tex string) {
	if tex == "" {
		return
	}
	if first, _ := utf8.DecodeRuneInString(tex); s.afterCommand && unicode.IsLetter(first) {
		s.out.WriteByte(' ')
	}
	s.out.WriteString(tex)
	s.afterCommand = tex[0] == '\\' && unicode.IsLetter(rune(tex[len(tex)-1]))
}

func (s *speller) row(nodes []*html.Node) {
	for _, n := range nodes {
		s.spell(n)
	}
}

func (s *speller) group(before string, nodes ...*html.Node) {
	s.put(before + "{")
	s.row(nodes)
	s.put("}")
}

func (s *speller) joined(nodes []*html.Node, separator string) {
	for i, n := range nodes {
		if i > 0 {
			s.put(separator)
		}
		s.spell(n)
	}
}

func (s *speller) spell(n *html.Node) {
	parts := elements(n)
	switch name := n.Data; {
	case name == "annotation", name == "annotation-xml", name == "mphantom":
	case name == "mi", name == "mn", name == "mo":
		s.token(n)
	case name == "mtext", name == "ms":
		s.words(dom.Characters(n))
	case name == "mspace":
		s.space(dom.Attribute(n, "width"))
	case name == "mfrac" && len(parts) == 2:
		s.fraction(n, parts[0], parts[1])
	case name == "msqrt":
		s.group(`\sqrt`, parts...)
	case name == "mroot" && len(parts) == 2:
		s.put(`\sqrt[`)
		s.spell(parts[1])
		s.group("]", parts[0])
	case (name == "msub" || name == "munder") && len(parts) == 2:
		s.script(parts[0], parts[1], "_", name == "munder", accentsUnder)
	case (name == "msup" || name == "mover") && len(parts) == 2:
		s.script(parts[0], parts[1], "^", name == "mover", accentsOver)
	case (name == "msubsup" || name == "munderover") && len(parts) == 3:
		s.script(parts[0], parts[1], "_", false, nil)
		s.group("^", parts[2])
	case name == "mmultiscripts" && len(parts) > 0:
		s.multiscripts(parts[0], parts[1:])
	case name == "mfenced":
		s.fenced(fenceOf(n), parts)
	case name == "mtable" && len(parts) > 1:
		s.put(`\begin{matrix}`)
		s.joined(parts, ` \\ `)
		s.put(`\end{matrix}`)
	case name == "mtr":
		s.joined(parts, " & ")
	case name == "mlabeledtr":
		s.joined(labelLast(n), " & ")
	default:
		s.row(parts)
	}
}

func (s *speller) token(n *html.Node) {
	// The invisible operators, such as "times" and "apply", have no TeX.
	text := strings.TrimFunc(dom.Characters(n), func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	variant := dom.Attribute(n, "mathvariant")
	font := fonts[variant]
	if command := commands()[text]; command != "" && font == "" {
		s.put(command)
		return
	}
	isUpright := variant == "normal" || (variant == "" && utf8.RuneCountInString(text) > 1)
	if font == "" && isUpright && n.Data != "mn" && strings.ContainsFunc(text, unicode.IsLetter) {
		font = `\mathrm`
	}
	if font == "" {
		s.signs(text)
		return
	}
	s.put(font + "{")
	s.signs(text)
	s.put("}")
}

func (s *speller) signs(text string) {
	for _, r := range text {
		s.put(cmp.Or(commands()[string(r)], string(r)))
	}
}

func (s *speller) words(text string) {
	if strings.TrimSpace(text) != "" {
		s.put(`\text{` + escapeWords.Replace(text) + "}")
	} else if text != "" {
		s.put(`\,`)
	}
}

// space keeps a gap, which parts a number from its unit, but not its width.
func (s *speller) space(width string) {
	if width != "" && !strings.HasPrefix(width, "-") && !strings.HasPrefix(width, "negative") {
		s.put(`\,`)
	}
}

func (s *speller) fraction(n, above, below *html.Node) {
	if thickness := dom.Attribute(n, "linethickness"); strings.TrimRight(thickness, ".0ptxem") == "" && thickness != "" {
		s.put("{")
		s.spell(above)
		s.put(`\atop`)
		s.spell(below)
		s.put("}")
		return
	}
	s.group(`\frac`, above)
	s.group("", below)
}

func (s *speller) script(base, script *html.Node, sign string, stacked bool, accents map[string]string) {
	if mark := script.FirstChild; stacked && mark != nil && accents[strings.TrimSpace(mark.Data)] != "" {
		s.group(accents[strings.TrimSpace(mark.Data)], base)
		return
	}
	if isToken(base) {
		s.spell(base)
	} else {
		s.group("", base)
	}
	s.group(sign, script)
}

// isToken looks through the rows that some publishers put around everything.
func isToken(n *html.Node) bool {
	if parts := elements(n); n.Data == "mrow" && len(parts) == 1 {
		return isToken(parts[0])
	}
	return n.FirstChild != nil && (n.Data == "mi" || n.Data == "mn" || n.Data == "mo" || n.Data == "mtext")
}

// multiscripts spells pairs of a subscript and a superscript, after the base or, as for an isotope, before it.
func (s *speller) multiscripts(base *html.Node, after []*html.Node) {
	pairs := func(scripts []*html.Node) {
		for i, script := range scripts {
			if script.Data != "none" {
				s.group([]string{"_", "^"}[i%2], script)
			}
		}
	}
	if at := slices.IndexFunc(after, func(n *html.Node) bool { return n.Data == "mprescripts" }); at >= 0 {
		s.put("{}")
		pairs(after[at+1:])
		after = after[:at]
	}
	s.spell(base)
	pairs(after)
}

func (s *speller) fenced(f fence, parts []*html.Node) {
	s.signs(f.opening)
	for i, part := range parts {
		s.signs(f.before(i))
		s.spell(part)
	}
	s.signs(f.closing)
}
