package glyph

import (
	"os"
	"path/filepath"
	"testing"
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
	pool, err := start(t.Context(), configCachedIn(notAFolder))
	if err != nil {
		t.Fatal(err)
	}
	pool.Close()
}
