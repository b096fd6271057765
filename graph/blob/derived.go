package blob

import (
	"context"
	"fmt"
	"strings"
)

// Derived names something that was worked out from a blob, and can be worked out again. No record names it, and no archive holds it.
type Derived struct {
	// From is the blob's hash.
	From string
	// By says what it is, and what made it. It has only letters, digits and hyphens.
	By string
}

// derivedPrefix is no part of a hash, so derived blobs lie apart and can be listed alone.
const derivedPrefix = "x-"

func (d Derived) name() string { return derivedPrefix + d.From + "-" + d.By }

// PutDerived stores data, in the place of whatever has that name.
func (s *Store) PutDerived(ctx context.Context, d Derived, data []byte) error {
	if err := s.bucket.Put(ctx, d.name(), s.encoder.EncodeAll(data, nil)); err != nil {
		return fmt.Errorf("store %s: %w", d.name(), err)
	}
	return nil
}

// GetDerived gives ErrMissing if there is no such blob, and ErrDamaged if it does not match its checksum.
func (s *Store) GetDerived(ctx context.Context, d Derived) ([]byte, error) {
	packed, err := s.bucket.Get(ctx, d.name())
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", d.name(), err)
	}
	data, err := s.decoder.DecodeAll(packed, nil)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", d.name(), ErrDamaged)
	}
	return data, nil
}

// ListDerived lists what was derived from the blob with this hash, or from any blob if it is empty.
func (s *Store) ListDerived(ctx context.Context, from string) (all []Derived, err error) {
	names, err := s.bucket.Names(ctx, derivedPrefix+from)
	for _, name := range names {
		if hash, by, _ := strings.Cut(strings.TrimPrefix(name, derivedPrefix), "-"); isHash(hash) {
			all = append(all, Derived{From: hash, By: by})
		}
	}
	return all, err
}

// DeleteDerived takes a derived blob away. One that is not there is passed over.
func (s *Store) DeleteDerived(ctx context.Context, d Derived) error {
	if err := s.bucket.Delete(ctx, d.name()); err != nil {
		return fmt.Errorf("delete %s: %w", d.name(), err)
	}
	return nil
}
