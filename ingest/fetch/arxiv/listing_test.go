package arxiv

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
)

func recordedBody(t *testing.T, name string) []byte {
	t.Helper()
	body, err := os.ReadFile(testenv.Shared(t, "corpus/services/arxiv-"+name))
	if err != nil {
		t.Fatal(err)
	}
	return body
}

var march = Window{From: time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC), To: time.Date(2024, 3, 31, 23, 59, 0, 0, time.UTC)}

const inMarch = "submittedDate:[202403010000 TO 202403312359]"

func TestRecordedListings(t *testing.T) {
	listing, err := parseListing(recordedBody(t, "api-cs.LG-5-entries.xml"))
	if err != nil || listing.check() != nil || listing.Total != 262731 {
		t.Fatal(listing.Total, err, listing.check())
	}
	rest, more := listing.Rest(Window{To: time.Date(2026, 5, 1, 0, 0, 0, 0, time.UTC)})
	if want := time.Date(2026, 4, 23, 17, 51, 0, 0, time.UTC); !more || !rest.To.Equal(want) || rest.Skip != 0 {
		t.Errorf("the rest is %+v, want it to end at %v", rest, want)
	}
	if byRelevance, _ := parseListing(recordedBody(t, "api-search-page1.xml")); byRelevance.check() == nil {
		t.Error("a page that is not sorted by date was trusted")
	}
	if entries, _ := recorded(t, "api-1706.03762.xml"); entries[0].Comment != "15 pages, 5 figures" || entries[0].MentionsWithdrawal() {
		t.Errorf("the comment is %q", entries[0].Comment)
	}
}

func TestRecordedAbstractPages(t *testing.T) {
	for name, want := range map[string]string{
		"0902.4054-withdrawn": "This paper has been withdrawn by J. P. Ma", "1207.7214": "", "1706.03762": "", "hep-th-9711200": "",
	} {
		if got, err := parseWithdrawal(recordedBody(t, "abs-"+name+".html")); got != want || err != nil {
			t.Errorf("%s gives %q and %v, want %q", name, got, err, want)
		}
	}
	if _, err := parseWithdrawal(recordedBody(t, "rate-exceeded.txt")); err == nil {
		t.Error("an answer that is no abstract page was read as one")
	}
}

func TestRecordedCategoriesAreKnown(t *testing.T) {
	found := regexp.MustCompile(`<category>([^<]+)`).FindAllSubmatch(recordedBody(t, "rss-cs.CL.xml"), -1)
	for _, match := range found {
		if read, err := ParseCategories(string(match[1])); err != nil || read[0] != string(match[1]) {
			t.Error(read, err)
		}
	}
	if len(found) == 0 {
		t.Error("the feed names no category")
	}
}

func TestCategories(t *testing.T) {
	if got, err := ParseCategories(" CS.ai,stat.ml  cat:cs.AI; math.* "); err != nil || !slices.Equal(got, []string{"cs.AI", "stat.ML", "math"}) {
		t.Error(got, err)
	}
	for typed, want := range map[string]string{
		"cs.IA": "mean cs.AI", "cs.ML": "mean stat.ML", "AI": "mean cs.AI", "hep_th": "mean hep-th", "econ.XY": "econ has EM, GN, TH", "biology": "look like cs.AI",
	} {
		if _, err := ParseCategories(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", typed, err, want)
		}
	}
}

func TestWordsStayWords(t *testing.T) {
	for typed, want := range map[string]string{
		`Debate`:                          `all:"debate" AND ` + inMarch,
		`“scalable  oversight” C++`:       `all:"scalable oversight" AND all:"c++" AND ` + inMarch,
		`rock AND roll OR cat:hep-th`:     `all:"rock" AND all:"and" AND all:"roll" AND all:"or" AND all:"cat hep-th" AND ` + inMarch,
		`Q*: "left (open\`:                `all:"q" AND all:"left open" AND ` + inMarch,
		"Go\u0308del - ?":                 `(all:"gödel" OR all:"godel") AND ` + inMarch,
		`self-play -survey -"board game"`: `(all:"self-play" AND ` + inMarch + `) ANDNOT (all:"survey" OR all:"board game")`,
	} {
		var subject Subject
		if subject.Words, subject.Without = ParseWords(typed); subject.query(march) != want {
			t.Errorf("%s gives\n%s, want\n%s", typed, subject.query(march), want)
		}
	}
	mixed := Subject{Categories: []string{"cs", "hep-th"}, Author: Phrase(`"Tomás O’Reed"`)}
	if want := `(cat:cs OR cat:cs.* OR cat:hep-th) AND (au:"tomás o'reed" OR au:"tomas o'reed") AND ` + inMarch; mixed.query(march) != want {
		t.Errorf("got %s, want %s", mixed.query(march), want)
	}
}

func FuzzWordsStayWords(f *testing.F) {
	f.Add(`a "b c" -d) OR (ti:e\`, "Ada “Quill”")
	quoted := regexp.MustCompile(`(?:all|au):"[^"\\*?():]+"`)
	syntax := strings.NewReplacer(inMarch, "", "ANDNOT", "", "AND", "", "OR", "", "(", "", ")", "", " ", "")
	f.Fuzz(func(t *testing.T, words, author string) {
		subject := Subject{Author: Phrase(author)}
		subject.Words, subject.Without = ParseWords(words)
		if left := syntax.Replace(quoted.ReplaceAllString(subject.query(march), "")); left != "" {
			t.Errorf("%q stands outside quotes in %s", left, subject.query(march))
		}
		if read, err := ParseCategories(words); err == nil && slices.ContainsFunc(read, func(c string) bool { return !slices.Contains(categories(), c) }) {
			t.Errorf("%q were taken for categories", read)
		}
	})
}

func FuzzListingMovesOn(f *testing.F) {
	f.Add([]byte(`<feed xmlns="http://www.w3.org/2005/Atom"><totalResults>9</totalResults><entry><id>http://arxiv.org/abs/2403.00001v1</id>` +
		`<published>2024-03-05T10:00:30Z</published><author><name>A</name></author><doi>10.1000/x</doi></entry></feed>`))
	f.Fuzz(func(t *testing.T, body []byte) {
		listing, err := parseListing(body)
		if err != nil || listing.check() != nil {
			return
		}
		rest, more := listing.Rest(march)
		if more && !rest.To.Before(march.To) && rest.Skip == 0 {
			t.Errorf("the window stands still at %+v", rest)
		}
		if more && rest.Skip == 0 && !rest.To.After(listing.Entries[len(listing.Entries)-1].Submitted) {
			t.Errorf("the window ends at %v, before the last paper read", rest.To)
		}
	})
}
