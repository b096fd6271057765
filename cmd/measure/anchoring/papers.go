package anchoring

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"stemma/cmd/measure/dataset"

	"stemma/segment"
	"stemma/segment/anchor"
	"stemma/segment/english"
)

const (
	boundary = "passage boundary"
	absent   = "absent"
)

type paper struct {
	text *segment.Text
	// whole is the passages, parted by line breaks, and offsets says where each starts in it.
	whole            []rune
	offsets          map[string]int
	sentences, joins []excerpt
	trials           []trial
}

type trial struct {
	kind  string
	quote anchor.Quote
	from  excerpt
}

func readPaper(ctx context.Context, path string) (*paper, error) {
	text, err := dataset.Document(ctx, path)
	if err != nil {
		return nil, err
	}
	p := &paper{text: text, offsets: map[string]int{}}
	for _, passage := range text.Passages {
		p.offsets[passage.ID] = len(p.whole)
		p.whole = append(p.whole, []rune(passage.Text+"\n")...)
		if passage.Kind == segment.KindParagraph {
			p.addSentences(passage)
		}
	}
	return p, nil
}

func (p *paper) addSentences(passage segment.Passage) {
	offset := p.offsets[passage.ID]
	for _, s := range english.Sentences(passage) {
		e := excerpt{text: string(p.whole[offset+s.Start : offset+s.End]), start: offset + s.Start, end: offset + s.End}
		if len(strings.Fields(e.text)) < 8 {
			continue
		}
		for _, span := range passage.Spans {
			if span.Start >= s.Start && span.End <= s.End {
				span.Start, span.End = span.Start-s.Start, span.End-s.Start
				e.spans = append(e.spans, span)
			}
		}
		if n := len(p.sentences); n > 0 && s.Start == 0 && p.sentences[n-1].end == offset-1 {
			last := p.sentences[n-1]
			p.joins = append(p.joins, excerpt{text: last.text + "\n" + e.text, start: last.start, end: e.end})
		}
		p.sentences = append(p.sentences, e)
	}
}

// draw makes distinct trials of one kind. Only a sentence that its paper repeats is given context.
func draw(papers []*paper, random *rand.Rand, kind reshaping, count int) error {
	used := map[string]bool{}
	for tries := 0; len(used) < count; tries++ {
		if tries > 1000*count {
			return fmt.Errorf("the papers have too few sentences for %q", kind.name)
		}
		p := pick(random, papers...)
		pool := p.sentences
		switch kind.name {
		case boundary:
			pool = p.joins
		case absent:
			pool = pick(random, papers...).sentences
		}
		if len(pool) == 0 {
			continue
		}
		e := pick(random, pool...)
		quote := anchor.Quote{Exact: kind.apply(e, random)}
		if used[e.text] || kind.name != absent && quote.Exact == e.text {
			continue
		}
		whole := string(p.whole)
		if strings.Contains(whole, quote.Exact) && !kind.keepsMeaning() {
			continue
		}
		if kind.name != absent && strings.Count(whole, e.text) > 1 {
			quote.Prefix, quote.Suffix = string(p.whole[max(0, e.start-32):e.start]), string(p.whole[e.end:min(len(p.whole), e.end+32)])
		}
		used[e.text] = true
		p.trials = append(p.trials, trial{kind.name, quote, e})
	}
	return nil
}

func (r reshaping) keepsMeaning() bool {
	return r.name != absent && !strings.HasPrefix(r.name, "changed")
}
