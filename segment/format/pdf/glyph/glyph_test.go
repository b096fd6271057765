package glyph

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tetratelabs/wazero"
)

func TestStyleFollowsTheFontsName(t *testing.T) {
	for name, want := range map[string]Style{
		"ABCDEF+NimbusRomNo9L-Regu": 0, "NimbusRomNo9L-Medi": Bold, "NimbusRomNo9L-MediItal": Bold | Italic, "NimbusMonL-Regu": Monospace,
		"CMBX12": Bold, "CMTI10": Italic, "CMMI10": Maths, "CMCSC10": SmallCaps, "SFBX1200": Bold, "LinLibertineTB": Bold,
		"TimesNewRomanPS-BoldMT": Bold, "MinionPro-It": Italic, "AdvOT863180fb.B": Bold, "MonotypeCorsiva": 0, "CambriaMath": Maths,
	} {
		if got := styleOf(name, 0); got != want {
			t.Errorf("%s: got %b, want %b", name, got, want)
		}
	}
}

func TestStartsWhereNothingCanBeCached(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(notAFolder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	runtime := wazero.NewRuntimeWithConfig(t.Context(), configCachedIn(notAFolder))
	defer runtime.Close(t.Context())
	// An empty module stands for PDFium, which takes seconds to compile.
	if _, err := runtime.CompileModule(t.Context(), []byte("\x00asm\x01\x00\x00\x00")); err != nil {
		t.Fatal(err)
	}
}
