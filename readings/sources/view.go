package view

import (
	"context"

	"stemma/graph"
	"stemma/segment"
	"stemma/segment/tex"
)

// SourceName is enough of a source to link to it.
type SourceName struct {
	ID         string               `json:"id"`
	Title      string               `json:"title" doc:"For reading, with any TeX as plain text. The facts have it as it was given."`
	Sample     bool                 `json:"sample,omitempty" doc:"One of the demo's invented papers."`
	Correction graph.CorrectionKind `json:"correction,omitempty" doc:"The gravest kind of correction that the work has had."`
}

func sourceName(source *graph.Source) SourceName {
	name := SourceName{ID: source.ID, Title: tex.Readable(source.Title), Sample: source.Sample, Correction: gravestCorrection(source)}
	if name.Title == "" {
		name.Title = source.ID
	}
	return name
}

// SourceSummary is a source as lists show it.
type SourceSummary struct {
	SourceName
	Facts              segment.Facts      `json:"facts"`
	Corrections        []SourceCorrection `json:"corrections" nullable:"false" doc:"The gravest first."`
	Added              graph.Time         `json:"added"`
	HasText            bool               `json:"has_text"`
	Warnings           []string           `json:"warnings" nullable:"false" doc:"What may be missing from the current text."`
	Instances          int                `json:"instance_count" doc:"Suggested ones included."`
	SuggestedInstances int                `json:"suggested_instance_count" doc:"Those of the instances that no person has accepted."`
	Readings           int                `json:"reading_count" doc:"People's current readings."`
}

func summarise(source *graph.Source, instances, suggested, readings int) SourceSummary {
	current, _ := source.Text(source.CurrentText)
	return SourceSummary{
		SourceName: sourceName(source), Facts: source.Facts(), Corrections: each(source.Corrections, sourceCorrection), Added: source.Added, HasText: source.CurrentText != "",
		Warnings: append([]string{}, current.Warnings...), Instances: instances, SuggestedInstances: suggested, Readings: readings,
	}
}

// Sources lists the stored sources, the latest first.
func (r *Reader) Sources(ctx context.Context, cursor string, limit int) (List[SourceSummary], error) {
	page, err := graph.SourcesByAdded.Page(ctx, r.graph, graph.Paging{Cursor: cursor, Limit: limit, Descending: true}, string(graph.SourceStored))
	if err != nil {
		return List[SourceSummary]{}, err
	}
	items, err := r.summaries(ctx, page.Items)
	return List[SourceSummary]{Items: items, Next: page.Next}, err
}

// CountSources counts the stored sources.
func (r *Reader) CountSources(ctx context.Context) (int, error) {
	return graph.SourcesByAdded.Count(ctx, r.graph, string(graph.SourceStored))
}

func (r *Reader) summaries(ctx context.Context, sources []*graph.Source) ([]SourceSummary, error) {
	summaries := make([]SourceSummary, len(sources))
	if len(sources) == 0 {
		return summaries, nil
	}
	keys := graph.Keys(sources, func(source *graph.Source) graph.Key { return source.Key })
	count := func(edgeType graph.EdgeType) ([]int, error) {
		return r.graph.Store().CountEdges(ctx, graph.EdgeQuery{Nodes: keys, Direction: graph.In, Types: []graph.EdgeType{edgeType}})
	}
	instances, err := count(graph.EdgeInSource)
	if err != nil {
		return nil, err
	}
	accepted, err := count(graph.EdgeAcceptedIn)
	if err != nil {
		return nil, err
	}
	readings, err := count(graph.EdgeJudges)
	if err != nil {
		return nil, err
	}
	for i, source := range sources {
		summaries[i] = summarise(source, instances[i], max(0, instances[i]-accepted[i]), readings[i])
	}
	return summaries, nil
}

// Source is a source with its record and totals.
type Source struct {
	SourceSummary
	Stored        bool                      `json:"stored" doc:"False for a work that is known only from references."`
	CitedBy       int                       `json:"cited_by_count"`
	Aliases       []string                  `json:"aliases" nullable:"false"`
	FactOrigins   graph.FactOrigins         `json:"fact_origins"`
	FactRevisions map[graph.FactName]string `json:"fact_revisions" doc:"Send one with a correction, to be told of a conflicting one."`
	FactsChecked  graph.Time                `json:"facts_checked,omitempty"`
	CheckProblem  string                    `json:"check_problem,omitempty" doc:"What went wrong in the last look-up. Only stewards are told."`
	Alarms        Alarms                    `json:"alarms" doc:"The corrections and overstated findings upstream that it rests on."`
	OtherVersions []OtherVersion            `json:"other_versions" nullable:"false" doc:"Its preprints, or its journal article."`
	Texts         []TextSummary             `json:"texts" nullable:"false" doc:"Every division that was made, oldest first."`
	ModelJob      *ModelJob                 `json:"model_job,omitempty" doc:"How far a model has come in reading the current text for claims."`
	Totals        Totals                    `json:"totals"`
}

