package e2e

import (
	"bytes"
	"fmt"
	"mime/multipart"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/assist/model/remote/modeltest"
	"stemma/readings/background"
	"stemma/readings/claims"
	"stemma/readings/history"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/web"
	"stemma/web/accounts"
	"stemma/web/api"
	"stemma/web/operations"
)

func mountedRoutes() []*echo.Route { return web.New(&operations.Site{}, web.Config{}).Routes() }

var (
	recordName    = regexp.MustCompile(`\{[a-z_]+\}`)
	routeVariable = regexp.MustCompile(`/(:\w+|\{[a-z_]+\})`)
)

// routeShape leaves out what a route's variables are called, and its query.
func routeShape(route string) string {
	route, _, _ = strings.Cut(route, "?")
	return routeVariable.ReplaceAllString(route, "/*")
}

// stuckPrefix starts the ids of the papers whose jobs never end.
const stuckPrefix = "2409."

// cast is a server with one paper, and a user in each role.
type cast struct {
	*server
	source string
	// other is a paper for links to draw on.
	other string
	users map[string]*user
	names int
	seen  int64
}

func newCast(l *lab) *cast {
	// A model that answers nothing writes nothing while other requests are being refused.
	l.withModel(modeltest.InTurn(modeltest.Reply{Status: http.StatusNotFound}))
	s := l.serve()
	admin := s.join(s.joinLink, "admin", "Ada Quill")
	c := &cast{server: s, source: l.addPaper(arxivtest.Invent("2403.00001")), users: map[string]*user{
		"admin": admin, "nobody": s.visitor(),
		"steward":  s.invite(admin, "steward", "Bo Marsh", graph.RoleSteward, false),
		"model":    s.invite(admin, "model", "Robo", graph.RoleSteward, true),
		"reader":   s.invite(admin, "reader", "Rey Holt", graph.RoleReader, false),
		"disabled": s.invite(admin, "disabled", "Dee Lane", graph.RoleAdmin, false),
	}}
	c.other = l.addPaper(arxivtest.Invent("2403.00009"))
	send[any](admin, http.MethodPatch, "/accounts/disabled", fields{"disabled": true})
	return c
}

// record makes what a {name} stands for, as the user's own where it has an owner, and gives its id.
func (c *cast) record(u *user, name string) string {
	maker, ok := recordMakers(c, u)[name]
	if !ok {
		c.t.Fatalf("recordMakers has no {%s}", name)
	}
	return maker()
}

func recordMakers(c *cast, u *user) map[string]func() string {
	admin, model := c.users["admin"], c.users["model"]
	id := func(name string) string { return c.record(u, name) }
	post := func(path string, body any) string {
		return send[struct{ ID string }](u, http.MethodPost, path, body).ID
	}
	// then makes a record, and takes it one step further.
	then := func(name, path string, body any) string {
		made := id(name)
		post(fmt.Sprintf(path, made), body)
		return made
	}
	instance := func() instances.Instance {
		return send[instances.Instance](u, http.MethodPost, "/sources/"+c.source+"/instances", fields{"quote": "Moss is " + id("fresh")})
	}
	return map[string]func() string{
		"fresh":    func() string { c.names++; return fmt.Sprint("name", c.names) },
		"source":   func() string { return c.source },
		"fact":     func() string { return "publisher" },
		"watch":    func() string { return post("/watches", fields{"query": id("fresh")}) },
		"document": func() string { return string(arxivtest.Invent("2403.00002").Page()) },

		"first_text": func() string { return get[sources.Source](u, "/sources/"+c.source).Texts[0].Hash },
		"annotation": func() string {
			return fmt.Sprintf(`{"target": {"source": %q, "selector": {"type": "TextQuoteSelector", "exact": %q}}}`, c.source, id("fresh"))
		},
		"failed_job": func() string { return string(u.failedJob(id("fresh")).ID) },
		"pending_job": func() string {
			c.names++
			job, _ := c.stuckJob(u, fmt.Sprintf("%s%05d", stuckPrefix, c.names))
			return string(job.ID)
		},

		"notice": func() string {
			notice := "10.1234/" + id("fresh")
			post("/sources/"+c.source+"/corrections", fields{"kind": "update", "notice": notice})
			return notice
		},
		"alarm": func() string {
			post("/sources/"+c.source+"/corrections", fields{"kind": "correction", "note": "A table was mended."})
			return get[claims.Claim](u, "/claims/"+id("claim")).Alarms.Items[0].ID
		},
		"spare_source":  func() string { return c.addArticle(id("fresh"), "2024-01-01", "Moss grows on "+id("fresh")+".") },
		"merged_source": func() string { return then("spare_source", "/sources/%s/merge", fields{"into": id("spare_source")}) },
		"spare_text": func() string {
			c.must("add", "--force", "--to", c.other, c.file("notes.md", []byte("Moss grows on "+id("fresh")+".")))
			texts := get[sources.Source](u, sourceAt(c.other)).Texts
			return texts[len(texts)-1].Hash
		},
		"copy": func() string {
			text := article(id("fresh"))
			c.addArticle("Original", "2024-01-01", text)
			return string(u.copies(c.addArticle("Repost", "2024-02-01", text))[0].ID)
		},

		"invitation": func() string { return string(admin.invitation(graph.RoleReader, false).ID) },
		"join":       func() string { return path.Base(admin.invitation(graph.RoleReader, false).Path) },
		"account": func() string {
			handle := id("fresh")
			c.invite(admin, handle, "Spare", graph.RoleReader, false)
			return handle
		},
		"doomed_account": func() string {
			c.invite(admin, "doomed", "Spare", graph.RoleReader, false)
			return "doomed"
		},
		"reset": func() string {
			return path.Base(send[accounts.ResetLink](admin, http.MethodPost, "/accounts/"+id("account")+"/reset", nil).Path)
		},
		"token": func() string { return post("/tokens", fields{"name": "Spare"}) },

		"instance":          func() string { return string(instance().ID) },
		"claim":             func() string { return string(instance().Claim.ID) },
		"reading":           func() string { return post("/instances/"+id("instance")+"/readings", fields{"verdict": "supports"}) },
		"suggestion":        func() string { return c.record(model, "instance") },
		"suggested_reading": func() string { return c.record(model, "reading") },
		"duplicate":         func() string { return then("claim", "/claims/%s/merge", fields{"into": id("claim")}) },
		"match":             func() string { return c.suggestedMatch(id("fresh")) },
		"relation": func() string {
			return string(send[claims.Claim](u, http.MethodPost, "/claims/"+id("claim")+"/relations", fields{"kind": "supports", "to": id("claim")}).Relations[0].ID)
		},

		"other_source": func() string { return c.other },
		"link": func() string {
			return post("/sources/"+c.source+"/links", fields{"quote": id("fresh"), "on": c.other, "relation": "repeats", "fidelity": "faithful"})
		},
		"suggested_link": func() string { return c.record(model, "link") },

		"disputable":  func() string { return then("suggested_reading", "/readings/%s/accept", nil) },
		"own_dispute": func() string { return post("/disputes", fields{"subject": id("disputable"), "verdict": "overstates"}) },
		"dispute": func() string {
			if u == admin {
				return c.record(c.users["steward"], "own_dispute")
			}
			return c.record(admin, "own_dispute")
		},

		"request":            func() string { return post("/sources/"+c.source+"/requests", fields{"brief": "Look."}) },
		"taken_request":      func() string { return then("request", "/requests/%s/take-up", fields{}) },
		"examination":        func() string { return post("/requests/"+id("request")+"/take-up", fields{}) },
		"closed_examination": func() string { return then("examination", "/examinations/%s/close", fields{"summary": "Sound."}) },
		"finding": func() string {
			return post("/examinations/"+id("examination")+"/findings", fields{"quote": "forty pots", "note": "Few."})
		},
	}
}

