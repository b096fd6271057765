package extract

import "stemma/segment"

// Leads gives the places of a text's own findings, the weightiest first. The anchors lack the text's hash.
func Leads(text *segment.Text) (leads []segment.Anchor) {
	for _, claim := range Claims(text) {
		if !claim.Reported {
			leads = append(leads, segment.Anchor{Passage: claim.Passage, Start: claim.Start, End: claim.End, Exact: claim.Quote})
		}
	}
	return leads
}
