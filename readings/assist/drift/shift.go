package drift

const (
	// noLinkPrior scales down the chance that a sentence asserts no link. The model learnt from sentences of every
	// sort, whereas one that is compared nearly always states a finding.
	noLinkPrior = 0.1
	// minShift is how likely it must be that the link grew stronger, or weaker, for a flag.
	minShift = 0.65
)

// chancesAsFinding gives the probability of each link in a sentence that is known to state a finding.
func (w words) chancesAsFinding() ByLink {
	chances := w.linkChances()
	sum := 1 - (1-noLinkPrior)*chances[NoLink]
	chances[NoLink] *= noLinkPrior
	for link := range chances {
		chances[link] /= sum
	}
	return chances
}

// shift finds, by the model, a link that grew stronger or weaker.
func (p pair) shift() []change {
	was, now := p.was.chancesAsFinding(), p.now.chancesAsFinding()
	if kind, weak, strong := rise(p.was, p.now, was, now); kind != "" {
		return []change{{kind, weak, strong}}
	}
	opposites := map[Kind]Kind{CorrelationToCause: CauseToCorrelation, HedgeDropped: HedgeAdded}
	kind, weak, strong := rise(p.now, p.was, now, was)
	return when(kind != "", opposites[kind], strong, weak)
}

// rise tells how the second sentence is stronger than the first, and by which words of each.
// It gives no kind unless it can point to the words that make the first one weak.
func rise(first, second words, from, to ByLink) (kind Kind, weak, strong words) {
	toCause, toPlain := from[Correlational]*(to[HedgedCausal]+to[Causal]), from[HedgedCausal]*to[Causal]
	switch {
	case toCause+toPlain < minShift:
	case toCause > toPlain:
		kind, weak, strong = CorrelationToCause, first.of(correlation), second.of(cause|effect)
		if len(weak) == 0 {
			weak = first.of(direction | comparator)
		}
	default:
		kind, weak = HedgeDropped, first.of(hedge|ability)
	}
	if len(weak) == 0 {
		return "", nil, nil
	}
	return kind, weak, strong
}

// assertsLink reports whether a sentence relates two things, and puts no doubt on a mere correlation.
func (w words) assertsLink() bool {
	for i, t := range w {
		if t.is(correlation) && w.moodAt(i) == "hedged" {
			return false
		}
	}
	return w.linkChances().likeliest() != NoLink
}
