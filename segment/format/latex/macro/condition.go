package macro

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	primitiveTests = Set("if ifx ifnum ifdim ifodd ifcase ifcat iftrue iffalse ifdefined ifcsname ifmmode ifvmode ifhmode")
	comparison     = regexp.MustCompile(`^(-?\d+) ?([<=>]) ?(-?\d+)`)
)

// condition follows a test, if t starts one. A test that cannot be decided counts as true.
func (e *Expander) condition(s *Stream, t Token) bool {
	switch t.Text {
	case "newif":
		e.flags[strings.TrimPrefix(s.pastSpace().Text, "if")] = false
	case "newtoggle", "newbool", "newboolean", "togglefalse", "boolfalse", "toggletrue", "booltrue":
		e.flags[Name(s.Argument())] = strings.HasSuffix(t.Text, "true")
	case "setboolean", "settoggle", "setbool":
		name := Name(s.Argument())
		e.flags[name] = Name(s.Argument()) == "true"
	case "iftoggle", "ifbool":
		choose(s, e.flags[Name(s.Argument())])
	case "ifthenelse":
		choose(s, e.holds(e.budget.Read(e.expanded(s))))
	case "IfNoValueTF", "IfValueTF", "ifstrempty", "ifblank":
		choose(s, (Name(s.Argument()) == "") != (t.Text == "IfValueTF"))
	case "IfFileExists":
		_, _, err := e.Find(Name(e.expanded(s)), "")
		choose(s, err == nil)
	case "else":
		e.skipBranch(s, t, false)
	case "fi":
	case "unless":
		if test := s.Next(); e.test(s, test) {
			e.skipBranch(s, test, true)
		}
	default:
		if !e.isTest(s, t) {
			return e.setFlag(t.Text)
		}
		if !e.test(s, t) {
			e.skipBranch(s, t, true)
		}
	}
	return true
}

func (e *Expander) setFlag(command string) bool {
	for _, value := range []bool{true, false} {
		name, sets := strings.CutSuffix(command, strconv.FormatBool(value))
		if _, declared := e.flags[name]; sets && declared {
			e.flags[name] = value
			return true
		}
	}
	return false
}

// choose keeps one of two arguments.
func choose(s *Stream, first bool) {
	if yes, no := s.Argument(), s.Argument(); first {
		s.Unread(yes...)
	} else {
		s.Unread(no...)
	}
}

// holds decides the test of an \ifthenelse.
func (e *Expander) holds(test *Stream) bool {
	switch test.pastSpace().Text {
	case "boolean":
		return e.flags[Name(test.Argument())]
	case "equal":
		first := Name(test.Argument())
		return first == Name(test.Argument())
	case "isempty":
		return Name(test.Argument()) == ""
	default:
		return true
	}
}

// isTest tells a test that ends in \fi from commands such as \iff and \ifdef{…}.
func (e *Expander) isTest(s *Stream, t Token) bool {
	name, startsSo := strings.CutPrefix(t.Text, "if")
	if t.Kind != Command || !startsSo {
		return false
	}
	_, declared := e.flags[name]
	_, isMacro := e.macros[t.Text]
	return primitiveTests[t.Text] || declared || name != "f" && !isMacro && s.Peek().Kind != Open
}

func (e *Expander) test(s *Stream, t Token) bool {
	switch t.Text {
	case "iffalse":
		return false
	case "ifmmode":
		return e.inMaths
	case "ifdefined":
		return e.meaning(s.pastSpace()) != ""
	case "ifcsname":
		return e.meaning(builtName(s, t)) != ""
	case "ifx":
		first := e.meaning(definedName(s))
		return first == e.meaning(definedName(s))
	case "if":
		first := Source(e.expanded(s))
		if next := s.Peek(); next.Kind != Text && next.Kind != Command {
			return false // "\if0" hides text
		}
		return first == Source(e.expanded(s))
	case "ifnum":
		return e.compare(s)
	}
	value, declared := e.flags[strings.TrimPrefix(t.Text, "if")]
	return value || !declared
}

// meaning is empty for a command that is not defined.
func (e *Expander) meaning(t Token) string {
	macro, defined := e.macros[t.Text]
	switch {
	case t.Kind == Command && defined:
		body := Source(macro.body)
		e.budget.Spend(t, len(body))
		return "macro " + body
	case t.Is(Command, "empty"):
		return "macro "
	case t.Is(Command, "relax") || t.Kind == Command && !e.fixed(t):
		return ""
	default:
		return t.Text
	}
}

// compare decides "\ifnum\version=1".
func (e *Expander) compare(s *Stream) bool {
	operand := func() string {
		t := s.pastSpace()
		if macro, ok := e.macros[t.Text]; ok && t.Kind == Command && len(macro.body) == 1 {
			return macro.body[0].Text
		}
		return t.Text
	}
	match := comparison.FindStringSubmatch(operand() + operand() + operand())
	if match == nil {
		return true
	}
	left, _ := strconv.Atoi(match[1]) // a number too long is the largest
	right, _ := strconv.Atoi(match[3])
	return match[2] == "<" && left < right || match[2] == "=" && left == right || match[2] == ">" && left > right
}

// skipBranch steps past the \fi that ends a branch, or past its \else.
func (e *Expander) skipBranch(s *Stream, at Token, toElse bool) {
	depth := 0
	for t := s.Next(); t.Kind != None; t = s.Next() {
		switch {
		case t.Is(Command, "newif"):
			s.Next()
		case t.Is(Command, "fi"):
			if depth--; depth < 0 {
				return
			}
		case t.Is(Command, "else") && depth == 0 && toElse:
			return
		case e.isTest(s, t):
			depth++
		}
	}
	e.budget.Warn(`\%s on %s has no \fi, and hides the rest of its file.`, at.Text, at.Where())
}
