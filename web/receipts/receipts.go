// Package receipts remembers the replies to writes that carry an idempotency key. They are kept in the graph,
// so a repeat may reach another process, and sealed with the sender's credential, which Stemma does not store.
package receipts

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"stemma/graph"
	"stemma/readings"
)

const (
	lifetime = 24 * time.Hour
	// abandoned is the age at which a write that never ended is taken to have died with its process.
	// If it was only slow, a repeat that takes its place keeps it from changing anything.
	abandoned = 5 * time.Second
)

// Reply is what a write answered.
type Reply struct {
	Status   int    `json:"status"`
	Type     string `json:"type"`
	Location string `json:"location,omitempty"`
	Body     []byte `json:"body"`
}

// Write is one request under an idempotency key.
type Write struct {
	graph   *graph.Graph
	key     graph.Key
	request string
	seal    cipher.AEAD
	// begun tells this sending from a repeat that took its place.
	begun graph.Time
}

// For names a write by its sender's credential and key. The request is all that a repeat must have in common with it.
func For(g *graph.Graph, credential, key string, request ...[]byte) (*Write, error) {
	derive := func(purpose string, parts ...[]byte) []byte {
		hash := hmac.New(sha256.New, []byte(credential+"\n"+key+"\n"+purpose))
		for _, part := range parts {
			hash.Write(part)
		}
		return hash.Sum(nil)
	}
	block, err := aes.NewCipher(derive("seal"))
	if err != nil {
		return nil, err
	}
	seal, err := cipher.NewGCMWithRandomNonce(block)
	return &Write{
		graph: g, key: graph.KeyOf(graph.LabelReceipt, hex.EncodeToString(derive("name"))),
		request: hex.EncodeToString(derive("request", request...)), seal: seal,
	}, err
}

// Begin gives the earlier reply. If there is none, the caller carries the write out under Mark, and then calls End.
func (w *Write) Begin(ctx context.Context) (earlier Reply, repeated bool, err error) {
	var sealed []byte
	err = w.edit(ctx, func(tx *graph.Tx, receipt *graph.Receipt) error {
		age := tx.Now.Std().Sub(receipt.Created.Std())
		switch sealed = nil; {
		case receipt.Revision == 0 || age > lifetime:
		case receipt.Request != w.request:
			return readings.Invalid("Idempotency-Key", "This Idempotency-Key was used for another request. Take a new key for each.")
		case receipt.Reply != nil:
			sealed = receipt.Reply
			return nil
		case age < abandoned:
			return readings.Refuse(readings.ErrStale, "The first sending of this request has not ended. Try again shortly.")
		case receipt.Applied:
			return readings.Refuse(readings.ErrStale, "The first sending of this request took effect, but has left no reply. Read what it wrote.")
		}
		w.begun = tx.Now
		receipt.Request, receipt.Reply, receipt.Applied, receipt.Created = w.request, nil, false, tx.Now
		tx.Put(receipt)
		return nil
	})
	if err != nil || sealed == nil {
		return earlier, false, err
	}
	opened, err := w.seal.Open(nil, nil, sealed, nil)
	if err == nil {
		err = json.Unmarshal(opened, &earlier)
	}
	return earlier, true, err
}

// Mark gives a context under which the actor's changes are noted on the receipt, all or nothing.
func (w *Write) Mark(ctx context.Context, actor graph.Key) context.Context {
	return graph.WithChangeHook(ctx, func(tx *graph.Tx) error {
		if tx.Actor != actor || actor == "" {
			return nil
		}
		receipt, err := graph.Load[graph.Receipt](ctx, w.graph, w.key)
		switch {
		case err != nil && !errors.Is(err, graph.ErrNotFound):
			return err
		case err != nil || receipt.Created != w.begun:
			return readings.Refuse(readings.ErrStale, "A repeat of this request has taken its place.")
		case !receipt.Applied:
			receipt.Applied = true
			tx.Put(receipt)
		}
		return nil
	})
}

// End keeps the reply to a write that succeeded. After one that failed and changed nothing, the key is free again.
func (w *Write) End(ctx context.Context, reply Reply, succeeded bool) error {
	encoded, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	return w.edit(ctx, func(tx *graph.Tx, receipt *graph.Receipt) error {
		switch {
		case receipt.Created != w.begun:
		case succeeded:
			receipt.Reply = w.seal.Seal(nil, nil, encoded, nil)
			tx.Put(receipt)
		case receipt.Revision > 0 && !receipt.Applied:
			tx.Delete(receipt)
		}
		return nil
	})
}

func (w *Write) edit(ctx context.Context, change func(*graph.Tx, *graph.Receipt) error) error {
	return w.graph.Update(ctx, "", func(tx *graph.Tx) error {
		receipt, err := graph.Load[graph.Receipt](ctx, w.graph, w.key)
		if errors.Is(err, graph.ErrNotFound) {
			receipt = &graph.Receipt{Meta: graph.Meta{Key: w.key}, Request: w.request, Created: tx.Now}
		} else if err != nil {
			return err
		}
		return change(tx, receipt)
	})
}

const clearBatch = 200

// ClearExpired deletes the receipts that are older than a day.
func ClearExpired(ctx context.Context, g *graph.Graph) (err error) {
	for more := true; more && err == nil; {
		err = g.Update(ctx, "", func(tx *graph.Tx) error {
			page, err := graph.ReceiptsByCreated.Page(ctx, g, graph.Paging{Limit: clearBatch})
			old := slices.DeleteFunc(page.Items, func(receipt *graph.Receipt) bool { return tx.Now.Std().Sub(receipt.Created.Std()) <= lifetime })
			for _, receipt := range old {
				tx.Delete(receipt)
			}
			more = len(old) == clearBatch
			return err
		})
	}
	return err
}
