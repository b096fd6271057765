package ui

import (
	"strings"

	"stemma/readings/claims"
)

func (p pages) matchRoutes(r routes) {
	editForm(r, "/matches/:id/accept", p.Claims.AcceptMatch, func(r request) claims.MatchAnswer {
		answer := claims.MatchAnswer{Keep: r.FormValue("keep"), Reason: r.FormValue("reason")}
		if stance := r.FormValue("stance"); stance != "" {
			answer.Opposite = new(stance == "denies")
		}
		return answer
	})
	editForm(r, "/matches/:id/reject", p.Claims.RejectMatch, request.grounds)
}

// matchDifference rewords a flag's reason, since neither claim of a match restates the other.
func matchDifference(reason string) string {
	return strings.NewReplacer("only the original says", "only the claim above says", "only the restatement says", "only this one says").Replace(reason)
}
