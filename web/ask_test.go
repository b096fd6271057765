package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/cmd/testenv/samples"
	"stemma/cmd/testenv/thesaurus"
	"stemma/readings/assist/model"
	"stemma/web/api"
	"stemma/web/client"
)

const (
	shadeQuestion = "Does shade increase the growth of ferns?"
	shadeYes      = "We find that shade increases the growth of ferns."
	shadeNo       = "We find that shade does not increase the growth of ferns."
	awkwardTitle  = "=1+1 | <b>Ferns</b> in the Dark"
)

func askAt(route, question string) string { return route + "?q=" + url.QueryEscape(question) }

func addShadePosts(l *lab.Lab) (yes, no string) {
	l.Env["STEMMA_OFFLINE"] = "true"
	return l.AddArticle("A Shady Season", "2021-05-01", shadeYes), l.AddArticle(`"`+awkwardTitle+`"`, "2024-05-01", shadeNo)
}

// slowReader counts the calls of the entailment model, and holds them back while it is closed.
type slowReader struct {
	thesaurus.Reader
	calls, waiting atomic.Int32
	opened         chan struct{}
}

func withSlowReader(l *lab.Lab) *slowReader {
	reader := &slowReader{opened: make(chan struct{})}
	l.WithReader(reader)
	return reader
}

func (r *slowReader) Rank(_ context.Context, _ string, texts []string) (logits []float32, _ error) {
	for _, text := range texts {
		logits = append(logits, map[bool]float32{true: 10, false: -10}[strings.Contains(text, "growth")])
	}
	return logits, nil
}

func (r *slowReader) Entail(ctx context.Context, pairs []model.Pair) ([]model.Entailment, error) {
	r.calls.Add(1)
	r.waiting.Add(1)
	defer r.waiting.Add(-1)
	select {
	case <-r.opened:
		return r.Reader.Entail(ctx, pairs)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func TestEveryWayOfAskingGivesTheSameSides(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		yes, no := addShadePosts(l)
		type answer struct {
			Claim   string
			Answers []struct {
				Source, Stance string
				Quotes         []struct{ Passage, Text string }
			}
		}
		check := func(way, encoded string) (got answer) {
			expect.NoError(t, json.Unmarshal([]byte(encoded), &got))
			sides := map[string]string{}
			for _, row := range got.Answers {
				sides[row.Source] = row.Stance + ": " + row.Quotes[0].Text
			}
			expect.Equal(t, way, got.Claim+fmt.Sprint(sides), "Shade increases the growth of ferns."+fmt.Sprint(map[string]string{yes: "affirms: " + shadeYes, no: "denies: " + shadeNo}))
			return got
		}
		check("the command, with no server", l.Must("ask", "--json", shadeQuestion))
		printed := l.Run("ask", "  does shade increase", "the growth of ferns ?\r\n")
		expect.Contains(t, printed.Stdout, "1 yes, 1 no", "no verdict", "Yes          A Shady Season", shadeNo)
		expect.Contains(t, printed.Stderr, "by words alone")
		expect.Contains(t, l.Must("ask", "--json", "Do volcanoes cool the climate?"), `"answers":[]`)

		visitor := l.Serve().Visitor()
		check("the command, with a server", l.Must("ask", "--json", shadeQuestion))
		check("the API", visitor.Download(askAt(api.Prefix+"/ask", shadeQuestion)))
		assistant := visitor.Assistant()
		reply, _ := assistant.Try("ask", lab.Fields{"question": shadeQuestion})
		for _, row := range check("the tool", reply).Answers {
			checked := assistant.Call("check_quote", lab.Fields{"source": row.Source, "quote": row.Quotes[0].Text})
			expect.Equal(t, "its quote", checked.Status+checked.Passage, "found"+row.Quotes[0].Passage)
		}

		page := visitor.Open(askAt("/ask", shadeQuestion))
		page.Shows("#answer tr[data-stance=denies]", "No", awkwardTitle, "2024", shadeNo).Shows("#answer .split", "1 Yes", "2024: 1 no", "no verdict").Shows("#answer", "by words alone")
		place, err := url.Parse(page.Find("#answer tr[data-stance=affirms] .placed a").AttrOr("href", ""))
		expect.NoError(t, err)
		visitor.Open(place.EscapedPath()).Shows("[id='"+place.Fragment+"']", shadeYes)
		visitor.Open(askAt("/ask", shadeQuestion)+"&statement=Shade+does+not+increase+the+growth+of+ferns.").Shows("#answer tr[data-stance=affirms]", shadeNo)
		visitor.Open(askAt("/ask", "What increases the growth of ferns?")).Shows("#answer #passages", shadeYes)
		visitor.Open(askAt("/ask", "growth of ferns")).Shows("#answer #passages", shadeYes)
		visitor.Open(askAt("/ask", " "+yes+"\r\n")).Shows("h1", "A Shady Season")
		visitor.Open(askAt("/ask", "Do volcanoes cool the climate?")).Shows("#answer", "No source here bears on this")

		expect.Contains(t, strings.Join(visitor.CSVColumn(askAt("/ask/table.csv", shadeQuestion), "title"), "\n"), "'=1+1")
		expect.Contains(t, l.Must("ask", "--markdown", shadeQuestion), "| **Yes** | [A Shady Season]", "[@2021shady]", "@misc{2021shady,", `\=1+1 \| `, "| 2024 | 0 | 0 | 1 | 0 |")
	})
}

