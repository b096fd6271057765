package extraction

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"stemma/cmd/measure/dataset"
	"stemma/readings/assist/extract"
	"stemma/readings/assist/extract/role"
	"stemma/segment/divide"
)

func abstracts(ctx context.Context, s setting) ([]row, error) {
	computing, err := dataset.CSAbstruct(s.labelled, s.split)
	if err != nil {
		return nil, err
	}
	medicine, err := dataset.SciFact(s.labelled, s.split)
	if err != nil {
		return nil, err
	}
	biology, err := dataset.Unheaded(s.labelled, s.split)
	if err != nil {
		return nil, err
	}
	training, err := dataset.CSAbstruct(s.labelled, dataset.Train)
	if err != nil {
		return nil, err
	}
	var rows []row
	for _, trial := range []struct {
		name, target string
		model        role.Model
		set          []role.Abstract
	}{
		{"CSAbstruct %s, \"result\" sentences of %d abstracts, F1", "0.78", role.Trained(), computing},
		{"SciFact %s, conclusions of %d abstracts, F1", "0.76", role.Trained(), medicine},
		{"SciFact %s, the same %d, by a model trained on CSAbstruct alone", "", role.Train(training), medicine},
		{"SciFact %s, main claims of %d abstracts without headings, model-labelled, F1", "0.76", role.Trained(), biology},
	} {
		var t dataset.Tally
		for _, abstract := range trial.set {
			if err := addAbstract(ctx, &t, trial.model, abstract); err != nil {
				return nil, err
			}
		}
		rows = append(rows, row{fmt.Sprintf(trial.name, s.split, len(trial.set)), t.String(), trial.target})
	}
	return rows, nil
}

// addAbstract goes the way of `stemma parse`. A labelled sentence counts as given if it holds a claim's quote, or lies within one.
func addAbstract(ctx context.Context, t *dataset.Tally, model role.Model, abstract role.Abstract) error {
	document := "## Abstract\n\n" + strings.Join(abstract.Sentences, " ") + "\n"
	text, err := divide.Document(ctx, []byte(document), divide.Origin{Name: "abstract.md"})
	if err != nil {
		return err
	}
	claims := extract.ClaimsBy(model, text)
	for i, sentence := range abstract.Sentences {
		given := slices.ContainsFunc(claims, func(claim extract.Claim) bool {
			quote, whole := letters(claim.Quote), letters(sentence)
			return strings.Contains(quote, whole) || strings.Contains(whole, quote)
		})
		t.Add(given, abstract.Roles[i] == role.Finding)
	}
	return nil
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}
