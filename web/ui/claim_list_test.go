package ui_test

import (
	"net/http"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/web/operations"
)

func TestClaimsAreListedUntilTheirSourceIsRemoved(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada, visitor := s.Admin(), s.Visitor()
		visitor.Open("/claims").Shows(".empty", "There is no claim yet")

		source := l.AddPaper(restatingPaper())
		taken := ada.Instance(source, "clay pots")
		lab.Send[any](ada, http.MethodPut, lab.ClaimAt(taken)+"/steward", lab.Fields{"handle": "ada"})
		visitor.Open("/claims").Shows(".listed-claim:first-child", "clay pots").Shows(".listed-claim:last-child", "Suggested")
		visitor.Open("/claims?steward=ada&sort=contested&source="+source).Shows("option[selected]", "Ada").Shows("main", "Only in")
		visitor.Open("/claims?status=verified").Shows(".empty", "No claim passes")

		list := lab.Get[operations.ClaimList](visitor, "/claims?limit=1")
		expect.Equal(t, "the first claim", list.Items[0].ID, taken.Claim.ID)
		expect.Equal(t, "the rest", len(lab.Get[operations.ClaimList](visitor, "/claims?cursor="+list.Next).Items), 2)
		reply, _ := visitor.Assistant().Try("browse_claims", lab.Fields{"steward": "ada"})
		expect.Contains(t, reply, string(taken.Claim.ID))

		s.Must("remove", source, "--yes")
		expect.Equal(t, "claims after the removal", len(lab.Get[operations.ClaimList](visitor, "/claims").Items), 0)
	})
}
