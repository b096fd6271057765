package tokenizer

import (
	"bytes"
	"slices"
	"strings"
)

// A piece is an entry of a vocabulary.
type piece struct {
	text string
	id   int32
}

const (
	root int32 = 0
	// none stands for no node and for no piece.
	none int32 = -1
)

// A trie finds the pieces that a text begins with. Its nodes are numbered breadth first, so the
// children of a node are neighbours, and a node takes nine bytes.
type trie struct {
	labels   []byte  // the byte that leads to each node
	ids      []int32 // the piece that ends at each node, or none
	children []int32 // node n has the children from children[n] up to children[n+1]
}

func newTrie(pieces []piece) *trie {
	slices.SortFunc(pieces, func(a, b piece) int { return strings.Compare(a.text, b.text) })
	t := &trie{labels: []byte{0}}
	// Each group holds the pieces below one node, which share their first depth bytes.
	level := [][]piece{pieces}
	var next [][]piece
	for depth := 0; len(level) > 0; depth++ {
		for _, group := range level {
			id := none
			for len(group) > 0 && len(group[0].text) == depth {
				id, group = group[0].id, group[1:]
			}
			t.ids = append(t.ids, id)
			t.children = append(t.children, int32(len(t.labels)))
			for len(group) > 0 {
				label, n := group[0].text[depth], 1
				for n < len(group) && group[n].text[depth] == label {
					n++
				}
				t.labels = append(t.labels, label)
				next, group = append(next, group[:n]), group[n:]
			}
		}
		level, next = next, level[:0]
	}
	t.children = append(t.children, int32(len(t.labels)))
	return t
}

// child returns the node that label leads to from node, or none.
func (t *trie) child(node int32, label byte) int32 {
	first := t.children[node]
	i := bytes.IndexByte(t.labels[first:t.children[node+1]], label)
	if i < 0 {
		return none
	}
	return first + int32(i)
}

// longest follows text from node, and returns the last piece on the way with the bytes that it took.
// The size is 0 if there is no piece.
func (t *trie) longest(node int32, text []byte) (id int32, size int) {
	for i, label := range text {
		if node = t.child(node, label); node == none {
			break
		}
		if t.ids[node] != none {
			id, size = t.ids[node], i+1
		}
	}
	return id, size
}
