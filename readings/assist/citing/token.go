package citing

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"stemma/segment"
	"stemma/segment/english"
	"stemma/segment/sentence"
)

// class is a set of the lists of words.txt, and of what the text itself says of a token.
type class uint64

const (
	reports class = 1 << iota
	says
	measures
	agrees
	outcome
	we
	display
	uses
	follows
	passive
	instrument
	activity
	pointer
	result
	modal
	verb
	turn
	joins
	governs
	that
	them
	earlier
	hints
	example
	beats
	study
	thing
	relative
	dummy
	contrasts
	defines
	identifies
	supposes
	perfect

	// own is the mark that is asked about, and other is any other.
	own
	other
	name
	value
	comma
	stop
	bracket

	mark = own | other
)

//go:embed words.txt
var wordFile string

var vocabulary = english.ReadPhrases(wordFile, map[string]class{
	"reports": reports, "says": says, "measures": measures, "agrees": agrees, "outcome": outcome, "we": we, "display": display,
	"uses": uses, "follows": follows, "passive": passive, "instrument": instrument, "activity": activity, "pointer": pointer,
	"result": result, "modal": modal, "verb": verb, "turn": turn, "joins": joins, "governs": governs, "that": that,
	"them": them, "earlier": earlier, "hints": hints, "example": example, "beats": beats, "study": study, "thing": thing,
	"perfect": perfect, "identifies": identifies, "supposes": supposes,
	"relative": relative, "dummy": dummy, "contrasts": contrasts, "defines": defines,
})

type token struct {
	sentence.Range
	class class
	text  string
}

func (t token) is(c class) bool { return t.class&c != 0 }

type tokens []token

// at returns a stop for a place beyond either end.
func (w tokens) at(i int) token {
	if i < 0 || i >= len(w) {
		return token{class: stop}
	}
	return w[i]
}

// part is w[from:to], cut to what exists.
func (w tokens) part(from, to int) tokens {
	from, to = min(max(from, 0), len(w)), min(max(to, 0), len(w))
	return w[from:max(from, to)]
}

func (w tokens) trimmed() tokens {
	for len(w) > 0 && w[0].is(comma|joins) {
		w = w[1:]
	}
	for len(w) > 0 && w[len(w)-1].is(comma|joins) {
		w = w[:len(w)-1]
	}
	return w
}

func (w tokens) index(c class) int { return slices.IndexFunc(w, func(t token) bool { return t.is(c) }) }

func (w tokens) has(c class) bool { return w.index(c) >= 0 }

func (w tokens) count(c class) (n int) {
	for _, t := range w {
		if t.is(c) {
			n++
		}
	}
	return n
}

// tokensOf reads a sentence. A citation mark or a formula is one token. A link keeps its words, and its mark follows them.
func tokensOf(p segment.Passage, within, at sentence.Range) tokens {
	text, whole, marked := []rune(p.Text), map[int]token{}, false
	for _, span := range p.Spans {
		r := sentence.Range{Start: span.Start, End: min(span.End, within.End)}
		isOwn := r.Start < at.End && at.Start < r.End
		switch _, taken := whole[r.Start]; {
		case taken || r.Start < within.Start || r.Start >= r.End:
		case span.Kind == segment.SpanMath:
			whole[r.Start] = token{Range: r}
		case span.Kind == segment.SpanLink || span.Kind == segment.SpanCitation && isWording(text[r.Start:r.End]):
			if isOwn {
				at.Start = at.End
			}
		case span.Kind == segment.SpanCitation && isOwn:
			whole[r.Start], marked = token{Range: r, class: own}, true
		case span.Kind == segment.SpanCitation:
			whole[r.Start] = token{Range: r, class: other}
		}
	}
	if !marked && at.Start < at.End {
		at.End = min(at.End, within.End)
		whole[at.Start] = token{Range: at, class: own}
	}
	w := scan(text, within, whole)
	if !w.has(own) {
		i := slices.IndexFunc(w, func(t token) bool { return t.Start >= at.End })
		if i < 0 {
			i = len(w)
		}
		w = slices.Insert(w, i, token{Range: sentence.Range{Start: at.End, End: at.End}, class: own})
	}
	return w.withPhrases()
}

