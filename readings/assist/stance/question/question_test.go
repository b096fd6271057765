package question_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"stemma/readings/assist/stance/question"
)

func TestAYesNoQuestionBecomesAStatement(t *testing.T) {
	for asked, want := range map[string]string{
		"Does debate beat majority voting?":                     "Debate beats majority voting.",
		"does  coffee cause cancer":                             "Coffee causes cancer.",
		"DOES COFFEE CAUSE CANCER ??":                           "Coffee causes cancer.",
		"“Does coffee cause cancer？”":                           "Coffee causes cancer.",
		"Q: Does Vitamin D Reduce Falls?":                       "Vitamin D reduces falls.",
		"Does screen use harm sleep?":                           "Screen use harms sleep.",
		"Does climate change increase flood risk or not?":       "Climate change increases flood risk.",
		"Does shade cool the soil and reduce weeds?":            "Shade cools the soil and reduces weeds.",
		"Does tea or coffee have any effect on sleep?":          "Tea or coffee has some effect on sleep.",
		"Does mRNA reliably identify tumours? A cohort study.":  "mRNA reliably identifies tumours.",
		"Doesn't shade help ferns?":                             "Shade helps ferns.",
		"Does shade not help ferns?":                            "Shade does not help ferns.",
		"Do people who exercise live longer?":                   "People who exercise live longer.",
		"Does mulch increase tomato yield?":                     "Mulch increases tomato yield.",
		"Does irrigation increase yield?":                       "Irrigation increases yield.",
		"Does noise decrease sleep?":                            "Noise decreases sleep.",
		"Does smoking increase hospital stay?":                  "Smoking increases hospital stay.",
		"Does code review lower build time?":                    "Code review lowers build time.",
		"Does crop rotation yield more grain?":                  "Crop rotation yields more grain.",
		"Does a price increase affect demand?":                  "A price increase affects demand.",
		"Does the effect stay the same?":                        "The effect stays the same.",
		"Does exercise build muscle?":                           "Exercise builds muscle.",
		"Do masks work":                                         "Masks work.",
		"Did the reform cut waiting times?":                     "The reform cut waiting times.",
		"Did prices drop in 2020?":                              "Prices dropped in 2020.",
		"Is coffee bad for you?":                                "Coffee is bad for you.",
		"is rust faster than go":                                "Rust is faster than go.",
		"Is noise an effective alternative to dropout?":         "Noise is an effective alternative to dropout.",
		"Are larger models more truthful?":                      "Larger models are more truthful.",
		"Are winters getting warmer?":                           "Winters are getting warmer.",
		"Was the drug associated with a lower risk?":            "The drug was associated with a lower risk.",
		"Is there a link between noise and sleep?":              "There is a link between noise and sleep.",
		"Is it true that bats are blind?":                       "Bats are blind.",
		"Can small models reliably check large ones?":           "Small models can reliably check large ones.",
		"can a blood test help predict relapse":                 "A blood test can help predict relapse.",
		"Should statins be given to children?":                  "Statins should be given to children.",
		"Will remote work last?":                                "Remote work will last.",
		"Has the ban reduced smoking?":                          "The ban has reduced smoking.",
		"Have wages been rising?":                               "Wages have been rising.",
		"In mice, does fasting extend life?":                    "In mice, fasting extends life.",
		"Home birth: is it safe?":                               "Home birth is safe.",
		"Night shifts: does it matter?":                         "Night shifts matter.",
		"Asthma: is it safe to stop steroids?":                  "In asthma, it is safe to stop steroids.",
		"Gout in women -- do statins help?":                     "Regarding gout in women, statins help.",
		"Snoring: a risk factor for stroke?":                    "Snoring is a risk factor for stroke.",
		"Learning styles: fact or fiction?":                     "Learning styles are real.",
		"coffee bad for you?":                                   "Coffee is bad for you.",
		"Coffee causes cancer?":                                 "Coffee causes cancer.",
		"Shade helps ferns, doesn't it?":                        "Shade helps ferns.",
		"True or false: shade helps ferns?":                     "Shade helps ferns.",
		"Does sampling help (when the budget is fixed) at all?": "Sampling helps (when the budget is fixed) at all.",
	} {
		if got := question.Parse(asked); got != (question.Question{Form: question.YesNo, Statement: want}) {
			t.Errorf("%q gives %+v, want %q", asked, got, want)
		}
	}
}

func TestOtherFormsAreToldApart(t *testing.T) {
	for want, texts := range map[question.Form][]string{
		question.Open: {
			"What affects sleep?", "how does debate work", "why do ferns like shade", "Which is better, tea or coffee?", "what's the best dose",
			"To what extent does shade help?", "Gout: when should we treat?", "In mice, what extends life?", "what causes gout",
		},
		question.EitherOr: {
			"Does shade help or harm ferns?", "Is tea or coffee better?", "Is light a wave or a particle?", "Fever: friend or foe?",
			"Is it genetic, or is it learned?", "Should we use tabs or spaces?",
		},
		question.Statement: {
			"Shade helps ferns.", "When mice fast, they live longer.", "WHO guidelines reduce deaths.", "May was the wettest month.",
			"What matters is the dose.", "IS elements move between genomes.", "The result: shade helps.", "Do not rinse the wound.", "",
		},
	} {
		for _, text := range texts {
			if got := question.Parse(text); got.Form != want || want == question.Statement && got.Statement != text {
				t.Errorf("%q gives %+v, want %s", text, got, want)
			}
		}
	}
}

func TestAnyRunOfWordsIsRead(t *testing.T) {
	pieces := strings.Fields(`is Does can has it they a or not : , ? -- ( ) " of help safe what é 中 q: to any tea, right`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text string
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))] + " "
		}
		if got := question.Parse(text); got.Form == question.YesNo && len(got.Statement) < 2 {
			t.Fatalf("%q gives an empty statement", text)
		}
	}
}
