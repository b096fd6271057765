// Package matching prints every pair of claims that words alone would match, so that they can be labelled.
// For SciFact's claims it also checks each stance against the experts' labels.
package matching

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"

	"stemma/cmd/measure/dataset"
	"stemma/readings/assist/sameclaim"
)

// line is a line of SciFact's claims, or of what stemma parse prints.
type line struct {
	Claim    string
	Evidence map[string][]struct{ Label string }
	Claims   []struct {
		Text         string
		NeedsContext bool `json:"needs_context"`
	}
}

type claim struct {
	text    string
	wording sameclaim.Wording
	source  int
	// labels says, for each abstract, whether it supports or contradicts the claim.
	labels map[string]string
}

// Command takes one file.
func Command(flags *flag.FlagSet) func(context.Context) error {
	return func(context.Context) error { return measure(flags.Args()) }
}

func measure(paths []string) error {
	if len(paths) != 1 {
		return errors.New("give a file of SciFact's claims, or the output of stemma parse")
	}
	claims, err := read(paths[0])
	if err != nil {
		return err
	}
	pairs, checked, right := 0, 0, 0
	for i, a := range claims {
		for _, b := range claims[:i] {
			verdict := a.wording.Compare(b.wording)
			if a.source == b.source || verdict == sameclaim.Different {
				continue
			}
			wanted := labelledVerdict(a, b)
			fmt.Printf("%s\t%s\t%s\t%s\n", verdict, wanted, a.text, b.text)
			if pairs++; wanted != "" {
				checked++
			}
			if wanted == verdict {
				right++
			}
		}
	}
	log.Printf("%d claims, %d pairs; the stance is right in %d of the %d that have labels", len(claims), pairs, right, checked)
	return nil
}

func read(path string) (claims []claim, _ error) {
	lines, err := dataset.JSONLines[line](path)
	for source, l := range lines {
		for _, found := range l.Claims {
			claims = append(claims, claim{text: found.Text, wording: sameclaim.Read(found.Text, found.NeedsContext), source: source})
		}
		if l.Claim != "" {
			labels := map[string]string{}
			for abstract, rationales := range l.Evidence {
				labels[abstract] = rationales[0].Label
			}
			claims = append(claims, claim{text: l.Claim, wording: sameclaim.Read(l.Claim, false), source: source, labels: labels})
		}
	}
	return claims, err
}

// labelledVerdict is empty unless one abstract was labelled for both claims.
func labelledVerdict(a, b claim) sameclaim.Verdict {
	var verdict sameclaim.Verdict
	for abstract, label := range a.labels {
		if other, both := b.labels[abstract]; both && other != label {
			return sameclaim.Opposite
		} else if both {
			verdict = sameclaim.Same
		}
	}
	return verdict
}
