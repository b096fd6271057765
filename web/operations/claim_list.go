package operations

import (
	"context"

	"stemma/readings/claims"
	"stemma/readings/view"
)

// ClaimList is a page of the list of claims.
type ClaimList struct {
	view.List[claims.ListedClaim]
	Incomplete bool `json:"incomplete,omitempty" doc:"The list is still catching up, so claims may be missing or out of place."`
}

// ListClaims reads a page of the claims. It waits as long as a search does for earlier writes to show.
func (s *Site) ListClaims(ctx context.Context, query claims.ListQuery) (list ClaimList, err error) {
	waiting, cancel := context.WithTimeout(ctx, SearchPatience)
	defer cancel()
	// What has been derived can still be read when the store takes no writes.
	list.Incomplete = s.Followers.ClaimList.CatchUp(waiting) != nil
	list.List, err = s.Claims.List(ctx, query)
	return list, err
}
