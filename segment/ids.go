package segment

import (
	"strconv"
	"strings"
)

const maxIDLength = 100

// IDs hands out the ids of one text. The zero value is ready.
type IDs struct {
	// uses counts how often each id was asked for.
	uses map[string]int
}

// Claim gives wish if it is safe and free, and otherwise the nearest id that is.
func (ids *IDs) Claim(wish string) string {
	if ids.uses == nil {
		ids.uses = map[string]int{}
	}
	base := strings.Map(func(r rune) rune {
		if safeInID(r) {
			return r
		}
		return '_'
	}, wish[:min(len(wish), maxIDLength)])
	if strings.Trim(base, ".") == "" {
		base = "p"
	}
	id := base
	for ids.uses[id] > 0 {
		ids.uses[base]++
		id = base + "-" + strconv.Itoa(ids.uses[base])
	}
	ids.uses[id] = 1
	return id
}

func safeInID(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '.' || r == '-' || r == '_'
}
