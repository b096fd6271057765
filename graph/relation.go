package graph

import "strings"

// Relation says that one claim bears on another. Its key comes from its two ends and its kind.
type Relation struct {
	Meta
	From Key          `json:"from"`
	Kind RelationKind `json:"kind"`
	To   Key          `json:"to"`
	By   Key          `json:"by"`
	// Removed relations stay on record, without their edge.
	Removed bool `json:"removed,omitempty"`
	Created Time `json:"created"`
}

// RelationKind reads "From requires To", and so on. A claim that specifies another is the narrower.
type RelationKind string

// The kinds of relation.
const (
	RelationRequires    RelationKind = "requires"
	RelationSupports    RelationKind = "supports"
	RelationContradicts RelationKind = "contradicts"
	RelationSpecifies   RelationKind = "specifies"
	RelationDefines     RelationKind = "defines"
	RelationAssumes     RelationKind = "assumes"
)

// RelationKinds lists every kind of relation.
func RelationKinds() []RelationKind {
	return []RelationKind{RelationRequires, RelationSupports, RelationContradicts, RelationSpecifies, RelationDefines, RelationAssumes}
}

// Edge gives the type of the edge between two claims that are so related.
func (k RelationKind) Edge() EdgeType { return EdgeType(strings.ToUpper(string(k))) }

// RelationEdges lists the types of edge between related claims.
func RelationEdges() (types []EdgeType) {
	for _, kind := range RelationKinds() {
		types = append(types, kind.Edge())
	}
	return types
}

// Events of a relation. They are about its From and then its To, and have its kind as their value.
const (
	EventClaimsRelated   EventKind = "claims_related"
	EventRelationRemoved EventKind = "relation_removed"
)

func (r *Relation) edges() []Edge {
	if r.Removed {
		return nil
	}
	return r.between(r.From, r.Kind.Edge(), r.To)
}
