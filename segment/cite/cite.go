// Package cite writes the citation marks of a manuscript that cites by key, and lists the works that it cites.
// Marks give author and year whatever the manuscript's style, so that a sentence reads the same from every format.
package cite

import (
	"cmp"
	"strconv"
	"strings"

	"stemma/segment"
	"stemma/segment/names"
)

// Form says how a citation stands in its sentence.
type Form int

// The forms.
const (
	// Parenthetical is "(Smith et al., 2020; Lee and Wu, 2019)".
	Parenthetical Form = iota
	// Narrative is "Smith et al. (2020) and Lee and Wu (2019)".
	Narrative
	// Bare is "Smith et al., 2020", for within the manuscript's own brackets.
	Bare
	// Author is "Smith et al.".
	Author
	// Year is "2020".
	Year
	// YearInBrackets is "(2020)".
	YearInBrackets
	// Title is the work's title.
	Title
)

// Item is one work in a citation, with its notes, such as "see" before it and "p. 3" after it.
type Item struct {
	Reference     segment.Reference
	Before, After string
}

// Write adds one citation to a passage.
func Write(out *segment.Builder, form Form, items []Item) {
	// A name or a title alone is part of the sentence, which a quote may not leave out.
	if form != Author && form != Title {
		out.Open(segment.Span{Kind: segment.SpanCitation})
		defer out.Close()
	}
	bracketed := form == Parenthetical || form == YearInBrackets
	if bracketed {
		out.Write("(")
	}
	for i, item := range items {
		switch {
		case i == 0:
		case form != Narrative && form != Author:
			out.Write("; ")
		case i == len(items)-1:
			out.Write(" and ")
		default:
			out.Write(", ")
		}
		item.write(out, form)
	}
	if bracketed {
		out.Write(")")
	}
}

func (item Item) write(out *segment.Builder, form Form) {
	who, year := Byline(item.Reference), ""
	if item.Reference.Year != 0 {
		year = strconv.Itoa(item.Reference.Year)
	}
	before, after, words := item.Before, item.After, joined(who, ", ", year)
	switch form {
	case Narrative:
		words, before, after = who, "", ""
		if inside := joined(joined(item.Before, " ", year), ", ", item.After); inside != "" {
			words += " (" + inside + ")"
		}
	case Author:
		words = who
	case Year, YearInBrackets:
		words = cmp.Or(year, "n.d.")
	case Title:
		words = cmp.Or(item.Reference.Title, who)
	case Parenthetical, Bare:
	}
	if before != "" {
		out.Write(before + " ")
	}
	out.WriteIn(segment.Span{Kind: segment.SpanReference, Target: item.Reference.ID}, words)
	if after != "" {
		out.Write(", " + after)
	}
}

func joined(first, separator, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + separator + second
}

// longestName is where a title is cut that stands in for authors.
const longestName = 40

// Byline gives "Smith", "Smith and Lee" or "Smith et al.". A work without authors goes by its title, or else its key.
func Byline(reference segment.Reference) string {
	authors := reference.Authors
	if len(authors) == 0 {
		return segment.Shorten(cmp.Or(reference.Title, reference.Key, reference.Text), longestName)
	}
	first := names.Split(authors[0]).Family
	_, afterLast, _ := strings.Cut(reference.Text, names.Split(authors[len(authors)-1]).Family)
	switch {
	case len(authors) > 2 || strings.Contains(afterLast[:min(len(afterLast), len(", A. B., et al"))], " et al"):
		return first + " et al."
	case len(authors) == 2:
		return first + " and " + names.Split(authors[1]).Family
	default:
		return first
	}
}

// Label gives "Smith et al. (2020)".
func Label(reference segment.Reference) string {
	if reference.Year == 0 {
		return Byline(reference)
	}
	return Byline(reference) + " (" + strconv.Itoa(reference.Year) + ")"
}
