package sources

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment/licence"
)

// LicenceEntry sets the licence of one text.
type LicenceEntry struct {
	Value  string `json:"value" doc:"The name or address of a Creative Commons licence, or Public domain, opens the text. Anything else closes it."`
	Reason string `json:"reason,omitempty"`
}

// SetLicence sets the licence of the text with this hash, and of the other divisions of its copy.
func (s Service) SetLicence(ctx context.Context, caller readings.Caller, sourceID, hash string, sent LicenceEntry) error {
	return s.enterLicence(ctx, caller, sourceID, hash, &sent.Value, sent.Reason)
}

// RestoreLicence drops a steward's entry for a text, so that its copy speaks again.
func (s Service) RestoreLicence(ctx context.Context, caller readings.Caller, sourceID, hash string) error {
	return s.enterLicence(ctx, caller, sourceID, hash, nil, "the entry was dropped")
}

func (s Service) enterLicence(ctx context.Context, caller readings.Caller, sourceID, hash string, entry *string, reason string) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		var in readings.Input
		if reason = in.Line("reason", reason); entry != nil {
			entry = new(in.Line("value", *entry))
		}
		if err := in.Err(); err != nil {
			return err
		}
		source, err := s.Graph.FindSource(ctx, sourceID)
		if err != nil {
			return err
		}
		text, err := readings.NamedText(source, hash)
		if err != nil {
			return err
		}
		if old := text.Licence.Entered; old == entry || old != nil && entry != nil && *old == *entry {
			return nil
		}
		before, _ := source.LicenceOf(hash)
		source.EnterLicence(text.Copy, entry)
		after, _ := source.LicenceOf(hash)
		tx.Put(source)
		tx.Log(graph.Event{Kind: graph.EventLicenceSet, About: []graph.Key{source.Key}, Value: after, Previous: before, Reason: reason})
		return nil
	})
}

// carryLicence takes a steward's correction of the licence fact to the source's texts, so that it stays with them through
// a merge or a detaching. An open licence goes to the current text alone, and closed terms go to all.
func carryLicence(source *graph.Source, before, after graph.Statement) {
	current := source.Current()
	for _, text := range source.Texts {
		isCurrent, entry := text.Copy == current.Copy, text.Licence.Entered
		switch {
		case after.GivesLicence() && (isCurrent || !licence.IsOpen(after.Facts.Licence)):
			source.EnterLicence(text.Copy, &after.Facts.Licence)
		case !after.GivesLicence() && entry != nil && (isCurrent || before.GivesLicence() && *entry == before.Facts.Licence):
			source.EnterLicence(text.Copy, nil)
		}
	}
}
