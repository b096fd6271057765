package graph

import "slices"

// Collection is a named set of sources. It narrows what is shown, and hides nothing.
type Collection struct {
	Meta
	Name string `json:"name"`
	// By is the account that made it, or empty for the owner of the data folder.
	By Key `json:"by,omitempty"`
	// Followers and Unfollowers are the accounts that chose whether it bears on their queue.
	Followers   []Key `json:"followers,omitempty"`
	Unfollowers []Key `json:"unfollowers,omitempty"`
	Created     Time  `json:"created"`
}

// FollowedBy reports whether the collection is one of an account's own. Until they choose,
// it is its maker's, or everyone's if no account made it.
func (c *Collection) FollowedBy(account Key) bool {
	if slices.Contains(c.Unfollowers, account) {
		return false
	}
	return c.By == "" || c.By == account || slices.Contains(c.Followers, account)
}

// CollectionName reserves a name. Its key comes from the name, so two collections cannot share it.
type CollectionName struct {
	Meta
	Collection Key `json:"collection"`
}

// Membership puts a source in a collection. It stays on a source that is merged into another, and is
// then read as that one's, so that undoing the merge is exact.
type Membership struct {
	Meta
	Collection Key  `json:"collection"`
	Source     Key  `json:"source"`
	By         Key  `json:"by,omitempty"`
	Created    Time `json:"created"`
}

// MembershipKey gives the key of a source's membership of a collection.
func MembershipKey(collection, source Key) Key {
	return KeyOf(LabelMembership, string(collection), string(source))
}

func (m *Membership) edges() []Edge { return m.between(m.Source, EdgeInCollection, m.Collection) }

// Events of a collection. Each has its name as the value.
const (
	EventCollectionMade       EventKind = "collection_made"
	EventCollectionRenamed    EventKind = "collection_renamed"
	EventCollectionDeleted    EventKind = "collection_deleted"
	EventCollectionFollowed   EventKind = "collection_followed"
	EventCollectionUnfollowed EventKind = "collection_unfollowed"
	// EventSourceCollected and EventSourceUncollected are about the source, and then the collection.
	EventSourceCollected   EventKind = "source_collected"
	EventSourceUncollected EventKind = "source_uncollected"
)

// MembershipsByCollection lists a collection's memberships, oldest first.
var MembershipsByCollection = listing[Membership](Index{Name: "memberships_by_collection", Equal: []string{"collection"}, Sort: "created"})
