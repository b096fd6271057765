package mcp

import (
	"stemma/readings"
	"stemma/segment"
)

// A list in a reply ends once it has listBytes of JSON. The others bound one value, in characters.
const (
	listBytes = 16_000
	maxTitle  = 300
	maxQuote  = 1000
	maxNote   = 1000
)

func short(text string, most int) string { return segment.Shorten(text, most) }

// Resume is the input of a tool whose list may take several replies. Embedded types are exported, or the schema passes them over.
type Resume struct {
	From int `json:"from,omitempty" jsonschema:"The next of the reply before, to go on from there."`
}

// Rest says how much of a list a reply left out.
type Rest struct {
	Total int `json:"total"`
	Next  int `json:"next,omitempty" jsonschema:"If this is there, the list goes on: call again with it as from."`
}

// part gives the items that fit in one reply, and at least one.
func part[T, U any](items []T, resume Resume, convert func(T) U) ([]U, Rest, error) {
	if resume.From < 0 || resume.From > len(items) {
		return nil, Rest{}, readings.Invalid("from", "The list has %d items, so from cannot be %d.", len(items), resume.From)
	}
	taken, rest, size := []U{}, Rest{Total: len(items)}, 0
	for i, item := range items[resume.From:] {
		converted := convert(item)
		if size += sizeOf(converted); size > listBytes && i > 0 {
			rest.Next = resume.From + i
			break
		}
		taken = append(taken, converted)
	}
	return taken, rest, nil
}

func first[T any](items []T, most int) []T { return items[:min(len(items), most)] }
