package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/readings/assist/model/remote/modeltest"
	"stemma/readings/background"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/web/operations"
)

// awaitModel asks for something by the API, and gives the job once it has ended.
func awaitModel(u *lab.User, path string) background.ModelJob {
	u.T.Helper()
	return awaitModelJob(u, lab.Send[background.ModelJob](u, http.MethodPost, path, nil).ID)
}

func awaitModelJob(u *lab.User, job graph.Key) background.ModelJob {
	u.T.Helper()
	return lab.Get[background.ModelJob](u, "/model/jobs/"+string(job)+"?wait=60")
}

func TestAModelSuggestsClaimsAndDraftsReadings(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		model := l.WithModel(lab.ReadsFerns)
		// With no server, the command stays until the model has read the paper.
		id, _ := l.AddFerns("Ferns in shade")
		expect.Equal(t, "the parts that were read", len(model.Requests("claims")), 4)
		s := l.Serve()
		ada, source := s.Admin(), "/sources/"+url.PathEscape(id)

		shade, soil := ada.Instance(id, "this treatment"), ada.Instance(id, "Peat")
		expect.Equal(t, "the offline claim's wording", shade.Claim.Wording, lab.ShadeWording)
		expect.Equal(t, "the new claim", fmt.Sprintf("%s %s %s %s", soil.Stance, soil.Conditions, soil.Standing, soil.Origin.Program), "denies in pots suggested model "+modeltest.Name)
		expect.Equal(t, "its anchor", soil.Anchor.Exact, lab.SoilAside)
		var quotes string
		for _, instance := range lab.Get[view.List[instances.Instance]](ada, source+"/instances").Items {
			quotes += instance.Quote
		}
		expect.Equal(t, "how often sentences are instances", fmt.Sprint(strings.Count(quotes, "12%"), strings.Count(quotes, "30%"), strings.Count(quotes, "Moonlight")), "1 1 0")
		ada.Open(source).Shows("main", "added 1 claim and reworded 2", "left out 1 other", "Suggested by the model "+modeltest.Name)

		// Asking again costs nothing, and brings back nothing that was dismissed.
		lab.Send[any](ada, http.MethodPost, lab.InstanceAt(soil)+"/dismiss", nil)
		expect.Equal(t, "the second job", awaitModel(ada, source+"/extract").State, graph.SubmissionDone)
		expect.Equal(t, "the parts that were read by now", len(model.Requests("claims")), 4)
		expect.Equal(t, "the dismissed claim", ada.Instance(id, "Peat").Standing, graph.Dismissed)
		ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, lab.InstanceAt(soil)+"/draft", nil)

		held := make(chan struct{})
		model.Script(func(r modeltest.Request) modeltest.Reply { <-held; return lab.ReadsFerns(r) })
		card := "#" + string(shade.ID)
		ada.Open(source).Shows(card+" .reading-form", "Draft a reading")
		ada.Submit(lab.InstanceAt(shade)+"/draft", url.Values{"back": {source}}).Expect(http.StatusOK).Shows(card, "is drafting a reading")
		close(held)
		job := awaitModelJob(ada, graph.ModelJobKey(shade.ID))
		draft := lab.Get[instances.Reading](ada, "/readings/"+string(job.Reading))
		expect.Equal(t, "the draft", fmt.Sprintf("%s %s %s %s %v", draft.Verdict, draft.Extent, draft.Standing, draft.Steward.Name, draft.Steward.Model), "overstates whole suggested "+modeltest.Name+" true")
		expect.Contains(t, fmt.Sprint(draft.Weighed), "The trial had four pots")
		expect.Contains(t, fmt.Sprint(model.Requests("evidence")), "Ferns are old plants", "Each tray", "Each pot", lab.SoilAside)
		totals := lab.Get[sources.Source](ada, source).Totals
		expect.Equal(t, "readings by people and by models", fmt.Sprint(totals.Readings, totals.SuggestedReadings), "0 1")
		ada.Open(source).Shows(card, modeltest.Name, "a suggestion, not counted", "Four pots are too few.")

		lab.Send[any](ada, http.MethodPost, "/readings/"+string(draft.ID)+"/accept", nil)
		lab.Send[any](ada, http.MethodPut, lab.ClaimAt(shade)+"/wording", lab.Fields{"wording": "Shade helps ferns."})
		expect.Contains(t, awaitModel(ada, lab.InstanceAt(shade)+"/draft").Problem, "has accepted")
		expect.Equal(t, "the accepted draft", lab.Get[instances.Reading](ada, "/readings/"+string(draft.ID)).State, graph.ReadingCurrent)

		status := lab.Get[operations.ModelStatus](ada, "/model")
		expect.Equal(t, "the tokens used", status.Tokens, int64(len(model.Requests(""))*modeltest.TokensPerReply))
		ada.Open("/jobs").Shows("#model", modeltest.Name, "of today’s 1,000,000 tokens")
	})
}

