package anchor

import "slices"

const (
	// longestCut is how many units one "[...]" may leave out: a few paragraphs.
	longestCut = 4000
	// effort bounds the steps spent on one quote, which only a very repetitive text uses up.
	effort     = 30_000_000
	forkEffort = 40
	mostPlaces = 2000
)

// place is a range of a text's units that a quote may stand for.
type place struct {
	from, to int
	// altered is set where the words agree, but the quote's ends or cuts change what they say.
	altered bool
	// recited is set where the citation marks differ.
	recited bool
}

// step is a position in both the quote and the text, and what happened on the way there.
type step struct {
	q, t int
	// last is the detour just taken.
	last             detourKind
	altered, recited bool
	casing           casing
}

// walker reads a quote and a text side by side, and backs up to try detours when they part.
type walker struct {
	quote, text *stream
	todo        []step
	forks       []step
	seen        map[step]bool
	spent       int
}

// placesOf finds every place that reads as the quote does. It is not complete if there are too many to try.
func placesOf(quote, text *stream) (places []place, complete bool) {
	w := walker{quote: quote, text: text, seen: map[step]bool{}}
	for _, first := range quote.openings() {
		r := quote.units[first.q].r
		for t := range text.units {
			if text.units[t].r != r || !w.mayOpen(first.q, t) {
				continue
			}
			if end, ok := w.walk(step{q: first.q + 1, t: t + 1, recited: first.recited, casing: casingOf(quote.units[first.q], text.units[t])}); ok && end.t > t {
				places = append(places, place{from: t, to: end.t, altered: end.altered || end.casing.alters(quote), recited: end.recited})
				clear(w.seen) // Only dead ends are worth remembering.
			}
			if w.spent > effort || len(places) > mostPlaces {
				return places, false
			}
		}
	}
	return places, true
}

// openings lists the units with which a quote can start, once leading marks are passed.
func (s *stream) openings() []step {
	const most = 8
	steps := []step{{}}
	add := func(next step) {
		if next.q < s.len() && len(steps) < most && !slices.Contains(steps, next) {
			steps = append(steps, next)
		}
	}
	for i := 0; i < len(steps); i++ {
		at := steps[i]
		if s.units[at.q].is(optional) {
			add(step{q: at.q + 1, recited: at.recited})
		}
		for _, d := range s.detours[at.q] {
			if d.kind != swapScripts {
				add(step{q: d.to, recited: true})
			}
		}
	}
	return steps
}

// mayOpen rules out most starts by their second unit.
func (w *walker) mayOpen(q, t int) bool {
	a, b := w.quote.units[q+1], w.text.units[t+1]
	return a.r == b.r || a.r < 0 || forks(a, b)
}

func forks(q, t unit) bool { return (q.marks|t.marks)&(optional|hasDetour|afterCut|atCall) != 0 }

// walk follows a quote to its end, preferring what is written over any detour.
func (w *walker) walk(start step) (end step, ok bool) {
	w.todo, w.forks = append(w.todo[:0], start), w.forks[:0]
	for w.spent <= effort {
		if n := len(w.todo); n > 0 {
			at := w.todo[n-1]
			w.todo = w.todo[:n-1]
			if reached, done := w.run(at); done && w.text.units[reached.t].is(opensWord) {
				return reached, true
			} else if done && !ok {
				end, ok = reached, true // It ends inside a word, and stands only if no other way is found.
			}
		} else if n := len(w.forks); n > 0 {
			at := w.forks[n-1]
			w.forks = w.forks[:n-1]
			w.branch(at)
		} else {
			break
		}
	}
	return end, ok
}

// run reads on while both sides agree, and notes the forks that it passes.
func (w *walker) run(at step) (step, bool) {
	for ; at.q < w.quote.len(); at.q, at.t, at.last = at.q+1, at.t+1, noDetour {
		q, t := w.quote.units[at.q], w.text.units[at.t]
		w.spent++
		if forks(q, t) {
			if w.spent += forkEffort; w.seen[at] {
				return at, false
			}
			w.seen[at] = true
			w.forks = append(w.forks, at)
		}
		if q.r != t.r || q.isDigit() && !w.sameDigitBreak(at) {
			return at, false
		}
		at.casing |= casingOf(q, t)
	}
	// A number passed over at the quote's end must not stand against another in the text.
	next := w.text.units[at.t]
	if next.is(optional) {
		next = w.text.units[at.t+1]
	}
	return at, at.last != skipDoubtful || !next.isDigit() || next.is(atCall)
}

