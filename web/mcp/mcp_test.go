package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stemma/cmd/internal/cli"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/sources"
)

// assistant calls tools through the official client.
type assistant struct {
	t       *testing.T
	session *sdk.ClientSession
}

func connectAssistant(t *testing.T, transport sdk.Transport) assistant {
	t.Helper()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	check(t, err)
	t.Cleanup(func() { session.Close() })
	return assistant{t: t, session: session}
}

func (u *user) assistant() assistant {
	return connectAssistant(u.t, &sdk.StreamableClientTransport{Endpoint: u.api.URL + "/mcp", HTTPClient: u.api.Bearing()})
}

func (a assistant) try(tool string, arguments fields) (text string, failed bool) {
	a.t.Helper()
	result, err := a.session.CallTool(a.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
	check(a.t, err)
	text = result.Content[0].(*sdk.TextContent).Text
	if len(text) > 24_000 {
		a.t.Errorf("%s replied with %d bytes", tool, len(text))
	}
	return text, result.IsError
}

// toolReply has the fields of all tools' replies.
type toolReply struct {
	Source, State, Status, Text, Instance, Claim, Standing, By, Passage string
	Next                                                                int
	Hits, Instances, Passages, Sections, Ties                           []toolReply
	ID, Title, Link, Fidelity, Quote                                    string
}

func (a assistant) call(tool string, arguments fields) (reply toolReply) {
	a.t.Helper()
	text, failed := a.try(tool, arguments)
	if failed {
		a.t.Fatalf("%s failed: %s", tool, text)
	}
	var loose map[string]json.RawMessage
	check(a.t, json.Unmarshal([]byte(text), &loose))
	if tool == "search" {
		delete(loose, "next") // a cursor there
	}
	again, _ := json.Marshal(loose)
	check(a.t, json.Unmarshal(again, &reply))
	return reply
}

func (a assistant) refused(tool string, arguments fields, why string) {
	a.t.Helper()
	text, failed := a.try(tool, arguments)
	equal(a.t, tool+" failed", failed, true)
	contains(a.t, text, why)
}

func TestAssistantGoesFromSearchToProposedReading(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada, paper := s.admin(), arxivtest.Invent("2403.00001")
		l.arxiv.Add(paper)
		hers, visitor, reader := ada.assistant(), s.visitor().assistant(), s.invite(ada, "rey", "Rey Holt", graph.RoleReader, false).assistant()

		visitor.refused("add_source", fields{"ref": paper.ID}, "token")
		equal(t, "the state", hers.call("add_source", fields{"ref": paper.ID}).State, "done")
		hit := visitor.call("search", fields{"query": "forty pots"}).Hits[0]
		equal(t, "the source", hit.Source, "arxiv:"+paper.ID)
		source := fields{"source": hit.Source}
		equal(t, "the title", visitor.call("get_outline", source).Title, paper.Title)
		contains(t, fmt.Sprint(visitor.call("read_section", fields{"source": hit.Source, "section": hit.Passage}).Passages), paper.Paragraphs...)
		visitor.refused("read_section", fields{"source": hit.Source, "section": "S99"}, "get_outline")
		misquote := fields{"source": hit.Source, "quote": "weekly watering reduces leaf loss by 70% compared with daily watering"}
		checked := visitor.call("check_quote", misquote)
		contains(t, checked.Status+checked.Text, "changed", "30%")

		hers.refused("propose_claim", misquote, "30%")
		claim := fields{"source": hit.Source, "quote": "were measured each Monday", "wording": "Ferns can be measured weekly."}
		reader.refused("propose_claim", claim, "steward role")
		made := hers.call("propose_claim", claim)
		equal(t, "a proposed claim", made.Standing, "suggested")
		contains(t, fmt.Sprint(visitor.call("list_claims", source).Instances), made.Instance)

		send[any](ada, http.MethodPost, "/instances/"+made.Instance+"/readings", fields{"verdict": "supports"})
		reading := fields{"instance": made.Instance, "verdict": "overstates", "note": "One season.", "weighed": []string{hit.Passage}}
		visitor.refused("propose_reading", reading, "token")
		proposed := hers.call("propose_reading", reading)
		equal(t, "a proposed reading", proposed.Standing+" by "+proposed.By, "suggested by Ada Quill’s assistant")
		totals := get[sources.Source](ada, "/sources/"+hit.Source).Totals
		equal(t, "the totals", fmt.Sprint(totals.Verdicts, totals.SuggestedReadings), "[{supports 1}] 1")
		equal(t, "the claim's instance", visitor.call("get_claim", fields{"claim": made.Claim}).Instances[0].Instance, made.Instance)

		press := l.addPaper(arxivtest.Invent("2403.00002"))
		send[any](ada, http.MethodPost, "/sources/"+press+"/links", fields{"quote": "forty pots", "on": hit.Source, "relation": "repeats", "fidelity": "strengthened", "reason": "Firmer."})
		equal(t, "ties upstream", len(visitor.call("follow_lineage", fields{"source": hit.Source, "direction": "upstream"}).Ties), 0)
		tie := visitor.call("follow_lineage", fields{"source": hit.Source, "direction": "downstream"}).Ties[0]
		link := visitor.call("get_link", fields{"link": tie.Link})
		equal(t, "the link", tie.Source+" "+link.Fidelity+" "+link.Quote, press+" strengthened forty pots")

		l.must("account", "disable", "assistant:ada")
		hers.refused("propose_reading", reading, "disabled")
	})
}

