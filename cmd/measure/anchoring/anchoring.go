// Package anchoring measures the quote matcher on seeded quotes from some papers, beside Hypothesis's method.
package anchoring

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"time"

	"stemma/segment/anchor"
)

//go:embed baseline.mjs
var baselineScript string

type answer struct {
	Found      bool
	Start, End int
}

type answers struct {
	Seconds float64
	Answers []answer
}

type tally struct{ quotes, found, misplaced int }

// score is how one matcher did, by kind of quote.
type score struct {
	kinds   map[string]tally
	seconds float64
}

// Command takes the papers' files.
func Command(flags *flag.FlagSet) func(context.Context) error {
	seed := flags.Uint64("seed", 1, "seed of the quotes")
	baseline := flags.String("baseline", "", "folder in which npm's approx-string-match is installed")
	return func(ctx context.Context) error { return measure(ctx, flags.Args(), *seed, *baseline) }
}

func measure(ctx context.Context, paths []string, seed uint64, baseline string) error {
	if len(paths) == 0 {
		return errors.New("give the papers' files")
	}
	var papers []*paper
	for _, path := range paths {
		p, err := readPaper(ctx, path)
		if err != nil {
			return err
		}
		papers = append(papers, p)
	}
	kinds := append(reshapings(), reshaping{absent, replacing()}, reshaping{"changed number", changeNumber}, reshaping{"changed negation", changeNegation})
	random := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // The quotes must be repeatable.
	for _, kind := range kinds {
		count := 250
		if kind.name == absent {
			count = 500
		} else if kind.keepsMeaning() {
			count = 200
		}
		if err := draw(papers, random, kind, count); err != nil {
			return err
		}
	}
	ours, theirs := score{kinds: map[string]tally{}}, score{kinds: map[string]tally{}}
	for _, p := range papers {
		ours.add(p, p.askStemma())
		if baseline != "" {
			given, err := p.askBaseline(ctx, baseline)
			if err != nil {
				return fmt.Errorf("run the baseline: %w", err)
			}
			theirs.add(p, given)
		}
	}
	fmt.Println("| Quotes | Count | Found | In a wrong place | Baseline: found | In a wrong place |\n|---|--:|--:|--:|--:|--:|")
	for _, kind := range kinds {
		a, b := ours.kinds[kind.name], theirs.kinds[kind.name]
		fmt.Printf("| %s | %d | %d | %d | %d | %d |\n", kind.name, a.quotes, a.found, a.misplaced, b.found, b.misplaced)
	}
	fmt.Printf("\nStemma took %.1f s, with preparing the texts, and the baseline %.1f s.\n", ours.seconds, theirs.seconds)
	return nil
}

// add counts a place as wrong unless it shares half of the range that it and the true one span.
func (s *score) add(p *paper, given answers) {
	s.seconds += given.Seconds
	for i, t := range p.trials {
		count, a := s.kinds[t.kind], given.Answers[i]
		count.quotes++
		if a.Found {
			count.found++
			shared, spanned := min(a.End, t.from.end)-max(a.Start, t.from.start), max(a.End, t.from.end)-min(a.Start, t.from.start)
			if t.kind == absent || 2*shared < spanned {
				count.misplaced++
			}
		}
		s.kinds[t.kind] = count
	}
}

func (p *paper) askStemma() (given answers) {
	began := time.Now()
	finder := anchor.Prepare(p.text)
	for _, t := range p.trials {
		result := finder.Check(t.quote)
		at, last := result.Anchor, cmp.Or(result.Anchor.EndPassage, result.Anchor.Passage)
		given.Answers = append(given.Answers, answer{result.Status == anchor.Found, p.offsets[at.Passage] + at.Start, p.offsets[last] + at.End})
		if (result.Status == anchor.Found) != (reshaping{name: t.kind}).keepsMeaning() {
			fmt.Fprintf(os.Stderr, "%s, %s:\n  %q\n  %q\n", t.kind, result.Status, t.quote.Exact, t.from.text)
		}
	}
	given.Seconds = time.Since(began).Seconds()
	return given
}

func (p *paper) askBaseline(ctx context.Context, folder string) (given answers, err error) {
	job := struct {
		Text   string
		Quotes []anchor.Quote
	}{string(p.whole), []anchor.Quote{}}
	for _, t := range p.trials {
		job.Quotes = append(job.Quotes, t.quote)
	}
	input, err := json.Marshal(job)
	if err != nil {
		return given, err
	}
	node := exec.CommandContext(ctx, "node", "--input-type=module", "--eval", baselineScript) //nolint:gosec // The script is embedded.
	node.Dir, node.Stdin, node.Stderr = folder, bytes.NewReader(input), os.Stderr
	output, err := node.Output()
	if err != nil {
		return given, err
	}
	err = json.Unmarshal(output, &given)
	return given, err
}
