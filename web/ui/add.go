package ui

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"stemma/graph"
	"stemma/ingest/intake"
	"stemma/segment"
	"stemma/segment/reflist"
	"stemma/web/operations"
)

func (p pages) addRoutes(r routes) {
	r.page("/add", func(ctx context.Context, r request) (templ.Component, error) { return p.addPage(ctx, r, additions{}) })
	r.add(http.MethodPost, "/add", p.add)
}

// additions is what became of a form.
type additions struct {
	Taken, Refused []addition
	// Typed is the form's text, kept whole if a line was refused, so that the numbers still hold.
	Typed string
	// Collection is the one that was named, and into has its key. The field stands before the works that go into it.
	Collection string
	into       []graph.Key
	// badName is why no collection can have that name. Nothing is added then.
	badName error
	// force says that the files which follow are attached even if they seem to be another work.
	force bool
}

// addition is one file, or one entry of a list.
type addition struct {
	operations.ListEntry
	// File is empty for what was typed.
	File string
}

func (a *additions) note(file string, entries ...operations.ListEntry) {
	for _, entry := range entries {
		if entry.Submission != nil {
			a.Taken = append(a.Taken, addition{entry, file})
		} else {
			a.Refused = append(a.Refused, addition{entry, file})
		}
	}
}

// needsReport is false where the list of recent submissions tells all.
func (a *additions) needsReport() bool {
	return len(a.Refused) > 0 || len(a.Taken) > pageSize || slices.ContainsFunc(a.Taken, func(taken addition) bool {
		return len(taken.Warnings) > 0 || !isPending(*taken.Submission)
	})
}

// place says where in the form an addition stood.
func (a addition) place() string {
	switch {
	case a.Line == 0:
		return a.File
	case a.File == "":
		return "Line " + strconv.Itoa(a.Line)
	default:
		return a.File + ", line " + strconv.Itoa(a.Line)
	}
}

func (p pages) addPage(ctx context.Context, r request, outcome additions) (templ.Component, error) {
	submissions, err := p.Background.Submissions(ctx, r.caller, r.QueryParam("cursor"), pageSize)
	if err != nil {
		return nil, err
	}
	choice, err := p.collectionChoice(ctx, cmp.Or(outcome.Collection, r.QueryParam("collection")))
	return addPage(submissions, outcome, choice), err
}

// add reads the form part by part, so that many files never lie in memory together.
func (p pages) add(ctx context.Context, r request) error {
	if err := r.caller.Require(graph.RoleSteward); err != nil {
		return err
	}
	unreadable := operations.NewProblem(http.StatusBadRequest, "The form did not arrive whole. Send it again; what is already stored is not added twice.")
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
	return p.answerAdd(ctx, r, outcome)
}

// attachPatience covers the dividing of most documents, after which their source's page shows the text.
const attachPatience = 10 * time.Second

func (p pages) answerAdd(ctx context.Context, r request, outcome additions) error {
	if len(outcome.Taken)+len(outcome.Refused) == 0 {
		outcome.note("", operations.ListEntry{Problem: "Type an id or a link, or choose a file."})
	}
	if r.QueryParam("to") != "" && len(outcome.Refused) == 0 {
		attached, err := p.Submission(ctx, r.caller, outcome.Taken[0].Submission.ID, attachPatience)
		if err != nil {
			return err
		}
		if attached.State == graph.SubmissionDone && attached.Source != nil {
			return r.goTo(SourcePath(attached.Source.ID))
		}
	}
	if !outcome.needsReport() {
		return r.goTo("/add#submissions")
	}
	page, err := p.addPage(ctx, r, outcome)
	if err != nil {
		return err
	}
	if len(outcome.Refused) > 0 {
		return render(r, http.StatusUnprocessableEntity, page)
	}
	return render(r, http.StatusOK, page)
}

// addPart fails only if the part cannot be read.
func (p pages) addPart(ctx context.Context, r request, part *multipart.Part, outcome *additions) error {
	// One byte past the limit is enough for a file to be refused.
	data, err := io.ReadAll(io.LimitReader(part, segment.MaxBytes+1))
	name := part.FileName()
	if err != nil || name == "" && len(bytes.TrimSpace(data)) == 0 {
		return err
	}
	if part.FormName() == "force" {
		outcome.force = true
		return nil
	}
	if part.FormName() == "collection" {
		outcome.Collection = string(data)
		outcome.into, outcome.badName = p.CollectionToFill(ctx, r.caller, outcome.Collection)
		return nil
	}
	refusedBefore := len(outcome.Refused)
	var entries []operations.ListEntry
	if err = outcome.badName; err == nil {
		entries, err = p.addContent(ctx, r, intake.Upload{Name: name, Data: data, To: r.QueryParam("to"), Force: outcome.force, Collections: outcome.into})
	}
	if err != nil {
		entries = []operations.ListEntry{{Problem: p.Explain(ctx, err).Detail}}
	}
	if outcome.note(name, entries...); name == "" && len(outcome.Refused) > refusedBefore {
		outcome.Typed = string(data)
	}
	return nil
}

// addContent takes typed text, which has no name, as a list.
func (p pages) addContent(ctx context.Context, r request, content intake.Upload) ([]operations.ListEntry, error) {
	if _, isList := reflist.Recognise(content.Name, content.Data); content.Name == "" || isList && content.To == "" {
		return p.AddList(ctx, r.caller, content.Name, content.Data, content.Collections...)
	}
	submission, err := p.AddFile(ctx, r.caller, content)
	return []operations.ListEntry{{Submission: &submission}}, err
}
