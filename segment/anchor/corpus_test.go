package anchor_test

import (
	"os"
	"path/filepath"
	"testing"

	"stemma/cmd/testenv"
	"stemma/segment"
	"stemma/segment/anchor"
	"stemma/segment/divide"
	"stemma/segment/english"
)

func TestSentencesSurviveAChangeOfFormat(t *testing.T) {
	read := func(path string) *segment.Text {
		data, err := os.ReadFile(filepath.Join(testenv.Shared(t, "corpus"), path))
		if err != nil {
			t.Fatal(err)
		}
		text, err := divide.Document(t.Context(), data, divide.Origin{Name: path})
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	var quoted, same, misread int
	for _, name := range []string{"2404.18796v2", "2509.05396v2", "2510.07517v4", "2510.20963v1", "2603.12123v1"} {
		page := read("arxiv-html/" + name + ".html")
		old, printed := anchor.Prepare(page), anchor.Prepare(read("pdf/"+name+".pdf"))
		for _, passage := range page.Passages {
			for _, s := range english.Sentences(passage) {
				if passage.Kind != segment.KindParagraph || s.End-s.Start < 90 {
					continue
				}
				was, _ := anchor.Range(page, passage.ID, s.Start+20, "", s.End-20)
				quote := anchor.Quote{Exact: was.Exact, Prefix: was.Prefix, Suffix: was.Suffix}
				if old.Locate(quote).Status != old.Check(quote).Status {
					misread++
					t.Logf("changed in its own text: %+v", quote)
				}
				if now := printed.Locate(quote); now.Status == anchor.Found {
					if quoted++; anchor.SameSentence(old, was, printed, now.Anchor) {
						same++
					} else {
						t.Logf("%+v\n%+v", was, now.Anchor)
					}
				}
			}
		}
	}
	if t.Logf("%d of %d sentences are the same", same, quoted); quoted == 0 || same*100 < quoted*97 || misread > 0 {
		t.Errorf("too few sentences are the same, or %d quotes are changed in their own text", misread)
	}
}
