package graph

import "time"

// Precedes reports whether a date, written 2006-01-02, 2006-01 or 2006, had at that time begun nowhere on Earth.
func (t Time) Precedes(date string) bool {
	const furthestZone = 14 * time.Hour
	return t != "" && date > t.Std().Add(furthestZone).Format(time.DateOnly)
}

// PublicationHorizon is the latest that a work known at this time can be dated: journals date an issue up to a year ahead.
func (t Time) PublicationHorizon() Time {
	if t == "" {
		return ""
	}
	return TimeOf(t.Std().AddDate(1, 0, 0))
}

// past gives a date, or nothing if it was still to come.
func (t Time) past(date string) string {
	if t.Precedes(date) {
		return ""
	}
	return date
}
