package general

import (
	"cmp"
	"regexp"
	"strings"

	"stemma/readings/assist/glossary"
)

const (
	amount = `(?:(?:up to|over|only|about|around|nearly|roughly|more than|at least|an average of|approximately) )?[+−-]?\d+(?:[.,]\d+)*(?:\s?(?:%|×|x\b|-fold|percent(?:age points?)?|points?|times))?`
	// titled is a name such as "GSM8K" or "AlpacaEval 2.0".
	titled  = `\p{Lu}[\pL\d-]*(?: (?:\p{Lu}|\d)[\pL\d.-]*)*`
	testBed = `(?:data ?sets?|benchmarks?|corpus|corpora|cohorts?|baselines|metrics|test sets?)`
)

var (
	margin = regexp.MustCompile(` (?:by (?:` + amount + `(?: (?:and|to) ` + amount + `)?|an? \w+ (?:margin|gap))|from ` + amount + ` to ` + amount + `)(?:,? respectively| on average)?`)
	size   = regexp.MustCompile(`\b(?:an? )?\d[\d.]*\s?(?:%|×|-fold| times) ((?:higher|lower|more|less|fewer|better|worse|faster|slower|increase|decrease|reduction|improvement|drop|gain)\b)`)
	// dataset is where a result was got. "On" and a name count only at the end, since "depends on Z" is a proposition.
	dataset  = regexp.MustCompile(`,? (?:(?:on|across|in) (?:[\pL\d.,-]+ ){0,6}?` + testBed + `\b|across (?:all|both|various|diverse|multiple|different|most|several|\d+|two|three|four|five|six) .*|in (?:our|this|these) \w+|in (?:Table|Figure|Section) \S+)(?:,? respectively)?`)
	testName = regexp.MustCompile(` on (?:the )?\p{Lu}[\pL-]*[\p{Lu}\d][\pL\d.-]*(?: [\d.]+)?(?:(?:,| and|, and) ` + titled + `)*$`)
	needsOn  = regexp.MustCompile(`(?i)\b(?:depend\w*|rel(?:y|ies)|based|effects?|impacts?|influence|acts?)$`)
	stress   = regexp.MustCompile(`(?i)(\b(?:not|never|no|cannot) )?\b(?:statistically )?(?:significantly|substantially|consistently|markedly|dramatically|greatly|clearly|actually|also|indeed|notably|considerably|still|further) `)
)

// withoutParticulars drops how much, and on which data. After a negation "significantly" is the point, and stays.
func withoutParticulars(clause string) string {
	clause = dataset.ReplaceAllString(size.ReplaceAllString(margin.ReplaceAllString(clause, ""), "$1"), "")
	if at := testName.FindStringIndex(clause); at != nil && !needsOn.MatchString(clause[:at[0]]) {
		clause = clause[:at[0]]
	}
	return stress.ReplaceAllStringFunc(clause, func(found string) string {
		if stress.FindStringSubmatch(found)[1] != "" {
			return found
		}
		return ""
	})
}

var (
	name = regexp.MustCompile(`(?:\b(?:[Oo]ur (?:proposed )?|[Tt]he |[Aa]n? ))?[\pL\d]+(?:-[\pL\d]+)*`)
	// vague matches a description that tells less than a name does.
	vague = regexp.MustCompile(`^an? (?:(?:straightforward|general|unified|practical) )?\w+$`)
	// purpose is what a description goes on to promise.
	purpose = regexp.MustCompile(` (?:designed|aimed|built|tailored|that|which|to) .*`)
	// twiceNamed is left by "the Blender framework", where Blender is "an ensembling framework".
	twiceNamed = regexp.MustCompile(`\b(framework|method|approach|protocol|system) (?:framework|method|approach|protocol|system)\b`)
)

// withoutNames says what a paper's own names stand for.
func withoutNames(clause string, names *glossary.Glossary) string {
	if names == nil {
		return clause
	}
	clause = glossary.WithOwn(clause, cmp.Or(kindOf(names.Own.Description), names.Own.Name))
	clause = replaceNames(clause, func(_, word string) string { return kindOf(names.Coined[word]) })
	// A long form may itself hold an abbreviation.
	return twiceNamed.ReplaceAllString(spelledOut(spelledOut(clause, names), names), "$1")
}

// kindOf gives the kind of thing that a description names, or "" if it hardly does.
func kindOf(description string) string {
	if kind := purpose.ReplaceAllString(description, ""); !vague.MatchString(kind) {
		return kind
	}
	return ""
}

func spelledOut(clause string, names *glossary.Glossary) string {
	return replaceNames(clause, func(article, word string) string {
		singular := strings.TrimSuffix(word, "s")
		long := names.Abbreviations[singular]
		if long == "" || strings.Contains(strings.ToLower(clause), strings.ToLower(long)) {
			return ""
		}
		if strings.EqualFold(article, "a ") || strings.EqualFold(article, "an ") {
			article = glossary.Article(long) + " "
		} else if !strings.EqualFold(article, "the ") {
			article = ""
		}
		if word != singular {
			long = strings.TrimSuffix(long, "s") + "s"
		}
		return article + long
	})
}

// replaceNames replaces each word, and the article before it, unless its meaning is "".
func replaceNames(clause string, meaning func(article, word string) string) string {
	return name.ReplaceAllStringFunc(clause, func(found string) string {
		at := strings.LastIndex(found, " ") + 1
		return cmp.Or(meaning(found[:at], found[at:]), found)
	})
}
