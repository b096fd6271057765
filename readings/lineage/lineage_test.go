package lineage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/lineage"
	"stemma/readings/sources"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func service(g *graph.Graph) lineage.Service {
	return lineage.Service{Library: readings.Library{Graph: g}}
}

// tradition is one claim, with a source and an instance for each name that its links mention.
type tradition struct {
	claim     *graph.Claim
	steward   *graph.Account
	instances map[string]*graph.Instance
}

// handDown stores links written as "b>A": b repeats A. A capital holds the claim as its own finding, and a small letter
// reports it. In place of >, ? is a suggested repetition, = a confirmation, ! a misattribution and ~ a copy.
func handDown(t testing.TB, g *graph.Graph, links ...string) tradition {
	t.Helper()
	fresh := func(label graph.Label) graph.Meta { return graph.Meta{Key: graph.NewKey(label)} }
	tr := tradition{
		claim:   &graph.Claim{Meta: fresh(graph.LabelClaim), Standing: graph.Accepted},
		steward: &graph.Account{Meta: fresh(graph.LabelAccount)}, instances: map[string]*graph.Instance{},
	}
	records, now := []graph.Record{tr.claim, tr.steward}, graph.TimeOf(time.Now())
	instance := func(name string) *graph.Instance {
		if tr.instances[name] == nil {
			source := &graph.Source{Meta: fresh(graph.LabelSource), ID: name, State: graph.SourceStored}
			made := &graph.Instance{Meta: fresh(graph.LabelInstance), Source: source.Key, Claim: tr.claim.Key, Stance: graph.Affirms, Voice: graph.Own, Standing: graph.Accepted, Created: now}
			if name == strings.ToLower(name) {
				made.Voice = graph.Reported
			}
			tr.instances[name], records = made, append(records, source, made)
		}
		return tr.instances[name]
	}
	for _, written := range links {
		at := strings.IndexAny(written, ">?=!~")
		from, on := instance(written[:at]), instance(written[at+1:])
		link := &graph.Link{
			Meta: fresh(graph.LabelLink), Source: from.Source, Quote: written, Instance: from.Key, On: on.Source, OnInstance: on.Key,
			Relation: graph.Repeats, Fidelity: graph.Strengthened, Standing: graph.Accepted, Steward: tr.steward.Key, Created: now,
		}
		switch written[at] {
		case '?':
			link.Standing = graph.Suggested
		case '=':
			link.Relation = graph.Confirms
		case '~':
			link.Key, link.Relation, link.Quote, link.Instance, link.OnInstance = graph.CopyKey(from.Source, on.Source), graph.Republishes, "", "", ""
		case '!':
			link.Fidelity = graph.Misattributed
		}
		records = append(records, link)
	}
	for batch := range slices.Chunk(records, 1500) {
		if err := g.Update(t.Context(), "", func(tx *graph.Tx) error {
			tx.Put(batch...)
			tx.Log(graph.Event{Kind: "test"})
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	return tr
}

func (tr tradition) source(name string) string { return string(tr.instances[name].Source) }

func TestOriginsAndCircles(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		g := graph.New(b.OpenStore(t), time.Now)
		for links, want := range map[string]string{
			"c>b b>A":             "A origin, b repetition, c repetition",
			"b>A c>A d>b d>c":     "A origin, b repetition, c repetition, d repetition",
			"c>A c>B":             "A origin, B origin, c repetition",
			"B>A c>A c>B":         "A origin, B repetition, c repetition",
			"B=A c>A":             "A origin, B independent, c repetition",
			"B~A c>A c>B":         "A origin, B repetition, c repetition",
			"c>b":                 "b untraced, c repetition",
			"b?A":                 "A independent, b untraced",
			"b!A":                 "A independent, b repetition",
			"a>b b>c c>a":         "a repetition, b repetition, c repetition, circle of 3 grounded=false suggested=false",
			"b>c c>b c>A":         "A origin, b repetition, c repetition, circle of 2 grounded=true suggested=false",
			"a>b b>a b>c c?a":     "a repetition, b repetition, c untraced, circle of 2 grounded=false suggested=false, circle of 3 grounded=false suggested=true",
			"a>b b>a c>d d>c c>a": "a repetition, b repetition, c repetition, d repetition, circle of 2 grounded=false suggested=false, circle of 2 grounded=false suggested=false",
		} {
			claimMap, err := service(g).ClaimMap(t.Context(), handDown(t, g, strings.Fields(links)...).claim.Key, 60)
			var got []string
			for _, source := range claimMap.Sources {
				got = append(got, source.ID+" "+string(source.Role))
			}
			for _, circle := range claimMap.Circles {
				got = append(got, fmt.Sprintf("circle of %d grounded=%t suggested=%t", len(circle.Sources), circle.Grounded, circle.Suggested))
			}
			if err != nil || strings.Join(got, ", ") != want {
				t.Errorf("%s gives %q, want %q: %v", links, got, want, err)
			}
		}
	})
}

func star(n int) (links []string) {
	for i := range n {
		links = append(links, fmt.Sprintf("r%d>A", i))
	}
	return links
}

// lattice has layers of four sources, each of which draws on all four of the layer before: 4^layers paths to the origin.
func lattice(layers int) []string {
	links := star(4)
	for i := 4; i < 4*layers; i++ {
		for on := range 4 {
			links = append(links, fmt.Sprintf("r%d>r%d", i, i/4*4-4+on))
		}
	}
	return links
}

// lineageViews holds what all the views say of a tradition's origin A, and of its source r1.
type lineageViews struct {
	claimMap lineage.ClaimMap
	lineage  lineage.SourceLineage
	walk     lineage.Walk
	path     lineage.Path
}

func readLineage(t testing.TB, g *graph.Graph, tr tradition) (v lineageViews) {
	t.Helper()
	ctx, reader := t.Context(), service(g)
	var errs [4]error
	v.claimMap, errs[0] = reader.ClaimMap(ctx, tr.claim.Key, 60)
	v.lineage, errs[1] = sources.Service{Library: reader.Library}.SourceLineage(ctx, tr.source("A"))
	v.walk, errs[2] = reader.Walk(ctx, tr.source("A"), graph.In, lineage.Route{}, lineage.MaxWalkDepth, 500)
	v.path, errs[3] = reader.Path(ctx, tr.source("r1"), tr.source("A"), lineage.Route{})
	if errs != [4]error{} {
		t.Fatal(errs)
	}
	return v
}

func TestLineageCostsAFixedNumberOfReads(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		store := &testenv.ReadCounter{Store: b.OpenStore(t)}
		g := graph.New(store, time.Now)
		var fewest int
		for _, shape := range []struct {
			links []string
			want  string
		}{
			{star(2), "3 of 3 sources, 1 origin, 2 links in, 2 downstream, 3 walked, cut false false false"},
			{lattice(12), "49 of 49 sources, 1 origin, 4 links in, 48 downstream, 49 walked, cut false false false"},
			{append(star(2), "r0>r1", "r1>r0"), "3 of 3 sources, 1 origin, 2 links in, 2 downstream, 3 walked, cut false false false"},
			{star(1100), "60 of 1001 sources, 1 origin, 1100 links in, 1000 downstream, 501 walked, cut true true true"},
		} {
			tr := handDown(t, g, shape.links...)
			store.Reads = 0
			v := readLineage(t, g, tr)
			got := fmt.Sprint(len(v.claimMap.Sources), " of ", min(1001, v.claimMap.Totals.Sources), " sources, ", len(v.claimMap.Origins), " origin, ", v.lineage.DrawnOnBy.Links, " links in, ",
				v.lineage.Structure.Downstream, " downstream, ", len(v.walk.Sources), " walked, cut ", v.claimMap.Truncated, v.lineage.Truncated, v.walk.Truncated)
			if got != shape.want || len(v.path.Sources) != 2 || v.claimMap.Sources[0].ID != "A" {
				t.Errorf("got %s, want %s; the path is %+v", got, shape.want, v.path)
			}
			if fewest == 0 {
				fewest = store.Reads
			} else if store.Reads != fewest {
				t.Errorf("%d links took %d reads, and 2 took %d", len(shape.links), store.Reads, fewest)
			}
			all, err := service(g).OverstatedBy(t.Context(), tr.claim.Key)
			if err != nil || len(all) != len(shape.links) {
				t.Errorf("%d of %d overstatements are listed: %v", len(all), len(shape.links), err)
			}
		}
		t.Logf("the four views take %d reads", fewest)
	})
}

