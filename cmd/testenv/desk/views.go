package desk

import (
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/sources"
	"stemma/readings/tasks"
)

// View calls a Service's method that shows one record, which has to be there.
func View[ID, Shown any](d *Desk, show func(context.Context, ID) (Shown, error), id ID) Shown {
	d.T.Helper()
	shown, err := show(d.Ctx, id)
	d.OK(err)
	return shown
}

// Source shows a source.
func (d *Desk) Source(id string) sources.Source { return View(d, d.Sources.Source, id) }

// Claim shows a claim.
func (d *Desk) Claim(key graph.Key) claims.Claim { return View(d, d.Claims.Claim, key) }

// Instance shows an instance.
func (d *Desk) Instance(key graph.Key) instances.Instance { return View(d, d.Instances.Instance, key) }

// Link shows a link.
func (d *Desk) Link(key graph.Key) links.Link { return View(d, d.Links.Link, key) }

// Quoting finds the instance of a source whose quote holds the words.
func (d *Desk) Quoting(source, words string) instances.Instance {
	d.T.Helper()
	all := View(d, d.Sources.SourceInstances, source)
	at := slices.IndexFunc(all, func(instance instances.Instance) bool { return strings.Contains(instance.Quote, words) })
	if at < 0 {
		d.T.Fatalf("no instance of %s quotes %q", source, words)
	}
	return all[at]
}

// Waiting lists the reasons of the tasks in someone's queue, sorted.
func (d *Desk) Waiting(who readings.Caller, query tasks.QueueQuery) string {
	d.T.Helper()
	query.Limit = 100
	queue, err := d.ListTasks(d.Ctx, who, query)
	d.OK(err)
	var reasons []string
	for _, task := range queue.Items {
		reasons = append(reasons, string(task.Reason))
	}
	slices.Sort(reasons)
	return strings.Join(reasons, " ")
}
