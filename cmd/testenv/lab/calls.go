package lab

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/background"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/view"
)

// Attributions gives what is said of a source, or by it.
func (u *User) Attributions(source, query string) (list links.Attributions, summary string) {
	u.T.Helper()
	list = Get[links.Attributions](u, "/sources/"+url.PathEscape(source)+"/attributions"+query)
	for _, a := range list.Items {
		summary += fmt.Sprintf("%s %s %s: %s\n", a.Standing, a.Fidelity, a.Check.Match, strings.Join(strings.Fields(a.Quote)[:3], " "))
	}
	return list, summary
}

// TurnOf is a turn in a crux, all for one verdict.
func TurnOf(verdict string, adopts bool) Fields {
	return Fields{"crux": "Is one season enough?", "text": `It says "over one season".`, "adopts": adopts, "probabilities": []Fields{{"verdict": verdict, "percent": 100}}}
}

// Instance finds the one instance of a source whose quote holds the words.
func (u *User) Instance(source, words string) instances.Instance {
	u.T.Helper()
	var quotes []string
	for _, instance := range Get[view.List[instances.Instance]](u, "/sources/"+url.PathEscape(source)+"/instances").Items {
		quotes = append(quotes, instance.Quote)
		if strings.Contains(instance.Quote, words) {
			return instance
		}
	}
	u.T.Fatalf("no instance of %s quotes %q; they quote %q", source, words, quotes)
	return instances.Instance{}
}

// Ended waits for a submission to end.
func (u *User) Ended(job background.Submission) background.Submission {
	u.T.Helper()
	return Get[background.Submission](u, fmt.Sprintf("/submissions/%s?wait=60", job.ID))
}

// FailedJob uploads a file that is no document.
func (u *User) FailedJob(name string) background.Submission {
	u.T.Helper()
	job, err := u.API.AddFile(u.T.Context(), name, "", strings.NewReader("\x00\x01\x02"+name))
	expect.NoError(u.T, err)
	job = u.Ended(job)
	expect.Equal(u.T, "the state of "+name, job.State, graph.SubmissionFailed)
	return job
}

// StuckJob asks for a paper for which arXiv gives no answer, until the test ends or calls release.
func (l *Lab) StuckJob(u *User, id string) (job background.Submission, release func()) {
	released := make(chan struct{})
	paper := arxivtest.Invent(id)
	l.Arxiv.Add(paper)
	l.Arxiv.Fail("/html/"+id, arxivtest.Always, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
			_, _ = w.Write(paper.Page())
		case <-r.Context().Done():
		}
	})
	job, err := u.API.AddRef(l.T.Context(), id)
	expect.NoError(l.T, err)
	return job, func() { close(released) }
}

// SourceAt gives a source's path.
func SourceAt(id string) string { return "/sources/" + url.PathEscape(id) }

// PaperFinding stores a paper whose abstract states one finding, and returns its instance.
func (u *User) PaperFinding(l *Lab, id, finding string) instances.Instance {
	l.T.Helper()
	paper := arxivtest.Invent(id)
	paper.Abstract, paper.Paragraphs = "We show that "+finding, paper.Paragraphs[:1]
	return u.Instance(l.AddPaper(paper), finding)
}

// Offered lists the stance and the wording of what is suggested beside an instance's claim.
func (u *User) Offered(instance instances.Instance) string {
	var offers []string
	for _, match := range Get[claims.Claim](u, ClaimAt(instance)).Matches {
		offers = append(offers, fmt.Sprint(match.Stance, " ", match.Other.Wording))
	}
	slices.Sort(offers)
	return strings.Join(offers, " | ")
}

// Copies lists the links between a source and its copies.
func (u *User) Copies(source string) []links.Link {
	u.T.Helper()
	return Get[links.Copies](u, "/sources/"+source+"/copies").Items
}

// ClaimAt gives the path of an instance's claim.
func ClaimAt(instance instances.Instance) string { return "/claims/" + string(instance.Claim.ID) }

// InstanceAt gives an instance's path.
func InstanceAt(instance instances.Instance) string { return "/instances/" + string(instance.ID) }
