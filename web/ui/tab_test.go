package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
)

// tab is a Chromium on a server's pages.
type tab struct {
	t   *testing.T
	ctx context.Context //nolint:containedctx // chromedp names a tab by its context
	url string
}

const patience = 20 * time.Second

func (s *server) browser() *tab {
	b := &tab{t: s.t, ctx: testenv.Browser(s.t), url: s.url}
	b.do("resize", chromedp.EmulateViewport(1440, 1000))
	return b
}

func (b *tab) do(what string, steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatalf("%s: %v\n%s", what, err, b.pageText())
	}
}

func (b *tab) pageText() string {
	text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`location.href + "\n" + document.body.innerText.slice(0, 4000)`))
	return text
}

func (b *tab) open(path string) {
	b.t.Helper()
	b.do("open "+path, chromedp.Navigate(b.url+path))
}

// beforeEachPage runs a script ahead of every later page's own.
func (b *tab) beforeEachPage(source string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	check(b.t, err)
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do("click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// fill types into a field, in place of what it held.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.do("wait for "+selector, chromedp.WaitVisible(chromedp.CSS(selector)))
	evaluate[string](b, `document.querySelector(%s).value = ""`, selector)
	b.do("type in "+selector, chromedp.SendKeys(chromedp.CSS(selector), text))
}

// script puts the arguments, as JSON, in place of the verbs.
func script(format string, args ...any) string {
	for i, arg := range args {
		encoded, _ := json.Marshal(arg)
		args[i] = string(encoded)
	}
	return fmt.Sprintf(format, args...)
}

func evaluate[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script(format, args...), chromedp.EvalAwaitPromise))
	check(b.t, err)
	return value
}

// until waits for a condition in a page that has loaded. A page that reloads in between is asked again.
func (b *tab) until(format string, args ...any) {
	b.t.Helper()
	condition := `document.readyState === "complete" && Boolean(` + script(format, args...) + `)`
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if held, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](condition)); err == nil && held {
			return
		}
	}
	b.t.Fatalf("never true: %s\n%s", condition, b.pageText())
}

// sees waits until a matching element shows the words.
func (b *tab) sees(selector, words string) {
	b.t.Helper()
	b.until(`[...document.querySelectorAll(%s)].some(e => e.innerText.replace(/\s+/g, " ").includes(%s))`, selector, words)
}

// signIn signs in with an account that a test has made.
func (b *tab) signIn(handle string) {
	b.t.Helper()
	b.open("/sign-in")
	b.fill("[name=handle]", handle)
	b.fill("[name=password]", testPassword+"\r")
	b.until(`location.pathname !== "/sign-in" && document.body.dataset.account === %s`, handle)
}
