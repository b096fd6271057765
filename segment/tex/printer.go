package tex

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// printer reads TeX from the front of rest, and gives what it prints.
type printer struct {
	rest string
	// maths is set where everything is known to be TeX: between delimiters, and in a command's argument.
	maths bool
	depth int
}

// deepest bounds the nesting that is followed. What lies deeper stays as it is.
const deepest = 30

var (
	commandName = regexp.MustCompile(`^\\([A-Za-z]+|(?s:.))`)
	windowsPath = regexp.MustCompile(`^(?::\\|\\\\)\w\S*`)
	oneTerm     = regexp.MustCompile(`^(?:[\d.]+|[\pL\pM]+\p{No}*|.)$`)
	// styledGroup opens a group such as {\em so}, or {\"o} as BibTeX writes a letter.
	styledGroup = regexp.MustCompile(`^\{(?:\\(?:em|it|bf|sc|rm|tt|sf)\b|\\(?:["'^~` + "`" + `]\{?\w\}?|[oOlL]|ss|aa|AA|ae)\}|[,.=%]\})`)
)

func (p *printer) all() string {
	var out strings.Builder
	for p.rest != "" {
		out.WriteString(p.next())
	}
	return out.String()
}

func (p *printer) take(length int) (taken string) {
	taken, p.rest = p.rest[:length], p.rest[length:]
	return taken
}

func (p *printer) next() string {
	if p.depth++; p.depth > deepest {
		return p.take(len(p.rest))
	}
	defer func() { p.depth-- }()
	first := p.rest[0]
	if !p.maths && (first == '$' || first == '\\' || first == ':') {
		if formula, length := Formula(p.rest); length > 0 {
			p.take(length)
			return formula
		} else if path := windowsPath.FindString(p.rest); path != "" {
			return p.take(len(path))
		}
	}
	switch {
	case first == '\\' && len(p.rest) > 1:
		return p.command()
	case (first == '^' || first == '_') && (p.maths || strings.HasPrefix(p.rest[1:], "{")):
		p.take(1)
		return script(first, p.argument())
	case first == '{' && (p.maths || styledGroup.MatchString(p.rest)):
		return p.argument()
	case p.maths && (first == '~' || first == '&'):
		p.take(1)
		return " "
	case p.maths && first == '$':
		p.take(1)
		return ""
	}
	_, size := utf8.DecodeRuneInString(p.rest)
	return p.take(size)
}

// argument prints a group, or else one token.
func (p *printer) argument() string {
	defer func(was bool) { p.maths = was }(p.maths)
	p.maths, p.rest = true, strings.TrimLeft(p.rest, " ")
	if p.rest == "" {
		return ""
	} else if p.rest[0] != '{' {
		return p.next()
	}
	p.take(1)
	var out strings.Builder
	for p.rest != "" && p.rest[0] != '}' {
		out.WriteString(p.next())
	}
	p.rest = strings.TrimPrefix(p.rest, "}")
	return strings.TrimSpace(out.String())
}

func (p *printer) command() string {
	typed := p.take(len(commandName.FindString(p.rest)))
	name, braced := typed[1:], strings.HasPrefix(p.rest, "{")
	if p.maths || braced {
		if text, ok := p.withArguments(name); ok {
			return text
		}
	}
	text, known := commands()[name]
	first, _ := utf8.DecodeRuneInString(text)
	switch {
	case unicode.Is(unicode.Mn, first):
		return p.accent(typed, text)
	case known && (p.maths || len(name) > 1 || !isLetter(name[0])):
		if name == "left" || name == "right" {
			p.rest = strings.TrimPrefix(p.rest, ".")
		}
		return p.sign(name, text)
	case !p.maths:
		return typed
	case name == `\`:
		return "; "
	case braced && isLetter(name[0]):
		return name + "(" + p.argument() + ")"
	}
	return name
}

// sign drops the space that only ends a command's name, as in "\times 10", unless words follow.
func (p *printer) sign(name, text string) string {
	p.rest = strings.TrimPrefix(p.rest, "{}")
	if text == name { // A function, such as \log.
		if p.rest != "" && p.rest[0] == '\\' {
			return text + " "
		}
		return text
	}
	if rest := p.rest; isLetter(name[0]) && len(rest) > 1 && rest[0] == ' ' && isWordByte(rest[1]) {
		if isWord := isLetter(rest[1]) && len(rest) > 2 && isLetter(rest[2]); !isWord && (p.maths || rest[1] != 'a') {
			p.take(1)
		}
	}
	return text
}

func (p *printer) withArguments(name string) (text string, known bool) {
	switch name {
	case "frac", "dfrac", "tfrac", "nicefrac":
		text = term(p.argument()) + "/" + term(p.argument())
		// Or else half of x would read as one over 2x.
		if p.rest != "" && (isWordByte(p.rest[0]) || strings.ContainsRune(`\^(`, rune(p.rest[0]))) {
			text = "(" + text + ")"
		}
		return text, true
	case "binom":
		return "(" + p.argument() + " choose " + p.argument() + ")", true
	case "sqrt":
		if degree, rest, closed := strings.Cut(p.rest, "]"); closed && strings.HasPrefix(degree, "[") {
			text, p.rest = script('^', degree[1:]), rest
		}
		return text + "√" + term(p.argument()), true
	case "textsuperscript":
		return script('^', p.argument()), true
	case "textsubscript":
		return script('_', p.argument()), true
	case "mathbb":
		text = p.argument()
		return cmp.Or(blackboard[text], text), true
	case "begin", "end", "label", "color", "textcolor", "hspace", "phantom":
		p.argument()
		return "", true
	}
	if !slices.Contains(styles, name) {
		return "", false
	}
	// The spaces of \text{ if } part it from its neighbours.
	inner := p.rest
	text = p.argument()
	if inner = inner[:len(inner)-len(p.rest)]; strings.HasPrefix(inner, "{ ") {
		text = " " + text
	}
	if strings.HasSuffix(inner, " }") {
		text += " "
	}
	return text, true
}

// accent leaves a backslash in running text alone, unless it makes a letter that exists.
func (p *printer) accent(typed, mark string) string {
	before, sure := p.rest, p.maths || strings.HasPrefix(p.rest, "{") || typed == `\not`
	if !sure && (isLetter(typed[1]) || before == "" || !isLetter(before[0])) {
		return typed
	}
	base := strings.Replace(p.argument(), "ı", "i", 1)
	if utf8.RuneCountInString(base) > 1 && isLetter(typed[1]) {
		return typed[1:] + "(" + base + ")"
	}
	text := norm.NFC.String(base + mark)
	if !sure && utf8.RuneCountInString(text) > 1 {
		p.rest = before
		return typed
	}
	return text
}

// term puts brackets round what would not read as one quantity without them.
func term(text string) string {
	if oneTerm.MatchString(text) {
		return text
	}
	return "(" + text + ")"
}

// script raises or lowers a text. Where Unicode cannot, the sign stays, so that 10^x never reads as 10x.
func script(sign byte, text string) string {
	shifted := []rune(text)
	for i, r := range shifted {
		at := slices.Index(scripts[sign].from, r)
		if at < 0 {
			return string(sign) + term(text)
		}
		shifted[i] = scripts[sign].to[at]
	}
	return string(shifted)
}
