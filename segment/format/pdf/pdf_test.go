package pdf

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/segment"
	"stemma/segment/format/pdf/glyph"
)

func divided(t *testing.T, f file, url string) *segment.Text {
	t.Helper()
	text, err := Divide(t.Context(), f.bytes(), url)
	if err != nil {
		t.Fatal(err)
	}
	if err := text.Validate(); err != nil {
		t.Fatal(err)
	}
	return text
}

// outline gives a line for each heading, passage and reference. A mark is followed by what it names.
func outline(text *segment.Text) (lines []string) {
	sections := text.Sections
	for i := range len(text.Passages) + 1 {
		for ; len(sections) > 0 && sections[0].Start == i; sections = sections[1:] {
			s := sections[0]
			lines = append(lines, strings.Join(strings.Fields(fmt.Sprintf("# %s %s (%s%s)", s.Number, s.Title, s.Parent, s.Role)), " "))
		}
		if i == len(text.Passages) {
			break
		}
		p := text.Passages[i]
		letters := []rune(p.Text)
		for _, span := range slices.Backward(p.Spans) {
			if span.Kind == segment.SpanReference || span.Kind == segment.SpanNoteMark {
				letters = slices.Insert(letters, span.End, []rune("{"+span.Target+"}")...)
			}
		}
		lines = append(lines, fmt.Sprintf("p%d %s %s: %s", p.Page, p.Kind, p.Label, string(letters)))
	}
	for _, r := range text.References {
		lines = append(lines, fmt.Sprintf("%s %s: %s, %d %s%s", r.ID, r.Label, r.Title, r.Year, r.ArxivID, r.DOI))
	}
	return lines
}

