package lab

import (
	"strings"

	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/ingest/audit"
	"stemma/web/api"
	"stemma/web/client"
)

// DraftCiting gives a short manuscript that cites an invented paper, by its source's id.
func DraftCiting(source string) string {
	return "Quill [1] found that weekly watering helps ferns.\n\nReferences\n\n[1] https://arxiv.org/abs/" + strings.TrimPrefix(source, graph.SchemeArxiv) + "\n"
}

// Audit has pasted text audited, and gives the finished report.
func (u *User) Audit(text string) audit.Report {
	u.T.Helper()
	started, err := client.Upload[api.AuditStatus](u.T.Context(), u.API, api.AuditsPath, nil, strings.NewReader(text))
	expect.NoError(u.T, err)
	return u.Audited(api.AuditsPath + "/" + string(started.ID))
}

// Audited waits for the audit at a path to be done.
func (u *User) Audited(path string) audit.Report {
	u.T.Helper()
	report := Get[audit.Report](u, path+"?wait=60")
	expect.Equal(u.T, "the audit's state", string(report.State)+report.Problem, string(graph.AuditDone))
	return report
}
