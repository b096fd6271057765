package upgrade

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/segment"
	"stemma/segment/ident"
)

var addressInWords = regexp.MustCompile(`https?://\S+`)

// concealAddresses takes the secrets of uploaded files' addresses out of a source's ids, facts and history.
// Fetched lists the aliases of the addresses that its other copies came from.
func (u *upgrader) concealAddresses(ctx context.Context, tx *graph.Tx, source *graph.Source, fetched []string, history []graph.Event) error {
	hidden, err := u.hideAliases(ctx, tx, source, fetched)
	if err != nil {
		return err
	}
	isPrivate := func(address string) bool {
		name := graph.AliasName(address)
		if _, isPaper := ident.ParseArxiv(address); isPaper || address == segment.BareAddress(address) {
			return false
		}
		return slices.Contains(hidden, name) || !slices.Contains(fetched, graph.SchemeURL+address) && slices.Contains(hidden, address)
	}
	changed := len(hidden) > 0
	if source.Current().From == "" {
		hidden = append(hidden, source.Said(graph.FromDocument).Facts.URL)
	}
	if said := source.Said(graph.FromWayback); isPrivate(said.Facts.URL) {
		source.Unsay(graph.FromWayback)
		changed = true
	}
	if said := source.Said(graph.FromDocument); isPrivate(said.Facts.URL) {
		said.Facts.URL = graph.PublicAddress(said.Facts.URL)
		source.Say(said)
		source.CheckProblem, changed = "", true
	}
	if !changed {
		return nil
	}
	conceal := func(words string) string {
		return addressInWords.ReplaceAllStringFunc(words, func(address string) string {
			// An archived copy's address ends in that of the page.
			if archived := address[max(strings.LastIndex(address, "/http"), -1)+1:]; isPrivate(address) || isPrivate(archived) {
				return segment.BareAddress(address)
			}
			return address
		})
	}
	for _, logged := range history {
		event := logged
		event.Value, event.Previous, event.Reason = conceal(event.Value), conceal(event.Previous), conceal(event.Reason)
		if event.Value != logged.Value && event.Kind == graph.EventSourceAdded {
			event.Value = source.ID
		}
		if event.Value != logged.Value || event.Previous != logged.Previous || event.Reason != logged.Reason {
			tx.Redact(event)
		}
	}
	tx.Put(source)
	tx.Log(graph.Event{Kind: graph.EventAddressConcealed, About: []graph.Key{source.Key}})
	return nil
}

// hideAliases puts a private alias in the place of each address with a query that nobody asked to be fetched, and lists those.
func (u *upgrader) hideAliases(ctx context.Context, tx *graph.Tx, source *graph.Source, fetched []string) (hidden []string, err error) {
	for _, name := range slices.Clone(source.Aliases) {
		private := graph.PrivateAlias(name)
		if private == "" || slices.Contains(fetched, name) {
			continue
		}
		asked, err := graph.LoadAll[graph.Submission](ctx, u.graph, []graph.Key{graph.KeyOf(graph.LabelSubmission, name)})
		if err != nil {
			return nil, err
		} else if len(asked) > 0 {
			continue
		}
		aliases, err := graph.LoadAll[graph.Alias](ctx, u.graph, []graph.Key{graph.AliasKey(name), graph.AliasKey(private)})
		if err != nil {
			return nil, err
		}
		if alias := aliases[graph.AliasKey(name)]; alias != nil {
			tx.Delete(alias)
		}
		source.DropAlias(name)
		if aliases[graph.AliasKey(private)] == nil && !slices.Contains(source.Aliases, private) {
			tx.Put(source.AddAlias(private))
		}
		hidden = append(hidden, name)
	}
	return hidden, nil
}

// concealName cuts the query from a submission that was named after a source's id, and not by a person.
func (u *upgrader) concealName(ctx context.Context, listed *graph.Submission) error {
	if listed.Ref != "" || !strings.Contains(listed.Name, graph.SchemeURL+"http") || !strings.Contains(listed.Name, "?") {
		return nil
	}
	return u.graph.Update(ctx, "", func(tx *graph.Tx) error {
		submission, err := graph.Load[graph.Submission](ctx, u.graph, listed.Key)
		if err == nil {
			submission.Name = segment.BareAddress(submission.Name)
			tx.Put(submission)
		}
		return err
	})
}
