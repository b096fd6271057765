package disputes

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
	"stemma/segment/anchor"
)

const (
	maxQuotes, maxCitedPassages = 20, 20
	// Fewer words in quotation marks are a term, and no quote.
	shortestQuote = 3
)

var (
	quotation   = regexp.MustCompile(`(?m)(?:^ {0,3}>.*\n?)+|"[^"]+"|„[^„“”]+[“”]|“[^“”]+”|«[^«»]+»|\B‘(?:[^‘’]|\b’\b)+’\B|\B'(?:[^'\n]|\b'\b)+'\B`)
	quoteMargin = regexp.MustCompile(`(?m)^ {0,3}>`)
	escapedSign = regexp.MustCompile(`\\([[:punct:]])`)
)

// quotationsIn lists what Markdown puts in quotation marks or in a block quote.
func quotationsIn(markdown string) (found []string) {
	for _, quoted := range quotation.FindAllString(markdown, -1) {
		quoted = escapedSign.ReplaceAllString(quoteMargin.ReplaceAllString(quoted, ""), "$1")
		words := strings.Fields(strings.Trim(quoted, " \n\"'“”„«»‘’"))
		if quote := strings.Join(words, " "); len(words) >= shortestQuote && !slices.Contains(found, quote) {
			found = append(found, quote)
		}
	}
	return found
}

// quoter finds quotes and passages in a dispute's sources. It opens their texts when first it needs them.
type quoter struct {
	readings.Library
	sources []graph.Key
	texts   []*quotedText
}

type quotedText struct {
	source *graph.Source
	text   *segment.Text
	finder *anchor.Finder
}

func (s Service) newQuoter(sources []graph.Key) *quoter {
	return &quoter{Library: s.Library, sources: sources}
}

func (q *quoter) open(ctx context.Context) error {
	for ; len(q.sources) > 0; q.sources = q.sources[1:] {
		source, err := q.Graph.FindSource(ctx, string(q.sources[0]))
		if err != nil {
			return err
		} else if source.CurrentText == "" {
			continue
		}
		text, err := q.Blobs.Text(ctx, source.CurrentText)
		if err != nil {
			return err
		}
		q.texts = append(q.texts, &quotedText{source: source, text: text})
	}
	return nil
}

func (q *quoter) quotes(ctx context.Context, field, markdown string) (quotes []graph.Quote, err error) {
	quotations := quotationsIn(markdown)
	if len(quotations) > maxQuotes {
		return nil, readings.Invalid(field, "This has %d quotations, and the limit is %d.", len(quotations), maxQuotes)
	}
	for _, words := range quotations {
		if err := q.open(ctx); err != nil {
			return nil, err
		}
		quotes = append(quotes, q.find(words))
	}
	return quotes, nil
}

func (q *quoter) find(words string) graph.Quote {
	quote := graph.Quote{Words: words, Status: graph.QuoteNotFound}
	for _, t := range q.texts {
		if t.finder == nil {
			t.finder = anchor.Prepare(t.text)
		}
		result := t.finder.Locate(anchor.Quote{Exact: words})
		result.Anchor.Text = t.source.CurrentText
		switch {
		case result.Status == anchor.Found:
			return graph.Quote{Words: words, Status: graph.QuoteVerified, Source: t.source.Key, Anchor: &result.Anchor}
		case result.Status == anchor.Ambiguous:
			if at, ok := firstPlace(t, words); ok {
				return graph.Quote{Words: words, Status: graph.QuoteVerified, Source: t.source.Key, Anchor: &at}
			}
		case result.Status == anchor.Changed && quote.Anchor == nil:
			quote = graph.Quote{Words: words, Status: graph.QuoteDiffers, Source: t.source.Key, Anchor: &result.Anchor}
		}
	}
	return quote
}

// firstPlace anchors words that a text has more than once. Several places may also just come near them, which verifies nothing.
func firstPlace(t *quotedText, words string) (segment.Anchor, bool) {
	letters := graph.Letters(words)
	for _, passage := range t.text.Passages {
		if !strings.Contains(graph.Letters(passage.Text), letters) {
			continue
		}
		alone := anchor.Prepare(&segment.Text{Passages: []segment.Passage{passage}})
		result := alone.Locate(anchor.Quote{Exact: words})
		if before, _, found := strings.Cut(passage.Text, words); found && result.Status == anchor.Ambiguous {
			result = alone.Locate(anchor.Quote{Exact: words, Prefix: before, Suffix: passage.Text[len(before)+len(words):]})
		}
		if result.Anchor.Text = t.source.CurrentText; result.Status == anchor.Found {
			return result.Anchor, true
		}
	}
	return segment.Anchor{}, false
}

// passages gives those that a turn names or quotes. Where there is a text, it must cite one.
func (q *quoter) passages(ctx context.Context, named []string, quotes []graph.Quote) (cited []graph.CitedPassage, err error) {
	if len(named) > maxCitedPassages {
		return nil, readings.Invalid("passages", "Cite at most %d passages.", maxCitedPassages)
	}
	if err := q.open(ctx); err != nil {
		return nil, err
	}
	named = slices.Clone(named)
	for _, quote := range quotes {
		if quote.Status == graph.QuoteVerified {
			named = append(named, string(quote.Source)+"#"+quote.Anchor.Passage)
		}
	}
	for _, name := range named {
		passage, err := q.passage(ctx, strings.TrimSpace(name))
		if err != nil {
			return nil, err
		} else if !slices.Contains(cited, passage) {
			cited = append(cited, passage)
		}
	}
	if len(cited) == 0 && len(q.texts) > 0 {
		return nil, readings.Invalid("passages", "Cite a passage: choose one, or quote its words in quotation marks.")
	}
	return cited, nil
}

func (q *quoter) passage(ctx context.Context, name string) (graph.CitedPassage, error) {
	texts, id := q.texts[:min(len(q.texts), 1)], name
	if at := strings.LastIndex(name, "#"); at >= 0 {
		source, err := q.Graph.FindSource(ctx, name[:at])
		if err != nil && !errors.Is(err, graph.ErrNotFound) {
			return graph.CitedPassage{}, err
		}
		texts, id = slices.DeleteFunc(slices.Clone(q.texts), func(t *quotedText) bool { return err != nil || t.source.Key != source.Key }), name[at+1:]
	}
	for _, t := range texts {
		for _, passage := range t.text.Passages {
			if passage.ID == id {
				return graph.CitedPassage{Weighed: graph.Weighed{Passage: id, Name: t.text.Name(passage)}, Source: t.source.Key, Text: t.source.CurrentText}, nil
			}
		}
	}
	return graph.CitedPassage{}, readings.Invalid("passages", "The dispute’s sources have no passage %q.", name)
}
