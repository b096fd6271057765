package ingest

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/intake"
	"stemma/segment"
)

const fern = "2403.00001"

func TestPaperBecomesASourceWithFactsAndSuggestions(t *testing.T) {
	eachRig(t, func(r *rig) {
		paper := arxivtest.Invent(fern)
		r.arxiv.Add(paper)
		source := r.stored(r.ask(r.start(), "https://arxiv.org/abs/"+fern+"?context=cs"))

		if want := []string{"arxiv:" + fern, "sha256:" + blob.Hash(paper.Page())}; !slices.Equal(source.Aliases, want) {
			r.Errorf("aliases are %q, want %q", source.Aliases, want)
		}
		facts, origins := source.TracedFacts()
		if facts.Title != paper.Title || facts.VersionDate != "2024-03-01" || !slices.Equal(facts.Authors, paper.Authors) || origins["title"] != graph.FromArxiv {
			r.Errorf("facts are %+v from %v", facts, origins)
		}
		instances := r.instances(source)
		if len(instances) != 2 {
			r.Errorf("got %d instances, want the paper's two findings", len(instances))
		}
		for _, instance := range instances {
			claim, err := graph.Load[graph.Claim](r.Context(), r.Graph, instance.Claim)
			r.must(err)
			if anchor, _ := instance.AnchorIn(source.CurrentText); anchor.Exact != instance.Quote || claim.Standing != graph.Suggested {
				r.Errorf("%q has anchor %+v and a claim that is %s", instance.Quote, anchor, claim.Standing)
			}
		}
		var kinds []graph.EventKind
		for _, event := range r.events() {
			if event.Subject(graph.LabelSource) == source.Key {
				kinds = append(kinds, event.Kind)
			}
		}
		if want := []graph.EventKind{graph.EventSourceAdded, graph.EventTextDivided, graph.EventClaimsExtracted, graph.EventFactsChecked}; !slices.Equal(kinds, want) {
			r.Errorf("history is %v, want %v", kinds, want)
		}
		if agent := r.arxiv.Requests("/")[0].UserAgent; !strings.Contains(agent, r.Contact) {
			r.Errorf("User-Agent %q lacks the contact", agent)
		}
	})
}

func TestAddingAgainChangesNothing(t *testing.T) {
	eachRig(t, func(r *rig) {
		p := r.start()
		for i, id := range []string{fern, ""} {
			paper := arxivtest.Invent(id)
			page := paper.Page()
			r.arxiv.Add(paper)
			source := r.stored(r.upload(p, page))
			events := len(r.events())
			if id == "" && source.ID != "sha256:"+blob.Hash(page) {
				r.Errorf("a page without an id is %q", source.ID)
			}
			again := []*graph.Submission{
				r.upload(p, page),
				r.upload(p, bytes.ReplaceAll(page, []byte("\n"), []byte("\r\n"))),
				r.upload(p, append([]byte("\ufeff"), page...)),
				r.upload(p, bytes.Replace(page, []byte("<body>"), []byte("<body><nav>Skip to content</nav>"), 1)),
			}
			if !again[0].Known || again[0].State != graph.SubmissionDone {
				r.Errorf("the same bytes are not known at once: %+v", again[0])
			}
			if id != "" {
				again = append(again, r.ask(p, id))
			}
			for n, submission := range again {
				if after := r.stored(submission); !r.ended(submission).Known || after.Key != source.Key || after.Revision != source.Revision {
					r.Errorf("saving %d of %q changed the graph", n, id)
				}
			}
			if got := len(r.events()); got != events {
				r.Errorf("events grew from %d to %d", events, got)
			}
			r.wantSources(i + 1)
		}
	})
}

func secondVersion() arxivtest.Paper {
	paper := arxivtest.Invent(fern)
	paper.Version, paper.Title = 2, "Shade and Ferns, Revisited"
	paper.Abstract = "We show that shade increases the growth of ferns by 9% over two seasons."
	paper.Paragraphs = slices.Insert(paper.Paragraphs, 0, "Pots were added in the second year.")
	paper.Paragraphs[2] = "Voilà. " + paper.Paragraphs[2]
	return paper
}

