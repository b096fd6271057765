package extract

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"stemma/readings/assist/extract/role"
	"stemma/segment/english"
)

const (
	// The model has seen no abstract longer than this. What follows is a body that lacks a heading.
	maxAbstract        = 40
	minWords, maxWords = 6, 90
)

// runInHeading matches the "Conclusions:" or "CONCLUSIONS" that opens a part of a structured abstract.
var runInHeading = regexp.MustCompile(`^(?:(?i:abstract|background|objectives?|purpose|aims?|methods?|design|results?|findings|conclusions?(?: and relevance|/significance)?|interpretation|funding|trial registration)(?: ?[:.—–]\s*)|(?:BACKGROUND|OBJECTIVES?|METHODS?|RESULTS|CONCLUSIONS?) )`)

// judgeAbstract marks the abstract's findings, and scores its other sentences.
func (w *work) judgeAbstract(model role.Model) {
	var sentences []*candidate
	var quotes []string
	for _, c := range w.sentences {
		if c.place == abstract && len(sentences) == maxAbstract {
			c.place = body
		} else if c.place == abstract {
			sentences, quotes = append(sentences, c), append(quotes, c.Quote[len(runInHeading.FindString(c.Quote)):])
		}
	}
	var heading groups
	for i, chances := range model.Roles(quotes) {
		c := sentences[i]
		if runIn := c.Quote[:len(c.Quote)-len(quotes[i])]; runIn != "" {
			heading = cues.groupsIn(english.Words(runIn))
		} else if i == 0 || c.heading != sentences[i-1].heading {
			heading = cues.groupsIn(english.Words(c.heading))
		}
		if len(english.Words(quotes[i])) < 3 || strings.HasSuffix(c.Quote, "?") || c.cues.has("housekeeping") || heading.has("back-matter") {
			continue
		}
		alone := model.Reports(quotes[i])
		c.headline = heading.has("concluding") || c.isHeadline(chances, alone)
		reports := max(chances[role.Finding]+chances[role.Detail], alone)
		if c.headline || c.isStatement() && !c.isOthers() && chances[role.Background] < 0.5 && (c.asserts() || chances[role.Detail] >= 0.5) {
			c.score = w.points(c, reports)
		}
	}
}

// isHeadline corrects the model, which leans hard on a sentence's position, by the sentence's own words.
// The weights were chosen by cross-validation on the training abstracts, and on the development ones.
func (c *candidate) isHeadline(chances role.Chances, alone float64) bool {
	if c.cues.has("announces") && chances[role.Detail] < 0.5 {
		return true
	}
	odds := logOdds(chances[role.Finding]) + 0.15*logOdds(alone)
	switch {
	case c.cues.has("others") && !c.asserts():
		odds -= 3
	case c.asserts():
		odds += 0.5
	default:
		for _, group := range []string{"method", "plans"} {
			if c.cues.has(group) {
				odds -= 0.5
			}
		}
	}
	return odds > 0.25
}

func logOdds(chance float64) float64 { return math.Log((chance + 1e-6) / (1 - chance + 1e-6)) }

// judgeBody scores the sentences outside the abstract.
func (w *work) judgeBody(model role.Model) {
	attributed := ""
	for i, c := range w.sentences {
		if w.article && c.cues.has("attributes") {
			attributed = c.Passage
		}
		// An attribution holds to the end of its paragraph.
		c.reported = c.Passage == attributed && !c.cues.has("announces")
		switch {
		case c.place == abstract || !c.isStatement() || c.cues.has("housekeeping"):
		case c.place == theorem:
			if !c.cites() {
				c.score = faintScore
			}
		case w.article:
			c.score = w.points(c, model.Reports(c.Quote)) + w.prominence(c, i)
		case !c.isOthers() && (c.asserts() || c.place == closing):
			c.score = w.points(c, model.Reports(c.Quote))
		}
	}
}

// prominence favours the sentences that make an article's point: early, full, on its subject, and not about the writer.
func (w *work) prominence(c *candidate, position int) float64 {
	const lede, full = 6, 12
	points := min(3, float64(shared(w.title, termsOf(c.words))))
	if position < lede {
		points++
	}
	if len(c.words) < full {
		points -= 1.5
	}
	if c.cues.has("chats") {
		points -= 2.5
	}
	return points
}

// points weighs a sentence's place and phrasing, and the model's chance that it reports something.
func (w *work) points(c *candidate, reports float64) float64 {
	points := bonuses[c.place] + cues.weigh(c.cues) + 4*reports - 1.5
	if strings.Contains(c.Quote, "%") {
		points++
	}
	switch {
	case w.article && c.cues.has("attributes"):
		points += 3
	case w.article:
		points += 1.5 // Plain prose announces nothing.
	case c.cites():
		points -= 2
	}
	return points
}

func (c *candidate) asserts() bool {
	return slices.ContainsFunc([]string{"announces", "infers", "compares"}, c.cues.has)
}

// isOthers reports whether a paper's sentence tells of another's work.
func (c *candidate) isOthers() bool {
	return c.cues.has("others") || !c.cues.has("announces") && (c.cites() || c.cues.has("attributes"))
}

// isStatement refuses fragments, headings, questions, and sentences that run on into a list or a displayed formula.
func (c *candidate) isStatement() bool {
	return len(c.words) >= minWords && len(c.words) <= maxWords && !isLower(c.Quote) && (c.asserts() || !c.isRunInHeading()) &&
		strings.HasSuffix(strings.TrimRight(c.Quote, `"'”’)[]0123456789,–`), ".")
}
