package filing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/ingest/jobs"
)

// Identity is all that tells which source a work is.
type Identity struct {
	// Names are aliases that are surely the work's, the preferred first.
	Names []string
	// hints are addresses that a page gives for itself or was redirected to. Sites give the same one
	// to many pages, so a hint finds a source only under the same title.
	hints []string
	title string
	// copy is the alias of the file at hand. It finds a source, and is given to one only with a new text.
	copy string
	// Key is for a source that no name finds. Without one, a new key is made.
	Key graph.Key
	// fixed says that the work must go to the source with that key.
	fixed bool
	// cut is that source's id, if it is only the start of the first name.
	cut string
}

// SourceFor finds or makes a work's source, and gives it those of the names that no source has.
// Two who file the same work at once meet at its aliases, and the second runs again.
// A new source is written only once it is passed to Store.
func (f *Filer) SourceFor(ctx context.Context, tx *graph.Tx, work Identity) (*graph.Source, error) {
	names := slices.Concat(work.Names, []string{work.copy}, work.hints)
	aliases, err := graph.LoadAll[graph.Alias](ctx, f.Graph, graph.Keys(names, graph.AliasKey))
	if err != nil {
		return nil, err
	}
	source, err := f.findSource(ctx, work, names, aliases)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if name == work.copy || aliases[graph.AliasKey(name)] != nil || slices.Contains(source.Aliases, name) {
			continue
		}
		if tx.Put(source.AddAlias(name), source); source.State == graph.SourceStored {
			event := graph.Event{Kind: graph.EventAliasAdded, About: []graph.Key{source.Key}, Value: name}
			if strings.HasPrefix(name, graph.SchemePrivate) {
				event.Kind, event.Value = graph.EventAddressConcealed, ""
			}
			tx.Log(event)
		}
	}
	if source.ID == work.cut {
		// It goes behind the whole DOI, and its record stays so that links keep working.
		source.DropAlias(work.cut)
		source.AddAlias(work.cut)
	}
	return source, nil
}

func (f *Filer) findSource(ctx context.Context, work Identity, names []string, aliases map[graph.Key]*graph.Alias) (*graph.Source, error) {
	for i, name := range names {
		alias := aliases[graph.AliasKey(name)]
		if alias == nil || work.fixed && !graph.IsIdentifier(name) {
			continue
		}
		source, err := f.Graph.FindSource(ctx, string(alias.Source))
		switch isHint := i > len(work.Names); {
		case err != nil:
			return nil, err
		case work.fixed && source.Key != work.Key:
			return nil, jobs.Hopeless(fmt.Sprintf("the document is %s, which Stemma holds as another source; add it by itself", name))
		case graph.IsIdentifier(name) || otherIdentifier(source, work.Names) == "" && (!isHint || graph.Letters(source.Title) == graph.Letters(work.title)):
			return source, nil
		}
	}
	if work.Key == "" && len(work.Names) > 0 && graph.IsIdentifier(work.Names[0]) {
		return f.succeedCitedWork(ctx, graph.WorkKey(work.Names[0]))
	} else if work.Key == "" {
		work.Key = graph.NewKey(graph.LabelSource)
	}
	source, err := f.Graph.FindSource(ctx, string(work.Key))
	if errors.Is(err, graph.ErrNotFound) {
		return f.succeedCitedWork(ctx, work.Key)
	} else if err != nil {
		return nil, err
	}
	if other := otherIdentifier(source, work.Names); other != "" && source.ID != work.cut {
		return nil, jobs.Hopeless(fmt.Sprintf("the document is %s, not %s; add it by itself", other, source.ID))
	}
	return source, nil
}

// succeedCitedWork makes a new source in the place of the cited work with this key, if there is one. A removal leaves one too.
// Nothing that references said of the work is kept, or its facts would depend on what came first.
func (f *Filer) succeedCitedWork(ctx context.Context, key graph.Key) (*graph.Source, error) {
	source := &graph.Source{Meta: graph.Meta{Key: key}, ID: string(key), Aliases: []string{}}
	cited, err := graph.Load[graph.Source](ctx, f.Graph, key)
	switch {
	case errors.Is(err, graph.ErrNotFound):
	case err != nil:
		return nil, err
	case !cited.OnlyCited(): // it was filed since the aliases were read
		return cited, nil
	default:
		source.Meta = cited.Meta
	}
	return source, nil
}

// otherIdentifier gives the arXiv id or DOI among names that shows the work not to be this source.
func otherIdentifier(source *graph.Source, names []string) string {
	for _, name := range names {
		if graph.IsIdentifier(name) && graph.IsIdentifier(source.ID) && !slices.Contains(source.Aliases, name) {
			return name
		}
	}
	return ""
}

// Store writes a source, which from then on counts as added. If it did before, the caller logs why it changed.
func Store(tx *graph.Tx, source *graph.Source) {
	tx.Put(source)
	if source.State != graph.SourceStored {
		source.State, source.Added = graph.SourceStored, tx.Now
		tx.Log(graph.Event{Kind: graph.EventSourceAdded, About: []graph.Key{source.Key}, Value: source.ID})
	}
}
