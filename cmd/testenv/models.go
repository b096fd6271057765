package testenv

import (
	"cmp"
	"os"
	"sync"
	"testing"

	"stemma/readings/assist/model/local"
	"stemma/readings/assist/model/local/download"
)

// modelsSetting is the models' folder, if that is not the user's cache.
const modelsSetting = "STEMMA_TEST_MODELS"

// ModelCache gives the folder that holds the real models. No test downloads them: without them it is skipped.
func ModelCache(t testing.TB) download.Cache {
	t.Helper()
	Long(t, "runs the local models")
	cache := cmp.Or(download.Cache(os.Getenv(modelsSetting)), download.UserCache())
	for _, model := range download.Pinned() {
		if !cache.Has(model) {
			Unavailable(t, model.Name()+" is not in "+string(cache)+"; run `stemma models pull`")
		}
	}
	return cache
}

var (
	openModels   sync.Once
	sharedModels *local.Models
)

// Models gives the real models. A package's tests share them, since loading takes a while, so none may close them.
func Models(t testing.TB) *local.Models {
	t.Helper()
	cache := ModelCache(t)
	openModels.Do(func() { sharedModels = local.Open(local.Config{Cache: cache}) })
	return sharedModels
}
