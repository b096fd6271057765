package anchor_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"

	"stemma/segment"
	"stemma/segment/anchor"
)

// textOf makes a passage of each string. «» mark maths, ‹› a citation, ¤ a note's call, and "note:" a note.
func textOf(passages ...string) *segment.Text {
	text := &segment.Text{}
	for i, written := range passages {
		p := segment.Passage{ID: fmt.Sprint("p", i), Kind: segment.KindParagraph}
		if rest, ok := strings.CutPrefix(written, "note:"); ok {
			p.Kind, written = segment.KindNote, rest
		}
		var runes []rune
		for _, r := range written {
			kind := map[rune]segment.SpanKind{'«': segment.SpanMath, '‹': segment.SpanCitation, '¤': segment.SpanNoteMark}[r]
			switch {
			case kind != "":
				p.Spans = append(p.Spans, segment.Span{Kind: kind, Start: len(runes), End: len(runes)})
			case r == '»' || r == '›':
				p.Spans[len(p.Spans)-1].End = len(runes)
			default:
				runes = append(runes, r)
			}
		}
		p.Text = string(runes)
		text.Passages = append(text.Passages, p)
	}
	return text
}

func locate(source, quote string) anchor.Result {
	passages := slices.Concat([]string{"An opening remark."}, strings.Split(source, "¶"), []string{"Closing words follow."})
	return anchor.Prepare(textOf(passages...)).Locate(anchor.Quote{Exact: quote})
}

func TestReshapedQuotesAreFoundWhole(t *testing.T) {
	for _, c := range [][2]string{
		{"The “first” effect—a naïve one—isn’t fixed.", "THE \"ﬁrst\"  eﬀect -- a naive\u00a0one -- isn't\nﬁxed."},
		{"Well-known examples generalise.", "Well-\nknown exam-\nples gene\u00adralise."},
		{"Debate, which costs more, helps weak judges.", "Debate [...] helps weak judges."},
		{"Debate, which is not cheap, helps weak judges.", "Debate … helps weak judges."},
		{"Debate helps ‹(Khan et al., 2024; Li, 2023)› weak judges ‹[3]›.", "Debate helps weak judges."},
		{"Debate helps [3, 4] weak judges.", "Debate helps (Khan & Li, 2024a) weak judges [17]."},
		{"Debate helps ‹[3]› weak judges.", "Debate helps (12, 14) weak judges."},
		{"Debate helps (Khan et al. 2024) weak judges.", "Debate helps¹² weak judges."},
		{"As ‹Khan et al. (2024)› show, debate helps.", "As Khan et al. [7] show, debate helps."},
		{"As ‹Khan et al. (2024)› show, debate helps.", "As [7] show, debate helps."},
		{"We use GPT¤ as a judge.", "We use GPT2 as a judge."},
		{"It helps judges.3 They agree4 often.", "It helps judges. They agree often."},
		{"It runs on¶note:A remark.¶to the next page.", "It runs on to the next page."},
		{`We set «\alpha\leq 10^{-3}» and «x_{i}^{2}» here.`, "We set α ≤ 10⁻³ and 𝑥²ᵢ here."},
		{`We set «\alpha\leq 0.5» here.`, `We set \(\alpha \le .5\) here.`},
		{`We set «d_{k}=64» and «n» here.`, `We set dk=64d_{k}=64 and nn here.`},
		{`We set α ≤ 0.5 \alpha\leq 0.5 here.`, `We set $\alpha \leq 0.5$ here.`},
		{"We set α <= 5 here.", `We set α ≤ 5 \alpha\leq 5 here.`},
		{`It took 12 «\mu»s for «\vec{w}=0» ‹[12]›.`, "It took 12 μs for w→=0 [1]."},
		{`It took 12 «\mu»s from A«\to»B.`, `It took 12 \mus from A\toB.`},
		{"It took 12,000 steps, or 3–5 days.", "It took 12000 steps, or 3 - 5 days."},
		{"模型🙂提高了准确率。", "模型🙂 提高了准确率。"},
		{"The cells were given 5 mM salt.", "THE CELLS WERE GIVEN 5 MM SALT."},
		{"The cells were given 5 mM salt.", "the cells were given 5 mm salt."},
		{"We gave 5 mL to 10K mice, with P < 0.05.", "We gave 5 ml to 10k mice, with p < 0.05."},
		{"Considerable gains were reported.", "siderable gains were repor"},
	} {
		got, want := locate(c[0], c[1]), textOf(strings.ReplaceAll(strings.ReplaceAll(c[0], "note:", ""), "¶", "\n")).Passages[0].Text
		if got.Status != anchor.Found || strings.TrimSuffix(got.Anchor.Exact, ".") != strings.TrimSuffix(want, ".") {
			t.Errorf("%q in %q is %s at %q", c[1], c[0], got.Status, got.Anchor.Exact)
		}
	}
}

