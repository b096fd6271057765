package ui_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/cmd/testenv/samples"
	"stemma/cmd/testenv/thesaurus"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/assist/model"
	"stemma/readings/sources"
	"stemma/web/ui/markup"
)

// agreeable finds that whatever speaks of weekly watering entails any claim.
type agreeable struct{ thesaurus.Reader }

func (*agreeable) Entail(_ context.Context, pairs []model.Pair) (answers []model.Entailment, _ error) {
	for _, pair := range pairs {
		if answers = append(answers, model.Entailment{Neutral: 1}); strings.Contains(pair.Premise, "weekly watering") {
			answers[len(answers)-1] = model.Entailment{Entail: 1}
		}
	}
	return answers, nil
}

func TestTheModelsSetPassagesBesideEachCitingSentence(t *testing.T) {
	const (
		paraphrase = "Quill [1] found that regular drinks spare the foliage."
		decided    = "Quill [1] showed that ferns like regular drinks."
		finding    = "weekly watering reduces leaf loss"
	)
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		ferns, citing := arxivtest.Invent("2403.00001"), samples.CitingPaper("2404.00002", 1, paraphrase, decided, "We use the forty pots of [1].")
		s := l.Serve()
		ada := s.Admin()
		work, review := l.AddPaper(ferns), l.AddPaper(citing)
		checks := func(u *lab.User) (summary string) {
			for _, sentence := range lab.Get[sources.Citations](u, "/sources/"+work+"/citations?direction=in").Items[0].Sentences {
				summary += fmt.Sprintln(sentence.Check.By, sentence.Check.Verdict, len(sentence.Check.Passages), sentence.Check.Withheld)
			}
			return summary
		}
		expect.Equal(t, "without the models", checks(ada), "words unsure 0 0\nwords unsure 2 0\nwords unchecked 1 0\n")
		ada.Open("/sources/"+review+"/citations").Shows(".backing", "by words alone")
		list, _ := ada.Attributions(work, "")
		lab.Send[any](ada, http.MethodPatch, linkAt(list.Items[1].Link), lab.Fields{"fidelity": "distorted", "reason": "It never says so."})
		s.Stop()

		// The models arrive.
		models := &agreeable{thesaurus.Reader{Synonyms: map[string]string{"regular": "weekly", "drinks": "watering", "spare": "reduces", "foliage": "leaf"}}}
		l.WithReader(models)
		l.Must("add", "--wait-for-models", work)
		token := ada.API.Token
		s = l.Serve("--public-url", "http://stemma.example.org")
		ada = s.Visitor()
		ada.API.Token = token
		expect.Equal(t, "with the models", checks(ada), "models backed 3 0\nmodels backed 3 0\nmodels unchecked 3 0\n")
		list, summary := ada.Attributions(work, "")
		expect.Equal(t, "the links", summary, "accepted distorted close: Quill [1] showed\nsuggested faithful close: Quill [1] found\n")
		best := list.Items[1].Check.Backing.Passages[0]
		expect.Contains(t, best.Exact, finding)
		lab.Send[any](ada, http.MethodPut, "/sources/"+work+"/facts/licence", lab.Fields{"value": "CC BY 4.0"})
		for _, page := range []string{"/citations?direction=in", "/attributions"} {
			s.Visitor().Open("/sources/"+work+page).Shows("main", "Seems backed").Shows(`.backing a[href$="#`+markup.PassageID(best.Passage)+`"]`, finding)
		}
		reply, _ := ada.Assistant().Try("check_citations", lab.Fields{"source": review, "direction": "out"})
		expect.Contains(t, reply, finding)

		lab.Send[any](ada, http.MethodPut, "/sources/"+work+"/facts/licence", lab.Fields{"value": "All rights reserved"})
		expect.Equal(t, "for a visitor, of a closed text", checks(s.Visitor()), "models backed 1 2\nmodels backed 1 2\nmodels unchecked 1 2\n")

		asked := models.Times("spare the foliage")
		l.Must("add", "--wait-for-models", work, review)
		expect.Equal(t, "the times that it was read, with nothing changed", models.Times("spare the foliage"), asked)

		ferns.Version, ferns.Paragraphs = 2, []string{"The ferns stood in forty pots along a north wall."}
		l.Arxiv.Add(ferns)
		l.Must("add", "--wait-for-models", ferns.VersionedID())
		list, _ = ada.Attributions(work, "")
		expect.Equal(t, "after a new version", fmt.Sprint(list.Items[0].Fidelity, " ", list.Items[1].Fidelity, " ", list.Items[1].Check.Backing.By), "distorted unclear models")

		l.Must("remove", work, "--yes")
		l.Must("check")
		s.Stop()
		left, err := l.OpenStore().Count(t.Context(), graph.Query{Index: graph.ByKey(graph.LabelCitationCheck)})
		expect.NoError(t, err)
		expect.Equal(t, "the checks that outlive the work", left, 0)
	})
}
