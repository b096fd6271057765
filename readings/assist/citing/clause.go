package citing

// fewestWords is the length below which a part of a sentence says nothing alone.
const fewestWords = 4

// clause is the part of a sentence around one mark.
type clause struct {
	tokens
	// first and last enclose the mark and those that are named in one breath with it, as in "X (2023) and Y (2024)".
	first, last int
}

func clauseOf(w tokens) clause {
	at := w.index(own)
	from, to, depth := 0, len(w), 0
	for i, t := range w {
		switch t.text {
		case "(":
			depth++
		case ")":
			depth = max(depth-1, 0)
		}
		parts := t.is(stop) && (!w.at(i-1).is(mark) || !w.at(i+1).is(mark)) || t.is(turn) && w.at(i-1).is(comma) && !w.at(i+1).is(comma)
		switch {
		case !parts || depth > 0 || i-from < fewestWords:
		case i < at:
			from = i + 1
		case to == len(w) && w.part(from, i).has(verb|result|reports|activity|uses|says):
			to = i
		}
	}
	c := clause{tokens: w[from:to], first: at - from, last: at - from}
	for step := c.neighbour(c.first, -1); step > 0; step = c.neighbour(c.first, -1) {
		c.first -= step
	}
	for step := c.neighbour(c.last, 1); step > 0; step = c.neighbour(c.last, 1) {
		c.last += step
	}
	c.first -= c.authors()
	return c
}

// authors counts the words before the mark that name its authors, as in "by Reed et al. [4]".
func (c clause) authors() int {
	i := c.first - 1
	for c.at(i).is(name) || c.at(i).text == "et" || c.at(i).text == "al" || c.at(i).is(joins) && c.at(i-1).is(name) {
		i--
	}
	if c.at(i).text == "by" || c.at(i).text == "according to" || c.at(c.first-1).text == "al" {
		return c.first - 1 - i
	}
	return 0
}

// neighbour gives the distance to the next mark in a direction, if only a comma or "and" stands between, and otherwise 0.
func (c clause) neighbour(from, direction int) int {
	for step := 1; step <= 3; step++ {
		if t := c.at(from + step*direction); t.is(mark) {
			return step
		} else if !t.is(comma | joins | stop) {
			break
		}
	}
	return 0
}

func (c clause) before() tokens { return c.tokens[:c.first] }
func (c clause) after() tokens  { return c.tokens[c.last+1:] }

// closes reports whether the mark ends a statement, as a footnote would, and is no word of it.
func (c clause) closes() bool {
	return c.first >= fewestWords && !c.at(c.first-1).is(governs|comma) && (c.at(c.last+1).is(stop|comma|bracket|joins) || c.at(c.last+1).text == "which")
}

// isSubject reports whether the work is the one that acts, as in "X (2024) trains" or "Smith et al. [3] train".
func (c clause) isSubject() bool {
	i := c.first - 1
	for c.at(i).is(name|joins) || c.at(i).text == "et" || c.at(i).text == "al" {
		i--
	}
	return !c.at(c.last+1).is(stop|comma|bracket) && (i <= 0 || c.at(i).is(comma|that|turn))
}

// report finds the verb by which the clause says that the work found something, or gives -1.
func (c clause) report() int {
	for i := c.last + 1; i < len(c.tokens) && !c.at(i).is(we); i++ {
		// Another work that stands as a subject takes the verbs after it.
		if c.at(i).is(other) && c.at(i-1).is(comma|joins|turn) && !c.at(i+1).is(comma) {
			break
		}
		// After a closing mark, ", suggesting that" draws the citing authors' own conclusion.
		ours := c.before().has(we) && i-c.last > 2 || c.closes() && !c.at(i).is(reports) && !c.before().has(activity)
		governed := i-c.last <= 3 || c.at(i+1).is(that) || c.at(i+1).text == ":" || c.part(i-2, i).has(comma|joins|turn) && !c.at(i-1).is(them) && !c.at(i+1).is(governs) || c.part(i-3, i).has(them|relative) && !c.at(i+1).is(governs)
		if c.isReport(i) && governed && !ours {
			return i
		}
	}
	for i := c.first - 1; i >= 0 && !c.at(i).is(we); i-- {
		byWork := c.at(i+1).is(governs) && (c.first-i <= 5 || c.at(i-1).is(verb)) && !c.part(i+2, c.first).has(comma)
		byOthers := c.at(i+1).is(that) && !c.part(0, i).has(supposes) || c.part(i-4, i).has(study) || c.at(i-1).is(relative) && c.part(0, i).has(study) || c.at(i-1).is(earlier) && c.part(i-4, i).has(we|verb) || c.part(i-3, i).has(verb) && c.at(i+1).text == "to" || c.part(i-2, i).has(perfect) || c.at(i).text == "according to"
		if c.isReport(i) && !c.part(i-3, i).has(other) && (byWork || byOthers && !c.isExample() && !c.isSubject()) {
			return i
		}
	}
	return -1
}

