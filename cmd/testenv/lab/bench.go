package lab

import (
	"net/http"
	"testing"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/instances"
	"stemma/readings/links"
)

// Chain adds two papers: one repeats the bench's, and the other repeats that one.
func (w Bench) Chain(finding instances.Instance) (last string) {
	last, on := w.ID, finding
	for _, id := range []string{"2403.00002", "2403.00003"} {
		next := w.AddPaper(arxivtest.Invent(id))
		link := Send[links.Link](w.Ada, http.MethodPost, "/sources/"+next+"/links", Fields{
			"quote": "forty pots", "on": last, "on_instance": on.ID, "relation": "repeats", "fidelity": "faithful",
		})
		last, on = next, Get[instances.Instance](w.Ada, "/instances/"+string(link.Instance))
	}
	return last
}

// Bench is a server with one paper, an admin and two stewards.
type Bench struct {
	*Server
	Ada, Bo, Cy *User
	ID, Source  string
}

// EachBench runs a test on a Bench, on both kinds of store.
func EachBench(t *testing.T, test func(t *testing.T, w Bench)) {
	Each(t, func(t *testing.T, l *Lab) {
		w := Bench{Server: l.Serve(), ID: l.AddPaper(arxivtest.Invent("2403.00001"))}
		w.Source, w.Ada = "/sources/"+w.ID, w.Admin()
		w.Bo, w.Cy = w.Invite(w.Ada, "bo", "Bo Marsh", graph.RoleSteward, false), w.Invite(w.Ada, "cy", "Cy Dunn", graph.RoleSteward, false)
		test(t, w)
	})
}

// Mark marks an instance in the paper.
func (w Bench) Mark(u *User, sent Fields) instances.Instance {
	u.T.Helper()
	return Send[instances.Instance](u, http.MethodPost, w.Source+"/instances", sent)
}