// sameDigitBreak tells "12" from "1–2" and "1, 2".
func (w *walker) sameDigitBreak(at step) bool {
	q, t := w.quote.units[at.q], w.text.units[at.t]
	return q.is(opensWord) == t.is(opensWord) || q.is(mayJoin) || t.is(mayJoin) || at.last == repeatFormula
}

// branch queues the detours from a fork. The last one queued is tried first.
func (w *walker) branch(at step) {
	q, t := w.quote.units[at.q], w.text.units[at.t]
	if q.is(afterCut) && at.last != skipCut {
		w.branchAtCut(at)
	}
	if t.is(atCall) || q.is(atCall) && t.is(aside) {
		w.branchAtCall(at)
	}
	for _, d := range w.text.detours[at.t] {
		if next, ok := at.follow(d, at.t, w.text, w.quote.units[at.q:]); ok {
			next.q, next.t = at.q+swapped(d, at.t), d.to
			w.todo = append(w.todo, next)
		}
	}
	for _, d := range w.quote.detours[at.q] {
		if next, ok := at.follow(d, at.q, w.quote, w.text.units[at.t:]); ok {
			next.q, next.t = d.to, at.t+swapped(d, at.q)
			w.todo = append(w.todo, next)
		}
	}
	if next := at; q.is(optional) {
		next.q++
		w.todo = append(w.todo, next)
	}
	if next := at; t.is(optional) {
		next.t++
		w.todo = append(w.todo, next)
	}
}

// follow reports whether a detour in one stream is open, given what comes next in the other.
func (at step) follow(d detour, from int, own *stream, other []unit) (step, bool) {
	open := true
	switch d.kind {
	case skipDoubtful:
		open = at.last != skipDoubtful
	case repeatFormula:
		// "55" is another number than 5, and hardly 5 twice.
		open = at.last != repeatFormula && other[0].r == own.units[d.to].r &&
			(from-d.to > 1 || !other[0].isDigit() || other[0].is(opensWord))
	case swapScripts:
		open = sameUnits(own.units[d.middle:d.to], other) && sameUnits(own.units[from:d.middle], other[d.to-d.middle:])
	default:
	}
	at.last, at.recited = d.kind, at.recited || d.kind == skipCitation || d.kind == skipDoubtful
	return at, open
}

// swapped is how many units of the other stream a detour reads.
func swapped(d detour, from int) int {
	if d.kind == swapScripts {
		return d.to - from
	}
	return 0
}

// branchAtCall passes the bare numbers that a quote has where the text calls a note or a reference.
func (w *walker) branchAtCall(at step) {
	const mostNumbers = 8
	units := w.quote.units
	at.recited, at.last = true, skipCitation
	for range mostNumbers {
		end := w.quote.wordEnd(at.q)
		if !units[at.q].is(opensWord) || !units[at.q].isDigit() && units[at.q].r != '-' || end-at.q > 3 || units[end].r == '%' {
			return
		}
		at.q = end
		w.todo = append(w.todo, at)
	}
}

// branchAtCut lets the text go on at any later word, the nearest first.
func (w *walker) branchAtCut(at step) {
	q := w.quote.units[at.q]
	if !w.text.units[at.t].is(opensWord) && w.text.units[at.t].isDigit() {
		return
	}
	for t := min(at.t+longestCut, w.text.len()-1); t > at.t; t-- {
		if u := w.text.units[t]; u.is(opensWord) && (u.r == q.r || q.is(optional|hasDetour)) {
			altered := at.altered || w.text.hidesNegation(at.t, t) || w.text.splitsSign(t)
			w.todo = append(w.todo, step{q: at.q, t: t, last: skipCut, altered: altered, recited: at.recited, casing: at.casing})
		}
	}
	w.spent += longestCut
}
