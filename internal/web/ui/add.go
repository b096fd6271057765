package ui

import (
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"stemma/internal/graph"
	"stemma/internal/ingest"
	"stemma/internal/segment"
	"stemma/internal/web/site"
)

func (p pages) addRoutes(r routes) {
	r.page("/add", func(ctx context.Context, r request) (templ.Component, error) { return p.addPage(ctx, r, additions{}) })
	r.add(http.MethodPost, "/add", p.add)
}

// additions is what became of a form that could not be taken whole.
type additions struct {
	Taken int
	// Refused says why, for each line or file, and Lines holds the refused lines, to correct.
	Refused []string
	Lines   []string
}

func (p pages) addPage(ctx context.Context, r request, outcome additions) (templ.Component, error) {
	submissions, err := p.Views.Submissions(ctx, r.caller, r.QueryParam("cursor"), pageSize)
	return addPage(submissions, outcome), err
}

// add reads the form part by part, so that many files never lie in memory together.
func (p pages) add(ctx context.Context, r request) error {
	if err := r.caller.Require(graph.RoleSteward); err != nil {
		return err
	}
	unreadable := site.NewProblem(http.StatusBadRequest, "The form did not arrive whole. Send it again; what is already stored is not added twice.")
	parts, err := r.Request().MultipartReader()
	if err != nil {
		return unreadable
	}
	var outcome additions
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil || p.addPart(ctx, r, part, &outcome) != nil {
			return unreadable
		}
	}
	if outcome.Taken == 0 && len(outcome.Refused) == 0 {
		outcome.Refused = []string{"Type an id or a link, or choose a file."}
	}
	if len(outcome.Refused) == 0 {
		return r.goTo("/add#submissions")
	}
	page, err := p.addPage(ctx, r, outcome)
	if err != nil {
		return err
	}
	return render(r, http.StatusUnprocessableEntity, page)
}

func (p pages) addPart(ctx context.Context, r request, part *multipart.Part, outcome *additions) error {
	// One byte past the limit is enough for the pipeline to refuse the file.
	data, err := io.ReadAll(io.LimitReader(part, segment.MaxBytes+1))
	if err != nil {
		return err
	}
	note := func(name string, err error) bool {
		if err != nil {
			outcome.Refused = append(outcome.Refused, name+": "+p.Explain(ctx, err).Detail)
			return false
		}
		outcome.Taken++
		return true
	}
	if name := part.FileName(); name != "" {
		_, err := p.AddFile(ctx, r.caller, ingest.Upload{Name: name, Data: data})
		note(name, err)
		return nil
	}
	for i, line := range strings.Split(string(data), "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if _, err := p.AddRef(ctx, r.caller, line); !note("Line "+number(i+1), err) {
			outcome.Lines = append(outcome.Lines, line)
		}
	}
	return nil
}
