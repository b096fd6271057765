package graph

// Receipt is a private record of a write that was sent with an idempotency key, so that a repeat gets the same reply.
type Receipt struct {
	Meta
	// Request is a keyed hash of what was asked.
	Request string `json:"request"`
	// Reply is sealed, since it may hold a token. It is empty while the write is under way.
	Reply []byte `json:"reply,omitempty"`
	// Applied is set in the same change as the write's first.
	Applied bool `json:"applied,omitempty"`
	Created Time `json:"created"`
}

// ReceiptsByCreated lists the receipts, oldest first.
var ReceiptsByCreated = listing[Receipt](Index{Name: "receipts_by_created", Sort: "created"})
