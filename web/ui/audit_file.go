package ui

import (
	"context"
	"io"
	"regexp"

	"github.com/a-h/templ"

	"stemma/ingest/audit"
	"stemma/web/exchange"
)

var fontRule = regexp.MustCompile(`@font-face \{[^}]*\}`)

// WriteAudit writes a whole report as one HTML file, which has no script and asks for nothing else.
func WriteAudit(ctx context.Context, to io.Writer, report audit.Report) error {
	var styles []byte
	for _, name := range []string{"base.css", "controls.css", "cards.css", "audits.css"} {
		sheet, err := assets.ReadFile("assets/" + name)
		if err != nil {
			return err
		}
		styles = append(styles, fontRule.ReplaceAll(sheet, nil)...)
	}
	return auditFile(auditView{AuditSheet: exchange.SheetOf(report), inFile: true}, templ.Raw("<style>"+string(styles)+"</style>")).Render(ctx, to)
}
