package scale

import (
	"context"
	"errors"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"stemma/cmd/internal/app"
	"stemma/graph"
	"stemma/graph/vectors"
	"stemma/readings/assist/model/local"
)

// withMadeUpVectors opens the sites' folders in this process, and gives every text its vectors.
func withMadeUpVectors(ctx context.Context, sites []*site, models *local.Models, work func([]*app.App) error) (err error) {
	var apps []*app.App
	defer func() {
		for _, a := range apps {
			err = errors.Join(err, a.Close(ctx))
		}
	}()
	for _, s := range sites {
		a, err := app.Open(ctx, app.Config{Data: s.data, Offline: true, LocalModels: app.ModelSettings{StandIn: madeUpVectors{models}, StandInAsReal: true}}, os.Stderr)
		if err != nil {
			return err
		}
		apps = append(apps, a)
		if err := makeVectors(ctx, a); err != nil {
			return err
		}
	}
	return work(apps)
}

func makeVectors(ctx context.Context, a *app.App) error {
	const page = 100
	if _, err := a.Index.Await(ctx, time.Hour); err != nil {
		return err
	}
	err := graph.SourcesByAdded.EachPage(ctx, a.Graph, page, func(sources []*graph.Source) error {
		var all errgroup.Group
		all.SetLimit(runtime.GOMAXPROCS(0))
		for _, source := range sources {
			all.Go(func() error {
				_, err := a.Questions.Vectors.Ensure(ctx, source.CurrentText, madeUpVectors{})
				return err
			})
		}
		return all.Wait()
	}, string(graph.SourceStored))
	return errors.Join(err, a.Index.CatchUpVectors(ctx), a.Followers.Outlines.CatchUp(ctx))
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
			for eight := range slices.Chunk(sum, 8) {
				bits := random.Uint64()
				for i := range eight {
					eight[i] += float32(int8(bits >> (8 * i)))
				}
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
