package remote

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"stemma/graph"
	"stemma/readings/assist/drift"
	"stemma/segment"
	"stemma/segment/anchor"
)

const (
	// A part for claims is small whatever the model could hold, since models pass over the middle of a long one.
	claimPartSize, shortestSection = 6000, 600
	claimsPerPart                  = 4
	roomForClaims                  = 900
	// Limits on what a reply may store, in characters.
	shortestQuote, longestQuote, longestWording = 20, 1000, 600
)

// Claim is a finding as the model words it, at a place where the text holds its quote.
type Claim struct {
	Wording, Conditions string
	Stance              graph.Stance
	// Anchor holds the source's own words, not the model's copy of them. The caller fills in its Text.
	Anchor segment.Anchor
	// Faithful says that the wording is recognisably what the quote says, and no stronger.
	Faithful bool
}

// Findings are what came of one part.
type Findings struct {
	Claims []Claim
	// Dropped counts the claims whose quote is not in the part, or says something else.
	Dropped int
}

type claimReply struct {
	Quote      string       `json:"quote"`
	Claim      string       `json:"claim"`
	Stance     graph.Stance `json:"stance"`
	Conditions string       `json:"conditions"`
}

type claimsReply struct {
	Claims []claimReply `json:"claims"`
}

// ClaimParts divides the prose of a text's abstract and body, by section.
func ClaimParts(text *segment.Text) []Part {
	prose := []segment.PassageKind{segment.KindParagraph, segment.KindListItem, segment.KindTheorem, segment.KindBox}
	return partsOf(text, claimPartSize, shortestSection, func(passage segment.Passage, section segment.Section) bool {
		return slices.Contains(prose, passage.Kind) && (section.Role == "" || section.Role == segment.RoleAbstract)
	})
}

// Claims asks for the findings that one part of a text states.
func (c *Client) Claims(ctx context.Context, text *segment.Text, part Part) (found Findings, err error) {
	reply, err := ask(ctx, c, question{task: "claims", data: part.write(text), room: roomForClaims}, func(reply *claimsReply) bool {
		return reply.Claims != nil && !slices.ContainsFunc(reply.Claims, func(claim claimReply) bool {
			return !slices.Contains(graph.Stances(), claim.Stance)
		})
	})
	if err != nil {
		return found, err
	}
	var passages []segment.Passage
	for i, shown := range part {
		if i == 0 || shown.index != part[i-1].index {
			passages = append(passages, text.Passages[shown.index])
		}
	}
	// Looking in the part alone tells an abstract's sentence from its repetition in the conclusion.
	finder := anchor.Prepare(&segment.Text{Passages: passages})
	for _, said := range reply.Claims {
		if claim, ok := said.checked(finder); !ok {
			found.Dropped++
		} else if len(found.Claims) < claimsPerPart {
			found.Claims = append(found.Claims, claim)
		}
	}
	return found, nil
}

func (r claimReply) checked(finder *anchor.Finder) (Claim, bool) {
	claim := Claim{Wording: line(r.Claim), Conditions: line(r.Conditions), Stance: r.Stance}
	quote := strings.TrimSpace(passageNumber.ReplaceAllString(r.Quote, ""))
	if length := utf8.RuneCountInString(quote); length < shortestQuote || length > longestQuote {
		return claim, false
	}
	if graph.Letters(claim.Wording) == "" || utf8.RuneCountInString(claim.Wording+claim.Conditions) > longestWording {
		return claim, false
	}
	place := finder.Locate(anchor.Quote{Exact: quote})
	if claim.Anchor = place.Anchor; place.Status != anchor.Found || place.Anchor.EndPassage != "" {
		return claim, false
	}
	// Small models copy one sentence as the claim, and another as its quote.
	if copied := finder.Locate(anchor.Quote{Exact: claim.Wording}); copied.Status == anchor.Found && !overlap(copied.Anchor, claim.Anchor) {
		return claim, false
	}
	if graph.Letters(claim.Wording) == graph.Letters(quote) && claim.Stance == graph.Denies {
		claim.Stance = graph.Affirms // a sentence does not deny itself
	}
	if slices.Contains([]string{"none", "na", "null"}, graph.Letters(claim.Conditions)) {
		claim.Conditions = ""
	}
	var distorted bool
	claim.Faithful, distorted = claim.fidelity()
	return claim, !distorted
}

func overlap(a, b segment.Anchor) bool {
	return a.Passage == b.Passage && a.Start < b.End && b.Start < a.End
}

// fidelity compares the wording with its quote, allowing for what the stance and the conditions account for.
func (c Claim) fidelity() (faithful, distorted bool) {
	compared := drift.Compare(c.Anchor.Exact, c.Wording)
	faithful, reversed := compared.Fidelity != drift.Unclear || drift.Resolves(c.Anchor.Exact, c.Wording), false
	for _, flag := range compared.Flags {
		switch flag.Kind {
		case drift.NumberChanged, drift.PointsToPercent:
			return false, true
		case drift.NegationFlipped, drift.DirectionFlipped:
			reversed = true
		case drift.ConditionDropped, drift.ScopeWidened:
			faithful = faithful && c.Conditions != ""
		case drift.HedgeDropped, drift.CorrelationToCause, drift.GoalAsResult, drift.IntensifierAdded, drift.ComparatorDropped:
			faithful = false
		default:
		}
	}
	states := c.Stance == graph.Affirms && !reversed || c.Stance == graph.Denies && reversed || c.Stance == graph.Qualifies && c.Conditions != "" && !reversed
	return faithful && states, reversed && c.Stance == graph.Affirms
}