func TestAQuestionCanBeNarrowedToACollection(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		_, no := addShadePosts(l)
		ada := l.Serve().Admin()
		id := ada.Made("/collections", lab.Fields{"name": "Dark beds"})
		ada.Open(askAt("/ask", shadeQuestion)+"&collection="+id).Shows("#answer", "No source in “Dark beds”")
		lab.Send[any](ada, http.MethodPost, "/collections/"+id+"/add", lab.Fields{"sources": []string{no}})
		page := ada.Open(askAt("/ask", shadeQuestion)+"&collection=dark+beds").Shows("option[selected]", "Dark beds")
		expect.Equal(t, "the rows", page.Says("#answer .answer-word"), "No")
		expect.Contains(t, l.Must("ask", "--collection", "DARK BEDS", shadeQuestion), "Sources      1 no.")
		expect.Contains(t, l.Run("ask", "--collection", "Light beds", shadeQuestion).Stderr, "Light beds")
	})
}

func TestARefusedQuestionStaysInItsBox(t *testing.T) {
	t.Parallel()
	visitor, long := lab.New(t, testenv.Embedded(t)).Serve().Visitor(), strings.Repeat("ferns ", 100)+"</textarea>"
	visitor.Request(http.MethodGet, askAt("/ask", long), nil).Expect(http.StatusUnprocessableEntity).Shows("[role=alert]", "500 characters").Shows("[name=q]", long)
	visitor.Request(http.MethodGet, askAt("/ask", shadeQuestion)+"&statement=Why+ferns%3F", nil).Expect(http.StatusUnprocessableEntity).Shows("#statement", "Why ferns?")
}

func TestAskFirstHasTheModelsReadTheLibrary(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		close(withSlowReader(l).opened)
		addShadePosts(l)
		expect.Contains(t, l.Must("ask", "--json", "--no-wait", shadeQuestion), "have read 0 of 2 texts")
		waited := l.Run("ask", "--json", shadeQuestion)
		expect.Contains(t, waited.Stderr, "Waiting for the local models")
		expect.Contains(t, waited.Stdout, `"caveats":[]`, shadeYes)
		expect.Equal(t, "a second wait", strings.Contains(l.Run("ask", shadeQuestion).Stderr, "Waiting"), false)
	})
}

func TestADownloadIsTheTableThatWasShownUntilItsSourcesChange(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		yes, _ := addShadePosts(l)
		visitor := l.Serve().Visitor()
		link := visitor.Open(askAt("/ask", shadeQuestion)).Find("#answer .downloads a").AttrOr("href", "")
		shown, later := visitor.Download(link), l.AddArticle("A Later Season", "2025-05-01", "Our trial shows that shade increases the growth of ferns.")
		expect.Equal(t, "the download after another source came", visitor.Download(link), shown)
		expect.Contains(t, visitor.Download(askAt(api.Prefix+"/ask/table.csv", shadeQuestion)), later)
		l.Must("remove", yes, "--yes")
		expect.Equal(t, "a removed source is in it", strings.Contains(visitor.Download(link), "Shady"), false)
	})
}

func TestARememberedAnswerKeepsToLicences(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve("--public-url", "http://stemma.example.org")
		source, ada, visitor := l.AddPaper(samples.LicensedPaper()), s.Admin(), s.Visitor()
		const question = "Does weekly watering reduce leaf loss?"
		leaks := func(u, shownTo *lab.User) int {
			stamp := "&shown=" + lab.Get[api.EvidenceTable](shownTo, askAt("/ask", question)).Stamp
			return len(beyondQuotesAt(u, []string{
				askAt("/ask", question), askAt(api.Prefix+"/ask", question), askAt(api.Prefix+"/ask/table.csv", question) + stamp, askAt(api.Prefix+"/ask/table.md", question) + stamp,
			}))
		}
		expect.Equal(t, "what a member gets whole", leaks(ada, ada), 4)
		expect.Equal(t, "what a visitor gets with a member's stamp", leaks(visitor, ada), 0)

		lab.Send[any](ada, http.MethodPut, "/sources/"+source+"/facts/licence", lab.Fields{"value": "CC BY 4.0"})
		expect.Equal(t, "what a visitor gets of an open text", leaks(visitor, visitor), 4)
		link := visitor.Open(askAt("/ask", question)).Find("#answer .downloads a").AttrOr("href", "")
		lab.Send[any](ada, http.MethodPut, "/sources/"+source+"/facts/licence", lab.Fields{"value": "All rights reserved"})
		expect.Equal(t, "what an old link gives once it is closed", len(beyondQuotesAt(visitor, []string{link})), 0)
	})
}

