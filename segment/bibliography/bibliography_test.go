package bibliography_test

import (
	"strings"
	"testing"

	"stemma/segment"
	"stemma/segment/bibliography"
)

// parse takes an entry whose parts are set apart by " | ".
func parse(text string) segment.Reference {
	return bibliography.Parse(bibliography.Entry{Parts: strings.Split(text, " | ")})
}

func TestStyles(t *testing.T) {
	const title = "Waves on stirred tea"
	for _, c := range []struct {
		text, authors, title string
		year                 int
	}{
		{"Ada Quill and Ben R. Ochre. 2021. | Waves on stirred tea. | In Proc. Tea, pages 1999–2010.", "Ada Quill; Ben R. Ochre", title, 2021},
		{"Quill, A., Ochre, B.-R., et al. | Waves on stirred tea, March 2021a. | Accessed 2024.", "A. Quill; B.-R. Ochre", title, 2021},
		{"Kettle contributors. | Waves on stirred tea, 2021.", "Kettle contributors", title, 2021},
		{"Ada Quill and Ben R. Ochre. Waves on stirred tea. Tea Letters, 3:1–9, 2021.", "Ada Quill; Ben R. Ochre", title, 2021},
		{"Ada Quill and Ben Ochre. 2021. Waves on stirred tea. In Proc. Tea.", "Ada Quill; Ben Ochre", title, 2021},
		{"Quill, A., & van der Berg, P. J. (2021). Waves on stirred tea. Tea Letters, 3(1), 1-9.", "A. Quill; P. J. van der Berg", title, 2021},
		{"Quill, A., & Ochre, B. (2021, October 3). Waves on stirred tea. In Proc. Tea (pp. 1-9).", "A. Quill; B. Ochre", title, 2021},
		{"Ada Quill, Ben Ochre, Cy Dunn, and Wen tau Moss. 2021. Waves on stirred tea. In Proc. Tea.", "Ada Quill; Ben Ochre; Cy Dunn", title, 2021},
		{"Ada Quill, Ben Ochre, Timoth ée Dunn, Di Moss, et al. Waves on stirred tea. Tea Letters, 2021.", "Ada Quill; Ben Ochre", title, 2021},
		{"Quill, A. & Ochre, B. R. Waves on stirred tea. Tea Lett. 3, 1–9 (2021).", "A. Quill; B. R. Ochre", title, 2021},
		{"Quill A, Ochre BR. Waves on stirred tea. Tea Lett. 2021;3(1):1-9.", "Quill A; Ochre BR", title, 2021},
		{"Quill, A. and Ochre, B.: Waves on stirred tea, J. Geophys. Res., 3, 1–9, 2021.", "A. Quill; B. Ochre", title, 2021},
		{"Quill, A., Ochre, B.: Waves on stirred tea. Tea Letters, 3, 2021.", "A. Quill; B. Ochre", title, 2021},
		{"Quill, A., Ochre, B.: Waves on stirred tea. In: Proc. Tea. pp. 1–9 (2021)", "A. Quill; B. Ochre", title, 2021},
		{"A. Quill and B. Ochre, “Waves on stirred tea,” Tea Lett., vol. 3, 2021.", "A. Quill; B. Ochre", title, 2021},
		{"Quill, Ada. 2021. “Waves on stirred tea.” Tea Letters 3: 1–9.", "Ada Quill", title, 2021},
		{"Quill, A., et al., Waves on stirred tea, Tea Lett. 3, 1 (2021).", "A. Quill", title, 2021},
		{"A. Quill, Waves, ripples and foam on stirred tea, Tea Lett. 3 (2021) 1.", "A. Quill", "Waves, ripples and foam on stirred tea", 2021},
		{"Ada Quill. 2021. Does tea settle? Evidence from cups. Tea Letters 3.", "Ada Quill", "Does tea settle? Evidence from cups", 2021},
		{"Ada Quill. 2021. When “tea” is coffee. Tea Letters 3.", "Ada Quill", "When “tea” is coffee", 2021},
		{"A. Quill. | Tea in 1850 and since. | Kettle Press, 2021.", "A. Quill", "Tea in 1850 and since", 2021},
		{"A. Quill and B.R. Ochre, Nucl. Phys. A625 (1997) 2001.", "A. Quill; B.R. Ochre", "", 1997},
		{"Quill, A., & Ochre, B. 2016, Monthly Notices of the Royal Tea Society, 443, 1983", "A. Quill; B. Ochre", "", 2016},
		{"A. Quill et al. ApJL 618 (2004) L119.", "A. Quill", "", 2004},
		{"We stirred every cup twice, as the spoon was short, and waited.", "", "", 0},
	} {
		got := parse(c.text)
		if authors := strings.Join(got.Authors, "; "); authors != c.authors || got.Title != c.title || got.Year != c.year {
			t.Errorf("%s\ngave %q, %q, %d", c.text, authors, got.Title, got.Year)
		}
	}
}

func TestIdentifiers(t *testing.T) {
	for text, want := range map[string][3]string{
		"arXiv preprint arXiv:2101.00001v2, 2021.":       {"2101.00001", "", ""},
		"arXiv: 2101.00001 [cs.CL]":                      {"2101.00001", "", ""},
		"CoRR, abs/2101.00001.":                          {"2101.00001", "", ""},
		"Tea Lett. 3 [hep-th/9711200].":                  {"hep-th/9711200", "", ""},
		"doi: 10.48550/ARXIV.2101.00001.":                {"2101.00001", "", ""},
		"URL https://arxiv.org/pdf/2101.00001.pdf.":      {"2101.00001", "", "https://arxiv.org/pdf/2101.00001.pdf"},
		"Report 2101.00001, Kettle Works.":               {},
		"doi:10.1145/3442188.2101.00001.":                {"", "10.1145/3442188.2101.00001", ""},
		"(https://doi.org/10.1000/TEA(78)9)":             {"", "10.1000/tea(78)9", "https://doi.org/10.1000/TEA(78)9"},
		"See <https://example.org/tea>, or javascript:x": {"", "", "https://example.org/tea"},
	} {
		r := parse("A. Quill. Waves on tea. " + text)
		if got := [3]string{r.ArxivID, r.DOI, r.URL}; got != want {
			t.Errorf("%s gave %q, want %q", text, got, want)
		}
	}
}

func TestWhatTheFormatMarksIsTrusted(t *testing.T) {
	got := bibliography.Parse(bibliography.Entry{
		Parts: []string{"Tea. Part two. Kettle Press."}, Links: []string{"https://dx.doi.org/10.1000/T2"},
		Label: "Quill (2019-07)", Authors: "A. Quill", Title: "Tea. Part two",
	})
	if got.Title != "Tea. Part two" || got.Year != 2019 || got.DOI != "10.1000/t2" || len(got.Authors) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestDashRepeatsAuthors(t *testing.T) {
	got := bibliography.Parse(bibliography.Entry{Parts: []string{"—. 2016b, ApJ, 832, 149"}, Previous: []string{"A. Quill"}})
	if len(got.Authors) != 1 || got.Year != 2016 || got.Title != "" {
		t.Errorf("got %+v", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("Quill, A., et al., Waves on tea, Tea Lett. 3, 1 (2021). | “arXiv:2101.00001”")
	f.Add(", A., 2021, , x")
	f.Fuzz(func(t *testing.T, text string) {
		if got := parse(segment.Clean(text)); !strings.Contains(got.Text, got.Title) {
			t.Errorf("the title %q is not in %q", got.Title, got.Text)
		}
	})
}
