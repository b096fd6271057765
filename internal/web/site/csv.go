package site

import (
	"bytes"
	"context"
	"encoding/csv"
	"regexp"
	"strconv"

	"stemma/internal/graph"
)

// CSVType is the media type of tables.
const CSVType = "text/csv; charset=utf-8"

// OverstatedByCSV gives a claim's overstatements as a table.
func (s *Site) OverstatedByCSV(ctx context.Context, claim graph.Key) ([]byte, error) {
	found, err := s.Views.OverstatedBy(ctx, claim)
	if err != nil {
		return nil, err
	}
	rows := [][]string{{"source", "title", "date", "how", "quote", "on", "on_title", "on_quote", "reason", "standing", "by", "disputed", "instance", "reading", "link"}}
	for _, o := range found {
		var on, onTitle string
		if o.On != nil {
			on, onTitle = o.On.ID, o.On.Title
		}
		by := o.By.Program
		if o.By.Person != nil {
			by = o.By.Person.Name
		}
		rows = append(rows, []string{
			o.Source.ID, o.Source.Title, o.Date, string(o.How), o.Quote, on, onTitle, o.OnQuote, o.Reason,
			string(o.Standing), by, strconv.FormatBool(o.Disputed), string(o.Instance), string(o.Reading), string(o.Link),
		})
	}
	return spreadsheet(rows)
}

// formulaStart finds where a spreadsheet would begin a formula. Some split lines at semicolons or tabs, and see a cell there.
var formulaStart = regexp.MustCompile(`(^|[;\t])([\s\p{Z}"]*[=+\-@＝＋－＠])`)

// spreadsheet writes CSV whose cells stay text. Excel needs the byte order mark to read UTF-8.
func spreadsheet(rows [][]string) ([]byte, error) {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = formulaStart.ReplaceAllString(cell, "$1'$2")
		}
	}
	table := bytes.NewBufferString("\ufeff")
	err := csv.NewWriter(table).WriteAll(rows)
	return table.Bytes(), err
}
