package blob_test

import (
	"errors"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/graph/blob"
)

func TestPrivateBlobsLieApart(t *testing.T) {
	for name, open := range map[string]func(*testing.T) blob.Bucket{
		"folder": func(t *testing.T) blob.Bucket { return blob.Folder(t.TempDir()) },
		"bucket": func(t *testing.T) blob.Bucket {
			bucket, err := blob.OpenS3(t.Context(), testenv.S3(t))
			expect.NoError(t, err)
			return bucket
		},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, bucket := t.Context(), open(t)
			library, err := blob.New(bucket)
			expect.NoError(t, err)
			mine, theirs := library.Private(graph.NewKey(graph.LabelAudit)), library.Private(graph.NewKey(graph.LabelAudit))
			hash := blob.Hash([]byte("a draft"))
			for _, store := range []blob.Private{mine, theirs} {
				_, err = store.Put(ctx, []byte("a draft"))
				expect.NoError(t, errors.Join(err, store.PutDerived(ctx, blob.Derived{From: hash, By: "vectors"}, []byte("numbers"))))
			}
			hashes, err := library.Hashes(ctx)
			derived, derivedErr := library.ListDerived(ctx, "")
			expect.NoError(t, errors.Join(err, derivedErr))
			expect.Equal(t, "what the library lists", len(hashes)+len(derived), 0)
			expect.Equal(t, "the library lacks it", library.IsLost(ctx, hash), true)

			expect.NoError(t, mine.Clear(ctx))
			expect.Equal(t, "it is gone", mine.IsLost(ctx, hash), true)
			names, err := bucket.Names(ctx, "")
			expect.NoError(t, err)
			expect.Equal(t, "the other's blobs", len(names), 2)
		})
	}
}
