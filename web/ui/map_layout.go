package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings/instances"
	"stemma/readings/lineage"
	"stemma/readings/links"
	"stemma/readings/view"
)

// mapDrawing lays a claim's map out as one band for each source, down the page, with the links in lanes to their left.
// It has no width of its own, so its type is as large on a phone as anywhere.
type mapDrawing struct {
	Bands  []*band
	Trunks []*trunk
	// Gutter is the width of the lanes, and so where the bands begin.
	Gutter, Height int
}

type band struct {
	lineage.MapSource
	// Number is how arrows' labels name the source.
	Number      int
	Top, Height int
	Arrows      []*arrow
	// leaving counts the arrows that start here.
	leaving int
}

// arrow stands for the links between two sources that have one fidelity and standing. It ends at its label.
type arrow struct {
	links.Link
	Links int
	From  *band
	Y     int
	Path  string
}

// trunk runs along a lane, from a source to some of the arrows that draw on it.
type trunk struct {
	from        *band
	arrows      []*arrow
	top, bottom int
	lane        int
	// Path is empty where one arrow has a wide lane to itself, and so runs the whole way.
	Path string
}

// Measures of the drawing, in CSS pixels.
const (
	bandHead   = 48
	bandGap    = 10
	arrowLine  = 24
	arrowReach = 30
	laneWidth  = 12
	laneRoom   = 72
	corner     = 7
	exitGap    = 6
	// ownLanes is the most lanes in which each arrow has its own. Beyond it, those from one source share a trunk.
	ownLanes = 6
)

func drawMap(claimMap lineage.ClaimMap) *mapDrawing {
	d, bands := &mapDrawing{}, map[string]*band{}
	for i, source := range claimMap.Sources {
		bands[source.ID] = &band{MapSource: source, Number: i + 1}
		d.Bands = append(d.Bands, bands[source.ID])
	}
	for _, link := range claimMap.Links {
		bands[link.Source.ID].add(link, bands[link.On.ID])
	}
	for _, b := range d.Bands {
		// The nearest source comes first, so that arrows nest and do not cross.
		slices.SortStableFunc(b.Arrows, func(x, y *arrow) int { return y.From.Number - x.From.Number })
		b.Top, b.Height = d.Height, bandHead+len(b.Arrows)*arrowLine
		if len(b.Arrows) > 0 {
			b.Height += b.exitRoom()
		}
		for i, a := range b.Arrows {
			a.Y = b.Top + bandHead + i*arrowLine + arrowLine/3
		}
		d.Height += b.Height + bandGap
	}
	lanes := d.fillLanes(false)
	if lanes > ownLanes {
		lanes = d.fillLanes(true)
	}
	d.route(lanes)
	return d
}

func (b *band) add(link links.Link, from *band) {
	for _, a := range b.Arrows {
		if a.From == from && a.Fidelity == link.Fidelity && a.Standing == link.Standing && a.Relation == link.Relation {
			a.Links++
			a.QuoteChanged = a.QuoteChanged || link.QuoteChanged
			return
		}
	}
	from.leaving++
	b.Arrows = append(b.Arrows, &arrow{Link: link, Links: 1, From: from})
}

// exitRoom is the strip at a band's foot from which trunks leave, below the arrows that come in.
func (b *band) exitRoom() int { return min(b.leaving, ownLanes) * exitGap }

func (b *band) foot() int { return b.Top + b.Height }

// fillLanes gives each trunk the innermost lane that is free along it, the short ones first, and counts the lanes.
func (d *mapDrawing) fillLanes(shared bool) int {
	d.Trunks = nil
	leaving := map[*band]*trunk{}
	for _, b := range d.Bands {
		for _, a := range b.Arrows {
			if !shared || leaving[a.From] == nil {
				leaving[a.From] = &trunk{from: a.From, top: a.From.foot() - a.From.exitRoom(), bottom: a.From.foot()}
				d.Trunks = append(d.Trunks, leaving[a.From])
			}
			t := leaving[a.From]
			t.arrows, t.top, t.bottom = append(t.arrows, a), min(t.top, a.Y), max(t.bottom, a.Y)
		}
	}
	slices.SortStableFunc(d.Trunks, func(a, b *trunk) int { return (a.bottom - a.top) - (b.bottom - b.top) })
	var lanes [][]*trunk
	for _, t := range d.Trunks {
		t.lane = slices.IndexFunc(lanes, func(lane []*trunk) bool {
			return !slices.ContainsFunc(lane, func(other *trunk) bool { return other.top <= t.bottom && t.top <= other.bottom })
		})
		if t.lane < 0 {
			t.lane, lanes = len(lanes), append(lanes, nil)
		}
		lanes[t.lane] = append(lanes[t.lane], t)
	}
	return len(lanes)
}