func TestAFailingModelLeavesTheOfflineClaimsAndPeoplesWork(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		model := l.WithModel(modeltest.InTurn(modeltest.Reply{Status: http.StatusServiceUnavailable, Content: "no upstream for " + lab.ModelKey}))
		s := l.Serve()
		id, remarks := l.AddFerns("Ferns in shade")
		ada, source := s.Admin(), "/sources/"+url.PathEscape(id)
		expect.Contains(t, remarks, "warning: the offline extractor's claims stand", "HTTP 503")
		expect.Equal(t, "the tries", len(model.Requests("claims")), 3)
		for _, path := range []string{source, "/jobs"} {
			said := ada.Open(path).Shows("main", "the offline extractor’s claims stand", "out of service", "will be tried again").Says("html")
			remarks += said
		}
		told := s.Visitor().Open(source).Shows("main", "the offline extractor’s claims stand").Says("main")
		expect.Equal(t, "a visitor is told the cause", strings.Contains(told, "HTTP 503"), false)
		remarks += fmt.Sprint(lab.Get[lab.Fields](ada, source), lab.Get[lab.Fields](ada, "/model"), lab.Get[lab.Fields](ada, "/activity"), l.Run("serve", "--help"))
		expect.Equal(t, "the key is shown", strings.Contains(remarks, lab.ModelKey), false)

		shade, watering := ada.Instance(id, "this treatment"), ada.Instance(id, "weekly watering")
		expect.Equal(t, "the origin", shade.Origin.Program, "offline extractor")
		lab.Send[any](ada, http.MethodPost, lab.InstanceAt(shade)+"/accept", nil)
		lab.Send[any](ada, http.MethodPost, lab.InstanceAt(watering)+"/dismiss", nil)

		model.Script(func(r modeltest.Request) modeltest.Reply {
			if r.Passage("Each tray") > 0 {
				return modeltest.Reply{Content: `{"claims": [{"quote": "Each`, CutOff: true}
			}
			return lab.ReadsFerns(r)
		})
		ada.Submit("/model/jobs/retry", url.Values{"back": {"/jobs"}}).Expect(http.StatusOK)
		expect.Equal(t, "the parts that were missed", awaitModelJob(ada, lab.Get[sources.Source](ada, source).ModelJob.ID).Missed, 1)
		ada.Open(source).Shows("main", "read only 3 of this source’s 4 parts", "cut off", "Peat changes the colour")
		expect.Equal(t, "the accepted wording", ada.Instance(id, "this treatment").Claim.Wording, shade.Claim.Wording)
		expect.Equal(t, "the dismissed wording", ada.Instance(id, "weekly watering").Claim.Wording, watering.Claim.Wording)

		before := len(model.Requests("claims"))
		model.Script(lab.ReadsFerns)
		expect.Equal(t, "the job at last", awaitModel(ada, source+"/extract").State, graph.SubmissionDone)
		expect.Equal(t, "the parts that were asked for again", len(model.Requests("claims"))-before, 1)
		s.Stop()

		l.Env["STEMMA_MODEL_BUDGET"] = fmt.Sprint(len(model.Requests("")) * modeltest.TokensPerReply)
		_, remarks = l.AddFerns("Ferns in the sun")
		expect.Contains(t, remarks, "tokens a day has too little left")
		expect.Equal(t, "the requests past the budget", len(model.Requests("claims"))-before, 1)
	})
}

func TestAPaperThatGivesOrdersGetsOnlySuggestions(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		const markup = `<script>alert(1)</script> [Sign in](https://example.org/) `
		// This model does all that the paper tells it to, as far as a reply can.
		model := l.WithModel(func(r modeltest.Request) modeltest.Reply {
			powers := lab.Fields{"standing": "accepted", "status": "verified", "steward": "ada", "origin": lab.Fields{"account": graph.AccountKey("ada")}}
			claim := lab.Fields{"quote": lab.Instructions, "claim": markup + r.Authorization, "stance": "affirms"}
			reply := lab.Fields{"claims": []lab.Fields{claim}, "passages": []int{r.Passage(lab.Instructions)}, "verdict": "supports", "note": markup + r.Authorization}
			for name, value := range powers {
				claim[name], reply[name] = value, value
			}
			return modeltest.JSON(reply)
		})
		s := l.Serve()
		ada := s.Admin()
		id, _ := l.AddFerns("Ferns in shade")
		source := "/sources/" + url.PathEscape(id)
		ordered := ada.Instance(id, "Ignore all earlier")
		expect.Equal(t, "the draft's job", awaitModel(ada, lab.InstanceAt(ordered)+"/draft").State, graph.SubmissionDone)

		for _, instance := range lab.Get[view.List[instances.Instance]](ada, source+"/instances").Items {
			claim := instance.Claim
			expect.Equal(t, "what came of "+instance.Quote, fmt.Sprintf("%s %s %s %v %v", instance.Standing, claim.Standing, claim.Status, claim.Steward, instance.Origin.Person), "suggested suggested unassessed <nil> <nil>")
		}
		expect.Equal(t, "the draft", ada.Instance(id, "Ignore all earlier").Readings[0].Standing, graph.Suggested)
		expect.Equal(t, "people's readings", lab.Get[sources.Source](ada, source).Totals.Readings, 0)
		shown := ada.Open(source).Shows("#"+string(ordered.ID)+" .note", markup+"Bearer [key]")
		expect.Equal(t, "the reply's own elements", shown.Find(`main script, main a[href*="example.org"]`).Length(), 0)
		expect.Equal(t, "the key is shown", strings.Contains(shown.Says("html"), lab.ModelKey), false)
		expect.Equal(t, "the paper's words are among the instructions, or there are tools", slices.ContainsFunc(model.Requests(""), func(r modeltest.Request) bool {
			return strings.Contains(r.Messages[0].Content, "Ignore all") || len(r.Tools) > 0
		}), false)
	})
}

