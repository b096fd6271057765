package disputes

import (
	"stemma/graph"
	"stemma/readings/disputes/protocol"
	"stemma/readings/view"
	"stemma/segment"
)

// Statement is one node of a dispute's argument.
type Statement struct {
	ID            string              `json:"id"`
	Parent        string              `json:"parent,omitempty"`
	Role          protocol.Role       `json:"role" doc:"claim, objection or concession, or else the kind of its move; expire is a deadline that passed."`
	By            *view.Person        `json:"by,omitempty"`
	Model         string              `json:"model,omitempty" doc:"The model that wrote it for that account."`
	At            graph.Time          `json:"at"`
	Round         int                 `json:"round"`
	Sealed        bool                `json:"sealed,omitempty" doc:"Not everyone can see it yet."`
	Withheld      bool                `json:"withheld,omitempty" doc:"The caller cannot, and is told only who made it and when."`
	Text          string              `json:"text,omitempty" doc:"Markdown."`
	Quotes        []Quote             `json:"quotes,omitempty"`
	Crux          string              `json:"crux,omitempty"`
	Passages      []CitedPassage      `json:"passages,omitempty"`
	Probabilities []graph.Probability `json:"probabilities,omitempty"`
	Adopts        bool                `json:"adopts,omitempty"`
	About         string              `json:"about,omitempty" doc:"The statement that is picked, asked about, answered, shown or upheld."`
	Verdict       graph.Holding       `json:"verdict,omitempty" doc:"What the speaker then held."`
	Confidence    int                 `json:"confidence,omitempty"`
	Unanswered    bool                `json:"unanswered,omitempty" doc:"The deadline for the answer passed."`
}

// Quote is a quotation in an argument.
type Quote struct {
	Words  string            `json:"words"`
	Status graph.QuoteStatus `json:"status" enum:"verified,differs,not_found"`
	Source *view.SourceName  `json:"source,omitempty"`
	Anchor *segment.Anchor   `json:"anchor,omitempty" doc:"Its place, with the source's own words."`
}

// CitedPassage is a passage that a turn cites.
type CitedPassage struct {
	graph.Weighed
	Source view.SourceName `json:"source"`
	Text   string          `json:"text" doc:"The hash of the text that it is a passage of."`
}

func showStatement(lookup view.Lookup, s protocol.Statement) Statement {
	return Statement{
		ID: s.ID, Parent: s.Parent, Role: s.Role, By: lookup.Person(s.By), Model: s.Model, At: s.At, Round: s.Round, Sealed: s.Sealed, Withheld: s.Withheld,
		Text: s.Text, Quotes: showQuotes(lookup, s.Quotes), Crux: s.Crux, Probabilities: s.Probabilities, Adopts: s.Adopts,
		About: s.About, Verdict: s.Verdict, Confidence: s.Confidence, Unanswered: s.Unanswered,
		Passages: view.Each(s.Passages, func(p graph.CitedPassage) CitedPassage {
			return CitedPassage{Weighed: p.Weighed, Source: view.SourceNameOf(lookup.Sources[p.Source]), Text: p.Text}
		}),
	}
}

func showQuotes(lookup view.Lookup, records []graph.Quote) []Quote {
	return view.Each(records, func(record graph.Quote) Quote {
		quote := Quote{Words: record.Words, Status: record.Status}
		if source := lookup.Sources[record.Source]; source != nil {
			quote.Source, quote.Anchor = new(view.SourceNameOf(source)), lookup.ShownAnchor(source, *record.Anchor)
		}
		return quote
	})
}

// quotedSources lists those that moves name. After a merge of sources they may not be the dispute's own.
func quotedSources(c Case) []graph.Key {
	source := func(quote graph.Quote) graph.Key { return quote.Source }
	keys := graph.Keys(c.Record.Quotes, source)
	for _, move := range c.Transcript.Moves {
		keys = append(keys, graph.Keys(move.Quotes, source)...)
		keys = append(keys, graph.Keys(move.Passages, func(p graph.CitedPassage) graph.Key { return p.Source })...)
		for _, point := range move.Points {
			keys = append(keys, graph.Keys(point.Quotes, source)...)
		}
	}
	return keys
}