func TestVisitorsAskAtALimitedRate(t *testing.T) {
	t.Parallel()
	s := lab.New(t, testenv.Embedded(t)).Serve()
	ada, visitor := s.Admin(), s.Visitor()
	nth := func(n int) string { return askAt("/ask", "Do ferns grow in bed "+strconv.Itoa(n)+"?") }
	for n := range 20 {
		visitor.Request(http.MethodGet, nth(n), nil, "User-Agent", "Mozilla/5.0 (compatible; Examplebot/2.1)").Expect(http.StatusOK).Shows("main", "Choose Ask")
		visitor.Request(http.MethodGet, nth(n), nil, "Sec-Purpose", "prefetch").Shows("main", "Choose Ask")
		visitor.Request(http.MethodHead, nth(n), nil).Expect(http.StatusOK)
	}
	for n := range 10 {
		visitor.Open(nth(n))
	}
	refused := visitor.Request(http.MethodGet, nth(10), nil).Expect(http.StatusTooManyRequests).Shows("[role=alert]", "many questions").Shows("[name=q]", "bed 10")
	expect.Contains(t, refused.Says("[role=alert]"), "in "+refused.Header.Get("Retry-After")+" s")
	expect.Equal(t, "the API says when", visitor.Refused(http.StatusTooManyRequests, http.MethodGet, nth(11), nil).RetryAfter > 0, true)
	visitor.Assistant().Refused("ask", lab.Fields{"question": shadeQuestion}, "many questions")
	ada.Open(nth(12))
	visitor.Open(nth(0)).Shows("#answer", "No source")
	expect.Contains(t, visitor.Download("/robots.txt"), "Disallow: /ask\n", "Disallow: /api/v1/ask\n")
}

func TestVisitorsWhoLeaveGiveUpTheirTurns(t *testing.T) {
	t.Parallel()
	l := lab.New(t, testenv.Embedded(t))
	reader := withSlowReader(l)
	addShadePosts(l)
	l.Must("reindex", "--wait-for-models")
	s := l.Serve()
	visitor := s.Visitor()
	ctx, leave := context.WithCancel(t.Context())
	for _, question := range []string{shadeQuestion, "Does shade speed the growth of ferns?"} {
		before := reader.waiting.Load()
		go func() { _, _ = client.Get[api.EvidenceTable](ctx, visitor.API, askAt("/ask", question)) }()
		lab.Eventually(t, "the judging has begun", func() bool { return reader.waiting.Load() > before })
	}
	visitor.Request(http.MethodGet, askAt("/ask", "Do volcanoes cool the climate?"), nil).Expect(http.StatusTooManyRequests).Shows("[role=alert]", "busy")
	leave()
	lab.Eventually(t, "the judging has stopped", func() bool { return reader.waiting.Load() == 0 })
	close(reader.opened)
	lab.Eventually(t, "a turn is free", func() bool {
		return visitor.Request(http.MethodGet, askAt("/ask", shadeQuestion), nil).Status == http.StatusOK
	})
	calls := reader.calls.Load()
	visitor.Download(visitor.Open(askAt("/ask", shadeQuestion)).Find("#answer .downloads a").AttrOr("href", ""))
	expect.Equal(t, "the model's calls after a reload and a download", reader.calls.Load(), calls)
}

func TestPassagesShowInABrowserBeforeTheyAreJudged(t *testing.T) {
	t.Parallel()
	l := lab.New(t, testenv.Embedded(t))
	reader := withSlowReader(l)
	addShadePosts(l)
	b := l.Serve().Browser()
	b.Do("use a phone", chromedp.EmulateViewport(390, 800))
	b.Open("/")
	b.Fill("[name=q]", shadeQuestion+"\r")
	lab.Eventually(t, "a pending row shows its sentence", func() bool {
		shown, _ := chromedp.Run(b.Ctx, chromedp.Evaluate[string](`document.querySelector("#interim tbody:has(.pending)")?.innerText ?? ""`))
		return strings.Contains(shown, shadeYes)
	})
	close(reader.opened)
	b.Sees("#answer", shadeYes)
	b.Until(`!document.querySelector("#interim, template, .pending") && document.documentElement.scrollWidth <= 390`)
	b.Fill("#statement", "Ferns grow in the dark.\r")
	b.Until(`new URLSearchParams(location.search).get("statement") === "Ferns grow in the dark."`)
}
