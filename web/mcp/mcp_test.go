package mcp_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/sources"
)

func TestAssistantGoesFromSearchToProposedReading(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada, paper := s.Admin(), arxivtest.Invent("2403.00001")
		l.Arxiv.Add(paper)
		hers, visitor, reader := ada.Assistant(), s.Visitor().Assistant(), s.Invite(ada, "rey", "Rey Holt", graph.RoleReader, false).Assistant()

		visitor.Refused("add_source", lab.Fields{"ref": paper.ID}, "token")
		expect.Equal(t, "the state", hers.Call("add_source", lab.Fields{"ref": paper.ID}).State, "done")
		hit := visitor.Call("search", lab.Fields{"query": "forty pots"}).Hits[0]
		expect.Equal(t, "the source", hit.Source, "arxiv:"+paper.ID)
		source := lab.Fields{"source": hit.Source}
		expect.Equal(t, "the title", visitor.Call("get_outline", source).Title, paper.Title)
		expect.Contains(t, fmt.Sprint(visitor.Call("read_section", lab.Fields{"source": hit.Source, "section": hit.Passage}).Passages), paper.Paragraphs...)
		visitor.Refused("read_section", lab.Fields{"source": hit.Source, "section": "S99"}, "get_outline")
		misquote := lab.Fields{"source": hit.Source, "quote": "weekly watering reduces leaf loss by 70% compared with daily watering"}
		checked := visitor.Call("check_quote", misquote)
		expect.Contains(t, checked.Status+checked.Text, "changed", "30%")

		hers.Refused("propose_claim", misquote, "30%")
		claim := lab.Fields{"source": hit.Source, "quote": "were measured each Monday", "wording": "Ferns can be measured weekly."}
		reader.Refused("propose_claim", claim, "steward role")
		made := hers.Call("propose_claim", claim)
		expect.Equal(t, "a proposed claim", made.Standing, "suggested")
		expect.Contains(t, fmt.Sprint(visitor.Call("list_claims", source).Instances), made.Instance)

		lab.Send[any](ada, http.MethodPost, "/instances/"+made.Instance+"/readings", lab.Fields{"verdict": "supports"})
		reading := lab.Fields{"instance": made.Instance, "verdict": "overstates", "note": "One season.", "weighed": []string{hit.Passage}}
		visitor.Refused("propose_reading", reading, "token")
		proposed := hers.Call("propose_reading", reading)
		expect.Equal(t, "a proposed reading", proposed.Standing+" by "+proposed.By, "suggested by Ada Quill’s assistant")
		totals := lab.Get[sources.Source](ada, "/sources/"+hit.Source).Totals
		expect.Equal(t, "the totals", fmt.Sprint(totals.Verdicts, totals.SuggestedReadings), "[{supports 1}] 1")
		expect.Equal(t, "the claim's instance", visitor.Call("get_claim", lab.Fields{"claim": made.Claim}).Instances[0].Instance, made.Instance)

		press := l.AddPaper(arxivtest.Invent("2403.00002"))
		lab.Send[any](ada, http.MethodPost, "/sources/"+press+"/links", lab.Fields{"quote": "forty pots", "on": hit.Source, "relation": "repeats", "fidelity": "strengthened", "reason": "Firmer."})
		expect.Equal(t, "ties upstream", len(visitor.Call("follow_lineage", lab.Fields{"source": hit.Source, "direction": "upstream"}).Ties), 0)
		tie := visitor.Call("follow_lineage", lab.Fields{"source": hit.Source, "direction": "downstream"}).Ties[0]
		link := visitor.Call("get_link", lab.Fields{"link": tie.Link})
		expect.Equal(t, "the link", tie.Source+" "+link.Fidelity+" "+link.Quote, press+" strengthened forty pots")

		l.Must("account", "disable", "assistant:ada")
		hers.Refused("propose_reading", reading, "disabled")
	})
}

func TestAssistantReadsALongSectionInParts(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		paper := samples.LicensedPaper()
		paper.Paragraphs = append(paper.Paragraphs, strings.Repeat("蕨 fronds unroll. ", 4000)+"The end.")
		s := l.Serve("--public-url", "http://stemma.example.org")
		id, hers, visitor := l.AddPaper(paper), s.Admin().Assistant(), s.Visitor().Assistant()
		sections := hers.Call("get_outline", lab.Fields{"source": id}).Sections
		var read strings.Builder
		for _, section := range sections {
			for from := 0; ; {
				asked := lab.Fields{"source": id, "section": section.ID, "from": from}
				if seen, _ := visitor.Try("read_section", asked); samples.BeyondShortQuotes.MatchString(seen) {
					t.Errorf("a visitor read: %.200s", seen)
				}
				reply := hers.Call("read_section", asked)
				for _, passage := range reply.Passages {
					read.WriteString(passage.Text)
				}
				if from = reply.Next; from == 0 {
					break
				}
			}
		}
		expect.Equal(t, "the body was read whole", strings.Contains(read.String(), strings.Join(paper.Paragraphs, "")), true)
		seen, _ := visitor.Try("list_claims", lab.Fields{"source": id})
		expect.Equal(t, "a visitor's claims go beyond short quotes", samples.BeyondShortQuotes.MatchString(seen), false)
	})
}
