package api

import (
	"context"
	"io"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/kept"
	"stemma/web/exchange"
	"stemma/web/operations"
)

// ClaimTable is a claim's evidence table, as its instances give it.
type ClaimTable struct {
	EvidenceTable
	kept.Standing
}

func (a *api) keptRoutes() {
	handle(a, route{method: http.MethodPost, path: "/claims/keep", id: "keep-question", role: graph.RoleSteward,
		summary: "Keep a question as a claim, with its rows as suggested instances; the same statement gives the same claim"},
		func(ctx context.Context, caller readings.Caller, in *sent[operations.QuestionToKeep]) (claims.Claim, error) {
			key, err := a.KeepQuestion(ctx, caller, in.Body)
			return after(ctx, err, key, a.Claims.Claim)
		})
	get(a, route{path: "/claims/{id}/table", id: "get-claim-table", summary: "Get a claim's evidence table, with one row for each work"},
		func(ctx context.Context, key graph.Key) (ClaimTable, error) {
			table, err := a.KeptAnswer(ctx, key)
			return ClaimTable{EvidenceTable: evidenceTableOf(table.Answer), Standing: table.Standing}, err
		})
	a.claimTableFile("table.csv", "get-claim-table-csv", "Download a claim's evidence table as CSV", exchange.CSVType, exchange.Origin.EvidenceCSV)
	a.claimTableFile("table.md", "get-claim-table-markdown", "Download a claim's evidence table as Markdown, with citations and BibTeX", exchange.MarkdownType, exchange.Origin.EvidenceMarkdown)
}

func (a *api) claimTableFile(name, id, summary, mediaType string, write func(exchange.Origin, io.Writer, exchange.EvidenceTable) error) {
	file(a, route{path: "/claims/{id}/" + name, id: id, summary: summary}, mediaType,
		func(ctx context.Context, in *KeyPath) (string, operations.Writer, error) {
			stored, err := a.KeptAnswer(ctx, in.ID)
			answer := stored.Answer
			table := exchange.EvidenceTable{Table: answer.Table, Collection: answer.Collection, Sources: answer.Sources, Caveats: answer.Caveats()}
			return string(in.ID), func(to io.Writer) error { return write(operations.Origin(ctx), to, table) }, err
		})
}
