package ui

import (
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"stemma/graph"
	"stemma/ingest/audit"
	"stemma/ingest/manuscript"
	"stemma/readings"
	"stemma/segment"
	"stemma/segment/project"
	"stemma/web/api"
	"stemma/web/exchange"
	"stemma/web/operations"
)

func (p pages) auditRoutes(r routes) {
	const one = api.AuditsPath + "/:id"
	r.page(api.AuditsPath, func(ctx context.Context, r request) (templ.Component, error) {
		audits, err := p.Audits.List(ctx, r.caller)
		return auditsPage(audits, "", "", false), err
	})
	r.page(one, p.showAudit)
	r.page(one+"/progress", func(ctx context.Context, r request) (templ.Component, error) {
		report, err := p.Audits.Get(ctx, r.caller, r.key(), 0)
		return auditProgress(report.Summary), err
	})
	r.add(http.MethodPost, api.AuditsPath, p.startAudit)
	p.auditUpload(r, one+"/drafts", func(ctx context.Context, r request, file audit.Draft) (audit.Report, error) {
		return p.Audits.Rerun(ctx, r.caller, r.key(), file)
	})
	p.auditUpload(r, one+"/texts", func(ctx context.Context, r request, file audit.Draft) (audit.Report, error) {
		return p.Audits.Supply(ctx, r.caller, r.key(), r.QueryParam("reference"), audit.File{Name: file.Name, Data: file.Data})
	})
	r.form(one+"/cancel", func(ctx context.Context, r request) (string, error) {
		_, err := p.Audits.Cancel(ctx, r.caller, r.key())
		return auditPath(r.key()), err
	})
	r.form(one+"/resume", func(ctx context.Context, r request) (string, error) {
		_, err := p.Audits.Resume(ctx, r.caller, r.key())
		return auditPath(r.key()), err
	})
	r.form(one+"/ticks", func(ctx context.Context, r request) (string, error) {
		_, err := p.Audits.Tick(ctx, r.caller, r.key(), r.FormValue("item"), r.FormValue("ticked") == "true")
		return "", err
	})
	r.form(one+"/library", func(ctx context.Context, r request) (string, error) {
		_, err := p.AddAuditedWorks(ctx, r.caller, r.key(), r.Request().PostForm["references"])
		return "/add#submissions", err
	})
	r.form(one+"/delete", func(ctx context.Context, r request) (string, error) {
		return api.AuditsPath, p.Audits.Delete(ctx, r.caller, r.key())
	})
}

func (p pages) showAudit(ctx context.Context, r request) (templ.Component, error) {
	report, err := p.Audits.Get(ctx, r.caller, r.key(), 0)
	if err != nil {
		return nil, err
	}
	sheet, shown := exchange.SheetOf(report), r.QueryParam("view")
	if shown != referencesView && shown != manuscriptView && !slices.ContainsFunc(sheet.Parts, func(part exchange.AuditPart) bool { return part.ID == shown }) {
		shown = sheet.Parts[0].ID
	}
	return auditPage(auditView{AuditSheet: sheet}, shown), nil
}

func (p pages) startAudit(ctx context.Context, r request) error {
	if err := r.caller.Require(graph.RoleSteward); err != nil {
		return err
	}
	var report audit.Report
	draft, pasted, err := readDraft(r)
	if err == nil {
		report, err = p.Audits.Start(ctx, r.caller, draft)
	}
	if err == nil {
		return r.goTo(auditPath(report.ID))
	}
	problem := p.Explain(ctx, err)
	audits, err := p.Audits.List(ctx, r.caller)
	if err != nil {
		return err
	}
	return render(r, problem.Status, auditsPage(audits, problem.Detail, pasted, draft.Offline))
}

// auditUpload adds a route that gives a file to an audit. It reads nothing from anyone but the owner.
func (p pages) auditUpload(r routes, path string, take func(context.Context, request, audit.Draft) (audit.Report, error)) {
	r.add(http.MethodPost, path, func(ctx context.Context, r request) error {
		if _, err := p.Audits.Get(ctx, r.caller, r.key(), 0); err != nil {
			return err
		}
		file, pasted, err := readDraft(r)
		if err == nil {
			_, err = take(ctx, r, file)
		}
		if err != nil {
			problem := p.Explain(ctx, err)
			return render(r, problem.Status, refusedFilePage(r.key(), problem.Detail, pasted, file.Offline))
		}
		return r.goTo(auditPath(r.key()))
	})
}

// readDraft keeps a form's files in memory, where ParseMultipartForm would write them to the system's temporary folder.
func readDraft(r request) (draft audit.Draft, pasted string, err error) {
	// The megabyte is for the form's own boundaries and headers.
	r.Request().Body = http.MaxBytesReader(r.Response(), r.Request().Body, segment.MaxBytes+maxFormBytes)
	parts, err := r.Request().MultipartReader()
	var files []manuscript.Document
	for err == nil && len(files) <= project.MaxEntries {
		var part *multipart.Part
		if part, err = parts.NextPart(); err != nil {
			break
		}
		var data []byte
		if data, err = io.ReadAll(part); part.FileName() != "" {
			files = append(files, manuscript.Document{Name: part.FileName(), Data: data})
		} else if part.FormName() == "text" {
			pasted = string(data)
		} else if part.FormName() == "offline" {
			draft.Offline = true
		}
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return draft, "", &http.MaxBytesError{Limit: segment.MaxBytes}
	} else if err == nil {
		return draft, pasted, readings.Invalid("files", "A manuscript has at most %d files.", project.MaxEntries)
	} else if err != io.EOF { //nolint:errorlint // a form that is cut short gives an error that wraps io.EOF
		return draft, pasted, operations.NewProblem(http.StatusBadRequest, "The form did not arrive whole. Send it again.")
	}
	document, err := operations.OneManuscript(pasted, files)
	// The form of an offline audit has its box ticked, so an empty box is the owner's choice.
	draft.Name, draft.Data, draft.Online = document.Name, document.Data, !draft.Offline
	return draft, pasted, err
}
