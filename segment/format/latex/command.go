package latex

import (
	_ "embed" // for the table of commands
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"stemma/segment"
	"stemma/segment/format/latex/macro"
	"stemma/segment/tex"
)

//go:embed commands.txt
var commandTable string

// unprinted gives the arguments that a command does not print, as Stream.Skip takes them.
var unprinted = func() map[string]string {
	signatures := map[string]string{}
	for line := range strings.Lines(commandTable) {
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
			for _, name := range words[1:] {
				signatures[name] = words[0]
			}
		}
	}
	return signatures
}()

var styles = map[string]segment.SpanKind{
	"emph": segment.SpanEmphasis, "textit": segment.SpanEmphasis, "textsl": segment.SpanEmphasis, "textbf": segment.SpanStrong,
	"underline": segment.SpanUnderline, "uline": segment.SpanUnderline, "texttt": segment.SpanCode, "verb": segment.SpanCode,
	"Verb": segment.SpanCode, "lstinline": segment.SpanCode, "path": segment.SpanCode,
	"textsuperscript": segment.SpanSuperscript, "textsubscript": segment.SpanSubscript,
}

// phrases are what common commands print, where the manuscript does not define them.
var phrases = map[string]string{
	"eg": "e.g.", "ie": "i.e.", "etal": "et al.", "etc": "etc.", "cf": "cf.", "vs": "vs.", "wrt": "w.r.t.", "slash": "/", "textasciigrave": "`",
	" ": " ", ",": " ", ";": " ", ":": " ", "quad": " ", "qquad": " ", "space": " ", "enspace": " ", "thinspace": " ", "hfill": " ", "newblock": " ",
	"nobreakspace": " ", "bibnamedelima": " ", "-": "", "/": "", "!": "", "@": "", "doibase": "https://doi.org/", "bibrangedash": "–",
}

// Manuscripts and bibliography styles redefine these for their looks, often with internals that cannot be followed.
var (
	fixedCommands = macro.Set(`title author maketitle abstract appendix caption footnote item label ref eqref url href doi bibitem bibinfo bibfield
		newblock bibliography printbibliography addbibresource nocite xspace par and And AND input include begin end thanks Eprint BibitemShut doibase`)
	fixedEnvironments = macro.Set("document abstract thebibliography figure table itemize enumerate description equation tabular")
)

func isFixed(t token) bool {
	if t.Kind == macro.Begin {
		return fixedEnvironments[macro.Unstarred(t.Text)]
	}
	_, isHeading := headingLevels[t.Text]
	_, isCitation := citationForms[t.Text]
	return isHeading || isCitation || fixedCommands[t.Text]
}

