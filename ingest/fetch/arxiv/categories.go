package arxiv

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// taxonomy has a line for each archive: its name, and its subject classes.
// The API answers an unknown category with an empty list, so a slip has to be caught here.
//
//go:embed categories.txt
var taxonomy string

var categories = sync.OnceValue(func() (all []string) {
	for line := range strings.Lines(taxonomy) {
		names := strings.Fields(line)
		all = append(all, names[0])
		for _, class := range names[1:] {
			all = append(all, names[0]+"."+class)
		}
	}
	return all
})

func classesOf(archive string) []string {
	return slices.DeleteFunc(slices.Clone(categories()), func(c string) bool { return !strings.HasPrefix(c, archive+".") })
}

func hasClasses(archive string) bool { return len(classesOf(archive)) > 0 }

// ParseCategories reads categories and whole archives, parted by commas or spaces, and spells them as arXiv does.
func ParseCategories(typed string) ([]string, error) {
	var read []string
	for _, name := range strings.FieldsFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }) {
		bare := strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(name), "cat:"), ".*")
		at := slices.IndexFunc(categories(), func(c string) bool { return strings.EqualFold(c, bare) })
		if at < 0 {
			return nil, fmt.Errorf("arXiv has no category %q; %s", name, advice(bare))
		}
		if !slices.Contains(read, categories()[at]) {
			read = append(read, categories()[at])
		}
	}
	return read, nil
}

func advice(name string) string {
	archive, class, dotted := strings.Cut(name, ".")
	if !dotted {
		class = name
	}
	near := slices.DeleteFunc(slices.Clone(categories()), func(category string) bool {
		category = strings.ToLower(category)
		return !strings.HasSuffix(category, "."+class) && letters(category) != letters(name)
	})
	var hints []string
	if len(near) > 0 {
		hints = append(hints, "you may mean "+strings.Join(near, " or "))
	}
	if classes := classesOf(archive); len(classes) > 0 {
		hints = append(hints, archive+" has "+strings.ReplaceAll(strings.Join(classes, ", "), archive+".", ""))
	}
	if hints == nil {
		return "categories look like cs.AI, stat.ML or hep-th"
	}
	return strings.Join(hints, "; ")
}

// letters is the same for names that differ in punctuation, or in the order of their letters.
func letters(name string) string {
	runes := slices.DeleteFunc([]rune(name), func(r rune) bool { return !unicode.IsLetter(r) })
	slices.Sort(runes)
	return string(runes)
}
