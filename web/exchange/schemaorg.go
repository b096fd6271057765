package exchange

import (
	"cmp"
	"slices"

	"stemma/graph"
	"stemma/graph/notes"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/segment"
	"stemma/segment/names"
	"stemma/segment/tex"
)

const schemaOrg = "https://schema.org"

// Thing is a node in schema.org's terms, as JSON-LD.
type Thing struct {
	Context           string   `json:"@context,omitempty"`
	Type              string   `json:"@type"`
	URL               string   `json:"url,omitempty"`
	SameAs            string   `json:"sameAs,omitempty"`
	Name              string   `json:"name,omitempty"`
	AlternateName     string   `json:"alternateName,omitempty"`
	Identifier        []string `json:"identifier,omitempty"`
	Author            []Thing  `json:"author,omitempty"`
	Publisher         *Thing   `json:"publisher,omitempty"`
	IsPartOf          *Thing   `json:"isPartOf,omitempty"`
	DatePublished     string   `json:"datePublished,omitempty"`
	DateModified      string   `json:"dateModified,omitempty"`
	Version           int      `json:"version,omitempty"`
	Status            string   `json:"creativeWorkStatus,omitempty"`
	Text              string   `json:"text,omitempty"`
	Appearance        []Thing  `json:"appearance,omitempty"`
	ClaimReviewed     string   `json:"claimReviewed,omitempty"`
	ItemReviewed      *Thing   `json:"itemReviewed,omitempty"`
	ReviewRating      *Thing   `json:"reviewRating,omitempty"`
	RatingExplanation string   `json:"ratingExplanation,omitempty"`
}

var schemaTypes = map[segment.WorkKind]string{
	segment.WorkPreprint: "ScholarlyArticle", segment.WorkArticle: "ScholarlyArticle", segment.WorkBook: "Book", segment.WorkReport: "Report",
	segment.WorkPressRelease: "NewsArticle", segment.WorkNews: "NewsArticle", segment.WorkBlogPost: "BlogPosting", segment.WorkWebPage: "WebPage",
}

// Article describes a source.
func (o Origin) Article(source sources.Source) Thing {
	facts := source.Facts
	article := Thing{
		Context: schemaOrg, Type: cmp.Or(schemaTypes[facts.Kind], "CreativeWork"), URL: o.source(source.ID), SameAs: o.work(source.SourceName),
		Name: source.Title, Identifier: source.Aliases, DatePublished: facts.Published, DateModified: facts.VersionDate, Version: facts.Version,
		Publisher: named("Organization", facts.Publisher), IsPartOf: named("CreativeWork", facts.Venue), Status: plain(source.Correction),
	}
	for _, author := range facts.Authors {
		kind := "Organization"
		if names.IsPerson(author) {
			kind = "Person"
		}
		article.Author = append(article.Author, Thing{Type: kind, Name: author})
	}
	return article
}

func named(kind, name string) *Thing {
	if name == "" {
		return nil
	}
	return &Thing{Type: kind, Name: name}
}

// Review describes a claim's assessment, under the wording that was assessed, or the bare claim if it has none.
func (o Origin) Review(claim claims.Claim) Thing {
	item := Thing{Type: "Claim", URL: o.claim(claim.ID), Text: tex.Readable(claim.Wording)}
	// Others take an appearance for a place where the claim is made, and schema.org has no word for a denial.
	making := slices.DeleteFunc(slices.Clone(claim.Instances), func(instance instances.Instance) bool { return instance.Stance == graph.Denies })
	for _, source := range sourcesOf(making) {
		item.Appearance = append(item.Appearance, Thing{Type: "CreativeWork", URL: o.work(source), Name: source.Title})
	}
	assessment, assessed := currentAssessment(claim)
	// An assessment that was overruled is not its author's review of the claim as it stands.
	if !assessed || assessment.Status != claim.Status {
		item.Context = schemaOrg
		return item
	}
	item.Text = tex.Readable(assessment.Wording)
	return Thing{
		Context: schemaOrg, Type: "ClaimReview", URL: item.URL, ClaimReviewed: item.Text, ItemReviewed: &item,
		Author: []Thing{{Type: "Person", Name: assessment.Steward.Name}}, DatePublished: string(assessment.Created),
		ReviewRating: &Thing{Type: "Rating", AlternateName: plain(assessment.Status), RatingExplanation: notes.Plain(assessment.Reasoning)},
	}
}
