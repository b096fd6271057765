package removal

import (
	"context"
	"slices"
	"strings"

	"stemma/graph"
)

// settleDisputes drops the disputes about what goes. The others lose what they quote of the sources.
func (p *plan) settleDisputes(ctx context.Context) {
	var gone []graph.Key
	for _, dispute := range every[graph.Dispute](ctx, p) {
		if p.goes(dispute.Subject) || p.goes(dispute.Instance) {
			p.gone[dispute.Key], gone = dispute, append(gone, dispute.Key)
		} else if slices.ContainsFunc(dispute.Sources, p.isSource) || p.goes(dispute.Claim) || slices.Contains(p.kept, dispute.Claim) {
			p.strikeDispute(ctx, dispute)
		}
	}
	drop(p, loaded[graph.Transcript](ctx, p, graph.Keys(gone, graph.TranscriptKey)))
	drop(p, loaded[graph.Ruling](ctx, p, graph.Keys(gone, graph.RulingKey)))
}

func (p *plan) strikeDispute(ctx context.Context, dispute *graph.Dispute) {
	p.change(dispute)
	if dispute.Sources = slices.DeleteFunc(dispute.Sources, p.isSource); p.goes(dispute.Claim) {
		dispute.Claim = ""
	}
	p.strike(ctx, dispute, dispute.Sources, &dispute.Wording)
	p.strikeArgument(ctx, dispute, &dispute.Quotes, &dispute.Reason)
	for _, transcript := range loaded[graph.Transcript](ctx, p, []graph.Key{graph.TranscriptKey(dispute.Key)}) {
		p.change(transcript)
		for i := range transcript.Moves {
			move := &transcript.Moves[i]
			p.strikeArgument(ctx, dispute, &move.Quotes, &move.Text, &move.Crux)
			move.Passages = slices.DeleteFunc(move.Passages, func(cited graph.CitedPassage) bool { return p.isSource(cited.Source) })
			for j := range move.Points {
				p.strikeArgument(ctx, dispute, &move.Points[j].Quotes, &move.Points[j].Text)
			}
		}
	}
	for _, ruling := range loaded[graph.Ruling](ctx, p, []graph.Key{graph.RulingKey(dispute.Key)}) {
		for i := range ruling.Judgements {
			p.strike(ctx, ruling, dispute.Sources, &ruling.Judgements[i].Reasons)
		}
	}
}

// strikeArgument drops the quotes that were found in the sources, however short, from their list and from the texts that hold them.
func (p *plan) strikeArgument(ctx context.Context, dispute *graph.Dispute, quotes *[]graph.Quote, texts ...*string) {
	*quotes = slices.DeleteFunc(*quotes, func(quote graph.Quote) bool {
		theirs := p.isSource(quote.Source) || quote.Source == "" && p.words.quotedIn(quote.Words)
		for _, text := range texts {
			if theirs {
				*text = strings.ReplaceAll(*text, quote.Words, graph.RemovedWords)
			}
		}
		return theirs
	})
	p.strike(ctx, dispute, dispute.Sources, texts...)
}
