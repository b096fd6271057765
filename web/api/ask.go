package api

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/questions"
	"stemma/readings/view"
	"stemma/web/exchange"
	"stemma/web/operations"
)

// AskPath starts the routes that answer a question, among the pages and under Prefix.
const AskPath = "/ask"

// AskQuery is the input that an answer and its downloads share.
type AskQuery struct {
	Question   string `query:"q" doc:"A question or a statement, in English, of at most 500 characters." example:"Does debate beat majority voting?"`
	Statement  string `query:"statement" doc:"What a yes affirms, in place of the statement that is made of the question."`
	Collection string `query:"collection" doc:"Only the sources of the collection with this name or id."`
	Limit      int    `query:"limit" default:"10" minimum:"1" maximum:"50" doc:"The most answers, or passages for an open question."`
	Wait       int    `query:"wait" default:"2" minimum:"0" maximum:"600" doc:"The most seconds to wait for the index to take up earlier writes."`
}

func (in AskQuery) asking(shown string) operations.Asking {
	return operations.Asking{
		Question: in.Question, Statement: in.Statement, Collection: in.Collection, Limit: in.Limit, Shown: shown, Patience: time.Duration(in.Wait) * time.Second,
	}
}

type askFileInput struct {
	AskQuery
	Shown string `query:"shown" doc:"The stamp of an answer to the same question, to get that very table without its being judged again."`
}

// EvidenceTable is a question's answer. The command `ask --json` prints it too.
type EvidenceTable struct {
	questions.Table
	Rows       []EvidenceRow `json:"answers" nullable:"false" doc:"One for each work, the most relevant first."`
	Collection string        `json:"collection,omitempty" doc:"The name of the collection that was asked."`
	Caveats    []string      `json:"caveats" nullable:"false" doc:"Why sources may be missing."`
	Stamp      string        `json:"stamp" doc:"Send it as shown, to download this very table."`
}

// EvidenceRow is where one work stands.
type EvidenceRow struct {
	Source  string   `json:"source" doc:"The source's id."`
	Title   string   `json:"title"`
	Authors []string `json:"authors,omitempty"`
	Sample  bool     `json:"sample,omitempty" doc:"One of the demo's invented papers."`
	questions.Row
	Standing graph.Standing `json:"standing" enum:"suggested,accepted" doc:"Whether a person gave the stance."`
}

func evidenceTableOf(answer operations.Answer) EvidenceTable {
	return EvidenceTable{
		Table: answer.Table, Collection: answer.Collection, Caveats: answer.Caveats(), Stamp: answer.Stamp,
		Rows: view.Each(answer.Rows, func(row questions.Row) EvidenceRow {
			return EvidenceRow{
				Source: row.Source.ID, Title: row.Source.Title, Authors: answer.Sources[row.Source.ID].Facts.Authors, Sample: row.Source.Sample,
				Row: row, Standing: row.Standing(),
			}
		}),
	}
}

func (a *api) askRoutes() {
	handle(a, route{method: http.MethodGet, path: AskPath, id: "ask", summary: "Ask a question, and see which sources say yes and which say no"},
		func(ctx context.Context, caller readings.Caller, in *AskQuery) (EvidenceTable, error) {
			answer, err := a.Ask(ctx, caller, in.asking(""), nil)
			return evidenceTableOf(answer), err
		})
	a.answerFile("table.csv", "get-answer-csv", "Download a question's evidence table as CSV", exchange.CSVType, exchange.Origin.EvidenceCSV)
	a.answerFile("table.md", "get-answer-markdown", "Download a question's evidence table as Markdown, with citations and BibTeX", exchange.MarkdownType, exchange.Origin.EvidenceMarkdown)
	a.answerFile("sources.bib", "get-answer-bibtex", "Download the sources of a question's evidence table as BibTeX", exchange.BibTeXType, exchange.Origin.EvidenceBibTeX)
}

func (a *api) answerFile(name, id, summary, mediaType string, write func(exchange.Origin, io.Writer, exchange.EvidenceTable) error) {
	file(a, route{path: AskPath + "/" + name, id: id, summary: summary}, mediaType,
		func(ctx context.Context, in *askFileInput) (string, operations.Writer, error) {
			answer, err := a.Ask(ctx, readings.CallerOf(ctx), in.asking(in.Shown), nil)
			table := exchange.EvidenceTable{Table: answer.Table, Collection: answer.Collection, Sources: answer.Sources, Caveats: answer.Caveats()}
			return strings.TrimRight(answer.Question, "?. "), func(to io.Writer) error { return write(operations.Origin(ctx), to, table) }, err
		})
}