func TestAnotherMeaningIsChanged(t *testing.T) {
	for _, c := range [][3]string{
		{"Accuracy rose by 12% in the trial.", "12", "72"}, {"Accuracy rose by 1.2 in the trial.", "1.2", "12"},
		{"It took 1–2 days in the trial.", "1–2", "12"}, {"The shift was -3 in the trial.", "-3", "3"},
		{"The shift was 0.3 in the trial.", "0.3", "−0.3"}, {"We saw p < 0.05 in the trial.", "<", ">"},
		{"We saw a = b in the trial.", "=", "≠"}, {"The gain is significant in the trial.", "sig", "insig"},
		{"The model can solve the task.", "can", "can't"}, {"The model may solve the task.", "may", "will"},
		{"Here debate beats voting on every task.", "debate beats voting", "voting beats debate"},
		{"It is notably slow to run.", "is", "is not"}, {"For more, see Section III.5.", "5", "3"},
		{"No model solves the task.", "No model", "Model"}, {"Voting helps but debate does not.", " not", ""},
		{"Debate did not clearly help the judges.", "not clearly", "[…]"}, {"Debate doesn't help the judges.", "doesn't", "…"},
		{"12% of the judges agreed.", "12", "2"}, {"-2 was the mean shift.", "-2", "2"}, {"The judges numbered 1,200", ",200", ""},
		{"The mean score was 12.5", ".5", ""}, {"Insignificant gains were seen.", "Insig", "sig"},
		{"Non-significant gains were seen.", "Non-", ""}, {"The drug was harmless", "less", ""},
		{"The cells were given 5 mM salt.", "mM", "mm"}, {"it drew 3 MW at noon", "MW", "mW"}, {"Doses are given in Mg here.", "Mg", "mg"},
		{"The rod was 2 m long.", "2 m", "2 M"}, {"We set «N» to the count.", "N", "n"}, {`The gap «\Delta» was small.`, "Delta", "delta"},
		{"We tuned gemma2 on the task.", "2", "3"}, {"On this task we tuned gemma2", "2", "3"}, {"We tuned Llama2 on the task.", "2", ""},
		{"Scores lie in the range [1, 5] for all.", "5", "7"}, {"Scores lie in «[1,5]» for all judges.", "5", "7"},
		{"We use «5» judges in all.", "5", "55"}, {"It covers 3 m² in all the trials.", "²", "³"},
		{"It was a phase I trial of adults.", " I ", " II "}, {"The survey (March 2020) asked all adults.", "2020", "2021"},
		{"Most of the judges (12) agreed with us.", "12", "13"}, {"As Khan (2024) shows, debate helps the judges.", "Khan", "Li"},
	} {
		quote := strings.Replace(textOf(c[0]).Passages[0].Text, c[1], c[2], 1)
		if got := locate(c[0], quote); got.Status != anchor.Changed || got.Anchor.Passage != "p1" {
			t.Errorf("%q in %q is %s at %q", quote, c[0], got.Status, got.Anchor.Exact)
		}
	}
}

func TestContextChoosesAmongRepeats(t *testing.T) {
	finder := anchor.Prepare(textOf("With humans [2], debate helps. So it goes.", "With models, debate helps. It costs more.", "It is not cheap to run."))
	for quote, want := range map[anchor.Quote]string{
		{Exact: "debate helps"}:                           "ambiguous ",
		{Exact: "debate helps", Prefix: "elsewhere "}:     "ambiguous ",
		{Exact: "debate helps", Prefix: "with HUMANS, "}:  "found p0",
		{Exact: "debate helps", Suffix: ". It costs mor"}: "found p1",
		{Exact: "cheap to run", Prefix: "It is not "}:     "found p2",
		{Exact: "Ferns grow in the shade."}:               "lost ",
		{Exact: "man"}:                                    "lost ",
		{Exact: " … "}:                                    "lost ",
	} {
		if got := finder.Locate(quote); fmt.Sprint(got.Status, " ", got.Anchor.Passage) != want {
			t.Errorf("%+v gives %+v, want %s", quote, got, want)
		}
	}
}

func TestQuotesThatTheReferencePageLost(t *testing.T) {
	page, err := os.ReadFile(testenv.Shared(t, "reference/minerval-source-page.txt"))
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), "\nAbstract3 passages")
	finder, quotes := anchor.Prepare(textOf(strings.Split(rest, "\n")[2])), strings.Split(rest, "As quoted\n\n")[1:]
	if len(quotes) != 2 {
		t.Fatalf("the page has %d lost quotes, want 2", len(quotes))
	}
	for _, quote := range quotes {
		quote, _, _ = strings.Cut(quote, "\n")
		got := finder.Locate(anchor.Quote{Exact: quote})
		if want := strings.Replace(quote, "p=.028", "p = .028 p=.028 ", 1); got.Status != anchor.Found || got.Anchor.Exact != want {
			t.Errorf("%q gives %+v", quote, got)
		}
	}
}

