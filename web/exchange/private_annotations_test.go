package exchange_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/web/api"
	"stemma/web/operations"
)

func TestPrivateAnnotationsAreLeftOutUnlessAskedFor(t *testing.T) {
	note := func(id, quote, text, rest string) string {
		return fmt.Sprintf(`{"id": %q, "user": "acct:quill@hypothes.is", "uri": "https://arxiv.org/pdf/2403.00001v1", "text": %q, %s,
			"target": [{"selector": [{"type": "TextQuoteSelector", "exact": %q}]}]}`, id, text, rest, quote)
	}
	const (
		public = `"group": "__world__", "hidden": false, "permissions": {"read": ["group:__world__"]}`
		onlyMe = `"group": "__world__", "permissions": {"read": ["acct:quill@hypothes.is"]}`
	)
	file := `{"export_userid": "acct:quill@hypothes.is", "annotations": [` + strings.Join([]string{
		note("public", "forty pots", "For all.", public),
		note("open group", "each Monday", "For all.", `"group": "q7", "permissions": {"read": ["group:__world__"]}`),
		note("only me", "north wall", "SECRET", onlyMe+`, "tags": ["overstates"]`),
		note("private group", "stood in", "SECRET", `"group": "k3", "permissions": {"read": ["group:k3"]}`),
		note("group alone", "were measured", "SECRET", `"group": "k3"`),
		note("hidden", "a north", "SECRET", `"hidden": true, "permissions": {"read": ["group:__world__"]}`),
		note("private reply", "", "SECRET", onlyMe+`, "references": ["public"]`),
		note("reply to private", "", "SECRET", public+`, "references": ["only me"]`),
	}, ",") + "]}"
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		leftOut := func(query string) int {
			var report operations.AnnotationReport
			_, body := w.Bo.Raw(http.MethodPost, api.Prefix+"/annotations"+query, file)
			expect.NoError(t, json.Unmarshal([]byte(body), &report))
			return report.Private
		}
		expect.Equal(t, "how many are left out", leftOut(""), 5)
		w.Bo.Upload("/annotations", "", "h.json", file).Expect(http.StatusOK).Shows("#private", "5 private annotations").Shows("#imported", "2 of 8")
		_, instances := w.Bo.Raw(http.MethodGet, api.Prefix+w.Source+"/instances", "")
		expect.Equal(t, "the public comments", strings.Count(instances, "For all."), 2)
		expect.Equal(t, "private words are published", strings.Contains(instances, "SECRET"), false)

		expect.Equal(t, "how many are left out when all are asked for", leftOut("?include_private=true"), 0)
		expect.Equal(t, "the comment of one that was private", w.Bo.Instance(w.ID, "were measured").Comment, "SECRET")
	})
}
