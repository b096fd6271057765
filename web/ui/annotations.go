package ui

import (
	"context"
	"io"
	"net/http"

	"github.com/a-h/templ"

	"stemma/graph"
	"stemma/web/exchange"
	"stemma/web/operations"
)

func (p pages) annotationRoutes(r routes) {
	r.page("/annotations", func(_ context.Context, r request) (templ.Component, error) {
		return annotationsPage(r.QueryParam("to"), "", operations.AnnotationReport{}), r.caller.Require(graph.RoleSteward)
	})
	r.add(http.MethodPost, "/annotations", p.importAnnotations)
}

func (p pages) importAnnotations(ctx context.Context, r request) error {
	if err := r.caller.Require(graph.RoleSteward); err != nil {
		return err
	}
	var report operations.AnnotationReport
	file, err := r.annotationFile()
	to := r.Request().PostFormValue("to")
	if err == nil {
		report, err = p.ImportAnnotations(ctx, r.caller, to, file, r.Request().PostFormValue("include_private") != "")
	}
	if err != nil {
		problem := p.Explain(ctx, err)
		return render(r, problem.Status, annotationsPage(to, problem.Detail, operations.AnnotationReport{}))
	}
	return render(r, http.StatusOK, annotationsPage(to, "", report))
}

func (r request) annotationFile() ([]byte, error) {
	posted := r.Request()
	posted.Body = http.MaxBytesReader(r.Response(), posted.Body, exchange.MaxAnnotationBytes+maxFormBytes)
	file, _, err := posted.FormFile("files")
	if err != nil {
		return nil, operations.NewProblem(http.StatusUnprocessableEntity, "Choose a file of at most 10 MB.")
	}
	defer file.Close()
	return io.ReadAll(file)
}

func importTally(report []operations.ImportedAnnotation) string {
	taken := 0
	for _, entry := range report {
		if entry.Instance != "" {
			taken++
		}
	}
	return number(taken) + " of " + number(len(report))
}
