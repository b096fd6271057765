package mcp

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/view"
)

const claimsPerReply = 15

type browseInput struct {
	Collection string       `json:"collection,omitempty" jsonschema:"Only claims of the sources in this collection, by its name or id."`
	Source     string       `json:"source,omitempty" jsonschema:"Only claims of the source with this id."`
	Status     graph.Status `json:"status,omitempty" jsonschema:"Only claims with this status, such as supported, doubtful or unassessed."`
	Steward    string       `json:"steward,omitempty" jsonschema:"Only claims that the steward with this handle looks after."`
	Sort       claims.Sort  `json:"sort,omitempty" jsonschema:"recent, which is the default, contested or sources."`
	Cursor     string       `json:"cursor,omitempty" jsonschema:"The next of the reply before."`
}

type browseReply struct {
	Claims     []listedClaim `json:"claims"`
	Next       string        `json:"next,omitempty"`
	Incomplete bool          `json:"incomplete,omitempty" jsonschema:"The list is still catching up, so claims may be missing."`
}

type listedClaim struct {
	Claim        graph.Key      `json:"claim"`
	Wording      string         `json:"wording"`
	NeedsContext bool           `json:"needs_context,omitempty" jsonschema:"The wording cannot be understood without its source."`
	Status       graph.Status   `json:"status"`
	Standing     graph.Standing `json:"standing"`
	Sources      int            `json:"sources" jsonschema:"How many state it. This and the next two count suggestions too, and are no verdict."`
	Affirming    int            `json:"affirming"`
	Denying      int            `json:"denying"`
}

func (m *server) claimListTool() {
	addTool(m, "browse_claims", reads, "List the claims of the whole library or of a part, with those that people have worked on before suggestions.",
		func(ctx context.Context, _ readings.Caller, in browseInput) (browseReply, error) {
			list, err := m.ListClaims(ctx, claims.ListQuery{
				Collection: in.Collection, Source: in.Source, Status: in.Status, Steward: in.Steward, Sort: in.Sort, Cursor: in.Cursor, Limit: claimsPerReply,
			})
			return browseReply{Claims: view.Each(list.Items, listedClaimOf), Next: list.Next, Incomplete: list.Incomplete}, err
		})
}

func listedClaimOf(c claims.ListedClaim) listedClaim {
	return listedClaim{
		Claim: c.ID, Wording: short(c.Wording, maxQuote), NeedsContext: c.NeedsContext, Status: c.Status, Standing: c.Standing,
		Sources: c.SourceCount, Affirming: c.Affirming, Denying: c.Denying,
	}
}
