package e2e

import (
	"testing"

	"stemma/cmd/testenv"
)

func TestOfflineKeepsTextFromACloudModelOnLocalhost(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	model := l.withModel(readsFerns)
	l.env["STEMMA_MODEL_URL"], l.env["STEMMA_MODEL"] = model.Ollama(t, "far:latest"), "far"
	_, remarks := l.addFerns("Ferns in shade")
	contains(t, remarks, "runs on another machine")

	l.serve()
	for _, args := range [][]string{{"add", l.file("more.md", fernPaper("More ferns"))}, {"reprocess", "--force"}, {"jobs", "retry", "--all"}} {
		refused := l.run(append(args, "--offline")...)
		equal(t, "the exit code beside a server that is online", refused.code, 1)
		contains(t, refused.stderr, "would send the text to a model on another machine")
	}
	equal(t, "the requests for claims", len(model.Requests("claims")), 0)
}
