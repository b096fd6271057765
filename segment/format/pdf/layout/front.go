package layout

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"stemma/segment/english"
	"stemma/segment/format/pdf/glyph"
)

const longestTitle = 400

var (
	abstractStart = regexp.MustCompile(`^(?i:a ?b ?s ?t ?r ?a ?c ?t|summary)\b ?[.:—–-]* ?`)
	journalName   = regexp.MustCompile(`^(?i:(?:\w+ ){0,2}(?:journal|proceedings|transactions|annals) o[fn] |(?:research|original|review) (?:article|paper|research)$)`)
	bylineMarks   = regexp.MustCompile(`\p{Ll},?[\d∗*†][,\d∗*† ]`)
	// keywordsStart opens what follows an abstract and is no part of it.
	keywordsStart = regexp.MustCompile(`^(?i:key ?words|index terms|ccs concepts|pacs|additional key words|acm reference format|jel |msc|©)`)
)

// IsKeywords reports whether the block lists a paper's keywords or subject codes.
func (b *Block) IsKeywords() bool { return keywordsStart.MatchString(b.first().String) }

// withTitle takes the block that the file's record names, or else the largest type before the text of the first page.
func (m measures) withTitle(blocks []*Block, recorded string) []*Block {
	best, recorded := -1, english.Letters(recorded)
	for i, b := range blocks {
		text := b.plain()
		if b.Page != blocks[0].Page || i > mostBlocks {
			break
		}
		if len(text.String) > longestTitle || text.words() == 0 || !m.isLarge(b.size) && !b.first().bold() || m.isSmall(b.size) {
			continue
		}
		if english.Letters(text.String) == recorded && m.isLarge(b.size) {
			best = i
			break
		}
		if !isUsualHeading(text.String) && !startsBody(b) && !m.followsText(blocks, b) && !isMasthead(blocks, i) && (best < 0 || m.titleScore(b) > m.titleScore(blocks[best])*1.04) {
			best = i
		}
	}
	if best < 0 {
		return blocks
	}
	title := blocks[best]
	title.Kind, title.Label = Title, ""
	for next := best + 1; next < len(blocks) && blocks[next].Page == title.Page && m.isLarge(title.size) && sameSize(blocks[next].size, title.size) &&
		blocks[next].first().bold() == title.first().bold() && blocks[next].top > title.bottom && blocks[next].top-title.bottom < 1.5*title.size; {
		title.add(blocks[next].Lines...)
		blocks = slices.Delete(blocks, next, next+1)
	}
	return m.aroundTitle(blocks, best)
}

// aroundTitle sets aside what is printed above the title. What is only drawn before it, such as a copyright line, is read after it.
func (m measures) aroundTitle(blocks []*Block, at int) []*Block {
	title := blocks[at]
	var above, early, late []*Block
	end := 0
	for ; end < len(blocks) && blocks[end].Page == title.Page; end++ {
		switch b := blocks[end]; {
		case b != title && b.bottom < title.top:
			b.Kind, above = Byline, append(above, b)
		case end < at:
			early = append(early, b)
		case end > at:
			late = append(late, b)
		}
	}
	rest := slices.Concat(late, early)
	if len(rest) <= mostBlocks && slices.ContainsFunc(early, func(b *Block) bool { return m.isBodySize(b.size) && len(b.Lines) > 3 }) {
		rest = byPlace(rest)
	}
	return slices.Concat(above, []*Block{title}, rest, blocks[end:])
}

// startsBody spots "1 Introduction", the largest type on a page that has no title.
func startsBody(b *Block) bool {
	number := sectionNumber.FindString(b.first().String)
	return isUsualHeading(b.first().String[len(number):])
}

// followsText reports whether a paragraph of the body is printed above the block.
func (m measures) followsText(blocks []*Block, b *Block) bool {
	for _, other := range blocks {
		if other.Page != b.Page {
			break
		}
		if other.Kind == Paragraph && len(other.Lines) > 3 && m.isBodySize(other.size) && other.bottom < b.top {
			return true
		}
	}
	return false
}

// isMasthead spots a journal's name, which may be larger than the title, by its words or the line under it.
func isMasthead(blocks []*Block, at int) bool {
	return journalName.MatchString(blocks[at].plain().String) ||
		at+1 < len(blocks) && strings.HasPrefix(strings.ToLower(blocks[at+1].first().String), "journal homepage")
}

// titleScore is the size of the type, less for a word or two, which is more often a logo.
func (m measures) titleScore(b *Block) float64 {
	if b.plain().words() < 3 {
		return min(b.size, 1.3*m.size)
	}
	// Names carry marks in mid-line.
	if len(bylineMarks.FindAllString(b.plain().String, 2)) == 2 {
		return min(b.size, 1.1*m.size)
	}
	return b.size
}

// withFrontMatter marks the byline, and gives an abstract that is printed without a heading one.
func (m measures) withFrontMatter(blocks []*Block) []*Block {
	title := slices.IndexFunc(blocks, func(b *Block) bool { return b.Kind == Title })
	if title < 0 {
		return blocks
	}
	end := title + 1
	for end < len(blocks) && blocks[end].Page == blocks[title].Page && !endsByline(blocks[end]) {
		end++
	}
	isPaper := slices.ContainsFunc(blocks, func(b *Block) bool {
		return b.isAbstract() || b.IsBibliography()
	})
	for i, b := range blocks[title+1 : end] {
		// Other documents go straight on from their title, and nothing of them may be dropped.
		if (isPaper || i == 0 && len(b.Lines) == 1 && !m.atMargin(b.left)) && b.Kind != Figure && b.Kind != Table && !m.isFootnote(blocks, title+1+i) {
			b.Kind = Byline
		}
	}
	if !isPaper || end == len(blocks) || blocks[end].Kind != Paragraph || slices.ContainsFunc(blocks, (*Block).isAbstract) {
		return blocks
	}
	// An abstract without a heading is set otherwise than the body, or is all that comes before the first heading.
	b := blocks[end]
	alone := end+1 < len(blocks) && (blocks[end+1].Kind == Heading || blocks[end+1].IsKeywords())
	if !alone && m.isBodySize(b.size) && !b.first().bold() && b.right-b.left < 1.3*m.columnAfter(blocks[end+1:]) {
		return blocks
	}
	b.EndsSection = true
	return slices.Insert(blocks, end, impliedHeading("Abstract", b))
}

// columnAfter gives the width of the next running text.
func (m measures) columnAfter(blocks []*Block) float64 {
	for _, b := range blocks {
		if b.Kind == Paragraph && len(b.Lines) > 2 && m.isBodySize(b.size) {
			return b.right - b.left
		}
	}
	return 0
}

func (b *Block) isAbstract() bool {
	return b.Kind == Heading && english.Letters(b.plain().String) == "abstract"
}

func endsByline(b *Block) bool {
	if b.Kind == Heading {
		return b.Label != "" || isUsualHeading(b.plain().String)
	}
	return b.Kind == Paragraph && isSentences(b.plain())
}

// isSentences tells prose from a list of names and places by its share of lower-case words.
func isSentences(text Text) bool {
	lower, all := 0, 0
	for word := range strings.FieldsSeq(text.String) {
		if all++; unicode.IsLower(firstRune(word)) && !strings.Contains(word, "@") {
			lower++
		}
	}
	return all >= 15 && lower*5 > all*3 && text.Lead(glyph.Raised) == 0 && strings.ContainsAny(text.String, ".?")
}
