package operations

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
	"stemma/segment"
	"stemma/web/exchange"
)

// ImportedAnnotation says what became of one annotation of a file. Replies go with the annotation that they answer.
type ImportedAnnotation struct {
	Number   int       `json:"number" doc:"Its place in the file, from 1."`
	Quote    string    `json:"quote,omitempty" doc:"The start of its quote."`
	Source   string    `json:"source,omitempty"`
	Instance graph.Key `json:"instance,omitempty"`
	Anchored bool      `json:"anchored" doc:"The source's current text holds the quote."`
	Reading  graph.Key `json:"reading,omitempty"`
	Problem  string    `json:"problem,omitempty" doc:"Why it, or its verdict, was not taken."`
}

// AnnotationReport says what became of a file of annotations.
type AnnotationReport struct {
	view.List[ImportedAnnotation]
	Private int `json:"private" doc:"How many were left out because they are private, or in a private group."`
}

const quoteInReport = 80

// ImportAnnotations makes an instance of each annotation, in the source that it names or else in the one given.
// One that is refused does not hold up the others, and the same file again adds nothing.
// Everyone can read an instance, so annotations that were private are taken only withPrivate.
func (s *Site) ImportAnnotations(ctx context.Context, caller readings.Caller, to string, file []byte, withPrivate bool) (AnnotationReport, error) {
	if err := caller.RequireAccount(graph.RoleSteward); err != nil {
		return AnnotationReport{}, err
	}
	if to != "" {
		if _, err := s.Graph.FindSource(ctx, to); err != nil {
			return AnnotationReport{}, err
		}
	}
	marks, err := exchange.ReadAnnotations(file, caller.Account.Handle, withPrivate)
	if err != nil {
		return AnnotationReport{}, err
	}
	importer := annotationImporter{Site: s, caller: caller, to: to, claims: map[string]graph.Key{}}
	report, private := make([]ImportedAnnotation, len(marks)), 0
	for i, mark := range marks {
		report[i] = ImportedAnnotation{Number: mark.Number, Quote: segment.Shorten(mark.Instance.Quote, quoteInReport), Problem: mark.Unusable}
		if mark.Private {
			private++
		}
		if mark.Unusable != "" {
			continue
		}
		err := importer.take(ctx, mark, &report[i])
		if refusal, refused := errors.AsType[*readings.Refusal](err); refused {
			report[i].Problem = refusal.Message
		} else if err != nil {
			return AnnotationReport{}, fmt.Errorf("annotation %d: %w", mark.Number, err)
		}
	}
	return AnnotationReport{List: view.List[ImportedAnnotation]{Items: report}, Private: private}, nil
}

type annotationImporter struct {
	*Site
	caller readings.Caller
	to     string
	// claims gives the claim here for each claim's address in the file.
	claims map[string]graph.Key
}

func (a annotationImporter) take(ctx context.Context, mark exchange.Mark, outcome *ImportedAnnotation) (err error) {
	if outcome.Source, err = a.sourceOf(ctx, mark); err != nil {
		return err
	}
	sent := mark.Instance
	if sent.Claim, err = a.claimOf(ctx, mark); err != nil {
		return err
	}
	sent.Reading = nil
	if outcome.Instance, err = a.Instances.AddInstance(ctx, a.caller, outcome.Source, sent); err != nil {
		return err
	}
	instance, err := a.Instances.Instance(ctx, outcome.Instance)
	if err != nil {
		return err
	}
	if outcome.Anchored = instance.Anchor != nil; mark.ClaimAddress != "" {
		a.claims[mark.ClaimAddress] = instance.Claim.ID
	}
	if mark.Instance.Reading == nil {
		return nil
	}
	outcome.Reading, err = a.Instances.RecordReading(ctx, a.caller, outcome.Instance, *mark.Instance.Reading)
	if refusal, refused := errors.AsType[*readings.Refusal](err); refused && refusal.Field == "reason" {
		return readings.Refuse(readings.ErrInvalid, "You have read this instance before, and that reading stays.")
	}
	return err
}

func (a annotationImporter) sourceOf(ctx context.Context, mark exchange.Mark) (string, error) {
	for _, work := range append(mark.Works, a.to) {
		if source, err := a.Graph.FindSource(ctx, work); err == nil {
			return source.ID, nil
		} else if !errors.Is(err, graph.ErrNotFound) {
			return "", err
		}
	}
	return "", readings.Refuse(readings.ErrInvalid, "No stored source has the address “%s”. Add it, or name the source, and import the file again.", segment.Shorten(cmp.Or(mark.Works...), 200))
}

// claimOf gives "" where a claim has to be made.
func (a annotationImporter) claimOf(ctx context.Context, mark exchange.Mark) (string, error) {
	claim, err := a.Graph.FindClaim(ctx, cmp.Or(a.claims[mark.ClaimAddress], mark.ClaimKey))
	if errors.Is(err, graph.ErrNotFound) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	// The stance is towards the wording in the file, which a merge or a rewording may since have turned round.
	if a.claims[mark.ClaimAddress] == "" && claim.Wording != mark.Instance.Wording {
		return "", nil
	}
	return string(claim.Key), nil
}
