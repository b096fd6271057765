package references

import (
	"cmp"
	"fmt"
	"slices"
)

// Duplicates adds a problem to each result whose work an earlier one has too. It changes the results in place,
// and calling it again adds nothing.
func Duplicates(results []Result) {
	first := map[string]*Result{}
	for i := range results {
		result := &results[i]
		result.Problems = slices.DeleteFunc(slices.Clone(result.Problems), func(p Problem) bool { return p.Kind == KindDuplicate })
		ids := result.Names
		if result.Work != nil {
			ids = append([]string{result.Work.ID}, result.Work.Versions...)
		}
		if at := slices.IndexFunc(ids, func(id string) bool { return first[id] != nil }); at >= 0 {
			result.add(KindDuplicate, listedTwice(result, first[ids[at]]))
			continue
		}
		for _, id := range ids {
			first[id] = result
		}
	}
}

func listedTwice(later, earlier *Result) string {
	name := cmp.Or(earlier.Label, earlier.Reference)
	if later.Work == nil || earlier.Work == nil {
		return fmt.Sprintf("This work is listed twice: the reference “%s” names it too.", name)
	}
	if later.Work.ID != earlier.Work.ID {
		return fmt.Sprintf("This work is listed twice: this is %s, and the reference “%s” is another version of it, %s.", later.Work.ID, name, earlier.Work.ID)
	}
	return fmt.Sprintf("This work is listed twice: the reference “%s” is also %s.", name, earlier.Work.ID)
}

func (r *Result) add(kind Kind, message string) {
	if problem := (Problem{kind, message}); !slices.Contains(r.Problems, problem) {
		r.Problems = append(r.Problems, problem)
	}
	kinds := Kinds()
	slices.SortStableFunc(r.Problems, func(a, b Problem) int { return slices.Index(kinds, a.Kind) - slices.Index(kinds, b.Kind) })
}
