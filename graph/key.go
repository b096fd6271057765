package graph

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"slices"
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

// Keys picks a key from each item.
func Keys[T any](items []T, pick func(T) Key) []Key {
	keys := make([]Key, len(items))
	for i, item := range items {
		keys[i] = pick(item)
	}
	return keys
}

// KeyOfRecord gives the key of a record of any kind.
func KeyOfRecord[R Record](record R) Key { return record.meta().Key }

// RecordKeys lists the records' own keys.
func RecordKeys[R Record](records []R) []Key { return Keys(records, KeyOfRecord) }

// Vias lists the records that assert the edges.
func Vias(edges []Edge) []Key { return Keys(edges, func(edge Edge) Key { return edge.Via }) }

// Labelled keeps the keys that have one of the labels.
func Labelled(keys []Key, labels ...Label) []Key {
	return slices.DeleteFunc(slices.Clone(keys), func(key Key) bool { return !slices.Contains(labels, key.Label()) })
}

// Distinct gives each item once, in order.
func Distinct[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}
