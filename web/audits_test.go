package web_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/audit"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/background"
	"stemma/readings/view"
	"stemma/web/api"
)

const (
	wrongSentence = "Quill [1] found that weekly watering reduces leaf loss by 70% compared with daily watering."
	// Markup and an image's address stand in the draft as its author's words.
	hostileWords = `<img src="http://127.0.0.1:9/x.png"> & <script>alert(1)</script>`
	fernDraft    = "# Secret Fronds\n\nQuill [1] showed that shade increases the growth of ferns by 12% over one season.\n\n" + wrongSentence +
		"\n\nMoor [2] found that `" + hostileWords + "` makes moss grow faster.\n\n![A frond](https://example.org/frond.png)\n\n## References\n\n" +
		"[1] Ada Quill and Tomás Reed. Shade and the Growth of Ferns 2403.00001. arXiv:2403.00001, 2024.\n\n[2] Ben Moor. Moss on Northern Walls. Journal of Walls, 2019.\n"
)

// auditOnPage uploads files, and gives the path of their finished report.
func auditOnPage(u *lab.User, fields url.Values, files ...string) string {
	u.T.Helper()
	path := u.UploadFields("/audits", fields, files...).Expect(http.StatusOK).Location.Path
	u.Audited(path)
	return path
}

// press sends a form as a browser without scripts does.
func press(u *lab.User, form *goquery.Selection) lab.Page {
	u.T.Helper()
	fields := url.Values{}
	for _, field := range form.Find("[name]").EachIter() {
		fields.Add(field.AttrOr("name", ""), field.AttrOr("value", ""))
	}
	return u.Submit(form.AttrOr("action", ""), fields).Expect(http.StatusOK)
}

func TestAnAuthorWorksThroughAReport(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.AddPaper(arxivtest.Invent("2403.00001"))
		ada := l.Serve().Admin()
		ada.Open("/audits").Shows("main", "What stays private", "Crossref", "You have none yet")
		path := auditOnPage(ada, url.Values{"offline": {"on"}}, "fronds.md", fernDraft)

		page := ada.Open(path).Shows(".audit-counts", "2 references", "1 not checked", "1 seemingly different").Shows("main", "no guarantee")
		page.Shows("#c2", "Seems to differ", "fronds.md:5", "reduces leaf loss by 30%").Shows("#c2 .citing mark", "70%")
		expect.Equal(t, "a revised draft stays offline", page.Find(`[name=offline][checked]`).Length(), 1)
		ada.Open(path+"?view=unchecked").Shows("#c3", "Not checked", "Supply this work’s PDF")
		ada.Open(path+"?view=references").Shows("#listed-r1", "Reference found").Shows("#listed-r2", "Reference not checked")
		marked := ada.Open(path+"?view=manuscript").Shows(".draft mark.bad", wrongSentence).Shows(".draft", hostileWords)
		expect.Equal(t, "where the mark leads", marked.Find("#in-c2").AttrOr("href", ""), path+"?view=flagged#c2")
		expect.Equal(t, "what the manuscript loads or runs", marked.Find("main img, main script").Length(), 0)

		press(ada, page.Find(`#c2 form[action$="/ticks"]`)).Shows("#c2", "Ticked off")
		ada.UploadFields(path+"/drafts", url.Values{"offline": {"on"}}, "fronds.md", strings.Replace(fernDraft, "\n\n", "\n\nFerns are old.\n\n", 1)).Expect(http.StatusOK)
		reference := ada.Audited(path).References[1].ID
		page = ada.Open(path).Shows("#c2", "Ticked off", "fronds.md:7")
		expect.Equal(t, "ticks once it is taken away", press(ada, page.Find(`#c2 form[action$="/ticks"]`)).Find(".ticked").Length(), 0)

		supply := path + "/texts?reference=" + url.QueryEscape(reference)
		ada.UploadFields(supply, nil, "moss.pdf", "\x00\x01\x02").Expect(http.StatusUnprocessableEntity).Shows("main", "The audit is as it was")
		ada.UploadFields(supply, nil, "moss.md", "# Moss on Northern Walls\n\nWe find that rain makes moss grow faster.").Expect(http.StatusOK)
		expect.Equal(t, "what was read", ada.Audited(path).Citations[2].Read, audit.ReadSupplied)

		ada.Open("/audits").Shows("#audit-list", "Secret Fronds", "3 citations")
		ada.Submit(path+"/delete", nil).Shows("main", "You have none yet")
		ada.Request(http.MethodGet, path, nil).Expect(http.StatusNotFound)
	})
}

func TestARevisedDraftStaysOfflineUnlessItsOwnerSaysOtherwise(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.Arxiv.Add(arxivtest.Invent("2403.00001"))
		ada, draft := l.Serve().Admin(), lab.DraftCiting("2403.00001")
		path := auditOnPage(ada, url.Values{"offline": {"on"}}, "fronds.md", draft)
		for _, step := range [][2]string{{"", "unchecked"}, {"?offline=false", "found"}} {
			reply, _ := ada.Raw(http.MethodPost, api.Prefix+path+"/drafts"+step[0], draft, "Content-Type", "application/octet-stream")
			expect.Equal(t, "the draft is taken", reply.StatusCode < http.StatusBadRequest, true)
			expect.Equal(t, "the reference after drafts"+step[0], string(ada.Audited(path).References[0].Status), step[1])
		}
	})
}

