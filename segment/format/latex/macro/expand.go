package macro

import (
	"stemma/segment/project"
)

// listings are the environments whose text is printed as it is typed, and hidden those whose text is not printed.
const (
	listings = "verbatim verbatim* Verbatim BVerbatim lstlisting minted spverbatim"
	hidden   = "comment CCSXML filecontents filecontents*"
)

// Expander reads the files of one project. Definitions last to the end, whatever group they are made in.
type Expander struct {
	budget *Budget
	files  *project.Project
	// fixed reports the commands and environments that the reader of the tokens knows. A manuscript redefines those only for their looks.
	fixed func(Token) bool

	syntax       syntax
	hidden       map[string]bool
	macros       map[string]definition
	environments map[string]environment
	flags        map[string]bool
	// made holds the files that filecontents environments would write.
	made     map[string]string
	latin1   bool
	searches int

	out     []Token
	open    []openFile
	nesting int
	inMaths bool
	// ended is set at the main file's \end{document}.
	ended bool
}

// NewExpander gives an expander of a project, which leaves alone the commands and environments for which fixed holds.
func NewExpander(budget *Budget, files *project.Project, fixed func(Token) bool) *Expander {
	return &Expander{
		budget: budget, files: files, fixed: fixed, syntax: syntax{verbatim: Set(listings + " " + hidden)}, hidden: Set(hidden),
		macros: map[string]definition{}, environments: map[string]environment{}, flags: map[string]bool{}, made: map[string]string{},
	}
}

// Expand gives the tokens of a file's text and of the files that it includes. Macros carry over from call to call.
func (e *Expander) Expand(name, text string) []Token {
	e.out, e.ended = nil, false
	e.expandFile(openFile{name: name}, text)
	return e.out
}

func (e *Expander) lex(name, text string) *Stream {
	return &Stream{budget: e.budget, lexer: &lexer{syntax: &e.syntax, rest: text, at: Token{file: &name, line: 1}, unended: map[string]bool{}}}
}

func (e *Expander) run(s *Stream) {
	for t := s.Next(); t.Kind != None && !e.ended; t = s.Next() {
		switch t.Kind {
		case Command:
			e.command(s, t)
		case Begin:
			e.begin(s, t)
		case End:
			e.end(s, t)
		default:
			e.inMaths = t.Kind != Par && e.inMaths != (t.Is(Text, "$") && !s.Peek().Is(Text, "$"))
			e.out = append(e.out, t)
		}
	}
}

// expanded reads an argument, and gives it with its macros expanded.
func (e *Expander) expanded(s *Stream) []Token {
	argument, before := s.Argument(), e.out
	if e.nesting++; e.nesting > MaxNesting {
		e.budget.Refuse("its commands are nested more than %d deep", MaxNesting)
	}
	e.out = nil
	e.run(e.budget.Read(argument))
	argument, e.out = e.out, before
	e.nesting--
	return argument
}

func (e *Expander) command(s *Stream, t Token) {
	if macro, ok := e.macros[t.Text]; ok && !t.final {
		e.call(s, t, macro)
		return
	}
	if e.define(s, t) || e.include(s, t) || e.condition(s, t) {
		return
	}
	switch t.Text {
	case "makeatletter", "makeatother":
		e.syntax.atIsLetter = t.Text == "makeatletter"
	case "ExplSyntaxOn":
		s.Until(func(t Token) bool { return t.Is(Command, "ExplSyntaxOff") })
	case "csname":
		s.Unread(builtName(s, t))
	case "expandafter":
		first := s.Next()
		if s.Peek().Is(Command, "csname") {
			s.Unread(builtName(s, s.Next()))
		}
		s.Unread(first)
	case "begin", "end":
		s.Unread(t.as(map[string]Kind{"begin": Begin, "end": End}[t.Text], Name(e.expanded(s))))
	case "endinput":
		if s.lexer != nil {
			s.lexer.rest = ""
		}
	case "(", "[", ")", "]":
		e.inMaths = t.Text == "(" || t.Text == "["
		e.out = append(e.out, t)
	default:
		e.out = append(e.out, t)
	}
}

// builtName reads the command that \csname spells.
func builtName(s *Stream, at Token) Token {
	name, _ := s.Until(func(t Token) bool { return t.Is(Command, "endcsname") || t.Kind == Par })
	if len(name) == 0 {
		return at.as(Command, "relax")
	}
	return at.as(Command, Source(name))
}

// Displays names the environments of maths, without their stars.
func Displays() map[string]bool {
	return Set("equation align alignat flalign gather multline eqnarray displaymath dmath IEEEeqnarray")
}

var displays = Displays()

func (e *Expander) begin(s *Stream, t Token) {
	defined, isDefined := e.environments[t.Text]
	switch {
	case e.hidden[t.Text]:
		e.keepMadeFile(t, s.Body(t))
	case isDefined:
		e.call(s, t, defined.begin)
	case t.Text == "document" && len(e.open) > 1 && e.open[len(e.open)-1].hasPreamble:
		e.out = e.out[:min(len(e.out), e.open[len(e.open)-1].start)]
	default:
		e.inMaths = e.inMaths || displays[Unstarred(t.Text)]
		e.out = append(e.out, t)
	}
}

func (e *Expander) end(s *Stream, t Token) {
	defined, isDefined := e.environments[t.Text]
	switch {
	case isDefined:
		e.call(s, t, defined.end)
	case t.Text == "document" && len(e.open) > 1 && e.open[len(e.open)-1].hasPreamble:
		*s = Stream{budget: e.budget}
	default:
		e.ended = t.Text == "document"
		e.inMaths = e.inMaths && !displays[Unstarred(t.Text)]
		e.out = append(e.out, t)
	}
}

// Unstarred gives an environment's name without its star.
func Unstarred(name string) string {
	if last := len(name) - 1; last > 0 && name[last] == '*' {
		return name[:last]
	}
	return name
}
