package tables

import (
	"strings"
	"testing"

	"github.com/yuin/goldmark"
)

func TestATableDoesNotGrowWithTheSquareOfItsLength(t *testing.T) {
	header := strings.Repeat("|a", 400) + "|\n" + strings.Repeat("|-", 400) + "|\n"
	for rows, cells := range map[int]int{1: 400, 400: 0} {
		var html strings.Builder
		err := goldmark.New(goldmark.WithExtensions(Extension{})).Convert([]byte(header+strings.Repeat("x\n", rows)), &html)
		if got := html.String(); err != nil || strings.Count(got, "<td") != cells || strings.Count(got, "x") != rows {
			t.Errorf("%d short rows give %d cells and %d of their words, error %v; want %d cells", rows, strings.Count(got, "<td"), strings.Count(got, "x"), err, cells)
		}
	}
}