func TestAnAuditIsCancelledAndGoesOnAndItsWorksAreAdded(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		paper, released := arxivtest.Invent("2403.00001"), make(chan struct{})
		l.Arxiv.Add(paper)
		l.Arxiv.Fail("/html/"+paper.ID, arxivtest.Always, func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-released:
				_, _ = w.Write(paper.Page())
			case <-r.Context().Done():
			}
		})
		ada := l.Serve().Admin()
		page := ada.UploadFields("/audits", url.Values{"text": {lab.DraftCiting(paper.ID)}}).Shows("#audit-progress", "Checking…", "of 2")
		path, live := page.Location.Path, page.Find("#audit-progress").AttrOr("data-live", "")
		expect.Equal(t, "reloads while it runs", ada.Open(live).Find("[data-reload]").Length(), 0)
		page = press(ada, page.Find("#audit-progress")).Shows("main", "was cancelled")
		expect.Equal(t, "reloads once it has ended", ada.Open(live).Find("[data-reload]").Length(), 1)
		expect.Contains(t, ada.Download(api.Prefix+path+"/report.md"), "was cancelled")

		close(released)
		press(ada, page.Find(`form[action$="/resume"]`))
		reference := ada.Audited(path).References[0].ID
		ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, path+"/library", api.AuditedWorks{References: []string{reference, "none"}})
		submissions := func() []background.Submission {
			return lab.Get[view.List[background.Submission]](ada, "/submissions").Items
		}
		expect.Equal(t, "what was added unasked", len(submissions()), 0)
		press(ada, ada.Open(path).Find(`form[action$="/library"]`))
		expect.Equal(t, "the added work", ada.Ended(submissions()[0]).Source.ID, "arxiv:"+paper.ID)
	})
}

func TestTheAuditFormTakesAProjectAndExplainsRefusals(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.AddPaper(arxivtest.Invent("2403.00001"))
		ada := l.Serve().Admin()
		const tex = "\\documentclass{article}\n\\begin{document}\nShade increases the growth of ferns \\cite{quill}.\n\\bibliography{refs}\n\\end{document}\n"
		const bib = "@article{quill, title={Shade and the Growth of Ferns 2403.00001}, author={Quill, Ada and Reed, Tomás}, year=2024, eprint={2403.00001}, archiveprefix={arXiv}}"
		report := ada.Audited(auditOnPage(ada, nil, "refs.bib", bib, "paper.tex", tex))
		expect.Equal(t, "the project", fmt.Sprint(report.Name, " ", report.References[0].Source, " ", report.Citations[0].Place()), "paper.tex arxiv:2403.00001 paper.tex:3")

		for _, refused := range []struct {
			why, pasted string
			files       []string
		}{
			{"Choose a manuscript", " ", nil},
			{"not both", "Ferns.", []string{"paper.tex", tex}},
			{"one at a time", "", []string{"a.pdf", "%PDF-", "b.pdf", "%PDF-"}},
			{"give it alone", "", []string{"paper.docx", "PK\x03\x04", "notes.md", fernDraft}},
			{"Two of the files", "", []string{"paper.tex", tex, "paper.tex", tex}},
			{"cit", "Nothing <b>here</b> names a work.", nil},
		} {
			page := ada.UploadFields("/audits", url.Values{"text": {refused.pasted}}, refused.files...).Expect(http.StatusUnprocessableEntity).Shows("[role=alert]", refused.why)
			expect.Equal(t, "the text that is kept", page.Find("textarea").Text(), refused.pasted)
		}
		ada.Request(http.MethodPost, "/audits", strings.NewReader("--b\r\nContent-Disposition: form-data; name=\"text\"\r\n\r\n"+fernDraft), "Content-Type", "multipart/form-data; boundary=b").
			Expect(http.StatusBadRequest)
		expect.Equal(t, "the audits", len(lab.Get[view.List[audit.Summary]](ada, "/audits").Items), 1)
	})
}

