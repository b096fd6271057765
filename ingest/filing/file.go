package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"stemma/graph"
)

// file puts a division under its source, which it makes if need be, and reports whether that changed anything.
func (p *Pipeline) file(ctx context.Context, tx *graph.Tx, submission *graph.Submission, read *division) (*graph.Source, bool, error) {
	work, err := p.identityOf(ctx, submission, read)
	if err != nil {
		return nil, false, err
	}
	source, err := p.sourceFor(ctx, tx, work)
	if err != nil {
		return nil, false, err
	}
	if strings.HasPrefix(submission.Ref, graph.SchemeDOI) && !read.showsWork(source) {
		return nil, false, hopeless(fmt.Sprintf("the page at %s does not show the work; it may ask for a sign-in", submission.From))
	}
	divided := read.under(source)
	known, err := p.hasText(ctx, source, divided)
	if err != nil {
		return nil, false, err
	} else if known {
		changed, err := p.suggestAgain(ctx, tx, source, divided)
		return source, changed, err
	}
	if err := p.nameByCopy(ctx, tx, source, work.copy); err != nil {
		return nil, false, err
	}
	source.Sample = source.Sample || submission.Sample && source.State != graph.SourceStored
	store(tx, source)
	addText(tx, source, divided)
	if said := submission.Said; said != nil && said.Origin == graph.FromArxiv && said.Facts.Version == currentPaper(source).Version {
		source.Say(graph.Statement{Origin: said.Origin, At: tx.Now, Facts: said.Facts})
		source.FactsChecked = tx.Now
	}
	return source, true, p.placeInstances(ctx, tx, source, divided)
}

// nameByCopy gives a source the alias of a copy, unless the same file is attached to another.
func (p *Pipeline) nameByCopy(ctx context.Context, tx *graph.Tx, source *graph.Source, name string) error {
	_, err := graph.Load[graph.Alias](ctx, p.graph, graph.AliasKey(name))
	if errors.Is(err, graph.ErrNotFound) {
		tx.Put(source.AddAlias(name))
		return nil
	}
	return err
}

// identityOf gathers what the document and the request for it say of which work it is.
func (p *Pipeline) identityOf(ctx context.Context, submission *graph.Submission, divided *division) (identity, error) {
	work := identity{title: divided.facts.Title}
	switch {
	case graph.OwnID(divided.facts) != "":
		work.names = append(work.names, graph.OwnID(divided.facts))
	case strings.HasPrefix(submission.Ref, graph.SchemeDOI):
		work.names = append(work.names, submission.Ref)
	default:
		// Another saving of the same page finds the source by its wording.
		work.key = graph.KeyOf(graph.LabelSource, divided.wording)
	}
	if strings.HasPrefix(submission.Ref, graph.SchemeURL) {
		work.names = append(work.names, submission.Ref)
	}
	if divided.facts.ArxivID == "" {
		var err error
		if work.hints, err = p.addressHints(ctx, divided.address, submission.From); err != nil {
			return identity{}, err
		}
	}
	// A link's own page may turn out to be a work that is known under its id. Any later copy is of the source by then found.
	isFirstOfLink := strings.HasPrefix(submission.Ref, graph.SchemeURL) && len(submission.Tried) <= 1
	if chosen := cmp.Or(submission.To, string(submission.Source)); chosen != "" && !isFirstOfLink {
		source, err := p.graph.FindSource(ctx, chosen)
		if err != nil {
			return identity{}, err
		}
		work.key, work.fixed = source.Key, true
	}
	work.copy = graph.SchemeSHA256 + divided.info.Copy
	return work, nil
}

// pageAddresses gives the aliases of those addresses that can be one page's own.
func pageAddresses(addresses ...string) (names []string) {
	for _, address := range addresses {
		name := graph.AliasName(address)
		plain, isAddress := strings.CutPrefix(name, graph.SchemeURL)
		if parsed, err := url.Parse(plain); isAddress && err == nil && parsed.RequestURI() != "/" && len(name) <= maxRefBytes {
			names = append(names, name)
		}
	}
	return names
}

// under gives the division as it stands in a source: named as that is, and dated as its copy was if it is divided again.
func (d *division) under(source *graph.Source) *division {
	placed := *d
	placed.facts = graph.WithOwnID(placed.facts, source.ID)
	for _, held := range source.Texts {
		if held.Copy == placed.info.Copy {
			placed.info.Retrieved, placed.info.Version = held.Retrieved, cmp.Or(placed.info.Version, held.Version)
			placed.facts.Version = placed.info.Version
			placed.info.Licence.Entered, placed.info.Licence.DOI = held.Licence.Entered, cmp.Or(placed.info.Licence.DOI, held.Licence.DOI)
			placed.info.ViaUpload = placed.info.ViaUpload && held.ViaUpload
			break
		}
	}
	return &placed
}