var (
	markSigns = regexp.MustCompile(`^[(\[]|(?:19|20)\d\d[a-z]?\b|\bet al\b`)
	plainWord = regexp.MustCompile(`(?:^| )\p{Ll}{2,}(?: |$)`)
)

// isWording tells a link to a paper, whose words are part of the sentence, from a mark such as "[3]" or "Quill (2024)".
func isWording(mark []rune) bool {
	return plainWord.MatchString(string(mark)) && !markSigns.MatchString(string(mark))
}

func scan(text []rune, within sentence.Range, whole map[int]token) (w tokens) {
	for i := within.Start; i < within.End; {
		t, isWhole := whole[i]
		switch r := text[i]; {
		case isWhole:
			if t.class == 0 && isValue(string(text[t.Start:t.End])) {
				t.class = value
			}
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			t = wordAt(text, i, within.End, whole)
			if len(w) > 0 && unicode.IsUpper(r) {
				t.class |= name
			}
		default:
			t = token{Range: sentence.Range{Start: i, End: i + 1}, class: punctuation[r], text: string(r)}
		}
		if i = t.End; isWhole || t.class != 0 || unicode.IsLetter(text[t.Start]) || unicode.IsDigit(text[t.Start]) {
			w = append(w, t)
		}
	}
	return w
}

var punctuation = map[rune]class{',': comma, ':': comma, '—': comma, '–': comma, ';': stop, '(': bracket, ')': bracket, '%': value}

func wordAt(text []rune, start, limit int, whole map[int]token) token {
	end := start + 1
	for ; end < limit; end++ {
		_, cut := whole[end]
		inside := strings.ContainsRune("'’.-", text[end]) && end+1 < limit && (unicode.IsDigit(text[end+1]) || text[end] != '-' && unicode.IsLetter(text[end+1]))
		if cut || !inside && !unicode.IsLetter(text[end]) && !unicode.IsDigit(text[end]) {
			break
		}
	}
	written := string(text[start:end])
	t := token{Range: sentence.Range{Start: start, End: end}, text: strings.ToLower(written)}
	switch {
	case unicode.IsDigit(text[start]):
		if isYear := len(written) == 4 && (written[:2] == "19" || written[:2] == "20"); !isYear && len(written) > 1 {
			t.class = value
		}
	case slices.ContainsFunc(text[start+1:end], func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) }):
		t.class = name
	default:
		if _, contracted := english.CutNot(t.text); contracted {
			t.text = "not"
		}
	}
	return t
}

// isValue tells a formula that gives an amount from one that names a thing, such as x_{1}.
func isValue(tex string) bool {
	depth := 0
	for i, r := range tex {
		switch {
		case r == '{' && (depth > 0 || i > 0 && strings.ContainsRune("_^", rune(tex[i-1]))):
			depth++
		case r == '}' && depth > 0:
			depth--
		case depth == 0 && unicode.IsDigit(r) && (i == 0 || !strings.ContainsRune("_^", rune(tex[i-1]))):
			return true
		}
	}
	return false
}

func (w tokens) withPhrases() (joined tokens) {
	words := make([]string, len(w))
	for i, t := range w {
		words[i] = t.text
	}
	for i := 0; i < len(w); {
		lists, length := vocabulary.At(words[i:])
		t := w[i]
		// A capital makes a name of any word but these: "Tree Search", but "Figure 2" and "Setup: We use".
		if !t.is(name) || lists&(display|we|follows) != 0 && (t.text != "i" || !w.at(i-1).is(name)) && t.text != "us" {
			t.class = t.class&^name | lists
		}
		if t.text == "i" && w.at(i+1).is(bracket) {
			t.class = 0
		}
		t.End, t.text = w[i+length-1].End, strings.Join(words[i:i+length], " ")
		joined, i = append(joined, t), i+length
	}
	return joined
}
