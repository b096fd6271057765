package ui_test

import (
	"net/http"

	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/disputes"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/tasks"
)

// court is a server where Bo has read an instance as "supports", and Ada as "overstates". The others can judge.
type court struct {
	*lab.Server
	ada, bo  *lab.User
	judges   []*lab.User
	source   string
	instance instances.Instance
	// reading is Bo's.
	reading graph.Key
}

var judgeHandles = []string{"cy", "di", "ed"}

func newCourt(l *lab.Lab) *court {
	s := l.Serve()
	c := &court{Server: s, ada: s.Admin(), source: l.AddPaper(arxivtest.Invent("2403.00001"))}
	c.bo = s.Invite(c.ada, "bo", "Bo Marsh", graph.RoleSteward, false)
	for _, handle := range judgeHandles {
		c.judges = append(c.judges, s.Invite(c.ada, handle, "Judge "+handle, graph.RoleSteward, false))
	}
	c.instance = c.ada.Instance(c.source, "shade increases")
	c.reading = c.read(c.bo, "supports")
	c.read(c.ada, "overstates")
	return c
}

func (c *court) read(u *lab.User, verdict string) graph.Key {
	c.T.Helper()
	return lab.Send[instances.Reading](u, http.MethodPost, "/instances/"+string(c.instance.ID)+"/readings", lab.Fields{"verdict": verdict, "reason": "Again."}).ID
}

// hearing is one dispute.
type hearing struct {
	*court
	path string
}

// dispute has Ada open one: of Bo's reading, unless the terms say otherwise.
func (c *court) dispute(terms lab.Fields) hearing {
	c.T.Helper()
	if terms["subject"] == nil {
		terms["subject"], terms["verdict"] = c.reading, "overstates"
	}
	return hearing{c, "/disputes/" + string(lab.Send[disputes.Dispute](c.ada, http.MethodPost, "/disputes", terms).ID)}
}

func (h hearing) move(u *lab.User, kind string, said lab.Fields) disputes.Dispute {
	h.T.Helper()
	said["kind"] = kind
	return lab.Send[disputes.Dispute](u, http.MethodPost, h.path+"/moves", said)
}

func pointsOf(texts ...string) lab.Fields {
	var points []lab.Fields
	for _, text := range texts {
		points = append(points, lab.Fields{"text": text, "concedes": text == ""})
	}
	return lab.Fields{"points": points}
}

// agreeAndRule takes a crux to the judge's ruling, with Bo giving way.
func (h hearing) agreeAndRule(judge *lab.User, held, ruled string) disputes.Dispute {
	h.T.Helper()
	h.move(h.ada, "turn", lab.TurnOf(held, false))
	h.move(h.bo, "turn", lab.TurnOf(held, true))
	h.move(judge, "sit", lab.Fields{"verdict": "neither"})
	return h.move(judge, "rule", lab.Fields{"verdict": ruled, "text": "So I find."})
}

func (c *court) totals() instances.Totals {
	return lab.Get[sources.Source](c.ada, "/sources/"+c.source).Totals
}

func disputeTasks(u *lab.User) (reasons string) {
	for _, task := range lab.Get[tasks.Queue](u, "/queue?kind=dispute").Items {
		reasons += string(task.Reason) + " "
	}
	return reasons
}
