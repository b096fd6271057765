package divide

import (
	"bytes"
	"fmt"
	"slices"

	"golang.org/x/net/html/atom"

	"stemma/segment"
)

// harmlessFormatting is how many formatting tags a page may leave open, as careless pages do, at no cost.
const harmlessFormatting = 3

// checkTags refuses a page that would parse into too many nodes.
func checkTags(page []byte) error {
	if bytes.Count(page, []byte("<")) > segment.MaxTags {
		return fmt.Errorf("%w: it has more than %d tags", segment.ErrTooLarge, segment.MaxTags)
	}
	if repeatedTags(page) > segment.MaxTags {
		return fmt.Errorf("%w: it leaves formatting tags open that would repeat more than %d times", segment.ErrTooLarge, segment.MaxTags)
	}
	return nil
}

// repeatedTags estimates the copies that a parser makes. HTML repeats each unclosed
// formatting tag in every later paragraph, so that 20 kB can parse into 140 MB.
func repeatedTags(page []byte) int {
	open := map[atom.Atom]int{}
	unclosed, copies := 0, 0
	for tag := range bytes.SplitSeq(page, []byte("<")) {
		tag, closes := bytes.CutPrefix(tag, []byte("/"))
		switch name := nameOf(tag); {
		case !slices.Contains(formatting, name):
			copies += max(unclosed-harmlessFormatting, 0)
		case !closes:
			open[name]++
			unclosed++
		case open[name] > 0:
			open[name]--
			unclosed--
		}
	}
	return copies
}

// nameOf reads a short name at the start of a tag. A tokenizer would add a third to the cost of dividing.
func nameOf(tag []byte) atom.Atom {
	var name [len("strong") + 1]byte
	n := 0
	for ; n < len(tag) && n < len(name) && tag[n] > '/' && tag[n] != '>'; n++ {
		name[n] = tag[n] | ('a' - 'A')
	}
	return atom.Lookup(name[:n])
}

// formatting leaves out links, since each closes the one before.
var formatting = []atom.Atom{atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U}