func TestNewVersionKeepsWhatPeopleDecided(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.arxiv.Add(arxivtest.Invent(fern), secondVersion())
		p := r.start()
		source := r.stored(r.ask(p, fern+"v1"))
		if facts := source.Facts(); facts.Version != 1 || facts.VersionDate != "2024-03-01" {
			r.Errorf("the facts of v1 are %+v", facts)
		}
		r.must(r.Graph.Update(r.Context(), "", func(tx *graph.Tx) error {
			for _, instance := range r.instances(source) {
				instance.Standing = graph.Dismissed
				tx.Put(instance)
			}
			source.Say(graph.Statement{Origin: graph.FromSteward, Facts: segment.Facts{Publisher: "Fern Society"}})
			tx.Put(source)
			tx.Log(graph.Event{Kind: "edited"})
			return nil
		}))

		r.arxiv.Fail("/api", arxivtest.Always, arxivtest.Status(503, ""))
		submission := r.ask(p, fern)
		r.warns(submission, "out of service")
		source = r.stored(submission)
		if facts := source.Facts(); facts.Version != 2 || facts.Title != secondVersion().Title || facts.Publisher != "Fern Society" {
			r.Errorf("the facts of v2 are %+v", facts)
		}
		var got []string
		for _, instance := range r.instances(source) {
			anchor, _ := instance.AnchorIn(source.CurrentText)
			got = append(got, string(instance.Standing)+" "+anchor.Prefix+anchor.Exact)
		}
		slices.Sort(got)
		if want := []string{"dismissed ", "dismissed " + secondVersion().Paragraphs[2], "suggested " + secondVersion().Abstract}; !slices.Equal(got, want) {
			r.Errorf("instances are %q, want %q", got, want)
		}
	})
}

func TestCurrentTextIsTheNewestWholeOneInAnyOrder(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.Offline = true
		p := r.start()
		for i, order := range [][]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
			first, second := arxivtest.Invent(numbered(i)), secondVersion()
			second.ID = first.ID
			whole := second.Page()
			cutOff, _, _ := bytes.Cut(whole, []byte("forty pots"))
			pages := [][]byte{first.Page(), whole, cutOff}
			var source *graph.Source
			for _, n := range order {
				source = r.stored(r.upload(p, pages[n]))
			}
			if current, _ := source.Text(source.CurrentText); current.Copy != blob.Hash(whole) || len(source.Texts) != 3 || source.Title != second.Title {
				r.Errorf("order %v: %q has %d texts, and %+v is current", order, source.Title, len(source.Texts), current)
			}
		}
		r.wantRequests("/", 0)
	})
}

func TestBadInputIsRefusedAndTheRestGoesOn(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.Offline = true
		p := r.start()
		for ref, words := range map[string]string{"": "not an arXiv id", "10.1000/xyz": "--offline", "file:///a": "starts with http", "https://arxiv.org/list/cs": "not a link", fern: "--offline"} {
			if _, err := p.Intake.AddRef(r.Context(), "", ref); !errors.Is(err, intake.ErrBadRef) || !strings.Contains(err.Error(), words) {
				r.Errorf("AddRef(%q) gives %v, want %q", ref, err, words)
			}
		}
		if _, err := p.Intake.AddFile(r.Context(), "", intake.Upload{Data: make([]byte, segment.MaxBytes+1)}); !errors.Is(err, segment.ErrTooLarge) {
			r.Errorf("an oversized file gives %v", err)
		}
		blank, image, good := r.upload(p, nil), r.upload(p, []byte("\x89PNG\r\n\x1a\n\x00\x00")), r.upload(p, arxivtest.Invent(fern).Page())
		r.failsWith(blank, segment.ErrNoText.Error())
		r.failsWith(image, segment.ErrUnsupported.Error())
		r.stored(good)
		r.wantSources(1)
	})
}

func TestCorpusIsStored(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus/arxiv-html"), "*.html"))
	eachRig(t, func(r *rig) {
		r.Offline = true
		p := r.start()
		var submissions []*graph.Submission
		for _, path := range paths {
			data, err := os.ReadFile(path)
			r.must(err)
			submissions = append(submissions, r.upload(p, data))
		}
		for i, submission := range submissions {
			if source, want := r.stored(submission), graph.SchemeArxiv+filepath.Base(paths[i])[:10]; source.ID != want {
				r.Errorf("%s is stored as %s", want, source.ID)
			}
		}
		r.wantSources(29)
	})
}