func (d *mapDrawing) route(lanes int) {
	const margin = 4
	width := max(3, min(laneWidth, laneRoom/max(lanes, 1)))
	d.Gutter = margin + (lanes-1)*width + arrowReach
	exits := map[*band]int{}
	for _, t := range d.Trunks {
		x, y := d.Gutter-arrowReach-t.lane*width, t.from.foot()-(exits[t.from]+1)*exitGap
		exits[t.from]++
		for _, a := range t.arrows {
			turn := corner * cmp.Compare(a.Y, y)
			along := fmt.Sprintf("M%d %dH%dQ%d %d %d %dV%d", d.Gutter, y, x+corner, x, y, x, y+turn, a.Y-turn)
			if a.Path = fmt.Sprintf("Q%d %d %d %dH%d", x, a.Y, x+corner, a.Y, d.Gutter); len(t.arrows) == 1 && width == laneWidth {
				a.Path = along + a.Path
			} else {
				t.Path, a.Path = t.Path+along, fmt.Sprintf("M%d %d", x, a.Y-turn)+a.Path
			}
		}
	}
}

// head is the outline of an arrow's point.
func (d *mapDrawing) head(a *arrow) string { return fmt.Sprintf("M%d %dl9 5l-9 5z", d.Gutter-1, a.Y-5) }

// words say all that an arrow's style does.
func (a *arrow) words() string {
	words := plain(a.Relation) + " no. " + number(a.From.Number)
	if a.Links > 1 {
		words += " (×" + number(a.Links) + ")"
	}
	if a.QuoteChanged {
		words += " · a sentence has changed"
	}
	if a.Standing == graph.Suggested {
		return words + " · suggested"
	}
	return words
}

// fidelities lists those that the drawing has, for its key.
func (d *mapDrawing) fidelities() []graph.Fidelity {
	return slices.DeleteFunc(graph.Fidelities(), func(fidelity graph.Fidelity) bool {
		return !slices.ContainsFunc(d.Trunks, func(t *trunk) bool {
			return slices.ContainsFunc(t.arrows, func(a *arrow) bool { return a.Fidelity == fidelity })
		})
	})
}

var roleWords = map[lineage.MapRole]string{
	lineage.RoleOrigin: "Origin", lineage.RoleIndependent: "Own finding", lineage.RoleUntraced: "Untraced", lineage.RoleSuggested: "Suggested",
}

// standingOut lists what a reader should not miss of a source in a map.
func standingOut(source lineage.MapSource) string {
	parts := []string{roleWords[source.Role]}
	if source.Repeats {
		parts = append(parts, "repetition")
	}
	for _, side := range source.Sides {
		overstates := slices.ContainsFunc(side.Verdicts, func(tally instances.VerdictCount) bool { return tally.Verdict == graph.Overstates })
		if side.Stance == graph.Denies || len(source.Sides) > 1 {
			parts = append(parts, sideWord(side))
		}
		if overstates {
			parts = append(parts, strings.ToLower(view.VerdictName(side.Stance, graph.Overstates)))
		}
	}
	return capital(joined(append(parts, plain(source.Correction))...))
}

func sideWord(side instances.SideTotals) string {
	if side.SuggestedInstances == side.Instances {
		return string(side.Stance) + " (suggested)"
	}
	return string(side.Stance)
}

func mapDate(source lineage.MapSource) string { return cmp.Or(factDate(source.Date), "undated") }

func mapSourcePath(source lineage.MapSource) string {
	return strings.TrimSuffix(SourcePath(source.ID)+"#"+string(source.Instance), "#")
}
