package ui

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"stemma/readings"
	"stemma/web/operations"
)

const maxFormBytes = 1 << 20

// form adds a route that acts on a posted form. The action returns where to go
// next, or "" for the page that the form names in its back field.
func (r routes) form(path string, act func(context.Context, request) (string, error)) {
	r.post(path, func(ctx context.Context, req request) error {
		next, err := act(ctx, req)
		if err != nil {
			return err
		}
		return req.goTo(cmp.Or(next, localPath(req.FormValue("back"))))
	})
}

// post adds a route whose handler finds the form parsed.
func (r routes) post(path string, handler func(context.Context, request) error) {
	r.add(http.MethodPost, path, func(ctx context.Context, req request) error {
		posted := req.Request()
		posted.Body = http.MaxBytesReader(req.Response(), posted.Body, maxFormBytes)
		if err := posted.ParseForm(); err != nil {
			return operations.NewProblem(http.StatusBadRequest, "The form is damaged, or larger than 1 MB.")
		}
		return handler(ctx, req)
	})
}

// goTo redirects. The page's script is told the address instead, since fetch would drop its fragment.
func (r request) goTo(path string) error {
	if r.Request().Header.Get("Accept") == echo.MIMEApplicationJSON {
		r.Response().Header().Set(echo.HeaderLocation, path)
		return r.NoContent(http.StatusNoContent)
	}
	return r.Redirect(http.StatusSeeOther, path)
}

// localPath keeps a form from sending its reader to another site.
func localPath(path string) string {
	address, err := url.Parse(path)
	if err != nil || address.Host != "" || !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.Contains(path, `\`) {
		return "/"
	}
	return path
}

// Fail shows a problem as a page. After a post, the page holds what was typed, ready to send again.
func Fail(c echo.Context, problem *operations.Problem) error {
	request := c.Request()
	if problem.Status == http.StatusUnauthorized && request.Method == http.MethodGet {
		return c.Redirect(http.StatusSeeOther, signInPath(request.URL))
	}
	return render(c, problem.Status, failurePage(problem, keep(request.PostForm, problem)))
}

// keptField is one value of a form that was refused.
type keptField struct {
	Name, Value string
	// Typed is set for text that the person wrote, and may want to change.
	Typed bool
}

// typedFields names the fields of any form that hold a person's own words.
var typedFields = []string{
	"note", "reason", "reasoning", "wording", "conditions", "quote", "brief", "summary", "value", "notice", "date", "on", "on_quote",
	"words", "crux", "confidence", "into",
}

func isTyped(field string) bool {
	return slices.Contains(typedFields, field) || strings.HasPrefix(field, pointField) || strings.HasPrefix(field, probabilityField)
}

func keep(posted url.Values, problem *operations.Problem) []keptField {
	// A form from another site is not ours to offer again, and a password is never sent back.
	if problem.Status == http.StatusForbidden || posted.Has("password") {
		return nil
	}
	var kept []keptField
	for _, name := range slices.Sorted(maps.Keys(posted)) {
		for _, value := range posted[name] {
			if name == "revision" && problem.Revision != "" {
				value = problem.Revision
			}
			kept = append(kept, keptField{Name: name, Value: value, Typed: isTyped(name)})
		}
	}
	return kept
}

// place reads the fields that placeFields posts.
func (r request) place() readings.Place {
	// A position that is no number reads as none, which leaves the quote to be found.
	start, _ := strconv.Atoi(r.FormValue("start"))
	end, _ := strconv.Atoi(r.FormValue("end"))
	return readings.Place{
		Quote: r.FormValue("quote"), Text: r.FormValue("text"),
		Passage: r.FormValue("passage"), Start: start, End: end, EndPassage: r.FormValue("end_passage"),
	}
}
