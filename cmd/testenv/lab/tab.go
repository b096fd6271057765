package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
)

// Choose drags the mouse from the start of some words to the end of others.
func (b *Tab) Choose(from, to string) {
	b.T.Helper()
	ends := Evaluate[[4]float64](b, `(async (from, to) => {
		await document.fonts.ready;
		const texts = [...document.querySelectorAll("[data-passage]")].flatMap(words => {
			const walker = document.createTreeWalker(words, NodeFilter.SHOW_TEXT), found = [];
			while (walker.nextNode()) found.push(walker.currentNode);
			return found;
		});
		const first = texts.find(node => node.data.includes(from)), last = texts.find(node => node.data.includes(to)), range = new Range();
		first.parentElement.scrollIntoView({block: "center"});
		range.setStart(first, first.data.indexOf(from));
		range.setEnd(last, last.data.indexOf(to) + to.length);
		const boxes = [...range.getClientRects()], [start, end] = [boxes.at(0), boxes.at(-1)];
		return [start.left + 1, start.top + start.height / 2, end.right - 1, end.top + end.height / 2];
	})(%s, %s)`, from, to)
	held := func(event *input.DispatchMouseEventParams) { event.Button, event.ClickCount = input.MouseButtonLeft, 1 }
	b.Do("drag",
		chromedp.MouseEvent(chromedp.MousePressed, ends[0], ends[1], held),
		chromedp.MouseEvent(chromedp.MouseMoved, ends[0]+40, ends[1], held),
		chromedp.MouseEvent(chromedp.MouseMoved, ends[2], ends[3], held),
		chromedp.MouseEvent(chromedp.MouseReleased, ends[2], ends[3], held),
	)
	b.Until(`!document.querySelector(".selection-tools").hidden`)
	expect.Contains(b.T, Evaluate[string](b, "String(getSelection())"), from, to)
}

// Press clicks the element that matches and says the words.
func (b *Tab) Press(selector, words string) {
	b.T.Helper()
	b.Until(`(e => e && (document.querySelector("[data-pressed]")?.removeAttribute("data-pressed"), e.dataset.pressed = "yes"))(
		[...document.querySelectorAll(%s)].find(e => e.checkVisibility() && e.innerText.includes(%s)))`, selector, words)
	b.Click("[data-pressed]")
}

// Tab is a Chromium on a server's pages.
type Tab struct {
	T   *testing.T
	Ctx context.Context //nolint:containedctx // chromedp names a tab by its context
	url string
}

// Patience is how long a test waits for something to show.
const Patience = 20 * time.Second

// Browser starts a Chromium.
func (s *Server) Browser() *Tab {
	b := &Tab{T: s.T, Ctx: testenv.Browser(s.T), url: s.URL}
	b.Do("resize", chromedp.EmulateViewport(1440, 1000))
	return b
}

// Do runs chromedp's actions, and shows the page if they fail.
func (b *Tab) Do(what string, steps ...chromedp.Action[chromedp.Void]) {
	b.T.Helper()
	ctx, cancel := context.WithTimeout(b.Ctx, Patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.T.Fatalf("%s: %v\n%s", what, err, b.pageText())
	}
}

func (b *Tab) pageText() string {
	text, _ := chromedp.Run(b.Ctx, chromedp.Evaluate[string](`location.href + "\n" + document.body.innerText.slice(0, 4000)`))
	return text
}

// Open goes to a path.
func (b *Tab) Open(path string) {
	b.T.Helper()
	b.Do("open "+path, chromedp.Navigate(b.url+path))
}

// Click clicks what the selector matches.
func (b *Tab) Click(selector string) {
	b.T.Helper()
	b.Do("click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Fill types into a field, in place of what it held.
func (b *Tab) Fill(selector, text string) {
	b.T.Helper()
	b.Do("wait for "+selector, chromedp.WaitVisible(chromedp.CSS(selector)))
	Evaluate[string](b, `document.querySelector(%s).value = ""`, selector)
	b.Do("type in "+selector, chromedp.SendKeys(chromedp.CSS(selector), text))
}

// script puts the arguments, as JSON, in place of the verbs.
func script(format string, args ...any) string {
	for i, arg := range args {
		encoded, _ := json.Marshal(arg)
		args[i] = string(encoded)
	}
	return fmt.Sprintf(format, args...)
}

// Evaluate runs a script in the page, with the arguments as JSON in place of its verbs.
func Evaluate[T any](b *Tab, format string, args ...any) T {
	b.T.Helper()
	value, err := chromedp.Run(b.Ctx, chromedp.Evaluate[T](script(format, args...), chromedp.EvalAwaitPromise))
	expect.NoError(b.T, err)
	return value
}

// Until waits for a condition in a page that has loaded. A page that reloads in between is asked again.
func (b *Tab) Until(format string, args ...any) {
	b.T.Helper()
	condition := `document.readyState === "complete" && Boolean(` + script(format, args...) + `)`
	for deadline := time.Now().Add(Patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if held, err := chromedp.Run(b.Ctx, chromedp.Evaluate[bool](condition)); err == nil && held {
			return
		}
	}
	b.T.Fatalf("never true: %s\n%s", condition, b.pageText())
}

// Sees waits until a matching element shows the words.
func (b *Tab) Sees(selector, words string) {
	b.T.Helper()
	b.Until(`[...document.querySelectorAll(%s)].some(e => e.innerText.replace(/\s+/g, " ").includes(%s))`, selector, words)
}

// SignIn signs in with an account that a test has made.
func (b *Tab) SignIn(handle string) {
	b.T.Helper()
	b.Open("/sign-in")
	b.Fill("[name=handle]", handle)
	b.Fill("[name=password]", Password+"\r")
	b.Until(`location.pathname !== "/sign-in" && document.body.dataset.account === %s`, handle)
}
