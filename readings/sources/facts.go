package sources

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"time"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
	"stemma/segment/ident"
)

// FactCorrection sets one fact of a source.
type FactCorrection struct {
	Value    string `json:"value" doc:"Empty if the work has none. Authors stand one on each line, or with semicolons between them."`
	Reason   string `json:"reason,omitempty"`
	Revision string `json:"revision,omitempty" doc:"The fact's revision that you started from."`
}

// correctable is a fact that stewards can set, as text.
type correctable struct {
	name  graph.FactName
	field func(*segment.Facts) *string
	// check returns the value as it is stored, or else says what is wanted.
	check func(typed string) (value, wanted string)
}

const factAuthors graph.FactName = "authors"

// lookedUpBy are the facts that look-ups start from. Correcting one puts the source first in line for the next.
var lookedUpBy = []graph.FactName{"doi", "url"}

var correctables = []correctable{
	{"kind", func(f *segment.Facts) *string { return (*string)(&f.Kind) }, checkKind},
	{"title", func(f *segment.Facts) *string { return &f.Title }, nil},
	{name: factAuthors},
	{"publisher", func(f *segment.Facts) *string { return &f.Publisher }, nil},
	{"venue", func(f *segment.Facts) *string { return &f.Venue }, nil},
	{"published", func(f *segment.Facts) *string { return &f.Published }, checkDate},
	{"version_date", func(f *segment.Facts) *string { return &f.VersionDate }, checkDate},
	{"doi", func(f *segment.Facts) *string { return &f.DOI }, checkDOI},
	{"journal_doi", func(f *segment.Facts) *string { return &f.JournalDOI }, checkDOI},
	{graph.FactLicence, func(f *segment.Facts) *string { return &f.Licence }, nil},
	{"url", func(f *segment.Facts) *string { return &f.URL }, checkURL},
	{"archived_url", func(f *segment.Facts) *string { return &f.ArchivedURL }, checkURL},
}

func (c correctable) get(facts segment.Facts) string {
	if c.name == factAuthors {
		return strings.Join(facts.Authors, "; ")
	}
	return *c.field(&facts)
}

func (c correctable) set(in *readings.Input, facts *segment.Facts, typed string) {
	if c.name == factAuthors {
		facts.Authors = nil
		for _, name := range strings.FieldsFunc(in.Note("value", typed), func(r rune) bool { return r == '\n' || r == ';' }) {
			if name = in.Line("value", name); name != "" {
				facts.Authors = append(facts.Authors, name)
			}
		}
		return
	}
	value := in.Line("value", typed)
	if value != "" && c.check != nil {
		var wanted string
		if value, wanted = c.check(value); wanted != "" {
			in.Fail("value", "%q is not %s.", strings.TrimSpace(typed), wanted)
		}
	}
	*c.field(facts) = value
}

// FactValues gives, as text, each fact that can be corrected.
func FactValues(facts segment.Facts) map[graph.FactName]string {
	values := make(map[graph.FactName]string, len(correctables))
	for _, fact := range correctables {
		values[fact.name] = fact.get(facts)
	}
	return values
}

// CorrectFact sets a fact. The correction outlives later look-ups, and changes none of the source's ids.
func (s Service) CorrectFact(ctx context.Context, caller readings.Caller, sourceID string, name graph.FactName, sent FactCorrection) error {
	return s.onFact(ctx, caller, sourceID, name, sent.Reason, func(fact correctable, present string, said *graph.Statement) error {
		var in readings.Input
		if fact.set(&in, &said.Facts, sent.Value); in.Err() != nil {
			return in.Err()
		}
		if name == "published" && said.At.PublicationHorizon().Precedes(said.Facts.Published) {
			return readings.Invalid("value", "%s is more than a year in the future.", said.Facts.Published)
		} else if name == "version_date" && said.At.Precedes(said.Facts.VersionDate) {
			return readings.Invalid("value", "%s is in the future.", said.Facts.VersionDate)
		}
		if fact.get(said.Facts) == "" {
			said.Denied = append(said.Denied, name)
		}
		return readings.Unchanged(sent.Revision, readings.Revision(present), "This fact changed in the meantime, and now reads “%s”.", present)
	})
}

