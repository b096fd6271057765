package match

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/graph/follow"
	"stemma/graph/store/sqlite"
	"stemma/readings/assist/sameclaim"
	"stemma/search"
)

// rig is a graph with its index, and a clock that a test can move.
type rig struct {
	t       *testing.T
	graph   *graph.Graph
	index   *search.Index
	byWords *follow.Follower
	ahead   atomic.Int64
}

func newRig(t *testing.T) *rig {
	r, dir := &rig{t: t}, t.TempDir()
	store, err := sqlite.Open(t.Context(), dir+"/graph.db")
	r.check(err)
	r.graph = graph.New(store, func() time.Time { return time.Now().Add(time.Duration(r.ahead.Load())) })
	blobs, err := blob.New(blob.Folder(dir + "/blobs"))
	r.check(err)
	r.index, err = search.Open(t.Context(), dir+"/index", r.graph, blobs, search.Models{}, slog.Default())
	r.check(err)
	t.Cleanup(func() { r.check(errors.Join(r.index.Close(), store.Close())) })
	r.byWords = r.follower(Rule(r.graph, r.index))
	return r
}

func (r *rig) follower(rules ...follow.Rule) *follow.Follower {
	return follow.New(r.graph, slog.Default(), rules...)
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// extract stores a source that makes one claim.
func (r *rig) extract(wording string) {
	r.check(r.graph.Update(r.t.Context(), "", func(tx *graph.Tx) error {
		meta := func(label graph.Label) graph.Meta { return graph.Meta{Key: graph.NewKey(label)} }
		source := &graph.Source{Meta: meta(graph.LabelSource)}
		claim := &graph.Claim{Meta: meta(graph.LabelClaim), Wording: wording, Standing: graph.Suggested, Origin: graph.Origin{Program: "test"}, Created: tx.Now}
		tx.Put(source, claim, &graph.Instance{Meta: meta(graph.LabelInstance), Source: source.Key, Claim: claim.Key, Standing: graph.Suggested, Created: tx.Now})
		tx.Log(graph.Event{Kind: graph.EventClaimsExtracted})
		return nil
	}))
}

// state tells the merges and the matches by their wordings.
func (r *rig) state() string {
	ctx := r.t.Context()
	all, err := graph.Every[graph.Claim]().All(ctx, r.graph)
	r.check(err)
	matches, err := graph.Every[graph.ClaimMatch]().All(ctx, r.graph)
	r.check(err)
	wordings := map[graph.Key]string{}
	for _, claim := range all {
		wordings[claim.Key] = claim.Wording
	}
	var lines []string
	for _, claim := range all {
		if claim.MergedInto != "" {
			lines = append(lines, claim.Wording+" => "+wordings[claim.MergedInto])
		}
	}
	for _, match := range matches {
		a, b := wordings[match.Claim], wordings[match.Other]
		lines = append(lines, fmt.Sprintf("%s ~ %s %s, opposite %t, judged %v", min(a, b), max(a, b), match.Origin.Program, match.Opposite, match.Judged))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func (r *rig) expect(lines ...string) {
	r.t.Helper()
	if got, want := r.state(), strings.Join(lines, "\n"); got != want {
		r.t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTheOrderOfArrivalDoesNotMatter(t *testing.T) {
	wordings := []string{
		"Shade aids fern growth.", "Shade aids fern growth", "shade aids fern growth.", "Shade aids fern growth.", "Shade never aids fern growth.",
		"Our method beats the baselines.", "Our method beats the baselines.",
	}
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // A seeded shuffle.
	for range 8 {
		r := newRig(t)
		for _, i := range random.Perm(len(wordings)) {
			if r.extract(wordings[i]); random.IntN(2) == 0 {
				r.check(r.byWords.CatchUp(t.Context()))
			}
		}
		r.check(r.byWords.CatchUp(t.Context()))
		r.expect(
			"Shade aids fern growth ~ Shade never aids fern growth. word matcher, opposite true, judged <nil>",
			"Shade aids fern growth. => Shade aids fern growth",
			"Shade aids fern growth. => Shade aids fern growth",
			"shade aids fern growth. => Shade aids fern growth")
	}
}

func TestMoreTwinsThanCandidatesBecomeOneClaim(t *testing.T) {
	r := newRig(t)
	const twins = 2*candidatesByWords + 5
	for range twins {
		r.extract("Shade aids fern growth.")
	}
	r.check(r.byWords.CatchUp(t.Context()))
	r.expect(slices.Repeat([]string{"Shade aids fern growth. => Shade aids fern growth."}, twins-1)...)
}

// scripted places texts about ferns or bracken together, and judges them the same unless one has a number.
type scripted struct {
	failure error
	asked   int
}

func (*scripted) Name() string { return "tiny" }

func (s *scripted) Embed(_ context.Context, texts []string) ([][]float32, error) {
	s.asked++
	if strings.Contains(texts[0], "fern") || strings.Contains(texts[0], "Bracken") {
		return [][]float32{{-0.3, 0.01}}, s.failure
	}
	return [][]float32{{0, 2}}, s.failure
}

func (s *scripted) Judge(_ context.Context, claim, other string) (sameclaim.Judgement, error) {
	if s.asked++; strings.Contains(claim+other, "%") {
		return sameclaim.Judgement{Verdict: sameclaim.Different, Reason: "Sizes."}, s.failure
	}
	return sameclaim.Judgement{Verdict: sameclaim.Same, Reason: "Plants."}, s.failure
}

func TestModelsSuggestOnceTheyAnswer(t *testing.T) {
	r, model := newRig(t), &scripted{failure: errors.New("down")}
	for _, wording := range []string{"Shade aids fern growth.", "Shade aids fern growth by 9%.", "Bracken thrives out of the sun.", "Banks lend money."} {
		r.extract(wording)
	}
	consulting := r.follower(ModelRules(r.graph, r.index, sameclaim.Models{Embedder: model, Judge: model})...)
	for range 3 {
		if err := consulting.CatchUp(t.Context()); err == nil || model.asked != 1 {
			t.Fatalf("a dead model was asked %d times, and gave %v", model.asked, err)
		}
	}
	r.check(r.byWords.CatchUp(t.Context()))
	r.expect("Shade aids fern growth by 9%. ~ Shade aids fern growth. word matcher, opposite false, judged <nil>")

	model.failure = nil
	r.ahead.Add(int64(time.Minute))
	r.check(errors.Join(consulting.CatchUp(t.Context()), r.byWords.CatchUp(t.Context())))
	r.expect(
		"Bracken thrives out of the sun. ~ Shade aids fern growth. model tiny, opposite false, judged &{model tiny true Plants.}",
		"Shade aids fern growth by 9%. ~ Shade aids fern growth. word matcher, opposite false, judged &{model tiny false Sizes.}")

	model.failure = sameclaim.ErrUnusable
	r.extract("Dark corners suit a fern.")
	r.check(consulting.CatchUp(t.Context()))
}

func TestEmbeddingsSuggestWithoutAJudge(t *testing.T) {
	r := newRig(t)
	for _, wording := range []string{"Shade aids fern growth.", "Banks lend money.", "Bracken thrives out of the sun."} {
		// Each is met by a process that has only just started.
		r.extract(wording)
		r.check(r.follower(ModelRules(r.graph, r.index, sameclaim.Models{Embedder: &scripted{}})...).CatchUp(t.Context()))
	}
	r.expect("Bracken thrives out of the sun. ~ Shade aids fern growth. model tiny, opposite false, judged <nil>")
}