func (c clause) isReport(i int) bool {
	t, near := c.at(i), c.part(i-4, i)
	switch {
	case near.has(we) && !near.has(mark) && !c.part(i-2, i).has(earlier) || near.has(display) || c.part(i+1, i+3).has(display):
		return false
	case c.at(i-1).text == "to" || c.at(i-1).text == "be" || c.at(i-1).is(modal) && c.at(i-1).text != "often":
		return false // "To find", "can show" and "did not observe" tell no finding.
	case t.text == "according to":
		return !c.part(0, i).has(passive | we)
	case t.text == "finding" || t.text == "observing" || t.text == "discovering":
		return c.at(i-1).is(comma) || c.at(i+1).is(that)
	case t.is(measures) && i < c.first && c.at(i-1).is(passive) && c.at(c.first-1).text == "by":
		return c.part(0, i).has(value)
	case t.is(reports):
		return c.at(i-1).text != "the"
	case t.is(says) && (c.at(i+1).is(that) || c.at(i+1).text == ":" || c.at(i-1).text == "as" || c.at(i-1).is(verb) && c.part(i-3, i).has(dummy) || t.is(hints)):
		return !c.at(i-1).is(stop) || t.text != "note"
	}
	return t.is(measures) && i > c.last && (c.isSubject() || c.at(c.first-1).text == "by") && c.part(i+1, len(c.tokens)).has(value) ||
		t.is(identifies) && i == c.last+1 && c.isSubject()
}

// isExample reports whether the mark only tells where a named thing comes from, in the middle of a sentence.
func (c clause) isExample() bool {
	const near = 6
	lead := c.before()
	listed := c.part(c.first-near, c.first).has(other) || c.part(c.last+1, c.last+near).has(other)
	isAside := lead.count(bracket)%2 == 1 && !c.at(c.first-1).is(bracket)
	return isAside || c.part(c.first-4, c.first).has(example|pointer) ||
		c.at(c.first-1).is(name) && !c.at(c.last+1).is(stop) && (listed || !c.at(c.last+1).is(comma) || !lead.has(verb|result))
}

// reported leaves out who found a thing, and keeps what was found.
func (c clause) reported(verb int) tokens {
	rest := c.part(verb+1, len(c.tokens))
	if c.at(verb + 1).is(that) {
		rest = rest[1:]
	}
	if verb > c.last && len(rest) > 1 {
		// The citing authors may go on to say what they make of it.
		if i := rest.index(we); i >= fewestWords && rest.part(i-2, i).has(comma|joins) {
			rest = rest[:i]
		}
		return rest.trimmed()
	} else if c.at(verb+1).is(that) && verb < c.first {
		return clause{rest, c.first - verb - 2, c.last - verb - 2}.stated()
	}
	return c.stated()
}

// stated keeps the words that a closing mark stands for: none after it, and none that an earlier mark closed.
func (c clause) stated() tokens {
	if !c.closes() {
		return c.tokens
	}
	for i := c.first - fewestWords; i >= fewestWords; i-- {
		if rest := c.part(i+1, c.first); c.at(i).is(other) && (rest[0].is(comma) || rest[0].is(joins) && rest.has(verb|result|modal|reports)) {
			return rest.trimmed()
		}
	}
	return c.before()
}

// agrees finds a result that is set beside the work's, as in "this is consistent with X".
func (c clause) agrees() bool {
	lead := c.before()
	if i := lead.index(agrees); i >= 0 && c.at(i-1).text != "to" && !c.part(c.last+1, c.last+5).has(uses) && !c.isExample() {
		return true
	}
	likewise := c.first <= 2 && c.at(c.first-1).is(governs) && c.at(c.last+2).is(we) && c.part(c.last+3, c.last+5).has(reports)
	isClaim := c.at(c.first-1).is(governs) && c.part(c.first-4, c.first).has(says|outcome) && c.part(c.last+1, c.last+4).has(that)
	return likewise || isClaim || lead.has(outcome) && !lead.has(we) && !c.isExample()
}

func (c clause) usesMethod() bool {
	lead := c.before()
	if c.part(c.first-7, c.first).has(follows) && (c.has(we|passive) || !c.closes()) || lead.at(0).is(follows) && c.first <= 4 {
		return true
	}
	if c.first <= 3 && c.at(c.first-1).is(governs) && c.at(c.last+2).is(we) && !c.part(c.last+3, c.last+6).has(reports) && !lead.has(contrasts) {
		return true // "As in X, we".
	}
	if i := c.index(we); i >= 0 && c.part(i+1, max(i+5, c.first)).has(uses) {
		return i < c.first || c.at(c.first-1).is(governs) && c.at(c.first-1).text != "unlike" || lead.has(uses)
	}
	// A report of methods does without "we": "reads were mapped using X".
	i := lead.index(passive)
	return i >= 0 && (c.part(i+1, c.first).has(instrument) || c.part(i+1, i+3).has(uses) || c.part(c.first-6, c.first).has(follows))
}

// states finds a bare statement of a result, for which the mark is the support.
func (c clause) states() bool {
	lead := c.before()
	switch {
	case c.isSubject():
		return c.part(c.last+1, c.last+3).has(result) && c.after().has(value) || c.part(c.last+1, c.last+3).has(beats)
	case lead.has(we) && !lead.at(0).is(turn) && lead.at(0).text != "as" || lead.has(display|supposes) || c.part(c.first-4, c.first).has(pointer) || c.at(c.first-1).is(governs) || c.first < 2:
		return false
	case c.at(c.last+1).is(comma) && c.at(c.last+2).is(says) && c.part(c.last+2, c.last+4).has(hints|that):
		return true // What a conclusion is drawn from is a finding.
	case !c.closes() || c.isExample() && !lead.has(verb|result|modal):
		// The mark stands in the statement's subject: "deletion of X [3] induces".
		return !lead.has(activity|thing|verb|example|bracket|other) && c.part(c.last+1, c.last+3).has(result) && !c.at(c.first-1).is(name)
	case c.isExample() || lead.has(defines) || lead.at(0).text == "to":
		return false
	}
	told := 2*lead.count(result) + min(lead.count(modal), 2) + 2*min(lead.count(value), 1)
	done := 2*lead.count(activity) + lead.count(thing)
	return told > done && (told >= 2 || lead.has(verb))
}
