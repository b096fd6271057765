package alarms

import (
	"strings"

	"stemma/readings/view"
)

// Words go on from "rests on".
func (c AlarmCause) Words() string {
	switch {
	case c.Overstated != nil:
		names := view.Each(c.Overstated.By, func(steward *view.Person) string { return steward.Name })
		return "a finding that " + strings.Join(names, " and ") + " read as overstated"
	case c.Corrections[0].Of != "":
		return "a preprint whose journal article " + c.Corrections[0].Fate()
	}
	return "a work that " + c.Corrections[0].Fate()
}

// Words say how sure and how close the tie is, and to what. The cause's title goes after them.
func (a Alarm) Words() string {
	verb := "rests on "
	if a.Suggested {
		verb = "may rest on "
	}
	switch {
	case a.Instance == "":
		return "This source " + verb + a.Cause.Words()
	case len(a.Path) == 0:
		return "This claim stands in " + a.Cause.Words()
	case a.Direct:
		return "This claim " + verb + a.Cause.Words()
	}
	return "A source of this claim " + verb + a.Cause.Words()
}
