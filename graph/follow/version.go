package follow

import (
	"fmt"
	"hash/fnv"
	"io/fs"
	"math"
	"strings"
	"sync"
)

// mixedVersions marks a cursor that two builds have moved in turn. No rule has it, so the next process to start replays the log.
const mixedVersions = math.MaxInt32

// VersionOf makes a rule's version from the embedded code, word lists and weights that decide what it derives.
// Tests are left out, and so are the line endings that a checkout on Windows adds. The files are read when it is first needed.
func VersionOf(sources ...fs.FS) func() int {
	return sync.OnceValue(func() int {
		sum := fnv.New32a()
		for _, source := range sources {
			// Embedded files can always be read.
			_ = fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, _ error) error {
				if !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
					content, _ := fs.ReadFile(source, name)
					_, _ = fmt.Fprintf(sum, "%s\x00%s\x00", name, strings.ReplaceAll(string(content), "\r", ""))
				}
				return nil
			})
		}
		return int(sum.Sum32() % mixedVersions)
	})
}
