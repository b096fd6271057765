package ui_test

import (
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
)

// beforeEachPage runs a script ahead of every later page's own.
func beforeEachPage(b *lab.Tab, source string) {
	b.T.Helper()
	_, err := chromedp.Call(b.Ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	expect.NoError(b.T, err)
}
