package web_test

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/assist/model/remote/modeltest"
	"stemma/readings/background"
	"stemma/readings/history"
	"stemma/readings/view"
	"stemma/web/api"
)

var (
	recordName    = regexp.MustCompile(`\{[a-z_]+\}`)
	routeVariable = regexp.MustCompile(`/(:\w+|\{[a-z_]+\})`)
)

// routeShape leaves out what a route's variables are called, and its query.
func routeShape(route string) string {
	route, _, _ = strings.Cut(route, "?")
	return routeVariable.ReplaceAllString(route, "/*")
}

func newCast(l *lab.Lab) *lab.Cast {
	// A model that answers nothing writes nothing while other requests are being refused.
	l.WithModel(modeltest.InTurn(modeltest.Reply{Status: http.StatusNotFound}))
	s := l.Serve()
	admin := s.Join(s.JoinLink, "admin", "Ada Quill")
	c := &lab.Cast{Server: s, Source: l.AddPaper(arxivtest.Invent("2403.00001")), Users: map[string]*lab.User{
		"admin": admin, "nobody": s.Visitor(),
		"steward":  s.Invite(admin, "steward", "Bo Marsh", graph.RoleSteward, false),
		"model":    s.Invite(admin, "model", "Robo", graph.RoleSteward, true),
		"reader":   s.Invite(admin, "reader", "Rey Holt", graph.RoleReader, false),
		"disabled": s.Invite(admin, "disabled", "Dee Lane", graph.RoleAdmin, false),
	}}
	c.Other = l.AddPaper(arxivtest.Invent("2403.00009"))
	lab.Send[any](admin, http.MethodPatch, "/accounts/disabled", lab.Fields{"disabled": true})
	return c
}

// prepare fills a row in with new records of the role's.
func prepare(c *lab.Cast, row writingRoute, role string) writingRoute {
	fill := func(name string) string { return c.Record(c.Users[role], strings.Trim(name, "{}")) }
	row.route, row.body = recordName.ReplaceAllStringFunc(row.route, fill), recordName.ReplaceAllStringFunc(row.body, fill)
	return row
}

// try sends a request to the API with the role's token, or to a page with its sign-in. It keeps no cookie that comes back.
func try(c *lab.Cast, row writingRoute, role string) lab.Page {
	method, target, _ := strings.Cut(row.route, " ")
	u, once := c.Users[role], c.Visitor()
	once.HTTP.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	if strings.HasPrefix(target, api.Prefix) || strings.HasPrefix(row.body, "{") {
		headers := []string{"Content-Type", "application/json", "Accept", "application/json, text/event-stream"}
		if u.API.Token != "" {
			headers = append(headers, "Authorization", "Bearer "+u.API.Token)
		}
		return once.Request(method, target, strings.NewReader(row.body), headers...)
	}
	home, err := url.Parse(c.URL)
	expect.NoError(c.T, err)
	once.HTTP.Jar.SetCookies(home, u.HTTP.Jar.Cookies(home))
	form, err := url.ParseQuery(row.body)
	expect.NoError(c.T, err)
	switch {
	case target == "/annotations":
		return once.Upload(target, "", "marks.json", form.Get("files"))
	case strings.HasPrefix(target, api.AuditsPath) && form.Has("text"):
		return once.UploadFields(target, form)
	case target != "/add":
		return once.Submit(target, form)
	}
	return once.Upload(target, form.Get("refs"))
}

// signInAgain makes up for a request that ended the role's sign-in.
func signInAgain(c *lab.Cast, role string) {
	if u := c.Users[role]; slices.Contains(forAccounts, role) && u.Request(http.MethodGet, api.Prefix+"/me", nil).Status != http.StatusOK {
		u.SignIn(role, lab.Password).Expect(http.StatusOK)
	}
}

// awaitSubmissions lets earlier rows' jobs end, since those write events under their submitter's name.
func awaitSubmissions(c *lab.Cast) {
	admin := c.Users["admin"]
	for _, submission := range lab.Get[view.List[background.Submission]](admin, "/submissions").Items {
		if submission.State == graph.SubmissionPending && !strings.Contains(submission.Name, lab.StuckPrefix) {
			lab.Get[background.Submission](admin, "/submissions/"+string(submission.ID)+"?wait=60")
		}
	}
}

// newEvents gives the latest of the events since it was last called.
func newEvents(c *lab.Cast) []history.Event {
	events := lab.Get[view.List[history.Event]](c.Users["admin"], "/activity?limit=20").Items
	before := c.Seen
	c.Seen = events[0].Seq
	return slices.DeleteFunc(events, func(event history.Event) bool { return event.Seq <= before })
}

// notByJobs leaves out what background jobs wrote: events with no actor, of a kind that no account's request wrote.
func notByJobs(events, byRequests []history.Event) []history.Event {
	return slices.DeleteFunc(events, func(event history.Event) bool {
		return event.Actor == nil && !slices.ContainsFunc(byRequests, func(other history.Event) bool { return other.Actor != nil && other.Kind == event.Kind })
	})
}
