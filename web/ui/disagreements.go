package ui

import (
	"context"
	"net/http"
	"time"

	"github.com/a-h/templ"

	"stemma/graph"
	"stemma/readings/disagreements"
	"stemma/web/operations"
)

const disagreementsPath = "/disagreements"

// disagreementPatience lets a small library's list arrive with its first page.
const disagreementPatience = time.Second

func (p pages) disagreementRoutes(r routes) {
	r.page(disagreementsPath, p.showDisagreements)
	r.add(http.MethodGet, "/claims/:id/others", p.showOthers)
	r.add(http.MethodHead, "/claims/:id/others", p.showOthers)
}

func othersPath(claim graph.Key) string { return claimPath(claim) + "/others" }

func (p pages) showDisagreements(ctx context.Context, r request) (templ.Component, error) {
	form, err := p.askFormOf(ctx, r)
	if err != nil {
		return nil, err
	}
	list, err := p.WhereTheyDisagree(ctx, form.Collection, disagreementPatience)
	return disagreementsPage(form, list), err
}

func (p pages) showOthers(ctx context.Context, r request) error {
	q, err := p.Questions.QuestionOn(ctx, r.key())
	if err != nil {
		return err
	}
	form, err := p.askFormOf(ctx, r)
	if err != nil {
		return err
	}
	r.Response().Header().Set("X-Robots-Tag", "noindex, nofollow")
	stream := answerStream{
		request: r,
		page:    func(body templ.Component) templ.Component { return othersPage(form, q, body) },
		body:    othersBody,
	}
	if q.Wording == "" || !isWanted(r) {
		return render(r, http.StatusOK, stream.page(templ.NopComponent))
	}
	answer, err := p.WhoElse(ctx, r.caller, q, form.Collection, func(answer operations.Answer) { stream.show(ctx, answer) })
	if err != nil {
		return stream.refuse(ctx, form, p.Explain(ctx, err))
	}
	return stream.end(ctx, http.StatusOK, othersBody(answer))
}

// disagreeingPath leads to a side's passage, or to its card if the text does not hold the quote.
func disagreeingPath(side disagreements.SourceFinding) string {
	if side.Passage == "" {
		return SourcePath(side.Source.ID) + "#" + string(side.Instance)
	}
	return passagePath(side.Source.ID, side.Passage)
}