func TestLongQuotesAndRepetitiveTexts(t *testing.T) {
	testenv.Long(t, "searches very long texts")
	var long strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&long, "Trial %d went well. ", i)
	}
	same := strings.Repeat("so on ", 50_000)
	for _, c := range []struct {
		source, quote string
		want          anchor.Status
	}{
		{long.String(), strings.ToUpper(long.String()), anchor.Found},
		{long.String(), strings.Replace(long.String(), "2500 went", "2500 never went", 1), anchor.Changed},
		{same, same[:6000], anchor.Ambiguous},
		{same, strings.Repeat("so on … ", 200) + "stop", anchor.Ambiguous},
	} {
		if got := locate(c.source, c.quote).Status; got != c.want {
			t.Errorf("%.40q is %s, want %s", c.quote, got, c.want)
		}
	}
}

func TestAnyAnchorIsAPartOfItsText(t *testing.T) {
	parts := strings.Fields(`a not 1 0.5 - − [2] ( ) (Li,2020) Li ² ^ _ { } \alpha \foo \ … . , 🙂 模 ﬁ ½ é ¤ «x_1^2» «\,» ‹[4]› % word`)
	random := rand.New(rand.NewPCG(1, 2))
	write := func(n int) (s string) {
		for range n {
			s += parts[random.IntN(len(parts))] + strings.Repeat(" ", random.IntN(2))
		}
		return s
	}
	for range 2000 {
		text := textOf(write(12), "note:"+write(2), write(6))
		text.Sections, text.Passages[2].Label = []segment.Section{{Title: write(1), Start: 2}}, write(1)
		whole := text.Passages[0].Text + "\n" + text.Passages[1].Text + "\n" + text.Passages[2].Text
		runes := []rune(whole)
		from := random.IntN(len(runes))
		quote := string(runes[from:from+random.IntN(len(runes)-from)]) + write(random.IntN(2))
		got := anchor.Prepare(text).Locate(anchor.Quote{Exact: quote, Prefix: write(1)}).Anchor
		var spelt string
		for _, piece := range anchor.Difference(quote, got.Exact) {
			if piece.Kind != anchor.Removed {
				spelt += piece.Text
			}
		}
		if !strings.Contains(whole, got.Prefix+got.Exact+got.Suffix) || spelt != got.Exact {
			t.Fatalf("%q in %q gives %+v, spelt %q", quote, whole, got, spelt)
		}
	}
}

func TestDifference(t *testing.T) {
	for _, c := range [][3]string{
		{"ACCU-\nRACY rose [3] by 72% here.", "Accuracy rose by 12% (Li, 2020) here.", "[{same Accuracy rose by } {removed 72% } {added 12% (Li, 2020) } {same here.}]"},
		{"Give 5 mM now", "give 5 mm now", "[{same give 5 } {removed mM } {added mm } {same now}]"},
		{"It did [...] help", "It did not help", "[{same It did } {added not } {same help}]"},
		{"It did [...] help", "It did in fact help", "[{same It did in fact help}]"},
		{"so p=.028 holds", "so p = .028 p=.028 holds", "[{same so p = .028 p=.028 holds}]"},
	} {
		if got := fmt.Sprint(anchor.Difference(c[0], c[1])); got != c[2] {
			t.Errorf("%q against %q is %s", c[0], c[1], got)
		}
	}
}

func TestRange(t *testing.T) {
	text := textOf("It fell -3.5% at «a + b» now ", "👩‍👩‍👧 模型提高")
	for _, c := range []struct {
		start   int
		passage string
		end     int
		want    string
	}{
		{4, "", 5, "fell"}, {2, "", 8, "fell"}, {11, "", 12, "-3.5%"}, {19, "", 20, "a + b"},
		{24, "p1", 1, "now \n👩‍👩‍👧"}, {26, "p1", 8, "👩‍👩‍👧 模型"}, {24, "p1", 0, "now"},
		{2, "", 3, ""}, {5, "", 4, ""}, {4, "", 4, ""}, {-1, "", 4, ""}, {0, "", 99, ""}, {0, "p9", 1, ""},
	} {
		got, err := anchor.Range(text, "p0", c.start, c.passage, c.end)
		if got.Exact != c.want || errors.Is(err, anchor.ErrRange) != (c.want == "") {
			t.Errorf("%+v gives %q, %v", c, got.Exact, err)
		}
	}
}
