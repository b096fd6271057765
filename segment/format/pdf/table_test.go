package pdf

import (
	"os"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/segment"
)

// printedRow sets cells at 90, 190, 240, 290 and 340 points. "_" is a blank one.
func printedRow(y float64, cells ...string) (out string) {
	for i, cell := range cells {
		if cell != "_" {
			out += at([]float64{90, 190, 240, 290, 340}[i], y, roman, 9, cell)
		}
	}
	return out
}

// cellsOf writes a table with "|" between its cells, and "<" for each further column that one covers.
func cellsOf(passage segment.Passage) string {
	var out strings.Builder
	for _, span := range passage.Spans {
		switch words := string([]rune(passage.Text)[span.Start:span.End]); span.Kind {
		case segment.SpanRow:
			out.WriteString("\n")
		case segment.SpanCell:
			out.WriteString(words + "|" + strings.Repeat("<|", max(0, span.Columns-1)))
		case segment.SpanPreformatted:
			out.WriteString("as printed\n" + words)
		default:
		}
	}
	return strings.TrimSpace(out.String())
}

func tableIn(t *testing.T, text *segment.Text, label string) string {
	for _, passage := range text.Passages {
		if passage.Label == label {
			return cellsOf(passage)
		}
	}
	t.Fatalf("there is no %s", label)
	return ""
}

func TestCellsStandUnderTheirHeadings(t *testing.T) {
	page := at(72, 72, bold, 16, "Notes on Harbour Tides") + column(72, 110, 10,
		"The two gauges agree in both harbours, as the keepers of the lights have long", "known, and as the table below shows for each of the harbours that we visited.") +
		at(72, 170, roman, 9, "Table 1: Agreement.")
	for name, c := range map[string]struct{ printed, want string }{
		"blank cells": {
			printedRow(190, "_", "Low", "Mid", "High") + printedRow(201, "Leith", "0.91", "_", "0.75") + printedRow(212, "Cork", "_", "0.42", "0.88") + printedRow(223, "Oban", "0.10", "0.20", "0.30"),
			"|Low|Mid|High|\nLeith|0.91||0.75|\nCork||0.42|0.88|\nOban|0.10|0.20|0.30|",
		},
		"a wrapped cell": {
			printedRow(190, "Harbour", "Low", "High") + printedRow(201, "Leith, at the outer", "0.91", "0.75") + printedRow(212, "breakwater") + printedRow(223, "Cork", "0.42", "0.88"),
			"Harbour|Low|High|\nLeith, at the outer breakwater|0.91|0.75|\nCork|0.42|0.88|",
		},
		"headings over two columns": {
			at(211, 190, roman, 9, "Spring") + at(313, 190, roman, 9, "Neap") + printedRow(201, "Harbour", "Low", "High", "Low", "High") +
				printedRow(212, "Leith", "0.91", "0.75", "0.11", "0.25") + printedRow(223, "Cork", "0.42", "0.88", "0.32", "0.48"),
			"|Spring|<|Neap|<|\nHarbour|Low|High|Low|High|\nLeith|0.91|0.75|0.11|0.25|\nCork|0.42|0.88|0.32|0.48|",
		},
		"cells drawn out of order": {
			printedRow(190, "Harbour", "Low", "High") + printedRow(201, "Leith", "_", "0.75") + printedRow(212, "Cork", "0.42", "0.88") + printedRow(201, "_", "0.91"),
			"Harbour|Low|High|\nLeith|0.91|0.75|\nCork|0.42|0.88|",
		},
	} {
		if got := tableIn(t, divided(t, file{pages: []string{page + c.printed}}, ""), "Table 1"); got != c.want {
			t.Errorf("%s:\n%s\nwant\n%s", name, got, c.want)
		}
	}
	askew := printedRow(190, "Harbour", "Low", "High") + printedRow(201, "Leith", "0.91", "0.75") +
		at(90, 212, roman, 9, "Cork") + at(215, 212, roman, 9, "0.42") + at(265, 212, roman, 9, "0.88")
	want := "as printed\nHarbour               Low        High\nLeith                 0.91       0.75\nCork                       0.42       0.88"
	if got := tableIn(t, divided(t, file{pages: []string{page + askew}}, ""), "Table 1"); got != want {
		t.Errorf("a row that fits no columns:\n%s\nwant\n%s", got, want)
	}
}

func TestRealTablesKeepTheirColumns(t *testing.T) {
	for _, c := range []struct{ file, label, want string }{
		{"2509.05396v2.pdf", "Table 1", "|||CommonSense QA|<|MMLU|<|GSM8K|<|\n1×|||74.8±1.9|<|82.6±2.1|<|93.2±1.8|<|"},
		{"2504.14716v2.pdf", "Table 2", "|Assertiveness|<|Prolixity|<|Sycophancy|<|Avg.(across distractors)|<|\nModel|Abs.|Pair.|"},
	} {
		data, err := os.ReadFile(testenv.Shared(t, "corpus/pdf/"+c.file))
		if err != nil {
			t.Fatal(err)
		}
		text, err := Divide(t.Context(), data, "")
		if err != nil {
			t.Fatal(err)
		}
		if got := tableIn(t, text, c.label); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s of %s:\n%s", c.label, c.file, got)
		}
	}
}
