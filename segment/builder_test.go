package segment_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"stemma/segment"
)

func textOf(text string, spans []segment.Span) *segment.Text {
	return &segment.Text{
		Format: segment.FormatLaTeXML, Segmenter: 1,
		Sections:   []segment.Section{{ID: "s", Title: "Tea"}},
		Passages:   []segment.Passage{{ID: "p", Section: "s", Kind: segment.KindParagraph, Text: text, Spans: spans}, {ID: "n", Kind: segment.KindNote, Text: "Note."}},
		References: []segment.Reference{{ID: "r", Text: "Quill."}},
	}
}

// play runs a script in which "<kind" opens a span, ">" closes one, "|" breaks a line and "*" marks a note.
func play(script ...string) (string, []segment.Span) {
	var b segment.Builder
	for _, step := range script {
		switch kind, opens := strings.CutPrefix(step, "<"); {
		case kind == "image":
			b.Insert(segment.Span{Kind: segment.SpanImage})
		case opens:
			b.Open(segment.Span{Kind: segment.SpanKind(kind)})
		case step == ">":
			b.Close()
		case step == "|":
			b.LineBreak()
		case step == "*":
			b.Insert(segment.Span{Kind: segment.SpanNoteMark, Target: "n"})
		default:
			b.Write(step)
		}
	}
	return b.Finish()
}

func TestBuilder(t *testing.T) {
	span := func(kind segment.SpanKind, start, end, depth int) segment.Span {
		return segment.Span{Kind: kind, Start: start, End: end, Depth: depth}
	}
	for name, c := range map[string]struct {
		script []string
		text   string
		spans  []segment.Span
	}{
		"space stays outside spans": {[]string{" 𝑥\u00a0", "<strong", "\n b ", ">", " c "}, "𝑥 b c", []segment.Span{span("strong", 2, 3, 0)}},
		"invisible characters go":   {[]string{"te\u00ada\u200b\u202e\x00"}, "tea", nil},
		"accents compose":           {[]string{"<strong", "cafe", ">", "\u0301 ", "<code", "x"}, "café x", []segment.Span{span("strong", 0, 4, 0), span("code", 5, 6, 0)}},
		"empty and doubled spans go": {
			[]string{"<code", " ", ">", "<strong", "<strong", "a", ">", "b", ">"}, "ab", []segment.Span{span("strong", 0, 2, 0)},
		},
		"only inner line breaks stay": {[]string{"|", "a", "|", "|", "b", "|"}, "a\nb", []segment.Span{span("block", 1, 1, 0)}},
		"a note mark clings":          {[]string{"a ", "*", " b"}, "a b", []segment.Span{{Kind: "note_mark", Start: 1, End: 1, Target: "n"}}},
		"preformatted keeps indents": {
			[]string{"a", "<preformatted", "\n if:  \n\n   b\n", ">"}, "a\n if:\n\n   b", []segment.Span{span("preformatted", 2, 12, 0)},
		},
		"stray text gets a cell": {
			[]string{"<table", "a", "<row", "<cell", ">", "<cell", "b"}, "a\nb",
			[]segment.Span{span("table", 0, 3, 0), span("row", 0, 1, 1), span("cell", 0, 1, 2), span("row", 2, 3, 1), span("cell", 2, 2, 2), span("cell", 2, 3, 2)},
		},
	} {
		text, spans := play(c.script...)
		if diff := cmp.Diff(c.spans, spans); text != c.text || diff != "" {
			t.Errorf("%s: got %q\n%s", name, text, diff)
		}
	}
}

func TestAnyCallsGiveAValidPassage(t *testing.T) {
	steps := []string{
		"a", " ", "\n", "é b", "\u0301", "\t", "|", "*", "<image", ">", ">", ">", ">",
		"<strong", "<math", "<block", "<preformatted", "<table", "<row", "<cell", "<caption",
	}
	letters := func(s string) int {
		return len(strings.FieldsFunc(strings.Join(strings.Split(s, ""), " "), func(r rune) bool { return !unicode.IsLetter(r) }))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		script, written := []string{}, 0
		for range 1 + random.IntN(12) {
			step := steps[random.IntN(len(steps))]
			if script = append(script, step); step[0] != '<' {
				written += letters(step)
			}
		}
		text, spans := play(script...)
		if letters(text) != written {
			t.Fatalf("%q gave %q", script, text)
		}
		if err := textOf(text, spans).Validate(); err != nil && written > 0 {
			t.Fatalf("%q gave %q %+v: %v", script, text, spans, err)
		}
	}
}

func TestIDsAreSafeAndUnique(t *testing.T) {
	var ids segment.IDs
	var got []string
	for _, wish := range []string{"S1.p1", "S1.p1-2", "S1.p1", `a "b"#`, "", ".."} {
		got = append(got, ids.Claim(wish))
	}
	if diff := cmp.Diff([]string{"S1.p1", "S1.p1-2", "S1.p1-3", "a__b__", "p", "p-2"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestValidateFindsEachFault(t *testing.T) {
	spans := func(spans ...segment.Span) func(*segment.Text) {
		return func(text *segment.Text) { text.Passages[0].Spans = spans }
	}
	if err := textOf("hot tea", nil).Validate(); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*segment.Text){
		"used twice":        func(text *segment.Text) { text.References[0].ID = "p" },
		"not safe":          func(text *segment.Text) { text.Passages[0].ID = "p 1" },
		"its parent":        func(text *segment.Text) { text.Sections[0].Parent = "s" },
		"the heading":       func(text *segment.Text) { text.Sections[0].Start = 1 },
		"come first":        func(text *segment.Text) { text.Passages[1].Kind = segment.KindTitle },
		"not NFC":           func(text *segment.Text) { text.Passages[0].Text = "e\u0301" },
		"not a date":        func(text *segment.Text) { text.Facts.Published = "2024-13" },
		"without a version": func(text *segment.Text) { text.References[0].ArxivID = "2101.00001v2" },
		"crosses":           spans(segment.Span{Kind: "strong", End: 3}, segment.Span{Kind: "code", Start: 2, End: 5}),
		"order of table":    spans(segment.Span{Kind: "cell", End: 3}),
		"no white space":    spans(segment.Span{Kind: "block", End: 2}),
		"covers text":       spans(segment.Span{Kind: "image", End: 1}),
		"wrong for":         spans(segment.Span{Kind: "link", End: 1, Target: "javascript:x"}),
		"unsafe onclick":    spans(segment.Span{Kind: "math", End: 1, Markup: `<math onclick="x"></math>`}),
	} {
		text := textOf("hot tea", nil)
		spoil(text)
		if err := text.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
