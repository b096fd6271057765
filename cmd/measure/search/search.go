// Package search measures nDCG@10 on SciFact as a user would meet it: it adds the abstracts
// with the stemma program, and types each claim into the API of a running server.
package search

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"stemma/cmd/testenv"
	"stemma/web/client"
	"stemma/web/operations"

	"stemma/cmd/measure/dataset"
)

const depth = 10

// Command takes SciFact's folder.
func Command(flags *flag.FlagSet) func(context.Context) error {
	program := flags.String("stemma", "stemma", "the program to measure")
	split := flags.String("split", "dev", "the claims to ask: dev, or train for tuning")
	data := flags.String("data", "", "a data folder to keep, so that a later run need not add the abstracts again")
	return func(ctx context.Context) error {
		if flags.NArg() != 1 {
			return errors.New("give the folder that holds scifact.zip and claims_dev.jsonl")
		}
		return measure(ctx, *program, flags.Arg(0), *split, *data)
	}
}

func measure(ctx context.Context, program, set, split, data string) error {
	claims, err := dataset.SciFactClaims(set, dataset.Split(split))
	if err != nil {
		return err
	}
	articles, err := os.MkdirTemp("", "scifact")
	if err != nil {
		return err
	}
	defer os.RemoveAll(articles)
	numbers, err := writeArticles(filepath.Join(set, "scifact.zip"), articles)
	if err != nil {
		return err
	}
	if data == "" {
		data = articles + "-data"
		defer os.RemoveAll(data)
	}
	stemma := func(args ...string) *exec.Cmd {
		command := exec.CommandContext(ctx, program, append(args, "--offline", "--data", data)...) //nolint:gosec // The user names the program.
		command.Stderr = os.Stderr
		return command
	}
	if _, err := os.Stat(data); errors.Is(err, os.ErrNotExist) {
		if err := stemma("add", articles).Run(); err != nil {
			return fmt.Errorf("add the abstracts: %w", err)
		}
	}
	server, err := testenv.StartProcess(stemma("serve", "--listen", "127.0.0.1:0"))
	if err != nil {
		return err
	}
	defer server.Kill()
	api := &client.Client{HTTP: http.DefaultClient}
	if api.URL, err = server.Await(ctx, `Stemma is at (\S+)`); err != nil {
		return err
	}
	sum := 0.0
	for _, claim := range claims {
		ranked, err := ask(ctx, api, claim.Claim, numbers)
		if err != nil {
			return fmt.Errorf("search for %q: %w", claim.Claim, err)
		}
		sum += ndcg(ranked, claim.Cited)
	}
	fmt.Printf("SciFact %s: nDCG@%d %.4f, %d claims, %d abstracts\n", split, depth, sum/float64(len(claims)), len(claims), len(numbers))
	return server.Stop()
}

// ask gives the abstracts in the order in which the search page lists their sources.
func ask(ctx context.Context, api *client.Client, words string, numbers map[string]int) (ranked []int, err error) {
	query := url.Values{"q": {words}, "per_source": {"1"}, "limit": {strconv.Itoa(depth)}, "wait": {"600"}}
	results, err := client.Get[operations.Results](ctx, api, "/search?"+query.Encode())
	if err != nil {
		return nil, err
	} else if results.Incomplete {
		return nil, errors.New("the results are incomplete")
	}
	for _, hit := range results.Items {
		number, ok := numbers[hit.Source]
		if !ok || slices.Contains(ranked, number) {
			return nil, fmt.Errorf("%s is not of the set, or is listed twice", hit.Source)
		}
		ranked = append(ranked, number)
	}
	return ranked, nil
}

func ndcg(ranked, relevant []int) float64 {
	relevant = slices.Compact(slices.Sorted(slices.Values(relevant)))
	gain, ideal := 0.0, 0.0
	for i := range depth {
		discount := 1 / math.Log2(float64(i+2))
		if i < len(ranked) && slices.Contains(relevant, ranked[i]) {
			gain += discount
		}
		if i < len(relevant) {
			ideal += discount
		}
	}
	return gain / ideal
}