// prepare fills a row in with new records of the role's.
func (c *cast) prepare(row writingRoute, role string) writingRoute {
	fill := func(name string) string { return c.record(c.users[role], strings.Trim(name, "{}")) }
	row.route, row.body = recordName.ReplaceAllStringFunc(row.route, fill), recordName.ReplaceAllStringFunc(row.body, fill)
	return row
}

// try sends a request to the API with the role's token, or to a page with its sign-in. It keeps no cookie that comes back.
func (c *cast) try(row writingRoute, role string) page {
	method, target, _ := strings.Cut(row.route, " ")
	u, once := c.users[role], c.visitor()
	once.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	if strings.HasPrefix(target, api.Prefix) || strings.HasPrefix(row.body, "{") {
		headers := []string{"Content-Type", "application/json", "Accept", "application/json, text/event-stream"}
		if u.api.Token != "" {
			headers = append(headers, "Authorization", "Bearer "+u.api.Token)
		}
		return once.request(method, target, strings.NewReader(row.body), headers...)
	}
	home, err := url.Parse(c.url)
	check(c.t, err)
	once.http.Jar.SetCookies(home, u.http.Jar.Cookies(home))
	form, err := url.ParseQuery(row.body)
	check(c.t, err)
	if target == "/annotations" {
		return once.upload(target, "", "marks.json", form.Get("files"))
	} else if target != "/add" {
		return once.submit(target, form)
	}
	var parts bytes.Buffer
	writer := multipart.NewWriter(&parts)
	check(c.t, writer.WriteField("refs", form.Get("refs")))
	check(c.t, writer.Close())
	return once.request(method, target, &parts, "Content-Type", writer.FormDataContentType())
}

// signInAgain makes up for a request that ended the role's sign-in.
func (c *cast) signInAgain(role string) {
	if u := c.users[role]; slices.Contains(forAccounts, role) && u.request(http.MethodGet, api.Prefix+"/me", nil).status != http.StatusOK {
		u.signIn(role, testPassword).expect(http.StatusOK)
	}
}

func (u *user) signIn(handle, password string, headers ...string) page {
	u.t.Helper()
	return u.submit("/sign-in", url.Values{"handle": {handle}, "password": {password}}, headers...)
}

// awaitSubmissions lets earlier rows' jobs end, since those write events under their submitter's name.
func (c *cast) awaitSubmissions() {
	admin := c.users["admin"]
	for _, submission := range get[view.List[background.Submission]](admin, "/submissions").Items {
		if submission.State == graph.SubmissionPending && !strings.Contains(submission.Name, stuckPrefix) {
			get[background.Submission](admin, "/submissions/"+string(submission.ID)+"?wait=60")
		}
	}
}

// newEvents gives the latest of the events since it was last called.
func (c *cast) newEvents() []history.Event {
	events := get[view.List[history.Event]](c.users["admin"], "/activity?limit=20").Items
	before := c.seen
	c.seen = events[0].Seq
	return slices.DeleteFunc(events, func(event history.Event) bool { return event.Seq <= before })
}

// notByJobs leaves out what background jobs wrote: events with no actor, of a kind that no account's request wrote.
func notByJobs(events, byRequests []history.Event) []history.Event {
	return slices.DeleteFunc(events, func(event history.Event) bool {
		return event.Actor == nil && !slices.ContainsFunc(byRequests, func(other history.Event) bool { return other.Actor != nil && other.Kind == event.Kind })
	})
}
