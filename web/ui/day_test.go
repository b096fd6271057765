package ui_test

import (
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
)

const seriousFaults = `axe.run({runOnly: %s ?? undefined, resultTypes: ["violations"]}).then(results => results.violations
	.filter(fault => fault.impact === "serious" || fault.impact === "critical")
	.map(fault => fault.id + ": " + fault.nodes.slice(0, 3).map(node => node.html.slice(0, 200)).join(" | ")))`

// audit runs axe on the page. The dark scheme changes colours alone, so only their rules run again.
func audit(b *lab.Tab, what string) {
	b.T.Helper()
	for scheme, rules := range map[string][]string{"light": nil, "dark": {"color-contrast", "link-in-text-block"}} {
		_, err := chromedp.Call(b.Ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		expect.NoError(b.T, err)
		for _, fault := range lab.Evaluate[[]string](b, seriousFaults, rules) {
			b.T.Errorf("%s, %s: %s", what, scheme, fault)
		}
	}
}
