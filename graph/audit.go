package graph

// Audit is the private record of a check of one manuscript. It holds none of the manuscript's words, not even
// its name. Those lie in blobs of the audit's own, so that deleting it leaves nothing in a database's files.
type Audit struct {
	Meta
	// Owner is an account's key, or FolderOwner.
	Owner string     `json:"owner"`
	State AuditState `json:"state"`
	// Place is a hash of where the manuscript lies, by which a second run finds its audit.
	Place string `json:"place,omitempty"`
	// Round grows whenever the owner changes what is to be checked, which ends the job of the round before.
	Round int `json:"round"`
	// Content is the hash of the blob that holds all the rest.
	Content string `json:"content,omitempty"`
	// Done and Total count the references and citations.
	Done  int `json:"done"`
	Total int `json:"total"`
	// Ticks are hashes of what the owner has ticked off.
	Ticks   []string `json:"ticks,omitempty"`
	Created Time     `json:"created"`
	Updated Time     `json:"updated"`
}

// FolderOwner owns the audits that commands make without an account.
const FolderOwner = "folder"

// AuditState says how far an audit has come.
type AuditState string

// The states of an audit.
const (
	AuditRunning   AuditState = "running"
	AuditDone      AuditState = "done"
	AuditCancelled AuditState = "cancelled"
	AuditFailed    AuditState = "failed"
	// AuditVoid is that of an audit that is being made or deleted. Nobody sees it, and it keeps a crash from leaving blobs that no record names.
	AuditVoid AuditState = "void"
)

// AuditsByOwner lists an owner's audits, oldest first.
var AuditsByOwner = listing[Audit](Index{Name: "audits_by_owner", Equal: []string{"owner"}, Sort: "created"})
