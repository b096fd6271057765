package sources_test

import (
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings"
	"stemma/readings/sources"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func correct(d *desk.Desk, by readings.Caller, name graph.FactName, value, revision string) error {
	return d.Sources.CorrectFact(d.Ctx, by, d.Paper, name, sources.FactCorrection{Value: value, Revision: revision})
}

func TestCorrectedFactsOutliveANewVersion(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		for name, typed := range map[graph.FactName]string{"authors": "Ada Quill;\r\n Zoe\u0308 O’Neil \r\n\r\n", "published": "5 July 2023", "kind": "Blog post", "publisher": "", "journal_doi": "https://doi.org/10.1000/XYZ"} {
			d.OK(correct(d, d.Bo, name, typed, ""))
		}
		for name, typed := range map[graph.FactName]string{"published": "05/07/2023", "url": "javascript:x", "doi": "none", "colour": "red"} {
			d.Refused(readings.ErrInvalid, correct(d, d.Bo, name, typed, ""))
		}
		second := arxivtest.Invent(desk.PaperID)
		second.Version = 2
		d.AddPaper(second)

		facts := d.Source(d.Paper).Facts
		expect.Equal(t, "facts", strings.Join(append(facts.Authors, facts.Published, string(facts.Kind), facts.Publisher, facts.JournalDOI), "|"), "Ada Quill|Zoë O’Neil|2023-07-05|blog_post||10.1000/xyz")
	})
}

func TestTheSecondOfTwoCorrectionsIsTold(t *testing.T) {
	desk.Each(t, func(_ *testing.T, d *desk.Desk) {
		seen := d.Source(d.Paper).FactRevisions["title"]
		d.OK(correct(d, d.Bo, "title", "Bo's words", seen))
		told := d.Refused(readings.ErrStale, correct(d, d.Cy, "title", "Cy's words", seen), "Bo's words")
		d.OK(correct(d, d.Cy, "title", "Cy's words", told.Revision))
	})
}

func TestTypedDatesInTheFutureAreRefused(t *testing.T) {
	desk.Each(t, func(_ *testing.T, d *desk.Desk) {
		retraction := sources.NewCorrection{CorrectionName: sources.CorrectionName{Kind: graph.Retraction}, Note: "Told.", Date: "2099"}
		d.Refused(readings.ErrInvalid, d.Sources.RecordCorrection(d.Ctx, d.Ada, d.Paper, retraction), "in the future")
		d.Refused(readings.ErrInvalid, correct(d, d.Ada, "published", "2099-01", ""), "in the future")
		d.Refused(readings.ErrInvalid, correct(d, d.Ada, "version_date", "1 May 2099", ""), "in the future")
	})
}

func TestACorrectionNeedsANoticeThatCanBeFollowed(t *testing.T) {
	desk.Each(t, func(_ *testing.T, d *desk.Desk) {
		for notice, told := range map[string]string{"": "Give the notice", "javascript:x": "is not a DOI"} {
			sent := sources.NewCorrection{CorrectionName: sources.CorrectionName{Kind: graph.Retraction, Notice: notice}}
			d.Refused(readings.ErrInvalid, d.Sources.RecordCorrection(d.Ctx, d.Ada, d.Paper, sent), told)
		}
	})
}