func expect(t *testing.T, text *segment.Text, want ...string) {
	t.Helper()
	if got := outline(text); !slices.Equal(got, want) {
		t.Errorf("got\n%s\n\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func furniture(page int) string {
	return at(72, 40, italic, 9, "Reed and Okafor on tides") + at(300, 750, roman, 10, fmt.Sprint(page))
}

func TestPaperInTwoColumns(t *testing.T) {
	first := at(180, 90, bold, 17, "Tides and the Lunar Month") +
		at(220, 120, roman, 12, "Ana Reed|1|, Chidi Okafor|2|") + at(220, 135, italic, 9, "|1|Harbour University") +
		at(72, 170, bold, 12, "Abstract") +
		column(72, 190, 10, "We show that the tides of small harbours follow the", "moon more closely than was thought.") +
		at(72, 235, bold, 12, "1   Introduction") +
		column(72, 255, 10,
			"Harbour tides are a well-known puzzle [1], and each", "measurement|1| of them has so far needed a long mea-",
			"surement campaign [1–3]. We turn instead to a well-", "known trick of sailors.",
			"\tIt maps each level to [0, 1] and then compares the") +
		at(72, 700, roman, 8, "|1|Ours were made at night.") +
		column(320, 170, 10, "result with the age of the moon, which any almanac", "gives for each day of the year, as the keepers of the") +
		"BT /R 20 Tf 0 1 -1 0 30 250 Tm (arXiv:2407.04622v2  [physics.ao-ph]  12 Jul 2024) Tj ET\n"
	second := furniture(2) + at(90, 90, roman, 7, "0.5") + at(150, 110, roman, 7, "level") + at(72, 130, roman, 9, "Figure 1: Levels by day.") +
		column(72, 170, 10, "lights have always known. The method has two steps:") +
		column(82, 190, 10, "• Read the gauge at noon.", "• Look up the moon.") +
		at(72, 235, bold, 10, "1.1   Results") +
		column(72, 255, 10, "Table 1 shows that the two agree in both harbours.") +
		at(72, 290, roman, 9, "Table 1: Agreement.") +
		at(90, 310, roman, 9, "Leith") + at(160, 310, roman, 9, "0.91") + at(90, 321, roman, 9, "Cork") + at(160, 321, roman, 9, "0.88")
	third := furniture(3) + at(72, 90, bold, 12, "References") + column(72, 110, 9,
		"[1] Mia Holm. Gauges and their errors. arXiv preprint", "\t\tarXiv:1706.03762, 2017.",
		"[2] Li Wei. Spring tides. Sea Letters, 2019. doi:10.1234/", "\t\tsea.2019.7.", "[3] Omar Aziz. Neap tides. Sea Letters, 2020.") +
		at(72, 200, bold, 12, "A   Gauges") + column(72, 220, 10, "Both gauges were cleaned before the work began.")

	text := divided(t, file{pages: []string{first, second, third}, info: "/Title (draft7.dvi)/Author (Office User)"}, "https://arxiv.org/pdf/2407.04622")
	expect(t, text,
		"p1 title : Tides and the Lunar Month",
		"# Abstract (abstract)",
		"p1 paragraph : We show that the tides of small harbours follow the moon more closely than was thought.",
		"# 1 Introduction ()",
		"p1 paragraph : Harbour tides are a well-known puzzle [1{bib1}], and each measurement{footnote1} of them has so far needed a long "+
			"measurement campaign [1{bib1}{bib2}–3{bib3}]. We turn instead to a well-known trick of sailors.",
		"p1 paragraph : It maps each level to [0, 1] and then compares the result with the age of the moon, which any almanac "+
			"gives for each day of the year, as the keepers of the lights have always known. The method has two steps:",
		"p1 note 1: Ours were made at night.",
		"p2 figure Figure 1: Figure 1: Levels by day.",
		"p2 list_item •: Read the gauge at noon.",
		"p2 list_item •: Look up the moon.",
		"# 1.1 Results (S1)",
		"p2 paragraph : Table 1 shows that the two agree in both harbours.",
		"p2 table Table 1: Table 1: Agreement.\nLeith 0.91\nCork 0.88",
		"# References (references)",
		"# A Gauges (appendix)",
		"p3 paragraph : Both gauges were cleaned before the work began.",
		"bib1 1: Gauges and their errors, 2017 1706.03762",
		"bib2 2: Spring tides, 2019 10.1234/sea.2019.7",
		"bib3 3: Neap tides, 2020 ",
	)
	want := segment.Facts{
		Kind: segment.WorkPreprint, Title: "Tides and the Lunar Month", Authors: []string{"Ana Reed", "Chidi Okafor"}, Publisher: "arXiv",
		Published: "2024-07", ArxivID: "2407.04622", Version: 2, VersionDate: "2024-07-12", DOI: "10.48550/arxiv.2407.04622",
		URL: "https://arxiv.org/abs/2407.04622v2", Categories: []string{"physics.ao-ph"}, Abstract: text.Passages[1].Text,
	}
	if !reflect.DeepEqual(text.Facts, want) {
		t.Errorf("facts = %+v", text.Facts)
	}
}

func TestManuscriptWithLineNumbersAndAuthorYearMarks(t *testing.T) {
	page := at(72, 72, bold, 16, "Notes on Harbour Tides") + at(72, 108, bold, 13, "Background") + column(72, 132, 10,
		"Holm et al. (2017) doubted the gauges in the northern harbours, but later",
		"work on them (Wei, 2019a,b; Aziz and Reed, 2020) did not (Nobody, 2001).") +
		at(72, 180, bold, 13, "References") + column(72, 204, 10,
		"Aziz, O. and Reed, A. (2020). Neap tides in the north. Sea Letters,", "\t\t4, 1-9.",
		"Holm, M., Berg, K. and Dahl, P. (2017). Gauges and their errors. Sea", "\t\tLetters, 1, 5-7.",
		"Wei, L. (2019a). Spring tides. Sea Letters, 3, 1-2.", "Wei, L. (2019b). Autumn tides. Sea Letters, 3, 3-4.")
	for line := range 18 {
		page += at(40, 72+12*float64(line), roman, 8, fmt.Sprint(line+1))
	}
	expect(t, divided(t, file{pages: []string{page}}, ""),
		"p1 title : Notes on Harbour Tides",
		"# Background ()",
		"p1 paragraph : Holm et al. (2017{bib2}) doubted the gauges in the northern harbours, but later "+
			"work on them (Wei, 2019a{bib3},b{bib4}; Aziz and Reed, 2020{bib1}) did not (Nobody, 2001).",
		"# References (references)",
		"bib1 : Neap tides in the north, 2020 ", "bib2 : Gauges and their errors, 2017 ", "bib3 : Spring tides, 2019 ", "bib4 : Autumn tides, 2019 ",
	)
}

func TestRomanNumeralsAndRunInHeadings(t *testing.T) {
	const words = "The gauge was read at noon on each day of the winter."
	runIn := func(y float64, lead string, width float64) string {
		return at(72, y, italic, 10, lead) + at(72+width, y, roman, 10, words)
	}
	page := at(72, 60, roman, 20, "Notes on Harbour Tides") + runIn(90, "Abstract:", 42) +
		at(150, 120, roman, 10, "I. INTRODUCTION") + column(72, 140, 10, words, words) +
		at(150, 180, roman, 10, "II. METHOD") + at(72, 200, italic, 10, "A. Gauges") + runIn(220, "1) Leith:", 40) + runIn(232, "2) Cork:", 40)
	expect(t, divided(t, file{pages: []string{page}}, ""),
		"p1 title : Notes on Harbour Tides", "# Abstract (abstract)", "p1 paragraph : "+words,
		"# I INTRODUCTION ()", "p1 paragraph : "+words+" "+words, "# II METHOD ()", "# II-A Gauges (SII)",
		"# II-A1 Leith (SII-A)", "p1 paragraph : "+words, "# II-A2 Cork (SII-A)", "p1 paragraph : "+words,
	)
}

func TestRaisedMarksAndReferencesWithoutHeading(t *testing.T) {
	page := column(72, 100, 10, "Gauges drift in cold water,|1,2| by up to 10|3| parts in a million over", "the course of a single winter.|3|") +
		column(72, 160, 9, "|1|M. Holm, Sea Lett. 1, 5 (2017).", "|2|L. Wei, Sea Lett. 3, 1 (2019).", "|3|O. Aziz, Sea Lett. 4, 1 (2020).")
	expect(t, divided(t, file{pages: []string{page}}, ""),
		"p1 paragraph : Gauges drift in cold water,1{bib1},2{bib2} by up to 103 parts in a million over the course of a single winter.3{bib3}",
		"# References (references)", "bib1 1: , 2017 ", "bib2 2: , 2019 ", "bib3 3: , 2020 ",
	)
}

func TestColumnsAreReadInOrderHoweverTheyAreDrawn(t *testing.T) {
	var lines []string
	for word := range strings.FieldsSeq("one two three four five six seven eight nine ten eleven twelve thirteen fourteen") {
		lines = append(lines, "the tide rose again and was noted as number "+word)
	}
	left, right := column(72, 100, 10, lines[:7]...), column(320, 100, 10, lines[7:]...)
	across := ""
	for i := range 7 {
		across += column(72, 100+12*float64(i), 10, lines[i]) + column(320, 100+12*float64(i), 10, lines[7+i])
	}
	for name, page := range map[string]string{"left first": left + right, "right first": right + left, "across": across} {
		t.Run(name, func(t *testing.T) {
			expect(t, divided(t, file{pages: []string{page}}, ""), "p1 paragraph : "+strings.Join(lines, " "))
		})
	}
}

func TestGlyphsBecomeWhatAReaderSees(t *testing.T) {
	for name, page := range map[string]string{
		"accent of its own": `BT /R 10 Tf 72 700 Td [(The gauge at Malm) -83 (\250) 416 (o was read daily.)] TJ ET`,
		"cropped figure":    at(72, 92, roman, 10, `The gauge at Malm\366 was read daily.`) + "q 72 300 200 100 re W n " + at(72, 200, roman, 10, "This is never seen by anyone.") + "Q",
		"turned page":       `BT /R 10 Tf 0 1 -1 0 100 72 Tm (The gauge at Malm\366 was read daily.) Tj ET`,
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, divided(t, file{pages: []string{page}}, ""), "p1 paragraph : The gauge at Malmö was read daily.")
		})
	}
}

