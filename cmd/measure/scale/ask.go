package scale

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"stemma/cmd/internal/app"
	"stemma/graph"
	"stemma/graph/vectors"
	"stemma/readings"
	"stemma/readings/assist/model/local"
	"stemma/readings/assist/model/local/download"
	"stemma/readings/questions"
)

const questionsAsked = 8

// asking times a table in this process, on each size of library. The real models rank and judge. Nobody can wait
// for them to embed so many papers, so the vectors are made up.
func (b *bench) asking(ctx context.Context) (err error) {
	models := local.Open(local.Config{Cache: download.UserCache()})
	defer func() { err = errors.Join(err, models.Close()) }()
	if !models.Ready() {
		return errors.New("the local models are missing; run `stemma models pull`")
	}
	var apps []*app.App
	defer func() {
		for _, a := range apps {
			err = errors.Join(err, a.Close(ctx))
		}
	}()
	for _, size := range b.sizes {
		a, err := b.openCopy(ctx, size, madeUpVectors{models})
		if err != nil {
			return err
		}
		apps = append(apps, a)
		if err := makeVectors(ctx, a); err != nil {
			return err
		}
	}
	statements, err := claimsToAsk(ctx, apps[0])
	if err != nil {
		return err
	}
	first, whole, rows := make([]times, len(apps)), make([]times, len(apps)), make([]int, len(apps))
	for i, statement := range statements {
		for at, a := range apps {
			start := time.Now()
			table, err := a.Questions.Ask(ctx, readings.Caller{Owner: true}, questions.Question{Text: statement}, func(questions.Table) {
				if len(first[at]) == i {
					first[at] = append(first[at], time.Since(start))
				}
			})
			if err != nil {
				return fmt.Errorf("ask %q: %w", statement, err)
			}
			whole[at], rows[at] = append(whole[at], time.Since(start)), rows[at]+len(table.Rows)
		}
	}
	fmt.Printf("at %v papers, with %v rows in %d tables\n", b.sizes, rows, len(statements))
	printRow("first passages, median", first, times.median)
	printRow("whole table, median", whole, times.median)
	return nil
}

// openCopy keeps the made-up vectors out of a library that is kept for later runs.
func (b *bench) openCopy(ctx context.Context, size int, models madeUpVectors) (*app.App, error) {
	original, err := b.libraryOf(ctx, size)
	if err != nil {
		return nil, err
	}
	s, err := b.install(ctx, "embedded")
	if err != nil {
		return nil, err
	}
	if err := os.CopyFS(s.data, os.DirFS(original)); err != nil {
		return nil, err
	}
	return app.Open(ctx, app.Config{Data: s.data, Offline: true, Idle: true, LocalModels: app.ModelSettings{StandIn: models}}, os.Stderr)
}

func makeVectors(ctx context.Context, a *app.App) error {
	const page = 100
	if _, err := a.Index.Await(ctx, time.Hour); err != nil {
		return err
	}
	err := graph.SourcesByAdded.EachPage(ctx, a.Graph, page, func(sources []*graph.Source) error {
		for _, source := range sources {
			if _, err := a.Questions.Vectors.Ensure(ctx, source.CurrentText, madeUpVectors{}); err != nil {
				return err
			}
		}
		return nil
	}, string(graph.SourceStored))
	return errors.Join(err, a.Index.CatchUpVectors(ctx))
}

// claimsToAsk gives the wordings of some of a library's claims, so that its papers have something to say.
func claimsToAsk(ctx context.Context, a *app.App) (statements []string, _ error) {
	page, err := graph.Every[graph.Claim]().Page(ctx, a.Graph, graph.Paging{Limit: 10 * questionsAsked})
	for _, claim := range page.Items {
		if _, refused := questions.Understand(questions.Question{Text: claim.Wording}); refused == nil && len(statements) < questionsAsked {
			statements = append(statements, claim.Wording)
		}
	}
	if err == nil && len(statements) == 0 {
		err = errors.New("the library has no claim that can be asked")
	}
	return statements, err
}

// madeUpVectors are the real models, except that a text's vector is the sum of a random direction for each word.
type madeUpVectors struct{ *local.Models }

func (madeUpVectors) Embed(_ context.Context, texts []string) (all [][]float32, _ error) {
	for _, text := range texts {
		sum, squares := make([]float32, vectors.Dimensions), 1e-9
		for word := range strings.FieldsSeq(strings.ToLower(text)) {
			seed := fnv.New64a()
			_, _ = seed.Write([]byte(word))
			random := rand.NewPCG(seed.Sum64(), 0)
			for i := range sum {
				sum[i] += float32(int8(random.Uint64()))
			}
		}
		for _, value := range sum {
			squares += float64(value * value)
		}
		for i := range sum {
			sum[i] /= float32(math.Sqrt(squares))
		}
		all = append(all, sum)
	}
	return all, nil
}
