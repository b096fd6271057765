package graph

// SourceAlarms holds every way by which an alarm comes to one source. It follows from the links upstream, and holds no words.
// A source that no alarm reaches has none.
type SourceAlarms struct {
	Meta
	Source   Key       `json:"source"`
	Arrivals []Arrival `json:"arrivals,omitempty"`
	// TooMany stands in place of more arrivals than a record holds, or of those that are in doubt. They are then traced on reading.
	TooMany bool `json:"too_many,omitempty"`
}

// SourceAlarmsKey gives the key of a source's alarms.
func SourceAlarmsKey(source Key) Key { return KeyOf(LabelSourceAlarms, string(source)) }

// Arrival is one way by which a correction, or an overstated finding, comes to a source.
type Arrival struct {
	// Cause is the source that was corrected, or that holds Finding. By are the accounts that stand for the verdict on that.
	Cause   Key   `json:"cause"`
	Finding Key   `json:"finding,omitempty"`
	By      []Key `json:"by,omitempty"`
	// Path lists the links up to the cause. It is empty at the cause's own source.
	Path []Key `json:"path,omitempty"`
	// Suggested says that a link is only suggested, and Copied that every link republishes.
	Suggested bool `json:"suggested,omitempty"`
	Copied    bool `json:"copied,omitempty"`
	// Claim is what the finding has become on its way.
	Claim Key `json:"claim,omitempty"`
}
