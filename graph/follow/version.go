package follow

import (
	"fmt"
	"hash/fnv"
	"io/fs"
	"math"
	"strings"
)

// mixedVersions marks a cursor that two builds have moved in turn. No rule has it, so the next process to start replays the log.
const mixedVersions = math.MaxInt32

// VersionOf makes a rule's version from the embedded code, word lists and weights that decide what it derives.
// Tests are left out, and so are the line endings that a checkout on Windows adds.
func VersionOf(sources ...fs.FS) int {
	sum := fnv.New32a()
	for _, source := range sources {
		names, _ := fs.Glob(source, "*") // embedded files can always be read
		for _, name := range names {
			if !strings.HasSuffix(name, "_test.go") {
				content, _ := fs.ReadFile(source, name)
				_, _ = fmt.Fprintf(sum, "%s\x00%s\x00", name, strings.ReplaceAll(string(content), "\r", ""))
			}
		}
	}
	return int(sum.Sum32() % mixedVersions)
}