func TestAReportIsExportedAndGivenToAnAssistant(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.AddPaper(arxivtest.Invent("2403.00001"))
		ada := l.Serve().Admin()
		path := api.Prefix + auditOnPage(ada, url.Values{"offline": {"on"}}, "fronds.md", fernDraft)

		html := ada.Download(path + "/report.html")
		file, err := goquery.NewDocumentFromReader(strings.NewReader(html))
		expect.NoError(t, err)
		expect.Contains(t, file.Find("main").Text(), hostileWords, "Seems to differ", "by 30%", "Reference not checked", "no guarantee")
		expect.Equal(t, "what the file loads or runs", file.Find("script, link, form, [src]").Length()+strings.Count(html, "url("), 0)
		for _, link := range file.Find(`a:not([href^="https://"])`).EachIter() {
			expect.Equal(t, "the targets of "+link.AttrOr("href", ""), file.Find(link.AttrOr("href", "")).Length(), 1)
		}
		markdown := ada.Download(path + "/report.md")
		expect.Contains(t, markdown, "# Audit of Secret Fronds", "### Seems to differ · fronds.md:5", `\<script\>`, "1 not checked", "by 30%")
		expect.Equal(t, "the gravest first", strings.Index(markdown, "by 70%") < strings.Index(markdown, "by 12%"), true)
		var report audit.Report
		expect.NoError(t, json.Unmarshal([]byte(ada.Download(path+"/report.json")), &report))
		expect.Equal(t, "the second verdict", report.Citations[1].Verdict, graph.CitationDiffers)

		assistant := ada.Assistant()
		var reply struct {
			Audit, State string
			Findings     []struct{ Sentence, Verdict string }
		}
		for range 2 {
			text, _ := assistant.Try("audit_text", lab.Fields{"text": fernDraft, "offline": true})
			expect.Contains(t, text, "by 30%", "no guarantee")
			expect.NoError(t, json.Unmarshal([]byte(text), &reply))
		}
		expect.Equal(t, "the first finding", fmt.Sprint(reply.State, reply.Findings[0]), "done{"+wrongSentence+" differs}")
		expect.Equal(t, "the audits, after a repeated call", len(lab.Get[view.List[audit.Summary]](ada, "/audits").Items), 2)
		again, _ := assistant.Try("get_audit", lab.Fields{"audit": reply.Audit})
		expect.Contains(t, again, wrongSentence)
	})
}

// TestOnlyItsOwnerReachesAnAudit takes the routes from the router, so a new one is asked without being listed.
func TestOnlyItsOwnerReachesAnAudit(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		c := newCast(l)
		owner := c.Invite(c.Users["admin"], "olu", "Olu Fern", graph.RoleSteward, false)
		report, none := owner.Audit(fernDraft), string(graph.NewKey(graph.LabelAudit))
		key := string(report.ID)
		bodies := map[string]string{"ticks": `{"item": "` + report.Citations[0].Item.Item + `", "ticked": true}`, "library": `{"references": ["` + report.References[0].ID + `"]}`}
		for _, route := range lab.MountedRoutes() {
			_, ending, isAudits := strings.Cut(route.Path, api.AuditsPath+"/:id")
			if !isAudits {
				continue
			}
			at := func(id string) writingRoute {
				row := writingRoute{route: route.Method + " " + strings.Replace(route.Path, ":id", id, 1)}
				if row.body = "text=Moss."; strings.HasPrefix(route.Path, api.Prefix) {
					row.body = cmp.Or(bodies[strings.Trim(ending, "/")], "Moss.")
				}
				return row
			}
			ask := func(id, role string) lab.Page {
				if route.Method != http.MethodPost && !strings.HasPrefix(route.Path, api.Prefix) {
					return c.Users[role].Request(route.Method, strings.Replace(route.Path, ":id", id, 1), nil)
				}
				return try(c, at(id), role)
			}
			for _, role := range forAnyone {
				existing, missing := ask(key, role), ask(none, role)
				what := at(key).route + " as " + role
				expect.Equal(t, what, fmt.Sprint(existing.Status, existing.Says("body")), fmt.Sprint(missing.Status, missing.Says("body")))
				if slices.Contains(forAccounts, role) {
					expect.Equal(t, what, existing.Status, http.StatusNotFound)
				}
			}
			if route.Method == http.MethodGet {
				status, header, _ := owner.Fetch(route.Method, strings.Replace(route.Path, ":id", key, 1))
				expect.Contains(t, fmt.Sprint(status, header), "200", "Cache-Control: private, no-store")
			}
		}
		for _, role := range forAccounts {
			c.Users[role].Assistant().Refused("get_audit", lab.Fields{"audit": key}, "no such audit")
			expect.Equal(t, "the list of "+role, c.Users[role].Open("/audits").Says("#audit-list"), "")
		}
		after := owner.Audited("/audits/" + key)
		expect.Equal(t, "the audit after all that", fmt.Sprint(after.Updated, after.Counts), fmt.Sprint(report.Updated, report.Counts))

		// A receipt keeps a write's reply, and outlives the audit.
		for range 2 {
			reply, body := owner.Raw(http.MethodPost, api.Prefix+"/audits?name=fronds.md", fernDraft, api.IdempotencyKey, "once") //nolint:bodyclose // Raw has closed it.
			expect.Equal(t, "a write's reply", fmt.Sprint(reply.StatusCode, strings.Contains(strings.ToLower(body), "fronds")), "202 false")
		}
		expect.Equal(t, "the audits, after a repeat", len(lab.Get[view.List[audit.Summary]](owner, "/audits").Items), 2)
	})
}
