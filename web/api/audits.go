package api

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"stemma/graph"
	"stemma/ingest/audit"
	"stemma/readings"
	"stemma/readings/background"
	"stemma/readings/view"
	"stemma/segment"
	"stemma/web/exchange"
	"stemma/web/operations"
)

// AuditsPath starts the path of every route about audits, in the API and among the pages.
const AuditsPath = "/audits"

// AuditWriter writes a report as a file.
type AuditWriter func(context.Context, io.Writer, audit.Report) error

// AuditStatus answers a write to an audit. It has none of the manuscript's words, since a receipt may outlive the audit.
type AuditStatus struct {
	ID       graph.Key        `json:"id"`
	State    graph.AuditState `json:"state" enum:"running,done,cancelled,failed"`
	Progress audit.Progress   `json:"progress"`
}

func statusOf(report audit.Report, err error) (AuditStatus, error) {
	return AuditStatus{ID: report.ID, State: report.State, Progress: report.Progress}, err
}

// AuditTick ticks an item off, or takes its tick away.
type AuditTick struct {
	Item   string `json:"item" doc:"The item of a reference or a citation."`
	Ticked bool   `json:"ticked"`
}

// AuditedWorks names works that an audit has found.
type AuditedWorks struct {
	References []string `json:"references" maxItems:"1000" doc:"The ids of their references."`
}

// NamedFile is the input of routes whose body is a file for an audit.
type NamedFile struct {
	Name string `query:"name" maxLength:"500" doc:"The file's name, whose ending helps to tell its format. Pasted text has none."`
}

// OfflineChoice is empty where the request does not say.
type OfflineChoice struct {
	Offline string `query:"offline" enum:"true,false" doc:"Look only in the library, and send nothing out. A revised draft stays as its audit was, unless this is given."`
}

func (c OfflineChoice) draft(name, place string, body []byte) audit.Draft {
	// huma uses the body's buffer again once the handler returns.
	return audit.Draft{Name: name, Place: place, Data: bytes.Clone(body), Offline: c.Offline == "true", Online: c.Offline == "false"}
}

type draftInput struct {
	NamedFile
	OfflineChoice
	Place   string `query:"place" maxLength:"5000" doc:"Any words that stand for this manuscript. Sending the same again revises its audit."`
	RawBody []byte `contentType:"application/octet-stream"`
}

type revisionInput struct {
	KeyPath
	NamedFile
	OfflineChoice
	RawBody []byte `contentType:"application/octet-stream"`
}

type supplyInput struct {
	KeyPath
	NamedFile
	Reference string `query:"reference" maxLength:"500" doc:"The id, cite key or label of its reference. Without it, the file's own ids or title tell."`
	RawBody   []byte `contentType:"application/octet-stream"`
}

type auditInput struct {
	KeyPath
	Wait int `query:"wait" minimum:"0" maximum:"60" doc:"Seconds to wait for a running audit to end."`
}

func (a *api) auditRoutes(asHTML AuditWriter) {
	const one = AuditsPath + "/{id}"
	auditUpload(a, route{path: AuditsPath, id: "start-audit", summary: "Audit a manuscript: one file, or a project's zip", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *draftInput) (audit.Report, error) {
			return a.Audits.Start(ctx, caller, in.draft(in.Name, in.Place, in.RawBody))
		})
	auditUpload(a, route{path: one + "/drafts", id: "revise-audit", summary: "Audit a revised draft, keeping the ticks that still hold", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, in *revisionInput) (audit.Report, error) {
			return a.Audits.Rerun(ctx, caller, in.ID, in.draft(in.Name, "", in.RawBody))
		})
	auditUpload(a, route{path: one + "/texts", id: "supply-audit-text", summary: "Supply a cited work's file, to check its sentences against", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, in *supplyInput) (audit.Report, error) {
			return a.Audits.Supply(ctx, caller, in.ID, in.Reference, audit.File{Name: in.Name, Data: bytes.Clone(in.RawBody)})
		})
	handle(a, route{method: http.MethodGet, path: AuditsPath, id: "list-audits", summary: "List your own audits, the newest first", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, _ *struct{}) (view.List[audit.Summary], error) {
			audits, err := a.Audits.List(ctx, caller)
			return view.List[audit.Summary]{Items: audits}, err
		})
	handle(a, route{method: http.MethodGet, path: one, id: "get-audit", summary: "Read the report of your audit, as far as it has come", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, in *auditInput) (audit.Report, error) {
			return a.Audits.Get(ctx, caller, in.ID, time.Duration(in.Wait)*time.Second)
		})
	handle(a, route{method: http.MethodPost, path: one + "/cancel", id: "cancel-audit", summary: "Stop an audit, keeping what it has found", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, in *KeyPath) (AuditStatus, error) {
			return statusOf(a.Audits.Cancel(ctx, caller, in.ID))
		})
	handle(a, route{method: http.MethodPost, path: one + "/resume", id: "resume-audit", summary: "Go on with an audit that was stopped, or try again what could not be checked", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, in *KeyPath) (AuditStatus, error) {
			return statusOf(a.Audits.Resume(ctx, caller, in.ID))
		})
	handle(a, route{method: http.MethodPut, path: one + "/ticks", id: "tick-audit-item", summary: "Tick an item off, or take its tick away", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, in *keyed[AuditTick]) (AuditStatus, error) {
			return statusOf(a.Audits.Tick(ctx, caller, in.ID, in.Body.Item, in.Body.Ticked))
		})
	handle(a, route{method: http.MethodPost, path: one + "/library", id: "add-audited-works", summary: "Add cited works to the library, where others see them", role: graph.RoleReader, status: http.StatusAccepted},
		func(ctx context.Context, caller readings.Caller, in *keyed[AuditedWorks]) (view.List[background.Submission], error) {
			added, err := a.AddAuditedWorks(ctx, caller, in.ID, in.Body.References)
			return view.List[background.Submission]{Items: added}, err
		})
	act(a, route{method: http.MethodDelete, path: one, id: "delete-audit", summary: "Delete an audit and its manuscript for good", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, in *KeyPath) error {
			return a.Audits.Delete(ctx, caller, in.ID)
		})

	a.auditFile("html", "one HTML file, with the manuscript", "text/html; charset=utf-8", asHTML)
	a.auditFile("md", "Markdown", exchange.MarkdownType, func(_ context.Context, to io.Writer, report audit.Report) error {
		return exchange.AuditMarkdown(to, report)
	})
	a.auditFile("json", "JSON", "application/json", func(_ context.Context, to io.Writer, report audit.Report) error {
		return json.NewEncoder(to).Encode(report)
	})
}

func auditUpload[In any](a *api, r route, do func(context.Context, readings.Caller, *In) (audit.Report, error)) {
	r.method, r.status = http.MethodPost, http.StatusAccepted
	register(a, r, r.upload(segment.MaxBytes), func(ctx context.Context, caller readings.Caller, in *In) (*reply[AuditStatus], error) {
		status, err := statusOf(do(ctx, caller, in))
		return &reply[AuditStatus]{status}, err
	})
}

func (a *api) auditFile(ending, format, mediaType string, write AuditWriter) {
	file(a, route{path: AuditsPath + "/{id}/report." + ending, id: "get-audit-" + ending, summary: "Download your audit's report as " + format, role: graph.RoleReader}, mediaType,
		func(ctx context.Context, in *KeyPath) (string, operations.Writer, error) {
			report, err := a.Audits.Get(ctx, readings.CallerOf(ctx), in.ID, 0)
			return report.Name, func(to io.Writer) error { return write(ctx, to, report) }, err
		})
}
