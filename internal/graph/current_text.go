package graph

import (
	"cmp"
	"slices"

	"stemma/internal/segment"
)

// EventTextChosen says that a steward made a text current. It has the text's hash as its value.
const EventTextChosen EventKind = "text_chosen"

// WouldPrefer reports whether a text that the source does not hold yet should become its current one.
func (s *Source) WouldPrefer(added TextInfo) bool {
	current, hasCurrent := s.Text(s.CurrentText)
	if hasCurrent && current.Copy == s.ChosenCopy && added.Copy != current.Copy {
		return !slices.ContainsFunc(s.Texts, func(held TextInfo) bool { return held.Version >= added.Version })
	}
	return !hasCurrent || Displaces(added, current)
}

// MakeCurrent makes a text the current one. Its facts replace those of the text that was.
func (s *Source) MakeCurrent(text TextInfo, facts segment.Facts, now Time) {
	if was, _ := s.Text(s.CurrentText); text.Version != was.Version && text.Version != s.Said(FromArxiv).Facts.Version {
		s.forgetVersion()
	}
	s.CurrentText = text.Hash
	s.Say(Statement{Origin: FromDocument, At: now, Facts: facts})
}

// Displaces reports whether a text that has just arrived should be current in place of another.
func Displaces(added, current TextInfo) bool {
	// A landing page names the latest version, and holds only its abstract.
	isStub := func(text TextInfo) bool { return text.Partial && text.Format == segment.FormatWeb }
	const muchLonger = 3
	switch {
	case isStub(added) != isStub(current):
		return isStub(current)
	case added.Version != current.Version:
		return added.Version > current.Version
	case added.Copy == current.Copy:
		return true
	case added.Partial != current.Partial:
		return current.Partial
	case added.Format != current.Format && max(added.Characters, current.Characters) > muchLonger*min(added.Characters, current.Characters):
		return added.Characters > current.Characters
	case added.Format != current.Format:
		return added.Format.Rank() < current.Format.Rank()
	case added.Retrieved < current.Retrieved && len(current.Warnings) == 0:
		return false // an older copy that was divided again
	case len(added.Warnings) == 0:
		return true
	}
	// A copy with warnings may be cut off, so it must hold as much as the current one.
	return cmp.Or(added.Characters-current.Characters, len(current.Warnings)-len(added.Warnings)) >= 0
}

// forgetVersion drops what arXiv said of the version that was current, which would outrank the new text's own facts.
func (s *Source) forgetVersion() {
	said := s.Said(FromArxiv)
	if said.At == "" {
		return
	}
	facts := &said.Facts
	facts.Version, facts.VersionDate, facts.Title, facts.Abstract, facts.Authors = 0, "", "", "", nil
	s.Say(said)
}
