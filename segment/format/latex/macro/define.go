package macro

import (
	"slices"
	"strconv"
	"strings"
)

const maxParameters = 9

type definition struct {
	// opener is what a \def wants between its name and its first parameter.
	opener     []Token
	parameters []parameter
	body       []Token
}

type parameter struct {
	// optional ones stand in square brackets, and have a fallback.
	optional bool
	fallback []Token
	// until is the token that ends a \def's delimited parameter.
	until Token
}

type environment struct{ begin, end definition }

// define reads a definition, if t starts one.
func (e *Expander) define(s *Stream, t Token) bool {
	switch t.Text {
	case "newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "newrobustcmd", "renewrobustcmd":
		s.Takes("*")
		name := definedName(s)
		macro := definition{parameters: latexParameters(s), body: s.Argument()}
		if _, defined := e.macros[name.Text]; !defined || t.Text != "providecommand" {
			e.set(name, macro)
		}
	case "def", "gdef", "edef", "xdef":
		name := s.pastSpace()
		macro := texDefinition(s)
		// An \edef that names itself means its value so far, which is not followed.
		if t.Text == "def" || t.Text == "gdef" || !mentions(macro.body, name) {
			e.set(name, macro)
		}
	case "NewDocumentCommand", "RenewDocumentCommand", "DeclareDocumentCommand", "ProvideDocumentCommand":
		name := definedName(s)
		parameters, simple := documentParameters(e.budget.Read(s.Argument()))
		if body := s.Argument(); simple {
			e.set(name, definition{parameters: parameters, body: body})
		}
	case "DeclareMathOperator":
		s.Takes("*")
		name := definedName(s)
		body := slices.Concat([]Token{t.as(Command, "operatorname"), t.as(Open, "{")}, s.Argument(), []Token{t.as(Close, "}")})
		e.set(name, definition{body: body})
	case "let", "NewCommandCopy", "LetLtxMacro":
		name := definedName(s)
		s.Takes("=")
		e.copyMeaning(name, definedName(s))
	case "newenvironment", "renewenvironment":
		e.defineEnvironment(s, t)
	case "excludecomment", "includecomment":
		name := Name(s.Argument())
		e.hidden[name], e.syntax.verbatim[name] = t.Text == "excludecomment", t.Text == "excludecomment"
	case "lstnewenvironment", "DefineVerbatimEnvironment", "newtcblisting":
		s.Option()
		e.syntax.verbatim[Name(s.Argument())] = true
		s.Skip("oom")
		if t.Text != "newtcblisting" {
			s.Skip("m")
		}
	default:
		return false
	}
	return true
}

func definedName(s *Stream) Token {
	for _, t := range s.Argument() {
		if t.Kind != Space {
			return t
		}
	}
	return Token{}
}

func mentions(body []Token, name Token) bool {
	return slices.ContainsFunc(body, func(t Token) bool { return t.Is(Command, name.Text) })
}

// isSimple reports whether a body can be followed without LaTeX's internals or TeX's look-ahead.
func isSimple(body []Token) bool {
	return !slices.ContainsFunc(body, func(t Token) bool {
		return t.Kind == Command && (len(t.Text) > 1 && strings.Contains(t.Text, "@") || t.Text == "futurelet" || t.Text == "catcode")
	})
}

func (e *Expander) set(name Token, macro definition) {
	if name.Kind == Command && !e.fixed(name) && isSimple(macro.body) {
		e.macros[name.Text] = macro
	}
}

func (e *Expander) copyMeaning(name, from Token) {
	if from.Is(Command, "iftrue") || from.Is(Command, "iffalse") {
		e.flags[strings.TrimPrefix(name.Text, "if")] = from.Text == "iftrue"
	} else if macro, ok := e.macros[from.Text]; ok && from.Kind == Command {
		e.set(name, macro)
	} else if from.Text == "relax" || strings.HasSuffix(from.Text, "undefined") {
		delete(e.macros, name.Text)
	} else if from.Kind != None {
		from.final = true
		e.set(name, definition{body: []Token{from}})
	}
}

func (e *Expander) defineEnvironment(s *Stream, at Token) {
	s.Takes("*")
	name := Name(s.Argument())
	defined := environment{begin: definition{parameters: latexParameters(s), body: s.Argument()}, end: definition{body: s.Argument()}}
	switch {
	case mentions(defined.begin.body, at.as(Command, "comment")):
		e.hidden[name], e.syntax.verbatim[name] = true, true
	case mentions(defined.begin.body, at.as(Command, "verbatim")):
		e.syntax.verbatim[name] = true
	case !e.fixed(at.as(Begin, name)) && isSimple(defined.begin.body) && isSimple(defined.end.body):
		e.environments[name] = defined
	}
}

// latexParameters reads "[2][fallback]".
func latexParameters(s *Stream) []parameter {
	written, _ := s.Option()
	count, _ := strconv.Atoi(Name(written)) // no number is no parameters
	parameters := make([]parameter, min(max(count, 0), maxParameters))
	if fallback, given := s.Option(); given && len(parameters) > 0 {
		parameters[0] = parameter{optional: true, fallback: fallback}
	}
	return parameters
}

// documentParameters reads a specification such as "O{see} m".
func documentParameters(s *Stream) (parameters []parameter, simple bool) {
	for s.Ahead().Kind != None {
		switch Name(s.Argument()) {
		case "+", "!":
		case "m":
			parameters = append(parameters, parameter{})
		case "o":
			parameters = append(parameters, parameter{optional: true})
		case "O":
			parameters = append(parameters, parameter{optional: true, fallback: s.Argument()})
		default:
			return nil, false
		}
	}
	return parameters, len(parameters) <= maxParameters
}

// texDefinition reads "#1#2{body}". Of a delimiter, only the first token is kept.
func texDefinition(s *Stream) (macro definition) {
	for t := s.Next(); t.Kind != None && t.Kind != Par; t = s.Next() {
		switch last := len(macro.parameters) - 1; {
		case t.Kind == Open:
			macro.body = s.Group(t)
			return macro
		case t.Is(Text, "#") && last+1 < maxParameters && s.Peek().Kind == Text:
			s.Argument()
			macro.parameters = append(macro.parameters, parameter{})
		case last < 0:
			macro.opener = append(macro.opener, t)
		case macro.parameters[last].until.Kind == None:
			macro.parameters[last].until = t
		}
	}
	return macro
}
