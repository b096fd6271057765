package macro

import (
	"slices"
	"unicode/utf8"
)

// longestOption bounds the search for a closing bracket, in tokens, since a bracket may be just text.
const longestOption = 1000

// Stream reads tokens and the arguments that they form.
type Stream struct {
	budget *Budget
	// back holds what was put back, the next token last.
	back  []Token
	rest  []Token
	lexer *lexer
}

// Read gives a stream of tokens.
func (b *Budget) Read(tokens []Token) *Stream { return &Stream{budget: b, rest: tokens} }

// Next gives the next token, whose kind is None at the end.
func (s *Stream) Next() (t Token) {
	switch last := len(s.back) - 1; {
	case !s.budget.step():
	case last >= 0:
		t, s.back = s.back[last], s.back[:last]
	case len(s.rest) > 0:
		t, s.rest = s.rest[0], s.rest[1:]
	case s.lexer != nil:
		if t = s.lexer.next(); t.Kind != None {
			s.budget.Spend(t, len(t.Text))
		}
	}
	return t
}

// Unread puts tokens back, to be read in their order.
func (s *Stream) Unread(tokens ...Token) {
	for _, t := range slices.Backward(tokens) {
		if t.Kind != None {
			s.back = append(s.back, t)
		}
	}
}

// Peek gives the next token, and leaves it.
func (s *Stream) Peek() Token {
	t := s.Next()
	s.Unread(t)
	return t
}

func (s *Stream) pastSpace() Token {
	t := s.Next()
	for t.Kind == Space {
		t = s.Next()
	}
	return t
}

// Ahead gives the next token that is no space, and leaves both.
func (s *Stream) Ahead() Token {
	first := s.Next()
	if first.Kind != Space {
		s.Unread(first)
		return first
	}
	t := s.pastSpace()
	s.Unread(first, t)
	return t
}

// Takes steps past a sign, if that comes next.
func (s *Stream) Takes(sign string) bool {
	if !s.Ahead().Is(Text, sign) {
		return false
	}
	s.pastSpace()
	return true
}

// Argument reads what braces hold, or else one character or command.
func (s *Stream) Argument() []Token {
	switch t := s.pastSpace(); t.Kind {
	case Open:
		return s.Group(t)
	case None, Close, Par, Begin, End:
		s.Unread(t)
		return nil
	case Text:
		if _, size := utf8.DecodeRuneInString(t.Text); size < len(t.Text) {
			s.Unread(t.as(Text, t.Text[size:]))
			t.Text = t.Text[:size]
		}
		return []Token{t}
	default:
		return []Token{t}
	}
}

// Group reads up to the brace that closes open, which has been read.
func (s *Stream) Group(open Token) []Token {
	inside, closed := s.Until(func(t Token) bool { return t.Kind == Close })
	if !closed {
		s.budget.Warn("The brace on %s is never closed, so text after it may be missing.", open.Where())
	}
	return inside
}

// Until reads up to a token outside braces at which ends holds, and steps past it. It reports whether there was one.
func (s *Stream) Until(ends func(Token) bool) (inside []Token, ended bool) {
	depth := 0
	for t := s.Next(); t.Kind != None; t = s.Next() {
		switch {
		case depth == 0 && ends(t):
			return inside, true
		case t.Kind == Open:
			if depth++; depth > MaxNesting {
				s.budget.Refuse("on %s, braces are nested more than %d deep", t.Where(), MaxNesting)
			}
		case t.Kind == Close:
			depth = max(depth-1, 0)
		}
		inside = append(inside, t)
	}
	return inside, false
}

// Option reads an argument in square brackets, if one comes next.
func (s *Stream) Option() (inside []Token, given bool) { return s.Between("[", "]") }

// Between reads an argument between two signs, if one comes next and ends within its paragraph.
func (s *Stream) Between(opener, closer string) (inside []Token, given bool) {
	if !s.Ahead().Is(Text, opener) {
		return nil, false
	}
	open, count := s.pastSpace(), 0
	var last Token
	inside, ended := s.Until(func(t Token) bool {
		last, count = t, count+1
		return t.Is(Text, closer) || t.Kind == Par || t.Kind == Close || count > longestOption
	})
	if ended && last.Is(Text, closer) {
		return inside, true
	}
	if ended {
		s.Unread(last)
	}
	s.Unread(inside...)
	s.Unread(open)
	return nil, false
}

// Body reads up to the end of the environment that begin, which has been read, opens.
func (s *Stream) Body(begin Token) (inside []Token) {
	depth := 0
	for t := s.Next(); t.Kind != None; t = s.Next() {
		if t.Is(Begin, begin.Text) {
			depth++
		} else if t.Is(End, begin.Text) {
			if depth--; depth < 0 {
				return inside
			}
		}
		inside = append(inside, t)
	}
	s.budget.Warn(`\begin{%s} on %s is never ended, so text after it may be misread.`, begin.Text, begin.Where())
	return inside
}

// Skip steps past arguments: s is a star, o one in square brackets, p one in round brackets, and m one in braces.
func (s *Stream) Skip(signature string) {
	for _, kind := range signature {
		switch kind {
		case 's':
			s.Takes("*")
		case 'o':
			s.Option()
		case 'p':
			s.Between("(", ")")
		case 'm':
			s.Argument()
		}
	}
}