// RestoreFact drops a correction, so that the document and the look-ups speak again.
func (s Service) RestoreFact(ctx context.Context, caller readings.Caller, sourceID string, name graph.FactName) error {
	return s.onFact(ctx, caller, sourceID, name, "the correction was dropped", func(fact correctable, _ string, said *graph.Statement) error {
		fact.set(new(readings.Input), &said.Facts, "")
		return nil
	})
}

func (s Service) onFact(ctx context.Context, caller readings.Caller, sourceID string, name graph.FactName, reason string, edit func(correctable, string, *graph.Statement) error) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		var in readings.Input
		names := make([]graph.FactName, len(correctables))
		for i, fact := range correctables {
			names[i] = fact.name
		}
		if name, reason = readings.OneOf(&in, "fact", name, names), in.Line("reason", reason); in.Err() != nil {
			return in.Err()
		}
		source, err := s.Graph.FindSource(ctx, sourceID)
		if err != nil {
			return err
		}
		fact, said := correctables[slices.Index(names, name)], source.Said(graph.FromSteward)
		before, originsBefore := source.TracedFacts()
		said.At, said.Denied = tx.Now, slices.DeleteFunc(slices.Clone(said.Denied), func(denied graph.FactName) bool { return denied == name })
		if err := edit(fact, fact.get(before), &said); err != nil {
			return err
		}
		texts := slices.Clone(source.Texts)
		if name == graph.FactLicence {
			carryLicence(source, source.Said(graph.FromSteward), said)
		}
		// The licence fact is the current text's, so a correction that matters to the others may not show in it.
		reaches := name == graph.FactLicence && (!reflect.DeepEqual(texts, source.Texts) || said.GivesLicence() != source.Said(graph.FromSteward).GivesLicence())
		source.Say(said)
		if slices.Contains(lookedUpBy, name) {
			source.CheckTurn = ""
		}
		if after, origins := source.TracedFacts(); fact.get(after) != fact.get(before) || origins[name] != originsBefore[name] || reaches {
			tx.Put(source)
			tx.Log(graph.Event{
				Kind: graph.EventFactCorrected, Value: string(name) + ": " + fact.get(after), Previous: fact.get(before), Reason: reason, About: []graph.Key{source.Key},
			})
		}
		return nil
	})
}

func checkKind(typed string) (value, wanted string) {
	value = strings.ReplaceAll(strings.ToLower(typed), " ", "_")
	if !slices.Contains(segment.WorkKinds(), segment.WorkKind(value)) {
		return "", "a kind of work, such as preprint, article or blog post"
	}
	return value, ""
}

// checkDate takes no date that is all numbers with the year last, since its day and month could be either way round.
func checkDate(typed string) (value, wanted string) {
	for stored, layouts := range map[string][]string{
		time.DateOnly: {"2006-1-2", "2006/1/2", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006"},
		"2006-01":     {"2006-1", "2006/1", "Jan 2006", "January 2006"},
		"2006":        {"2006"},
	} {
		for _, layout := range layouts {
			if date, err := time.Parse(layout, typed); err == nil {
				return date.Format(stored), ""
			}
		}
	}
	return "", "a date that can be read one way only; write 2024-07-05, 2024-07, 2024 or 5 July 2024"
}

func checkDOI(typed string) (value, wanted string) {
	if doi, ok := ident.ParseDOI(typed); ok {
		return doi, ""
	}
	return "", "a DOI, such as 10.1371/journal.pone.0234687"
}

func checkURL(typed string) (value, wanted string) {
	if !segment.IsWebAddress(typed) {
		return "", "an address that starts with https:// or http://"
	}
	return typed, ""
}
