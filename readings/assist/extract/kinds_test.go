package extract_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stemma/readings/assist/extract"
	"stemma/segment"
	"stemma/segment/divide"
)

func claimsIn(t *testing.T, name, document string) []extract.Claim {
	t.Helper()
	text, err := divide.Document(t.Context(), []byte(document), divide.Origin{Name: name})
	if err != nil {
		t.Fatal(err)
	}
	return extract.Claims(text)
}

func wordings(claims []extract.Claim) (all []string) {
	for _, claim := range claims {
		all = append(all, claim.Wording)
	}
	return all
}

func TestAnAbstractIsReadAlikeInAnyFormat(t *testing.T) {
	const abstract = "Ferns are widely grown indoors, but little is known of their needs. We grew 400 ferns under three kinds of light. " +
		"Height was measured weekly. Shade is a cheap and effective way to speed the growth of ferns."
	want := []string{"Shade is a cheap and effective way to speed the growth of ferns."}
	for name, claims := range map[string][]extract.Claim{
		"a section": extract.Claims(paper([2]string{"Abstract", abstract})),
		"Markdown":  claimsIn(t, "a.md", "# Ferns\n\n## Abstract\n\n"+abstract),
		"JATS":      claimsIn(t, "a.xml", "<article><front><article-meta><abstract><p>"+abstract+"</p></abstract></article-meta></front></article>"),
	} {
		if diff := cmp.Diff(want, wordings(claims)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestNewsReportsOthersFindings(t *testing.T) {
	claims := claimsIn(t, "news.md", "# Shade makes ferns grow\n\nI love my ferns.\n\n"+
		"The researchers found that shade made ferns grow 12% faster than full sun did.\n\nSubscribe to our newsletter for more on ferns.")
	if len(claims) != 1 || !claims[0].Reported || claims[0].Wording != "Shade made ferns grow 12% faster than full sun did." {
		t.Errorf("got %+v", claims)
	}
}

func TestALinkToAReferenceMarksAnothersResult(t *testing.T) {
	const result = "Misting reduces leaf loss significantly in most ferns."
	text := paper([2]string{"Abstract", "We find that shade helps ferns."}, [2]string{"Introduction", result})
	if !slices.Contains(wordings(extract.Claims(text)), result) {
		t.Fatal("the sentence is no claim even without its link")
	}
	text.Passages[1].Spans = []segment.Span{{Kind: segment.SpanReference, Start: 8, End: 25, Target: "ref"}}
	if slices.Contains(wordings(extract.Claims(text)), result) {
		t.Error("a cited result is a claim")
	}
}

func TestOnlySentencesThatAgreeAreTied(t *testing.T) {
	const finding = "debate outperforms consultancy by 12% on reading tasks."
	for again, tied := range map[string]bool{
		"On reading tasks, debate outperforms consultancy by 12%.":      true,
		"Consultancy outperforms debate by 12% on reading tasks.":       false,
		"Debate outperforms consultancy by 72% on reading tasks.":       false,
		"Debate never outperforms consultancy by 12% on reading tasks.": false,
	} {
		claims := extract.Claims(paper([2]string{"Abstract", "We find that " + finding}, [2]string{"Conclusion", again}))
		if got := len(claims[0].Restatements) == 1; got != tied || !strings.HasSuffix(claims[0].Quote, finding) {
			t.Errorf("%q gave %+v", again, claims)
		}
	}
}

func TestAnAbstractWithoutHeadingsGivesItsMainClaims(t *testing.T) {
	const (
		opening = "Ferns close their pores in drought, but the signal that tells them to is unknown. "
		steps   = "Plants lacking FRN1 kept their pores open and wilted within two days. FRN1 bound the channel SLAC1 in guard cells. " +
			"Restoring FRN1 in guard cells alone rescued the defect. "
		shown     = "Here we show that the kinase FRN1 carries this signal. "
		concluded = "Thus, FRN1 links drought to the closing of pores in ferns."
		review    = "Ferns close their pores in drought. Several kinases have been implicated in this response. " +
			"Their targets include ion channels and transcription factors. These pathways are also active in mosses and seed plants."
	)
	for abstract, want := range map[string]int{opening + shown + steps + concluded: 2, review: 0} {
		if claims := extract.Claims(paper([2]string{"Abstract", abstract})); len(claims) != want {
			t.Errorf("want %d claims, got %q", want, wordings(claims))
		}
	}
}