func TestOnlyItsOwnIdentifiersNameAPaper(t *testing.T) {
	page := at(72, 90, bold, 16, "Notes on Harbour Tides") + column(72, 130, 10,
		"We build on arXiv:1706.03762v7 [cs.CL] 2 Aug 2023 and on the work", "at https://doi.org/10.1234/other, which both treat of gauges at length.")
	for _, c := range []struct{ name, more, url, want string }{
		{"cited in the text", "", "", ""},
		{"cited in a note", at(72, 700, roman, 8, "|1|Holm, Gauges, doi:10.1234/holm."), "", ""},
		{"of its data", at(72, 700, roman, 8, "The data are kept at https://doi.org/10.1234/data7."), "", ""},
		{"above the title", at(72, 50, roman, 8, "Sea Letters 4 (2020) https://doi.org/10.1234/Sea.4"), "", "10.1234/sea.4"},
		{"wrapped at the foot", column(30, 740, 6, "DOI: https://doi.org/10.1234/sea.2021.", "014"), "", "10.1234/sea.2021.014"},
		{"wrapped between digits", column(30, 740, 6, "DOI: https://doi.org/10.1234/sea.2021.0", "14"), "", "10.1234/sea.2021.014"},
		{"wrapped twice", column(30, 740, 6, "DOI: 10.1234/", "sea.2021.", "014"), "", "10.1234/sea.2021.014"},
		{"wrapped above the title", column(72, 40, 8, "Sea Letters 4 (2020) doi:10.1234/s41-020-", "0772-1"), "", "10.1234/s41-020-0772-1"},
		{"over a page number", at(30, 740, roman, 6, "DOI: https://doi.org/10.1234/sea.4") + at(70, 749, roman, 6, "1"), "", "10.1234/sea.4"},
		{"cut off", at(30, 740, roman, 6, "DOI: https://doi.org/10.1234/s41-020-"), "", ""},
		{"in the publisher's notice", at(72, 700, roman, 8, "Copyright the authors. DOI: 10.1234/sea.4."), "", "10.1234/sea.4"},
		{"in the address", "", "https://arxiv.org/pdf/2407.04622v1", "10.48550/arxiv.2407.04622"},
	} {
		if facts := divided(t, file{pages: []string{page + c.more}}, c.url).Facts; facts.DOI != c.want || (facts.ArxivID != "") != (c.url != "") {
			t.Errorf("%s: DOI %q and arXiv id %q", c.name, facts.DOI, facts.ArxivID)
		}
	}
}

