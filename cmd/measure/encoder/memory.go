package encoder

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local"
	"stemma/readings/assist/model/local/download"
)

// measureMemory loads all the models, gives every core the longest inputs, and prints what Linux says that the process holds.
func measureMemory(ctx context.Context, cache download.Cache) error {
	models := local.Open(local.Config{Cache: cache})
	defer models.Close()
	long := strings.Repeat("The treatment lowered blood pressure in older adults. ", 60)
	cores := runtime.GOMAXPROCS(0)
	texts := slices.Repeat([]string{long}, 4*cores)
	_, embedErr := models.Embed(ctx, texts)
	_, rankErr := models.Rank(ctx, "Does it work?", texts)
	_, entailErr := models.Entail(ctx, slices.Repeat([]model.Pair{{Premise: long, Hypothesis: "It works."}}, cores))
	if err := errors.Join(embedErr, rankErr, entailErr); err != nil {
		return err
	}
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return fmt.Errorf("memory is measured only on Linux; leave it out of -parts: %w", err)
	}
	sizes := map[string]string{}
	for line := range strings.Lines(string(status)) {
		var name string
		var kilobytes int64
		if _, err := fmt.Sscanf(line, "%s %d kB", &name, &kilobytes); err == nil {
			sizes[name] = download.Megabytes(kilobytes << 10)
		}
	}
	fmt.Printf("Resident with all models loaded and used on %d cores: %s, and %s at the peak\n", cores, sizes["VmRSS:"], sizes["VmHWM:"])
	return nil
}
