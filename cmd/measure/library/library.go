// Package library invents papers of a real size, for benchmarks and for tests of faults.
// A paper depends only on the seed and its number, so libraries of two sizes begin alike.
package library

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// Library is an endless row of papers, numbered from 0.
type Library struct {
	seed  uint64
	words []string
	ranks zipf
	// classics ranks the first papers, which are cited most, and outside the works that the library never holds.
	classics, outside zipf
}

// Classics is how many of the first papers are heavily cited.
const Classics = 20

// New makes the library of a seed.
func New(seed uint64) *Library {
	l := &Library{seed: seed, ranks: newZipf(vocabulary), classics: newZipf(Classics), outside: newZipf(1_000_000)}
	l.words = inventWords(l.pen(forWords, 0).Rand)
	return l
}

// purpose keeps apart the random numbers of different things with the same number.
type purpose uint64

const (
	forWords purpose = iota
	forPaper
	forOutside
	forBody
	forFinding
)

func (l *Library) pen(use purpose, n int) pen {
	return pen{rand.New(rand.NewPCG(l.seed, uint64(n)<<3|uint64(use))), l} //nolint:gosec // seeded on purpose
}

// Word gives the word of a rank, from 0 for the commonest.
func (l *Library) Word(rank int) string { return l.words[rank] }

const papersPerMonth = 1000

func published(n int) time.Time {
	return time.Date(2018, time.Month(1+n/papersPerMonth), 15, 0, 0, 0, 0, time.UTC)
}

// ID gives a paper's arXiv id.
func ID(n int) string { return fmt.Sprintf("%s.%05d", published(n).Format("0601"), 1+n%papersPerMonth) }

// work is what a bibliography says of a paper.
type work struct {
	title   string
	authors [][2]string
	year    int
	// id is an arXiv id or a DOI, as an entry gives it, or empty.
	id string
}

func (p pen) work() work {
	w := work{title: capital(p.terms(3) + " " + p.oneOf("for", "in", "with") + " " + p.terms(2+p.IntN(3)))}
	for range 1 + p.IntN(5) {
		w.authors = append(w.authors, [2]string{p.name(), p.name()})
	}
	return w
}

func (l *Library) paper(n int) work {
	w := l.pen(forPaper, n).work()
	w.year, w.id = published(n).Year(), "arXiv:"+ID(n)
	return w
}

func (l *Library) outsideWork(rank int) work {
	p := l.pen(forOutside, rank)
	w := p.work()
	if w.year = 1990 + p.IntN(28); p.IntN(2) == 0 {
		w.id = fmt.Sprintf("doi:10.5555/%d", rank)
	}
	return w
}

const findingsPerPaper = 5

// finding words one of a paper's results. A citer may drop its hedge.
func (l *Library) finding(n, i int, hedged bool) string {
	p := l.pen(forFinding, n*findingsPerPaper+i)
	cause, verb, effect := p.terms(2), p.oneOf("reduce", "increase", "improve"), p.terms(2)
	if hedged {
		verb = "may " + verb
	} else {
		verb += "s"
	}
	// A real finding names its paper's subject, and the extractor passes over one that does not.
	subject := strings.Fields(strings.ToLower(l.paper(n).title))[:2]
	return fmt.Sprintf("%s %s the %s by %d%% in %s", cause, verb, effect, 2+p.IntN(60), strings.Join(subject, " "))
}
