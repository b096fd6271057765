package lab

import (
	"stemma/cmd/testenv"
	"stemma/readings/assist/model"
)

// setting keeps even a Lab that was put together by hand from the real hub, and from the user's cache.
func (l *Lab) setting(name string) string {
	if l.Env[name] == "" && (name == "STEMMA_MODELS_DIR" || name == "STEMMA_MODELS_FROM") {
		return l.T.TempDir()
	}
	return l.Env[name]
}

// WithLocalModels lets the installation use the real models. The test is skipped where they are not on the machine.
func (l *Lab) WithLocalModels() {
	l.T.Helper()
	l.Env["STEMMA_MODELS_DIR"], l.Env["STEMMA_NO_MODELS"] = string(testenv.ModelCache(l.T)), ""
}

// WithReader has a stand-in answer for the local models, in the commands and servers that start from here on in this process.
func (l *Lab) WithReader(reader model.Reader) { l.reader, l.Env["STEMMA_NO_MODELS"] = reader, "" }
