package archive

import (
	"context"

	"stemma/graph"
	"stemma/graph/blob"
)

// Mend puts back the stored files that a graph names and has lost. It counts those, and the ones that the archive lacks too.
// It changes no record, and brings back no file of a source that was removed.
func (c *Checked) Mend(ctx context.Context, g *graph.Graph, blobs *blob.Store) (mended, left int, err error) {
	lost := map[string]bool{}
	for _, label := range []graph.Label{graph.LabelSource, graph.LabelSubmission} {
		err := eachNode(ctx, g.Store(), label, func(node graph.Node) error {
			record, err := graph.Decode(node)
			for _, hash := range append(blobsOf(record), uploadOf(record)...) {
				if blobs.IsLost(ctx, hash) {
					lost[hash] = true
				}
			}
			return err
		})
		if err != nil {
			return 0, 0, err
		}
	}
	err = c.eachBlob(func(hash string, packed []byte) error {
		if !lost[hash] {
			return ctx.Err()
		}
		mended++
		return blobs.PutPacked(ctx, hash, packed)
	})
	return mended, len(lost) - mended, err
}
