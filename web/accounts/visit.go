package accounts

import "context"

// Visit is how a request reached Stemma.
type Visit struct {
	// Origin is the scheme and host that links start with.
	Origin string
	// Address is the client's IP address.
	Address string
}

type visitKey struct{}

// WithVisit notes how a request arrived.
func WithVisit(ctx context.Context, visit Visit) context.Context {
	return context.WithValue(ctx, visitKey{}, visit)
}

// VisitOf gives what WithVisit noted.
func VisitOf(ctx context.Context) Visit {
	visit, _ := ctx.Value(visitKey{}).(Visit)
	return visit
}
