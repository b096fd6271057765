package web_test

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/cmd/testenv/samples"
	"stemma/cmd/testenv/thesaurus"
	"stemma/graph"
	"stemma/ingest/audit"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/assist/model/remote/modeltest"
	"stemma/readings/texts"
	"stemma/web/api"
	"stemma/web/client"
)

const secretDraft = `# Gametophytes Unpublished

Reed [1] found that gametophytes double in moonlight. Gametophytes also shun salt [2, 3].

## References

1. Ada Quill and Tomás Reed. Liverworts of the North. arXiv:2403.00077, 2024.
2. Ada Quill and Tomás Reed. Shade and the Growth of Ferns 2403.00009. arXiv:2403.00009, 2024.
3. Ines Holt. Salt and the roots of mosses. Journal of Mosses, 2019.
`

func TestAnAuditIsItsOwnersAlone(t *testing.T) {
	testenv.Long(t, "asks every route")
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		// The first is in each of the manuscript's sentences, and the second only in a work that is fetched for it.
		sentences, secret := regexp.MustCompile(`(?i)gametophyte`), regexp.MustCompile(`(?i)gametophyte|liverwort|2403\.00077`)
		sent := lab.NewOutput()
		outside := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			fmt.Fprintln(sent, r.URL, r.Header, string(body))
			http.NotFound(w, r)
		}))
		defer outside.Close()
		for _, service := range []string{"CROSSREF", "DATACITE", "WAYBACK", "DOI"} {
			l.Env["STEMMA_"+service+"_URL"] = outside.URL
		}
		l.WithModel(func(r modeltest.Request) modeltest.Reply {
			fmt.Fprintf(sent, "%+v\n", r)
			return lab.ReadsFerns(r)
		})
		l.WithReader(&thesaurus.Sided{})
		fetched := arxivtest.Invent("2403.00077")
		fetched.Title = "Liverworts of the North"
		l.Arxiv.Add(fetched)
		s := l.Serve("--log-level", "debug")
		source, ada := l.AddPaper(samples.LicensedPaper()), s.Admin()
		owner, other := s.Invite(ada, "olive", "Olive Marsh", graph.RoleSteward, false), s.Invite(ada, "bo", "Bo Holt", graph.RoleAdmin, false)
		ids := lab.WorkOn(ada, other, source, l.AddPaper(arxivtest.Invent("2403.00009")))
		passage := lab.Get[texts.Text](ada, "/sources/"+source+"/text").Passages[0].ID

		started, err := client.Upload[api.AuditStatus](t.Context(), owner.API, api.AuditsPath, url.Values{"name": {"gametophytes.md"}}, strings.NewReader(secretDraft))
		expect.NoError(t, err)
		at := api.AuditsPath + "/" + string(started.ID)
		report := lab.Get[audit.Report](owner, at+"?wait=60")
		expect.Equal(t, "what was read of the fetched work", report.References[0].Read, audit.ReadFullText)
		ids["audits"] = []string{string(started.ID)}
		addresses := append(readingAddresses(t, ids, passage), "/sources/arxiv:2403.00009")
		if len(owner.Finds(secret, addresses)) < 5 || len(toolsFind(owner, secret, ids, passage)) == 0 {
			t.Fatal("the owner hardly sees the audit, so this test could not fail")
		}

		steward := s.Invite(ada, "cy", "Cy Reed", graph.RoleSteward, false)
		tick, _ := json.Marshal(api.AuditTick{Item: report.Citations[0].Item.Item, Ticked: true})
		bodies := map[string]string{"ticks": string(tick), "library": `{"references": ["` + report.References[0].ID + `"]}`, "drafts": secretDraft, "texts": secretDraft}
		for who, u := range map[string]*lab.User{"a visitor": s.Visitor(), "another steward": steward, "an admin": ada} {
			expect.Equal(t, "the routes that give it to "+who, strings.Join(u.Finds(secret, addresses), "\n"), "")
			expect.Equal(t, "the tools that give it to "+who, strings.Join(toolsFind(u, secret, ids, passage), "\n"), "")
			for _, route := range lab.MountedRoutes() {
				before, after, isAudit := strings.Cut(route.Path, api.AuditsPath+"/:id")
				if !isAudit || route.Method == http.MethodGet {
					continue
				}
				var status int
				if before == api.Prefix {
					reply, _ := u.Raw(route.Method, before+at+after, bodies[strings.TrimPrefix(after, "/")]) //nolint:bodyclose // Raw has closed it.
					status = reply.StatusCode
				} else {
					status = u.Submit(at+after, url.Values{"text": {secretDraft}}).Status
				}
				// A visitor's form leads to the page for signing in.
				if status < http.StatusBadRequest && (u.API.Token != "" || before != "") {
					t.Errorf("%s %s answers %s with %d", route.Method, route.Path, who, status)
				}
			}
		}
		after := lab.Get[audit.Report](owner, at)
		expect.Equal(t, "the audit after the others' writes", fmt.Sprint(after.Summary, after.Citations[0].Ticked), fmt.Sprint(report.Summary, false))
		expect.Equal(t, "what the folder's owner lists", l.Must("audits"), "")
		expect.Equal(t, "what search finds", secret.MatchString(l.Must("search", "moonlight", "north", "--json")+l.Must("search", "north")), false)
		expect.Equal(t, "the archive holds it", archiveHolds(ada, regexp.MustCompile(secret.String()+"|"+string(started.ID))), false)
		expect.Equal(t, "what the log holds", secret.FindString(s.Stderr.String()), "")
		for _, request := range l.Arxiv.Requests("/") {
			fmt.Fprintln(sent, request.Target)
		}
		expect.Contains(t, strings.ToLower(sent.String()), "mosses")
		expect.Equal(t, "what was sent out", sentences.FindString(sent.String()), "")

		private := func() int {
			files, err := fs.Glob(os.DirFS(l.Env["STEMMA_DATA"]), "*/p-/*"+string(started.ID)+"*")
			expect.NoError(t, err)
			return len(files)
		}
		expect.Equal(t, "the audit has files", private() > 0, true)
		s.Must("account", "erase", "olive", "--yes")
		expect.Equal(t, "the files that an erasure leaves", private(), 0)
		expect.Equal(t, "the faults", len(l.Faults()), 0)
	})
}
