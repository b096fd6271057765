package view

import (
	"stemma/graph"
	"stemma/segment"
)

// Backing is a program's suggestion of how far a cited work bears out a citing sentence.
type Backing struct {
	Verdict    graph.CitationVerdict `json:"verdict" enum:"backed,differs,unsure,not_found,unchecked" doc:"not_found: nothing in the cited text bears on it. unchecked: the sentence attributes no finding."`
	Score      float64               `json:"score" doc:"From 0 to 1, higher the likelier it is that the work says this. It is no probability."`
	Reason     string                `json:"reason"`
	Secondhand bool                  `json:"secondhand,omitempty" doc:"The cited work only reports this from another."`
	By         string                `json:"by" enum:"models,words" doc:"words: the local models have not read it, so whatever is said in other words is missed."`
	Passages   []segment.Anchor      `json:"passages" nullable:"false" doc:"The cited work's three sentences, captions or table rows that bear most on it, the best first."`
	Withheld   int                   `json:"withheld,omitempty" doc:"How many passages the cited text's licence keeps from visitors."`
}

// BackingOf gives the check of a citing sentence, or nil if it has none against the work's current text.
// Of a closed text a visitor gets one short quote, since three for each sentence would add up to whole sections.
func BackingOf(limited bool, work *graph.Source, check *graph.CitationCheck, sentence segment.Anchor) *Backing {
	stored := check.Of(sentence)
	if stored == nil || check.WorkText != work.CurrentText {
		return nil
	}
	seen, passages := TextVisibility(limited, work, check.WorkText), stored.Passages
	if !seen.Whole {
		passages = passages[:min(len(passages), 1)]
	}
	b := &Backing{
		Verdict: stored.Verdict, Score: stored.Score, Reason: Visibility{Whole: !limited}.Quote(stored.Reason), Secondhand: stored.Secondhand, By: "models",
		Passages: Each(passages, func(place segment.Anchor) segment.Anchor { return *seen.Anchor(place) }), Withheld: len(stored.Passages) - len(passages),
	}
	if check.By == graph.ByWords {
		b.By = graph.ByWords
	}
	return b
}