func TestAssistantReadsALongSectionInParts(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		paper := licensedPaper()
		paper.Paragraphs = append(paper.Paragraphs, strings.Repeat("蕨 fronds unroll. ", 4000)+"The end.")
		s := l.serve("--public-url", "http://stemma.example.org")
		id, hers, visitor := l.addPaper(paper), s.admin().assistant(), s.visitor().assistant()
		sections := hers.call("get_outline", fields{"source": id}).Sections
		var read strings.Builder
		for _, section := range sections {
			for from := 0; ; {
				asked := fields{"source": id, "section": section.ID, "from": from}
				if seen, _ := visitor.try("read_section", asked); beyondShortQuotes.MatchString(seen) {
					t.Errorf("a visitor read: %.200s", seen)
				}
				reply := hers.call("read_section", asked)
				for _, passage := range reply.Passages {
					read.WriteString(passage.Text)
				}
				if from = reply.Next; from == 0 {
					break
				}
			}
		}
		equal(t, "the body was read whole", strings.Contains(read.String(), strings.Join(paper.Paragraphs, "")), true)
		seen, _ := visitor.try("list_claims", fields{"source": id})
		equal(t, "a visitor's claims go beyond short quotes", beyondShortQuotes.MatchString(seen), false)
	})
}

func TestAssistantOnStandardInputLeavesTheFolderFree(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		fromClient, toServer := io.Pipe()
		fromServer, toClient := io.Pipe()
		stderr, exited := newOutput(), make(chan int, 1)
		p := l.process("", toClient, stderr, []string{"mcp"})
		p.Stdin = fromClient
		go func() { exited <- cli.Run(t.Context(), p) }()
		hers := connectAssistant(t, &sdk.IOTransport{Reader: fromServer, Writer: toServer})

		hers.refused("search", fields{"query": "ferns"}, "there is no data folder")
		l.arxiv.Add(arxivtest.Invent("2403.00001"))
		hers.call("add_source", fields{"ref": "2403.00001"})
		id := l.addPaper(arxivtest.Invent("2403.00001"))
		equal(t, "the hit", hers.call("search", fields{"query": "ferns"}).Hits[0].Source, id)
		l.serve()
		instance := hers.call("list_claims", fields{"source": id}).Instances[0].Instance
		hers.refused("propose_reading", fields{"instance": instance, "verdict": "supports", "note": ""}, "token")

		check(t, hers.session.Close())
		equal(t, "the exit code, with "+stderr.String(), <-exited, 0)
	})
}
