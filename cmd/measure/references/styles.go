package references

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stemma/segment/names"
)

var faults = []string{"id", "authors", "one author", "year", "title"}

// citation is a reference before it is written out.
type citation struct {
	work
	style, year int
	withID      bool
}

// The styles. The last prints no title.
const (
	apa = iota
	vancouver
	ieee
	natbib
	chicago
	physics
)

// cite takes the liberties that sound references do.
func cite(w work, random *rand.Rand) citation {
	c := citation{work: w, style: random.IntN(physics + 1), withID: random.IntN(2) == 0}
	c.year, _ = strconv.Atoi(w.Year())
	c.Authors = slices.Clone(w.Authors[:min(len(w.Authors), 12)])
	if c.style == physics && w.page == "" {
		c.withID = true
	}
	switch main, _, _ := strings.Cut(w.Title, ": "); random.IntN(5) {
	case 0:
		c.Title = w.Title[:1] + strings.ToLower(w.Title[1:])
	case 1:
		if strings.Count(main, " ") >= 3 {
			c.Title = main
		}
	case 2:
		for i, name := range c.Authors {
			c.Authors[i] = strings.Map(func(r rune) rune {
				if unicode.IsMark(r) {
					return -1
				}
				return r
			}, norm.NFD.String(name))
		}
	case 3:
		if w.ArxivID != "" {
			c.Venue = "Proceedings of the Annual Conference"
		}
		c.year++ // the year of a meeting, or of the printed issue
	}
	return c
}

// spoil gives one field a wrong value, which is another work's where it can be.
func (c *citation) spoil(fault string, works []work, random *rand.Rand) {
	other := c.work
	for other.id == c.id || (other.ArxivID == "") != (c.ArxivID == "") || other.retracted || !names.IsPerson(other.Authors[0]) || slices.Contains(c.Authors, other.Authors[0]) {
		other = works[random.IntN(len(works))]
	}
	switch fault {
	case "id":
		c.withID, c.DOI, c.ArxivID = true, other.DOI, other.ArxivID
	case "authors":
		c.Authors = other.Authors[:min(len(other.Authors), 5)]
	case "one author":
		c.Authors[0] = other.Authors[0]
	case "year":
		c.year += []int{-7, -4, -3, 4, 6}[random.IntN(5)]
	default:
		// Without its id, a reference with another title names another work.
		c.withID, c.style = true, c.style%physics
		own, foreign := strings.Fields(c.Title), strings.Fields(other.Title)
		c.Title = strings.Join(slices.Concat(own[:len(own)/2], foreign[len(foreign)/2:]), " ")
	}
}

// byline writes at most some of the authors, each by a format of family name, given names, dotted initials and bare initials.
func (c citation) byline(most int, format, last string) string {
	var written []string
	for _, author := range c.Authors[:min(len(c.Authors), most)] {
		name := names.Split(author)
		var initials []string
		for _, given := range strings.FieldsFunc(name.Given, func(r rune) bool { return r == ' ' || r == '.' }) {
			initials = append(initials, string([]rune(given)[0]))
		}
		if initials != nil {
			author = strings.NewReplacer("{family}", name.Family, "{given}", name.Given, "{dotted}", strings.Join(initials, ". ")+".", "{bare}", strings.Join(initials, "")).Replace(format)
		}
		written = append(written, author)
	}
	if len(c.Authors) > most {
		return strings.Join(written, ", ") + " et al."
	} else if n := len(written); n > 1 {
		return strings.Join(written[:n-1], ", ") + last + written[n-1]
	}
	return written[0]
}

func (c citation) String() string {
	place, id := strings.Trim(c.Venue+" "+c.volume+", "+c.page, ", "), "doi:"+c.DOI
	if c.ArxivID != "" {
		id = "arXiv:" + c.ArxivID
	}
	if place == "" && c.ArxivID != "" {
		place = "arXiv preprint"
	}
	if !c.withID {
		id = ""
	}
	stop := func(s string) string { return strings.TrimSuffix(s, ".") + "." }
	switch c.style {
	case apa:
		return fmt.Sprintf("%s (%d). %s %s. %s", c.byline(7, "{family}, {dotted}", ", & "), c.year, stop(c.Title), place, strings.Replace(id, "doi:", "https://doi.org/", 1))
	case vancouver:
		return fmt.Sprintf("%s %s %s. %d. %s", stop(c.byline(6, "{family} {bare}", ", ")), stop(c.Title), place, c.year, id)
	case ieee:
		return fmt.Sprintf("%s, “%s,” %s, %d. %s", c.byline(3, "{dotted} {family}", " and "), c.Title, place, c.year, id)
	case natbib:
		return fmt.Sprintf("%s %s %s, %d. %s", stop(c.byline(10, "{given} {family}", ", and ")), stop(c.Title), place, c.year, id)
	case chicago:
		return fmt.Sprintf("%s %d. “%s.” %s. %s", stop(c.byline(1, "{family}, {given}", "")), c.year, c.Title, place, id)
	}
	return fmt.Sprintf("%s, %s (%d). %s", c.byline(2, "{dotted} {family}", " and "), place, c.year, id)
}