const sentence = "The gauge was read daily."

var onePage = []string{at(72, 100, roman, 10, sentence)}

func TestRefusals(t *testing.T) {
	whole := file{pages: onePage}.bytes()
	for _, c := range []struct {
		data []byte
		want string
	}{
		{file{pages: []string{image, image}}.bytes(), "scanned"},
		{file{pages: []string{image + at(72, 780, roman, 8, "Downloaded from the harbour library")}}.bytes(), "scanned"},
		{file{pages: []string{at(72, 100, roman, 10, `!"#$ %&'* +!#$ "%&`)}}.bytes(), "fonts"},
		{file{pages: onePage, password: new("secret")}.bytes(), "encrypted"},
		{whole[:len(whole)/3], "damaged"},
		{file{pages: make([]string, glyph.MaxPages+1)}.bytes(), "1001 pages"},
	} {
		if _, err := Divide(t.Context(), c.data, ""); !segment.Refused(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want a refusal that says %q, got %v", c.want, err)
		}
	}
}

func TestOwnersPasswordDoesNotStopReading(t *testing.T) {
	expect(t, divided(t, file{pages: onePage, password: new("")}, ""), "p1 paragraph : "+sentence)
}

func TestPartlyScannedFileWarns(t *testing.T) {
	text := divided(t, file{pages: []string{onePage[0], image, image}}, "")
	if !text.Partial || len(text.Warnings) != 1 || !strings.Contains(text.Warnings[0], "pages 2, 3") {
		t.Errorf("partial %v, warnings %q", text.Partial, text.Warnings)
	}
}

func TestCancellingStopsAnEndlessPageAndSparesTheNextFile(t *testing.T) {
	divided(t, file{pages: onePage}, "")
	endless := file{pages: []string{"/X Do"}, forms: 14}.bytes()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	if _, err := Divide(ctx, endless, ""); !errors.Is(err, context.DeadlineExceeded) || segment.Refused(err) {
		t.Errorf("got %v", err)
	}
	expect(t, divided(t, file{pages: onePage}, ""), "p1 paragraph : "+sentence)
}

func TestRecognises(t *testing.T) {
	whole := string(file{pages: onePage}.bytes())
	for start, want := range map[string]bool{whole: true, "\ufeff\r\n" + whole: true, "A file starts with %PDF-1.4 and goes on.": false} {
		if Recognises([]byte(start)) != want {
			t.Errorf("%.30q: want %v", start, want)
		}
	}
}
