package segment

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"stemma/segment/ident"
)

// Validate reports the first way in which t breaks the rules that its types state.
func (t *Text) Validate() error {
	if t.Format == "" || t.Segmenter < 1 {
		return errors.New("the format or the segmenter's version is missing")
	}
	if t.Sections == nil || t.Passages == nil || t.References == nil {
		return errors.New("a list is null")
	}
	known, err := t.targets()
	if err != nil {
		return err
	}
	for i, s := range t.Sections {
		if err := t.checkSection(i, known); err != nil {
			return fmt.Errorf("section %s: %w", s.ID, err)
		}
	}
	for i, p := range t.Passages {
		if err := t.checkPassage(i, known); err != nil {
			return fmt.Errorf("passage %s: %w", p.ID, err)
		}
	}
	for _, r := range t.References {
		if err := errors.Join(checkText(r.Text, nil, known), checkIdentifiers(r.ArxivID, r.DOI, r.URL)); err != nil {
			return fmt.Errorf("reference %s: %w", r.ID, err)
		}
	}
	return t.Facts.check()
}

// target is what an id names: a section by its index, a passage by its kind, or a reference.
type target struct {
	isSection, isReference bool
	section                int
	kind                   PassageKind
}

func (t *Text) targets() (map[string]target, error) {
	known := map[string]target{}
	var err error
	add := func(id string, what target) {
		if _, twice := known[id]; twice {
			err = fmt.Errorf("the id %q is used twice", id)
		}
		if id == "" || strings.ContainsFunc(id, func(r rune) bool { return !safeInID(r) }) {
			err = fmt.Errorf("the id %q is not safe in an address", id)
		}
		known[id] = what
	}
	for i, s := range t.Sections {
		add(s.ID, target{isSection: true, section: i})
	}
	for _, p := range t.Passages {
		add(p.ID, target{kind: p.Kind})
	}
	for _, r := range t.References {
		add(r.ID, target{isReference: true})
	}
	return known, err
}

func (t *Text) checkSection(i int, known map[string]target) error {
	s := t.Sections[i]
	parent := known[s.Parent]
	switch {
	case s.Title == "":
		return errors.New("it has no title")
	case s.Start < 0 || s.Start > len(t.Passages) || (i > 0 && s.Start < t.Sections[i-1].Start):
		return errors.New("its start is out of order")
	case !slices.Contains([]SectionRole{"", RoleAbstract, RoleAcknowledgements, RoleReferences, RoleAppendix}, s.Role):
		return fmt.Errorf("its role %q is unknown", s.Role)
	case s.Parent != "" && (!parent.isSection || parent.section >= i):
		return errors.New("it does not follow its parent")
	case s.Parent != "" && t.Sections[parent.section].Role != "" && t.Sections[parent.section].Role != s.Role:
		return errors.New("it does not share its parent's role")
	}
	return checkText(s.Title, s.Spans, known)
}

func (t *Text) checkPassage(i int, known map[string]target) error {
	p := t.Passages[i]
	section := known[p.Section]
	kinds := []PassageKind{
		KindTitle, KindParagraph, KindListItem, KindFigure, KindTable, KindEquation,
		KindTheorem, KindNote, KindListing, KindBox, KindQuote,
	}
	switch {
	case !slices.Contains(kinds, p.Kind):
		return fmt.Errorf("its kind %q is unknown", p.Kind)
	case p.Kind == KindTitle && i > 0:
		return errors.New("it is a title but does not come first")
	case p.Text == "" && len(p.Spans) == 0:
		return errors.New("it is empty")
	case p.Indent < 0 || p.Page < 0:
		return errors.New("its indent or page is negative")
	case p.Section != "" && (!section.isSection || t.Sections[section.section].Start > i):
		return errors.New("it does not follow the heading of its section")
	}
	return checkText(p.Text, p.Spans, known)
}

func (f *Facts) check() error {
	if f.Kind != "" && !slices.Contains(WorkKinds(), f.Kind) {
		return fmt.Errorf("facts: the kind %q is unknown", f.Kind)
	}
	for _, date := range []string{f.Published, f.VersionDate} {
		layout := time.DateOnly[:min(len(date), len(time.DateOnly))]
		if _, err := time.Parse(layout, date); err != nil || !slices.Contains([]string{"", "2006", "2006-01", time.DateOnly}, layout) {
			return fmt.Errorf("facts: %q is not a date", date)
		}
	}
	if err := errors.Join(checkIdentifiers(f.ArxivID, f.DOI, f.URL), checkIdentifiers("", f.JournalDOI, "")); err != nil {
		return fmt.Errorf("facts: %w", err)
	}
	return nil
}

func checkIdentifiers(arxivID, doi, address string) error {
	if paper, _ := ident.ParseArxiv(arxivID); paper.ID != arxivID {
		return fmt.Errorf("%q is not an arXiv id without a version", arxivID)
	}
	if doi != "" && (!strings.HasPrefix(doi, "10.") || doi != strings.ToLower(doi)) {
		return fmt.Errorf("%q is not a DOI in lower case", doi)
	}
	if address != "" && !IsWebAddress(address) {
		return fmt.Errorf("%q is not a web address", address)
	}
	return nil
}
