package dom

// Owners tells which section, passage or reference holds each of a document's ids, so that links can lead there.
type Owners struct {
	// ByID must be made before use.
	ByID map[string]string
	// Waiting are the ids that will belong to the next owner.
	Waiting []string
}

// Remember notes an element's id, if it has one.
func (o *Owners) Remember(id string) {
	if id != "" {
		o.Waiting = append(o.Waiting, id)
	}
}

// Give hands the waiting ids to an owner. An id that stands twice in a document stays with the first.
func (o *Owners) Give(owner string) {
	for _, id := range o.Waiting {
		if _, taken := o.ByID[id]; !taken {
			o.ByID[id] = owner
		}
	}
	o.Waiting = o.Waiting[:0]
}
