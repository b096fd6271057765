package e2e

import (
	"net/http"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/disputes"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/tasks"
)

// court is a server where Bo has read an instance as "supports", and Ada as "overstates". The others can judge.
type court struct {
	*server
	ada, bo  *user
	judges   []*user
	source   string
	instance instances.Instance
	// reading is Bo's.
	reading graph.Key
}

var judgeHandles = []string{"cy", "di", "ed"}

func newCourt(l *lab) *court {
	s := l.serve()
	c := &court{server: s, ada: s.admin(), source: l.addPaper(arxivtest.Invent("2403.00001"))}
	c.bo = s.invite(c.ada, "bo", "Bo Marsh", graph.RoleSteward, false)
	for _, handle := range judgeHandles {
		c.judges = append(c.judges, s.invite(c.ada, handle, "Judge "+handle, graph.RoleSteward, false))
	}
	c.instance = c.ada.instance(c.source, "shade increases")
	c.reading = c.read(c.bo, "supports")
	c.read(c.ada, "overstates")
	return c
}

func (c *court) read(u *user, verdict string) graph.Key {
	c.t.Helper()
	return send[instances.Reading](u, http.MethodPost, "/instances/"+string(c.instance.ID)+"/readings", fields{"verdict": verdict, "reason": "Again."}).ID
}

// hearing is one dispute.
type hearing struct {
	*court
	path string
}

// dispute has Ada open one: of Bo's reading, unless the terms say otherwise.
func (c *court) dispute(terms fields) hearing {
	c.t.Helper()
	if terms["subject"] == nil {
		terms["subject"], terms["verdict"] = c.reading, "overstates"
	}
	return hearing{c, "/disputes/" + string(send[disputes.Dispute](c.ada, http.MethodPost, "/disputes", terms).ID)}
}

func (h hearing) move(u *user, kind string, said fields) disputes.Dispute {
	h.t.Helper()
	said["kind"] = kind
	return send[disputes.Dispute](u, http.MethodPost, h.path+"/moves", said)
}

func pointsOf(texts ...string) fields {
	var points []fields
	for _, text := range texts {
		points = append(points, fields{"text": text, "concedes": text == ""})
	}
	return fields{"points": points}
}

func turnOf(verdict string, adopts bool) fields {
	return fields{"crux": "Is one season enough?", "text": `It says "over one season".`, "adopts": adopts, "probabilities": []fields{{"verdict": verdict, "percent": 100}}}
}

// agreeAndRule takes a crux to the judge's ruling, with Bo giving way.
func (h hearing) agreeAndRule(judge *user, held, ruled string) disputes.Dispute {
	h.t.Helper()
	h.move(h.ada, "turn", turnOf(held, false))
	h.move(h.bo, "turn", turnOf(held, true))
	h.move(judge, "sit", fields{"verdict": "neither"})
	return h.move(judge, "rule", fields{"verdict": ruled, "text": "So I find."})
}

func (c *court) totals() instances.Totals {
	return get[sources.Source](c.ada, "/sources/"+c.source).Totals
}

func (u *user) disputeTasks() (reasons string) {
	for _, task := range get[tasks.Queue](u, "/queue?kind=dispute").Items {
		reasons += string(task.Reason) + " "
	}
	return reasons
}