func (w *writer) command(s *macro.Stream, t token) {
	if w.citation(s, t) || w.structure(s, t) || w.crossReference(s, t) || w.quantity(s, t) || w.inline(s, t) {
		return
	}
	if signature, ok := unprinted[t.Text]; ok {
		s.Skip(signature)
	} else if kind, ok := styles[t.Text]; ok {
		w.within(segment.Span{Kind: kind}, s.Argument())
	} else if phrase, ok := phrases[t.Text]; ok {
		w.phrase(s, t, phrase)
	} else if letter, ok := tex.Letter(t.Text); ok {
		w.letter(s, t, letter)
	} else if first, _ := utf8.DecodeRuneInString(t.Text); !unicode.IsLetter(first) && len(t.Text) == 1 {
		w.put(t, t.Text)
	} else if sign := tex.Maths(`\` + t.Text); utf8.RuneCountInString(sign) == 1 && sign != t.Text {
		w.put(t, sign)
	} else {
		skipSettings(s, t)
	}
}

func (w *writer) inline(s *macro.Stream, t token) bool {
	switch t.Text {
	case `\`, "newline", "tabularnewline":
		if s.Takes("*"); s.Peek().Is(macro.Text, "[") {
			s.Option()
		}
		w.lineEnd()
	case "xspace":
		w.spaceUnlessPunctuation(s)
	case "(", "[":
		w.bracketMaths(s, t)
	case "ensuremath":
		w.formula(t, s.Argument())
	case "url", "nolinkurl":
		address := w.address(s.Argument())
		w.link(address, func() { w.put(t, address) })
	case "href", "Eprint", "href@noop":
		s.Option()
		address, words := w.address(s.Argument()), s.Argument()
		w.link(address, func() { w.walk(words) })
	case "doi":
		w.put(t, " doi:"+w.address(s.Argument()))
	case "enquote", "say":
		s.Takes("*")
		w.put(t, "“")
		w.walk(s.Argument())
		w.Out.Write("”")
	case "replaced", "texorpdfstring":
		s.Option()
		w.walk(s.Argument())
		s.Skip("m")
	case "bibinfo":
		name, value := macro.Name(s.Argument()), s.Argument()
		if w.fields != nil {
			w.fields[name] = append(w.fields[name], w.words(value))
		}
		w.walk(value)
	default:
		return false
	}
	return true
}

// lineEnd keeps a sentence in one piece where its author broke a line within it.
func (w *writer) lineEnd() {
	if w.shape.Kind == segment.KindListing || w.last != "" && strings.ContainsAny(w.last[len(w.last)-1:], ".:!?") {
		w.LineBreak()
	} else {
		w.Out.Write(" ")
	}
}

func (w *writer) spaceUnlessPunctuation(s *macro.Stream) {
	next := s.Next()
	if next.Kind != macro.Close && (next.Kind != macro.Text || !strings.ContainsAny(next.Text[:1], ".,;:!?'/-)]")) &&
		!next.Is(macro.Command, "footnote") && (next.Kind != macro.Open || s.Peek().Kind != macro.Close) {
		w.Out.Write(" ")
	}
	s.Unread(next)
}

func (w *writer) phrase(s *macro.Stream, t token, phrase string) {
	if strings.TrimSpace(phrase) == "" {
		w.Out.Write(phrase)
		return
	}
	if w.put(t, phrase); strings.HasSuffix(phrase, ".") {
		w.spaceUnlessPunctuation(s)
	}
}

// letter writes a letter, or puts an accent on the one that follows.
func (w *writer) letter(s *macro.Stream, t token, letter string) {
	if first, _ := utf8.DecodeRuneInString(letter); unicode.Is(unicode.Mn, first) {
		base := strings.Replace(w.words(s.Argument()), "ı", "i", 1)
		if base == "" {
			letter = map[string]string{"~": "~", "^": "^"}[t.Text]
		} else {
			letter = segment.Clean(base + letter)
		}
	}
	if letter != "" {
		w.put(t, letter)
	}
}

var addressMarkup = strings.NewReplacer(`\doibase`, "https://doi.org/", `\_`, "_", `\%`, "%", `\&`, "&", `\#`, "#", `\~`, "~", "{", "", "}", "", " ", "", "\n", "")

func (w *writer) address(tokens []token) string {
	return segment.Clean(addressMarkup.Replace(macro.Source(tokens)))
}

func (w *writer) link(address string, write func()) {
	if segment.IsWebAddress(address) {
		w.Out.Open(segment.Span{Kind: segment.SpanLink, Target: address})
		defer w.Out.Close()
	}
	write()
}

var (
	dimension = regexp.MustCompile(`^[-+]?[\d.]+(?:pt|em|ex|cm|mm|in|bp|mu)?$`)
	// registers take a length or a number, with or without an equals sign.
	registers = macro.Set("vskip hskip kern penalty looseness parindent parskip itemsep tabcolsep baselineskip spacefactor")
)

// skipSettings drops what an unknown command is given, other than groups, which may be text.
func skipSettings(s *macro.Stream, t token) {
	if s.Peek().Is(macro.Text, "*") {
		s.Next()
	}
	if option, given := s.Option(); given && s.Peek().Kind != macro.Open {
		opener, closer := t, t
		opener.Kind, opener.Text, closer.Kind, closer.Text = macro.Raw, "[", macro.Raw, "]"
		s.Unread(append(append([]token{opener}, option...), closer)...)
		return
	}
	if !s.Takes("=") && !registers[t.Text] {
		return
	}
	for next := s.Ahead(); next.Kind == macro.Text && dimension.MatchString(next.Text); next = s.Ahead() {
		s.Until(func(t token) bool { return t.Kind == macro.Text })
		if !s.Takes("plus") && !s.Takes("minus") {
			return
		}
	}
}
