package ingest

import (
	"go/build"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

// The packages that hold records and texts are left out: their changes come with migrations, not with replays.
func TestARulesVersionCoversEveryPackageThatItJudgesWith(t *testing.T) {
	for _, rule := range []string{"citations", "copies", "lineage", "match"} {
		version, err := os.ReadFile(filepath.Join(rule, "version.go"))
		if err != nil {
			t.Fatal(err)
		}
		seen := map[string]bool{}
		for left := []string{"ingest/" + rule}; len(left) > 0; left = left[1:] {
			pkg, err := build.ImportDir(filepath.Join("..", left[0]), 0)
			if err != nil {
				t.Fatal(err)
			}
			for _, imported := range pkg.Imports {
				dir, ours := strings.CutPrefix(imported, "stemma/")
				if !ours || dir == "segment" || strings.HasPrefix(dir, "graph") || seen[dir] {
					continue
				}
				if seen[dir], left = true, append(left, dir); !strings.Contains(string(version), path.Base(dir)+".Code") {
					t.Errorf("%s/version.go leaves out %s", rule, dir)
				}
			}
		}
	}
}
