package graph

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"strings"
)

// Key names a node for good: its kind's prefix, an underscore and 20 characters.
type Key string

// Label names a kind of record, as Cypher shows it.
type Label string

// 100 bits: no two keys meet by chance, even among all the references of arXiv.
const keyLength = 20

// NewKey makes a key that owes nothing to the record's content.
func NewKey(label Label) Key {
	return keyFor(label, rand.Text())
}

// KeyOf makes the same key for the same parts, so that repeated work meets its first result.
func KeyOf(label Label, parts ...string) Key {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return keyFor(label, base32.StdEncoding.EncodeToString(sum[:]))
}

func keyFor(label Label, letters string) Key {
	kind, _ := KindOf(label)
	return Key(kind.Prefix + "_" + strings.ToLower(letters[:keyLength]))
}

// Label gives the kind of record that the key names, or "" if it is no key.
func (k Key) Label() Label {
	prefix, _, _ := strings.Cut(string(k), "_")
	for _, kind := range kinds {
		if kind.Prefix == prefix {
			return kind.Label
		}
	}
	return ""
}