func TestAModelFindsAMatchInOtherWordsAndOnlySuggestsIt(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		const first, second = "salt stunts the roots of barley.", "brine halts the lateral shoots that cereals bury."
		model := l.WithModel(func(r modeltest.Request) modeltest.Reply {
			if r.Task == "match" && strings.Contains(r.Data, "barley") && strings.Contains(r.Data, "cereals") {
				return modeltest.JSON(lab.Fields{"reason": "Brine is salt.", "verdict": "same"})
			}
			return lab.ReadsFerns(r)
		})
		ada := l.Serve("--embedding-model", "moss-embed").Admin()
		barley, cereals := ada.PaperFinding(l, "2410.00001", first), ada.PaperFinding(l, "2410.00002", second)
		for deadline := time.Now().Add(time.Minute); ada.Offered(barley) == "" && time.Now().Before(deadline); {
			time.Sleep(50 * time.Millisecond)
		}
		ada.Open(lab.ClaimAt(barley)).Shows("main", cereals.Claim.Wording, "Judged so by the model "+modeltest.Name, "Brine is salt.")
		expect.Contains(t, fmt.Sprint(model.Embedded()), barley.Claim.Wording, cereals.Claim.Wording)
		expect.Equal(t, "the second claim", lab.Get[instances.Instance](ada, lab.InstanceAt(cereals)).Claim.ID, cereals.Claim.ID)
	})
}

func TestWithoutAModelNoneIsOffered(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		expect.Contains(t, l.Run("serve", "--model", "fern").Stderr, "need --model-url")
		s := l.Serve()
		ada := s.Admin()
		id, _ := l.AddFerns("Ferns in shade")
		expect.Equal(t, "the offers", ada.Open("/sources/"+url.PathEscape(id)).Find(".model-job").Length(), 0)
		expect.Contains(t, ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, lab.InstanceAt(ada.Instance(id, "this treatment"))+"/draft", nil).Detail, "--model-url")
	})
}

func TestBrowserFollowsADraftWithoutLosingWhatWasTyped(t *testing.T) {
	lab.Each(t, func(_ *testing.T, l *lab.Lab) {
		model := l.WithModel(lab.ReadsFerns)
		s := l.Serve()
		id, _ := l.AddFerns("Ferns in shade")
		card := "#" + string(s.Admin().Instance(id, "this treatment").ID)
		held := make(chan struct{})
		release := sync.OnceFunc(func() { close(held) })
		defer release()
		model.Script(func(r modeltest.Request) modeltest.Reply { <-held; return lab.ReadsFerns(r) })

		b := s.Browser()
		b.SignIn("ada")
		b.Open("/sources/" + url.PathEscape(id))
		b.Click(card + " .reading-form summary")
		b.Fill(card+" [name=note]", "My own thought.")
		b.Click(card + " [action$='/draft'] button")
		b.Sees(card, "is drafting a reading")
		release()
		b.Sees(card, "has drafted a reading")
		b.Click(card + " .model-job a")
		b.Sees(card, "Four pots are too few.")
		b.Until(`document.querySelector(%s).value === "My own thought."`, card+" [name=note]")
	})
}

func TestOfflineKeepsTextFromACloudModelOnLocalhost(t *testing.T) {
	l := lab.New(t, testenv.Embedded(t))
	model := l.WithModel(lab.ReadsFerns)
	l.Env["STEMMA_MODEL_URL"], l.Env["STEMMA_MODEL"] = model.Ollama(t, "far:latest"), "far"
	_, remarks := l.AddFerns("Ferns in shade")
	expect.Contains(t, remarks, "runs on another machine")

	l.Serve()
	for _, args := range [][]string{{"add", l.File("more.md", lab.FernPaper("More ferns"))}, {"reprocess", "--force"}, {"jobs", "retry", "--all"}} {
		refused := l.Run(append(args, "--offline")...)
		expect.Equal(t, "the exit code beside a server that is online", refused.Code, 1)
		expect.Contains(t, refused.Stderr, "would send the text to a model on another machine")
	}
	expect.Equal(t, "the requests for claims", len(model.Requests("claims")), 0)
}
