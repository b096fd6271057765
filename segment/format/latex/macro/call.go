package macro

import "strings"

// call puts a macro's body in place of its call. Arguments keep their own lines, so that a sentence within one has its own.
func (e *Expander) call(s *Stream, at Token, macro definition) {
	if at.depth >= MaxMacroDepth {
		e.budget.Refuse(`on %s, macros call each other more than %d deep; \%.40s may call itself`, at.Where(), MaxMacroDepth, at.Text)
		return
	}
	for _, wanted := range macro.opener {
		if !s.Peek().Is(wanted.Kind, wanted.Text) {
			break
		}
		s.Next()
	}
	at.depth++
	arguments := make([][]Token, len(macro.parameters))
	for i, p := range macro.parameters {
		arguments[i] = p.read(s, at)
	}
	var result []Token
	add := func(tokens ...Token) {
		for _, t := range tokens {
			t.depth = max(t.depth, at.depth)
			e.budget.Spend(at, len(t.Text))
			result = append(result, t)
		}
	}
	e.budget.Spend(at, 0)
	for i := 0; i < len(macro.body) && e.budget.err == nil; i++ {
		t := macro.body[i].calledAt(at)
		if !t.Is(Text, "#") || i+1 == len(macro.body) || macro.body[i+1].Kind != Text {
			add(t)
			continue
		}
		i++
		after := macro.body[i].Text
		if number := int(after[0]) - '1'; number >= 0 && number < len(arguments) {
			add(arguments[number]...)
			after = after[1:]
		}
		if after != "" {
			add(t.as(Text, after))
		}
	}
	s.Unread(result...)
}

func (t Token) calledAt(call Token) Token {
	t.file, t.line, t.depth = call.file, call.line, call.depth
	return t
}

func (p parameter) read(s *Stream, call Token) []Token {
	switch {
	case p.optional:
		argument, given := s.Option()
		if !given {
			for _, t := range p.fallback {
				argument = append(argument, t.calledAt(call))
			}
		}
		return argument
	case p.until.Kind != None:
		return p.readDelimited(s)
	default:
		return s.Argument()
	}
}

// readDelimited also finds a delimiter within a word, such as a full stop. It gives up at the paragraph's end.
func (p parameter) readDelimited(s *Stream) []Token {
	var last Token
	argument, ended := s.Until(func(t Token) bool {
		last = t
		return t.Kind == Par || t.Is(p.until.Kind, p.until.Text) || t.Kind == Text && p.until.Kind == Text && strings.Contains(t.Text, p.until.Text)
	})
	switch {
	case ended && last.Kind == Par:
		s.Unread(last)
	case ended && last.Kind == Text:
		before, after, _ := strings.Cut(last.Text, p.until.Text)
		if before != "" {
			argument = append(argument, last.as(Text, before))
		}
		if after != "" {
			s.Unread(last.as(Text, after))
		}
	}
	return argument
}
