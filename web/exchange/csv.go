package exchange

import (
	"encoding/csv"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"stemma/graph"
	"stemma/readings/instances"
	"stemma/readings/lineage"
	"stemma/readings/view"
)

// Instances are read while they are written.
type Instances = iter.Seq2[instances.Instance, error]

// ClaimsCSV writes a row for each place where a claim is made.
func (o Origin) ClaimsCSV(to io.Writer, all Instances) error {
	head := []string{
		"claim", "wording", "status", "steward", "source", "title", "instance", "stance", "conditions", "voice",
		"quote", "found", "comment", "standing", "by", "verdicts", "url", "in_words",
	}
	return instanceTable(to, head, all, func(i instances.Instance) [][]string {
		var verdicts, inWords []string
		for _, verdict := range i.Verdicts() {
			verdicts, inWords = append(verdicts, string(verdict)), append(inWords, view.VerdictWords(i.Stance, verdict))
		}
		return [][]string{{
			string(i.Claim.ID), i.Claim.Wording, string(i.Claim.Status), nameOf(view.Origin{Person: i.Claim.Steward}), i.Source.ID, i.Source.Title,
			string(i.ID), string(i.Stance), i.Conditions, string(i.Voice), i.Quote, strconv.FormatBool(i.Anchor != nil), i.Comment,
			string(i.Standing), nameOf(i.Origin), strings.Join(verdicts, " "), o.instance(i), strings.Join(inWords, " · "),
		}}
	})
}

// ReadingsCSV writes a row for each current reading, and for an ended one by which a ruling counts.
func (o Origin) ReadingsCSV(to io.Writer, all Instances) error {
	head := []string{
		"reading", "verdict", "note", "extent", "steward", "created", "standing", "quote_changed", "weighed",
		"claim", "wording", "source", "title", "instance", "quote", "url", "dispute", "ruled",
		"stance", "current_wording", "worded_as_denial", "in_words", "counted", "state",
	}
	return instanceTable(to, head, all, func(i instances.Instance) (rows [][]string) {
		for _, r := range i.Listed() {
			rows = append(rows, []string{
				string(r.ID), string(r.Verdict), r.Note, string(r.Extent), r.Steward.Name, string(r.Created), string(r.Standing), strconv.FormatBool(r.QuoteChanged),
				weighedNames(r), string(i.Claim.ID), r.Wording, i.Source.ID, i.Source.Title, string(i.ID), i.Quote, o.instance(i),
				string(r.Dispute), string(r.Ruled),
				string(i.Stance), i.Claim.Wording, strconv.FormatBool(r.WordedAsDenial), verdictSentence(r), strconv.FormatBool(r.Counted), string(r.State),
			})
		}
		return rows
	})
}

func weighedNames(reading instances.Reading) string {
	var weighed []string
	for _, passage := range reading.Weighed {
		weighed = append(weighed, passage.Name)
	}
	return strings.Join(weighed, " · ")
}

// OverstatementsCSV writes a row for each overstatement.
func OverstatementsCSV(to io.Writer, found []lineage.Overstatement) error {
	rows := newTable(to, []string{"source", "title", "date", "how", "quote", "on", "on_title", "on_quote", "reason", "standing", "by", "disputed", "instance", "reading", "link", "stance"})
	for _, o := range found {
		var on view.SourceName
		if o.On != nil {
			on = *o.On
		}
		rows.add([]string{
			o.Source.ID, o.Source.Title, o.Date, string(o.How), o.Quote, on.ID, on.Title, o.OnQuote, o.Reason,
			string(o.Standing), nameOf(o.By), strconv.FormatBool(o.Disputed), string(o.Instance), string(o.Reading), string(o.Link), string(o.Stance),
		})
	}
	return rows.end()
}

func instanceTable(to io.Writer, head []string, all Instances, rowsOf func(instances.Instance) [][]string) error {
	rows := newTable(to, head)
	for instance, err := range all {
		if err != nil {
			return err
		}
		if instance.Standing != graph.Dismissed {
			rows.add(rowsOf(instance)...)
		}
	}
	return rows.end()
}

// formulaStart matches a cell that a spreadsheet would run as a formula.
var formulaStart = regexp.MustCompile(`^[\s\p{Z}"]*[=+\-@＝＋－＠]`)

// table writes CSV whose cells stay text.
type table struct{ writer *csv.Writer }

// newTable begins with the byte order mark that Excel needs to read UTF-8.
func newTable(to io.Writer, head []string) table {
	t := table{csv.NewWriter(to)}
	t.add(append([]string{"\ufeff" + head[0]}, head[1:]...))
	return t
}

func (t table) add(rows ...[]string) {
	for _, row := range rows {
		for i, cell := range row {
			if formulaStart.MatchString(cell) {
				row[i] = "'" + cell
			}
		}
		_ = t.writer.Write(row) // The writer keeps its first error for end.
	}
}

func (t table) end() error {
	t.writer.Flush()
	return t.writer.Error()
}
