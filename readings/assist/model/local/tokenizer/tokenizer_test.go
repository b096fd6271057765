package tokenizer

import (
	"encoding/base64"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const controls = `"added_tokens": [{"id": 0, "content": "[UNK]"}, {"id": 1, "content": "[CLS]"}, {"id": 2, "content": "[SEP]"}]`

// A smallFile is a tokenizer.json with its pieces in the order of their ids.
type smallFile struct {
	json   string
	pieces []string
}

var smallWordPiece = smallFile{
	json: `{` + controls + `,
	"normalizer": {"type": "BertNormalizer", "lowercase": true}, "pre_tokenizer": {"type": "BertPreTokenizer"},
	"model": {"type": "WordPiece", "continuing_subword_prefix": "##", "max_input_chars_per_word": 8, "vocab":
		{"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "a": 3, "ab": 4, "##b": 5, "##c": 6, "[": 7, "]": 8, "sep": 9, "中": 10, "—": 11}}}`,
	pieces: strings.Fields("[UNK] [CLS] [SEP] a ab ##b ##c [ ] sep 中 —"),
}

var smallUnigram = smallFile{
	json: `{` + controls + `,
	"normalizer": {"type": "Sequence", "normalizers": [{"type": "Strip"},
		{"type": "Precompiled", "precompiled_charsmap": "` + mapOfOneByte('\t', " ") + `"}, {"type": "Replace"}]},
	"pre_tokenizer": {"type": "Metaspace"},
	"model": {"type": "Unigram", "vocab": [["[UNK]", 0], ["[CLS]", 0], ["[SEP]", 0],
		["▁", -2], ["▁a", -1], ["▁ab", -1], ["bc", -1], ["c", -5], ["[", -5], ["]", -5], ["SEP", -5]]}}`,
	pieces: strings.Fields("[UNK] [CLS] [SEP] ▁ ▁a ▁ab bc c [ ] SEP"),
}

// mapOfOneByte returns a character map that replaces one byte, in base64.
func mapOfOneByte(from byte, to string) string {
	units := make([]uint32, 256)
	units[from] = 1<<10 | 1<<8 | uint32(from)
	units[from^1] = 1 << 31
	data := binary.LittleEndian.AppendUint32(nil, uint32(4*len(units)))
	for _, u := range units {
		data = binary.LittleEndian.AppendUint32(data, u)
	}
	return base64.StdEncoding.EncodeToString(append(data, to+"\x00"...))
}

func load(t testing.TB, json string) (*Tokenizer, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "tokenizer.json")
	if err := os.WriteFile(path, []byte(json), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func (f smallFile) load(t testing.TB) *Tokenizer {
	t.Helper()
	tokenizer, err := load(t, f.json)
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

func (f smallFile) check(t *testing.T, cases map[string]string) {
	t.Helper()
	tokenizer := f.load(t)
	if tokenizer.Start != 1 || tokenizer.Separator != 2 {
		t.Errorf("Start and Separator are %d and %d, want 1 and 2", tokenizer.Start, tokenizer.Separator)
	}
	for text, want := range cases {
		var pieces []string
		for _, id := range tokenizer.Encode(text) {
			pieces = append(pieces, f.pieces[id])
		}
		if got := strings.Join(pieces, " "); got != want {
			t.Errorf("Encode(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestWordPieceTakesTheLongestPiecesOfEachWord(t *testing.T) {
	smallWordPiece.check(t, map[string]string{
		"":                  "",
		"abbc a":            "ab ##b ##c a",
		"ÁB\u00a0a\u0301":   "ab a",
		"a\u00ad\x00\xffb":  "ab",
		"a—a中a":             "a — a 中 a",
		"a\u2e3aa a\u2e43a": "a [UNK] a [UNK]",
		"a abx a":           "a [UNK] a",
		"abbbbbbb":          "ab ##b ##b ##b ##b ##b ##b",
		"abbbbbbbb":         "[UNK]",
		"a[SEP]":            "a [ sep ]",
	})
}

func TestUnigramTakesTheLikeliestPiecesOfEachWord(t *testing.T) {
	smallUnigram.check(t, map[string]string{
		" \n ":        "",
		"abc":         "▁a bc",
		" ab \t a\tc": "▁ab ▁a ▁ c",
		"axyéc x":     "▁a [UNK] c ▁ [UNK]",
		"a\xff":       "▁a [UNK]",
		"a[SEP]":      "▁a [ SEP ]",
	})
}

func TestLoadNamesWhatItCannotFollow(t *testing.T) {
	for _, c := range []struct {
		file           smallFile
		old, new, want string
	}{
		{smallWordPiece, `}}}`, ``, "unexpected end"},
		{smallWordPiece, `"WordPiece"`, `"BPE"`, `"BPE"`},
		{smallWordPiece, `"BertPreTokenizer"`, `"ByteLevel"`, "ByteLevel"},
		{smallWordPiece, `"lowercase": true`, `"lowercase": false`, "cased"},
		{smallWordPiece, `"[CLS]"`, `"<s>"`, "no [CLS] token"},
		{smallWordPiece, `"##"`, `"@@"`, `"@@"`},
		{smallUnigram, mapOfOneByte('\t', " "), "/////w==", "cut short"},
		{smallUnigram, `"Unigram"`, `"Unigram", "byte_fallback": true`, "byte fallback"},
		{smallUnigram, `["c", -5]`, `[-5, "c"]`, "read the vocabulary"},
	} {
		_, err := load(t, strings.Replace(c.file.json, c.old, c.new, 1))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: the error is %v, want one about %s", c.new, err, c.want)
		}
	}
}

// FuzzEncode also damages the character map, which is the one part of a file that holds addresses.
func FuzzEncode(f *testing.F) {
	tokenizers := []*Tokenizer{smallWordPiece.load(f), smallUnigram.load(f)}
	characters, err := base64.StdEncoding.DecodeString(mapOfOneByte('a', "\xff"))
	if err != nil {
		f.Fatal(err)
	}
	for _, text := range []string{"", "[CLS]a[SEP]", "a\xf0\x9f", "\r\n\u200d🇩🇪\x00", "a" + strings.Repeat("\u0301", 40)} {
		f.Add(text, characters)
	}
	f.Fuzz(func(t *testing.T, text string, characters []byte) {
		for _, tokenizer := range tokenizers {
			ids := tokenizer.Encode(text)
			if slices.Contains(ids, tokenizer.Start) || slices.Contains(ids, tokenizer.Separator) || slices.Contains(ids, none) {
				t.Errorf("Encode(%q) = %v, which holds a token that is not text", text, ids)
			}
		}
		if m, err := newCharacterMap(characters); err == nil {
			damaged := *tokenizers[1].scheme.(*unigram)
			damaged.characters = m
			(&Tokenizer{scheme: &damaged}).Encode(text)
		}
	})
}

// BenchmarkEncode shows that the rate holds on huge texts, with or without spaces.
func BenchmarkEncode(b *testing.B) {
	for scheme, file := range map[string]smallFile{"WordPiece": smallWordPiece, "Unigram": smallUnigram} {
		tokenizer := file.load(b)
		for name, text := range map[string]string{
			"sentence":     strings.Repeat("abc ab a ", 20),
			"many words":   strings.Repeat("abc ab a ", 1<<19),
			"one word":     strings.Repeat("abc", 1<<20),
			"one grapheme": strings.Repeat("\u0301", 1<<20),
		} {
			b.Run(scheme+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					tokenizer.Encode(text)
				}
			})
		}
	}
}
