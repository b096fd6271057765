package drift

import "slices"

// Resolves reports whether a wording is faithful to a sentence, except that it names what the sentence only points
// to, as "shading" for "this treatment". Whether it names the right thing cannot be told from the two alone.
func Resolves(sentence, wording string) bool {
	was, now := sentencesWithSigns(sentence), sentencesWithSigns(wording)
	if len(was) != 1 || len(now) != 1 {
		return false
	}
	wordings := termsOf(now[0]).rewritings()
	return slices.ContainsFunc(termsOf(was[0]).rewritings(), func(s terms) bool { return slices.ContainsFunc(wordings, s.pointsTo) })
}

func (s terms) pointsTo(other terms) bool {
	pointer, named := s.differing(other)
	// After "this" or "our" comes one noun. More words may hold the verb.
	longest := 0
	if first := pointer.at(0).text; pronouns[first] {
		longest = 1
	} else if pointers[first] {
		longest = 2
	}
	isName := func(run terms) bool { return len(run) > 0 && run.plainFrom(0) == len(run) }
	return len(pointer) <= longest && isName(pointer) && isName(named)
}
