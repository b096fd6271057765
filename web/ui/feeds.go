package ui

import (
	"context"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"stemma/graph"
	"stemma/readings/history"
	"stemma/readings/watches"
	"stemma/web/exchange"
	"stemma/web/operations"
)

const feedName, feedSize = "/feed.atom", 50

func (p pages) feedRoutes(r routes) {
	r.feed("/sources/:id", p.sourceFeed)
	r.feed("/claims/:id", p.claimFeed)
	r.feed("/watches/:id", p.watchFeed)
}

func (r routes) feed(page string, build func(context.Context, request) (exchange.Feed, error)) {
	r.add(http.MethodGet, page+feedName, func(ctx context.Context, req request) error {
		feed, err := build(ctx, req)
		if err != nil {
			return err
		}
		feed.Self = feed.Page + feedName
		req.Response().Header().Set(echo.HeaderContentType, exchange.AtomType)
		return operations.Origin(ctx).Atom(req.Response(), feed)
	})
}

func (p pages) sourceFeed(ctx context.Context, r request) (exchange.Feed, error) {
	source, err := p.Graph.FindSource(ctx, r.id())
	if err != nil {
		return exchange.Feed{}, err
	}
	events, err := p.History.SourceHistory(ctx, r.id(), "", feedSize)
	return withEvents(exchange.Feed{Name: string(source.Key), Title: joined(bare(source.Title), source.ID), Page: SourcePath(source.ID), Since: source.Added}, events.Items), err
}

func (p pages) claimFeed(ctx context.Context, r request) (exchange.Feed, error) {
	record, err := p.Graph.FindClaim(ctx, r.key())
	if err != nil {
		return exchange.Feed{}, err
	}
	claims, err := p.Claims.ClaimSummaries(ctx, []graph.Key{record.Key})
	if err != nil {
		return exchange.Feed{}, err
	}
	events, err := p.History.ClaimHistory(ctx, record.Key, "", feedSize)
	return withEvents(exchange.Feed{Name: string(r.key()), Title: bare(claims[0].Wording), Page: claimPath(record.Key), Since: record.Created}, events.Items), err
}

func withEvents(feed exchange.Feed, events []history.Event) exchange.Feed {
	for _, event := range events {
		entry := exchange.Entry{Name: strconv.FormatInt(event.Seq, 10), Title: joined(describe(event)), Page: feed.Page + "#history", At: event.At}
		if event.Actor != nil {
			entry.Authors = []string{event.Actor.Name}
		}
		if event.Claim != nil {
			entry.Summary, entry.Page = quoted(event.Claim.Wording), claimPath(event.Claim.ID)
		}
		if event.Source != nil {
			entry.Summary = joined(entry.Summary, event.Source.Title)
		}
		if event.Link != "" {
			entry.Page = linkPath(event.Link)
		} else if event.Source != nil && event.Instance != "" {
			entry.Page = SourcePath(event.Source.ID) + "#" + string(event.Instance)
		}
		feed.Entries = append(feed.Entries, entry)
	}
	return feed
}

// watchFeed is open, since feed readers cannot sign in. It tells only the subject, and of papers that anyone can see.
func (p pages) watchFeed(ctx context.Context, r request) (exchange.Feed, error) {
	watch, err := p.Watches.Watch(ctx, watches.WatchSchedule{}, r.key())
	if err != nil {
		return exchange.Feed{}, err
	}
	catches, err := p.Watches.FoundPapers(ctx, r.key(), "", 4*feedSize)
	feed := exchange.Feed{Name: string(watch.ID), Title: watch.Name, Page: watchPath(watch.ID), Since: watch.Created}
	for _, catch := range catches.Items {
		if source := catch.Source; source != nil {
			feed.Entries = append(feed.Entries, exchange.Entry{
				Name: source.ID, Title: source.Title, Page: SourcePath(source.ID), Summary: bare(source.Facts.Abstract), Authors: source.Facts.Authors, At: catch.Found,
			})
		}
	}
	return feed, err
}
