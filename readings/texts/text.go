package view

import (
	"context"
	"errors"
	"fmt"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
)

// TextSummary describes one division of a source.
type TextSummary struct {
	Hash          string           `json:"hash"`
	Current       bool             `json:"current"`
	Format        segment.Format   `json:"format"`
	Segmenter     int              `json:"segmenter"`
	Version       int              `json:"version,omitempty"`
	Retrieved     graph.Time       `json:"retrieved"`
	Characters    int              `json:"character_count"`
	Sections      int              `json:"section_count"`
	Passages      int              `json:"passage_count"`
	References    int              `json:"reference_count"`
	Licence       string           `json:"licence,omitempty"`
	LicenceOrigin graph.FactOrigin `json:"licence_origin,omitempty"`
	Open          bool             `json:"open" doc:"Its licence lets visitors to a public site see it whole."`
	WhyNotCurrent string           `json:"why_not_current,omitempty" doc:"Why another text is the current one."`
	// LicenceEntered says that a steward set the licence of just this text.
	LicenceEntered bool `json:"-"`
}

func textSummary(source *graph.Source, info graph.TextInfo) TextSummary {
	licence, origin := source.LicenceOf(info.Hash)
	var why string
	if info.Hash != source.CurrentText {
		why = "Another text is current because " + source.WhyCurrent(info) + "."
	}
	return TextSummary{
		WhyNotCurrent: why,
		Licence:       licence, LicenceOrigin: origin, Open: source.IsOpen(info.Hash), LicenceEntered: info.Licence.Entered != nil,
		Hash: info.Hash, Current: info.Hash == source.CurrentText, Format: info.Format, Segmenter: info.Segmenter,
		Version: info.Version, Retrieved: info.Retrieved,
		Characters: info.Characters, Sections: info.Sections, Passages: info.Passages, References: info.References,
	}
}

// Text is a source's text. Its lists are shared with other readers, and must not be changed.
type Text struct {
	Summary    TextSummary         `json:"summary"`
	Limited    bool                `json:"limited,omitempty" doc:"The licence lets visitors see only the title and the abstract."`
	Sections   []segment.Section   `json:"sections"`
	Passages   []segment.Passage   `json:"passages"`
	References []segment.Reference `json:"references"`
}

// Text reads a source's current text.
func (r *Reader) Text(ctx context.Context, id string) (*Text, error) {
	return r.NamedText(ctx, id, "")
}

func (r *Reader) text(ctx context.Context, source *graph.Source) (*Text, error) {
	return r.namedText(ctx, source, "")
}

func (r *Reader) namedText(ctx context.Context, source *graph.Source, name string) (*Text, error) {
	info, err := chooseText(source, name)
	if err != nil {
		return nil, err
	}
	text, err := r.storedText(ctx, info)
	if err != nil {
		return nil, err
	}
	whole := &Text{Summary: textSummary(source, info), Sections: text.Sections, Passages: text.Passages, References: text.References}
	return r.sight(ctx, source, info.Hash).text(whole), nil
}

func currentText(source *graph.Source) (graph.TextInfo, error) {
	info, ok := source.Text(source.CurrentText)
	if !ok {
		return info, fmt.Errorf("text of %s: %w", source.ID, graph.ErrNotFound)
	}
	return info, nil
}

// Copy is a stored file, as it arrived.
type Copy struct {
	Source string
	Format segment.Format
	Data   []byte
}

// Copy reads the file that one of a source's texts was divided from; without a name, the current one's.
func (r *Reader) Copy(ctx context.Context, id, name string) (Copy, error) {
	source, err := r.graph.FindSource(ctx, id)
	if err != nil {
		return Copy{}, err
	}
	info, err := chooseText(source, name)
	if err != nil {
		return Copy{}, err
	}
	if !r.sight(ctx, source, info.Hash).whole {
		return Copy{}, readings.Refuse(readings.ErrSignIn, "This text is not openly licensed, so its copy is only for those who are signed in.")
	}
	if refusal, ok := errors.AsType[*readings.Refusal](readings.CallerOf(ctx).Require(graph.RoleSteward)); ok && info.PrivateAddress {
		return Copy{}, readings.Refuse(refusal.Why, "This copy holds the private address that it was saved from, so it is only for stewards.")
	}
	data, err := r.blobs.Get(ctx, info.Copy)
	return Copy{Source: source.ID, Format: info.Format, Data: data}, err
}
