package graph

import "time"

// Time is an instant as records hold it: UTC, at a fixed width, so that its text sorts as time does.
type Time string

const timeLayout = "2006-01-02T15:04:05.000000Z"

// TimeOf converts t.
func TimeOf(t time.Time) Time { return Time(t.UTC().Format(timeLayout)) }

// Std converts back. An unset Time gives the zero time.
func (t Time) Std() time.Time {
	parsed, _ := time.Parse(timeLayout, string(t))
	return parsed
}
