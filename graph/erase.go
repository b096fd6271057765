package graph

import (
	"context"
	"slices"
	"strings"

	"stemma/segment"
)

// ToExamine stands between the examiner's name and the facets where a commission is told in words.
const ToExamine = " to examine "

// EraseNames redacts every name that an account has had, and puts a label in its place.
func (g *Graph) EraseNames(ctx context.Context, tx *Tx, account *Account, label string) error {
	names := []string{account.Name}
	err := g.EachEvent(ctx, []Key{account.Key}, func(event Event) {
		if event.Kind == EventAccountRenamed {
			names = append(names, event.Value, event.Previous)
			event.Value, event.Previous = label, ""
			tx.Redact(event)
		}
	})
	if err != nil {
		return err
	}
	// Stored logs also hold events that give a name and no account. Only the name can tell whose they are.
	return g.EachEvent(ctx, nil, func(event Event) {
		name := nameIn(event)
		if name != "" && slices.ContainsFunc(names, func(had string) bool { return segment.WithoutReordering(had) == segment.WithoutReordering(name) }) {
			event.Value = label + strings.TrimPrefix(event.Value, name)
			tx.Redact(event)
		}
	})
}

func nameIn(event Event) string {
	switch {
	case event.Subject(LabelAccount) != "":
	case event.Kind == EventStewardChanged:
		return event.Value
	case event.Kind == EventExaminationCommissioned:
		return event.Value[:max(0, strings.LastIndex(event.Value, ToExamine))]
	}
	return ""
}
