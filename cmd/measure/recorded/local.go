package recorded

import (
	"errors"

	"stemma/readings/assist/model/local"
	"stemma/readings/assist/model/local/download"
)

// WithLocal runs work with the local models in the user's cache, behind the record.
func WithLocal(work func(*Reader) error) error {
	models := local.Open(local.Config{Cache: download.UserCache()})
	if !models.Ready() {
		return errors.New("the local models are not on this machine; run `stemma models pull`")
	}
	reader, err := Open(models, IDs{models.ID(local.Embedding), models.ID(local.Ranking), models.ID(local.Entailing)})
	if err != nil {
		return errors.Join(err, models.Close())
	}
	return errors.Join(work(reader), reader.Close(), models.Close())
}