func TestAPathIsFoundBeyondTheLimitOfOneWalk(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		g := graph.New(b.OpenStore(t), time.Now)
		var links []string
		for i := range 110 {
			links = append(links, fmt.Sprintf("r%d>r%d", i+1, i))
		}
		tr, reader := handDown(t, g, links...), service(g)
		path, err := reader.Path(t.Context(), tr.source("r70"), tr.source("r0"), lineage.Route{})
		if err != nil || len(path.Sources) != 71 || len(path.Ties) != 70 || path.Sources[70].Parent != "r1" {
			t.Errorf("the path over 70 links is %+v: %v", path, err)
		}
		if path, err = reader.Path(t.Context(), tr.source("r110"), tr.source("r0"), lineage.Route{}); err != nil || path.Found || !path.Truncated {
			t.Errorf("the path over 110 links is %+v: %v", path, err)
		}
	})
}

func BenchmarkLineageViews(b *testing.B) {
	for name, links := range map[string][]string{"star-1000": star(1000), "star-10000": star(10_000), "lattice-12": lattice(12)} {
		b.Run(name, func(b *testing.B) {
			g := graph.New(testenv.Embedded(b).OpenStore(b), time.Now)
			tr := handDown(b, g, links...)
			for b.Loop() {
				readLineage(b, g, tr)
			}
		})
	}
}
