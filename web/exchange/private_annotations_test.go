package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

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
	eachBench(t, func(t *testing.T, w bench) {
		leftOut := func(query string) int {
			var report operations.AnnotationReport
			_, body := w.bo.raw(http.MethodPost, api.Prefix+"/annotations"+query, file)
			check(t, json.Unmarshal([]byte(body), &report))
			return report.Private
		}
		equal(t, "how many are left out", leftOut(""), 5)
		w.bo.upload("/annotations", "", "h.json", file).expect(http.StatusOK).shows("#private", "5 private annotations").shows("#imported", "2 of 8")
		_, instances := w.bo.raw(http.MethodGet, api.Prefix+w.source+"/instances", "")
		equal(t, "the public comments", strings.Count(instances, "For all."), 2)
		equal(t, "private words are published", strings.Contains(instances, "SECRET"), false)

		equal(t, "how many are left out when all are asked for", leftOut("?include_private=true"), 0)
		equal(t, "the comment of one that was private", w.bo.instance(w.id, "were measured").Comment, "SECRET")
	})
}