// Source reads a source by any of its ids.
func (r *Reader) Source(ctx context.Context, id string) (Source, error) {
	source, _, err := r.sourceWithInstances(ctx, id)
	if err == nil {
		source.Alarms, err = r.sourceAlarms(ctx, source.record)
	}
	return source.Source, err
}

// SourceAlarms reads what a source rests on.
func (r *Reader) SourceAlarms(ctx context.Context, id string) (Alarms, error) {
	source, err := r.graph.FindWork(ctx, id)
	if err != nil {
		return Alarms{}, err
	}
	return r.sourceAlarms(ctx, source)
}

// SourceInstances lists a source's instances with their readings, dismissed ones included.
func (r *Reader) SourceInstances(ctx context.Context, id string) ([]Instance, error) {
	_, instances, err := r.sourceWithInstances(ctx, id)
	return instances, err
}

// SourceAndInstances is Source, without its alarms, and SourceInstances in one reading.
func (r *Reader) SourceAndInstances(ctx context.Context, id string) (Source, []Instance, error) {
	source, instances, err := r.sourceWithInstances(ctx, id)
	return source.Source, instances, err
}

type loadedSource struct {
	Source
	record *graph.Source
}

func (r *Reader) sourceWithInstances(ctx context.Context, id string) (loadedSource, []Instance, error) {
	source, err := r.graph.FindWork(ctx, id)
	if err != nil {
		return loadedSource{}, nil, err
	}
	records, err := graph.InstancesBySource.All(ctx, r.graph, string(source.Key))
	if err != nil {
		return loadedSource{}, nil, err
	}
	readings, err := graph.ReadingsBySource.All(ctx, r.graph, string(source.Key))
	if err != nil {
		return loadedSource{}, nil, err
	}
	instances, err := r.instances(ctx, records, readings)
	if err != nil {
		return loadedSource{}, nil, err
	}
	versions, err := r.otherVersions(ctx, source)
	if err != nil {
		return loadedSource{}, nil, err
	}
	claimsJob, err := r.claimsJob(ctx, source)
	if err != nil {
		return loadedSource{}, nil, err
	}
	totals := total(instances)
	facts, origins := source.TracedFacts()
	return loadedSource{record: source, Source: Source{
		SourceSummary: summarise(source, totals.Instances, totals.SuggestedInstances, totals.Readings),
		Aliases:       source.PublicAliases(), FactOrigins: origins, FactRevisions: factRevisions(facts), FactsChecked: source.FactsChecked, Totals: totals,
		Stored: !source.OnlyCited(), CitedBy: int(source.Cited),
		CheckProblem: checkProblem(ctx, source), OtherVersions: versions, ModelJob: claimsJob,
		Texts: each(source.Texts, func(info graph.TextInfo) TextSummary { return textSummary(source, info) }),
	}}, instances, nil
}

// SourcePage is all that a source's page shows.
type SourcePage struct {
	Source
	// Text is nil for a source that has none.
	Text      *Text
	Instances []Instance
	// Nearest gives, by instance, the place where the text says something other than a lost quote.
	Nearest map[graph.Key]Located
	Reviews Reviews
	Copies  Copies
	Twins   Twins
	Lineage SourceLineage
	// Cites lists the works that the current text cites.
	Cites   []Citation
	History List[Event]
	// Attributions are the first of what others say of the source, and it of others.
	Attributions SourceAttributions
}

// SourcePage reads a source with its text, instances and latest history.
func (r *Reader) SourcePage(ctx context.Context, id string) (SourcePage, error) {
	source, instances, err := r.sourceWithInstances(ctx, id)
	if err != nil {
		return SourcePage{}, err
	}
	page := SourcePage{Source: source.Source, Instances: instances}
	if !source.Stored {
		return page, nil
	}
	if page.Cites, err = r.Bibliography(ctx, source.record); err != nil {
		return SourcePage{}, err
	}
	if source.record.CurrentText != "" {
		if page.Text, err = r.text(ctx, source.record); err != nil {
			return SourcePage{}, err
		}
		page.Nearest = page.Text.nearest(instances)
	}
	if page.Alarms, err = r.sourceAlarms(ctx, source.record); err != nil {
		return SourcePage{}, err
	}
	if page.Copies, err = r.copies(ctx, source.record); err != nil {
		return SourcePage{}, err
	}
	if page.Reviews, err = r.reviews(ctx, source.record); err != nil {
		return SourcePage{}, err
	}
	if page.Lineage, err = r.sourceLineage(ctx, source.record.Key, instances); err != nil {
		return SourcePage{}, err
	}
	if page.Attributions, err = r.sourceAttributions(ctx, source.record.Key); err != nil {
		return SourcePage{}, err
	}
	page.History, err = r.history(ctx, source.record.Family(), "", historyOnPage)
	return page, err
}

// SourceNames names many sources at once.
func (r *Reader) SourceNames(ctx context.Context, keys []graph.Key) (map[graph.Key]SourceName, error) {
	sources, err := graph.LoadAll[graph.Source](ctx, r.graph, keys)
	names := make(map[graph.Key]SourceName, len(sources))
	for key, source := range sources {
		names[key] = sourceName(source)
	}
	return names, err
}
