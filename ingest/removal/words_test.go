package removal

import "testing"

func TestQuotationsAreStruck(t *testing.T) {
	w, err := wordsOf(t.Context(), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	w.add("The ferns stood in forty pots along a north wall, and were measured each Monday.")
	w.add("蕨类植物在北墙边的四十个花盆里生长。")
	w.add("Weekly watering reduces leaf loss by 30% compared with daily watering.")
	w.share("As Quill says, weekly watering reduces leaf loss by 30% compared with daily watering.")
	w.addWhole("Shade and Ferns")
	w.addWhole("Supports")
	for _, c := range []struct{ name, note, want string }{
		{"a whole sentence", "See “The ferns stood in forty pots along a north wall, and were measured each Monday.” Few.", "See “[removed].” Few."},
		{"in other case and lines", "> FERNS stood in *forty* pots\n> along a north wall", "> [removed]"},
		{"twice", "ferns stood in forty pots along a north? No: a north wall and were measured each Monday", "[removed]? No: [removed]"},
		{"seven words", "ferns stood in forty pots along a fence", "ferns stood in forty pots along a fence"},
		{"without spaces", "他说在北墙边的四十个花盆。", "他说[removed]。"},
		{"what another source has too", "Weekly watering reduces leaf loss by 30% compared with daily", "Weekly watering reduces leaf loss by 30% compared with daily"},
		{"its title", "Shade and ferns", "[removed]"},
		{"a title that is also a verdict", "supports", "supports"},
	} {
		if got := w.without(c.note); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
