// Search measures nDCG@10 on SciFact as a user would meet it: it adds the abstracts
// with the stemma program, and types each claim into the API of a running server.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"stemma/cmd/measure/labelled"
)

const depth = 10

func main() {
	program := flag.String("stemma", "stemma", "the program to measure")
	split := flag.String("split", "dev", "the claims to ask: dev, or train for tuning")
	data := flag.String("data", "", "a data folder to keep, so that a later run need not add the abstracts again")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("give the folder that holds scifact.zip and claims_dev.jsonl")
	}
	if err := measure(context.Background(), *program, flag.Arg(0), *split, *data); err != nil {
		log.Fatal(err)
	}
}

func measure(ctx context.Context, program, set, split, data string) error {
	claims, err := labelled.JSONLines[claim](filepath.Join(set, "claims_"+split+".jsonl"))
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
	address, stop, err := serve(stemma("serve", "--listen", "127.0.0.1:0"))
	if err != nil {
		return err
	}
	defer stop()
	sum := 0.0
	for _, claim := range claims {
		ranked, err := ask(ctx, address, claim.Text, numbers)
		if err != nil {
			return fmt.Errorf("search for %q: %w", claim.Text, err)
		}
		sum += ndcg(ranked, claim.Cited)
	}
	fmt.Printf("SciFact %s: nDCG@%d %.4f, %d claims, %d abstracts\n", split, depth, sum/float64(len(claims)), len(claims), len(numbers))
	return nil
}

func serve(server *exec.Cmd) (address string, stop func(), err error) {
	out, err := server.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := server.Start(); err != nil {
		return "", nil, err
	}
	stop = func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() }
	loopback := regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if address = loopback.FindString(lines.Text()); address != "" {
			return address, stop, nil
		}
	}
	stop()
	return "", nil, errors.New("the server ended before it listened")
}

// ask gives the abstracts in the order in which the search page lists their sources.
func ask(ctx context.Context, server, words string, numbers map[string]int) (ranked []int, err error) {
	query := url.Values{"q": {words}, "per_source": {"1"}, "limit": {strconv.Itoa(depth)}, "wait": {"600"}}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, server+"/api/v1/search?"+query.Encode(), nil)
	if err != nil {
		return nil, err
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	var results struct {
		Items      []struct{ Source string }
		Incomplete bool
	}
	if err := json.NewDecoder(reply.Body).Decode(&results); err != nil || reply.StatusCode != http.StatusOK || results.Incomplete {
		return nil, errors.Join(fmt.Errorf("no complete results: %s", reply.Status), err)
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
