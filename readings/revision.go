package readings

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// Revision names the state of what an edit replaces. An edit may send back the one that it
// started from, and is refused if that has changed. Writes to other fields do not disturb it.
func Revision(state ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(state, "\x00")))
	return hex.EncodeToString(sum[:6])
}

// unchanged refuses an edit that started from another revision. The message says what stands now.
func unchanged(sent, present, format string, args ...any) error {
	if sent == "" || sent == present {
		return nil
	}
	return &Refusal{Why: ErrStale, Revision: present, Message: fmt.Sprintf(format, args...) + " Nothing was saved; send yours again if it should stand."}
}
