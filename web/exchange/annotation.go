package exchange

import (
	"encoding/json"
	"io"

	"stemma/graph"
	"stemma/readings/instances"
	"stemma/readings/view"
)

// The W3C's model has no place for a stance or a verdict, so they travel as tags, which Hypothesis has too.
const (
	tagStance     = "stance:"
	tagVoice      = "voice:"
	tagConditions = "holds when:"
	tagVerdict    = "verdict:"
	tagExtent     = "read:"
	tagSuggested  = "suggestion"
)

const (
	purposeClaim   = "identifying"
	purposeVerdict = "assessing"
	purposeLink    = "linking"
	purposeTag     = "tagging"
	purposeComment = "commenting"
	quoteSelector  = "TextQuoteSelector"
)

type annotationPage struct {
	Context string       `json:"@context"`
	ID      string       `json:"id"`
	Type    string       `json:"type"`
	Items   []annotation `json:"items"`
}

type annotation struct {
	ID         string     `json:"id"`
	Type       string     `json:"type"`
	Motivation string     `json:"motivation"`
	Creator    agent      `json:"creator"`
	Created    graph.Time `json:"created,omitempty"`
	Body       []body     `json:"body"`
	Target     target     `json:"target"`
}

type agent struct {
	Type     string `json:"type"`
	Name     string `json:"name"`
	Nickname string `json:"nickname,omitempty"`
}

type body struct {
	Type    string `json:"type"`
	Purpose string `json:"purpose"`
	Value   string `json:"value,omitempty"`
	Format  string `json:"format,omitempty"`
	Source  string `json:"source,omitempty"`
}

type target struct {
	Type     string   `json:"type"`
	Source   string   `json:"source"`
	Selector selector `json:"selector"`
}

type selector struct {
	Type   string `json:"type"`
	Exact  string `json:"exact"`
	Prefix string `json:"prefix,omitempty"`
	Suffix string `json:"suffix,omitempty"`
}

// Annotations writes instances, their current readings and the rulings that outlived theirs as the page of W3C Web Annotations at a path.
func (o Origin) Annotations(to io.Writer, path string, instances []instances.Instance) error {
	page := annotationPage{Context: "http://www.w3.org/ns/anno.jsonld", ID: string(o) + path, Type: "AnnotationPage", Items: []annotation{}}
	for _, instance := range instances {
		if instance.Standing == graph.Dismissed {
			continue
		}
		page.Items = append(page.Items, o.annotate(instance, instance.Standing, instance.Comment))
		for _, reading := range instance.Readings {
			// A reading repeats what its instance says, so that it can be understood alone.
			read := o.annotate(instance, reading.Standing, reading.Note)
			read.ID, read.Motivation = o.source(instance.Source.ID)+"#"+string(reading.ID), purposeVerdict
			read.Creator, read.Created = agentOf(view.Origin{Person: reading.Steward}), reading.Created
			read.Body = append(read.Body, textual(purposeVerdict, verdictLead+verdictSentence(reading)))
			read.Body = append(read.Body, textual(purposeTag, tagVerdict+string(reading.Verdict)), textual(purposeTag, tagExtent+string(reading.Extent)))
			page.Items = append(page.Items, read)
		}
		for _, reading := range instance.OutlivedByRuling() {
			page.Items = append(page.Items, o.annotateRuling(instance, reading))
		}
	}
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", " ")
	return encoder.Encode(page)
}

// annotateRuling gives a ruling that no current reading shows. It is not signed by the steward who withdrew, who would import it as their reading.
func (o Origin) annotateRuling(instance instances.Instance, ended instances.Reading) annotation {
	ruling := o.annotate(instance, graph.Accepted, "")
	ruling.ID, ruling.Motivation = string(o)+"/disputes/"+string(ended.Settled), purposeVerdict
	ruling.Creator = agent{Type: "Organization", Name: "The judges of a dispute"}
	ruling.Body = append(ruling.Body,
		textual(purposeVerdict, verdictLead+view.VerdictWords(instance.Stance, ended.Stands())+" (by a ruling)"), textual(purposeTag, tagVerdict+string(ended.Stands())))
	return ruling
}

// verdictLead tells the sentence that Stemma writes for people from an assessment that someone typed.
const verdictLead = "Verdict: "

// verdictSentence gives the verdict that counts with its stance, and says so if that is a ruling's or was given on other words.
func verdictSentence(reading instances.Reading) string {
	words := view.VerdictWords(reading.Stance, reading.Stands())
	if reading.Stands() != reading.Verdict {
		words += " (by a ruling, which overruled this reading)"
	}
	if reading.QuoteChanged {
		words += " (the quote has changed since)"
	}
	return words
}

func (o Origin) annotate(instance instances.Instance, standing graph.Standing, comment string) annotation {
	made := annotation{
		ID: o.instance(instance), Type: "Annotation", Motivation: purposeClaim, Creator: agentOf(instance.Origin),
		Target: target{Type: "SpecificResource", Source: o.work(instance.Source), Selector: selector{Type: quoteSelector, Exact: instance.Quote}},
		Body: []body{
			textual(purposeClaim, instance.Claim.Wording),
			{Type: "SpecificResource", Purpose: purposeLink, Source: o.claim(instance.Claim.ID)},
			textual(purposeTag, tagStance+string(instance.Stance)), textual(purposeTag, tagVoice+string(instance.Voice)),
		},
	}
	if at := instance.Anchor; at != nil {
		made.Target.Selector = selector{Type: quoteSelector, Exact: at.Exact, Prefix: at.Prefix, Suffix: at.Suffix}
	}
	if instance.Conditions != "" {
		made.Body = append(made.Body, textual(purposeTag, tagConditions+instance.Conditions))
	}
	if standing == graph.Suggested {
		made.Body = append(made.Body, textual(purposeTag, tagSuggested))
	}
	if comment != "" {
		made.Body = append(made.Body, body{Type: "TextualBody", Purpose: purposeComment, Value: comment, Format: "text/markdown"})
	}
	return made
}

func textual(purpose, value string) body {
	return body{Type: "TextualBody", Purpose: purpose, Value: value}
}

func agentOf(origin view.Origin) agent {
	switch {
	case origin.Person == nil:
		return agent{Type: "Software", Name: origin.Program}
	case origin.Person.Model:
		return agent{Type: "Software", Name: origin.Person.Name, Nickname: origin.Person.Handle}
	}
	return agent{Type: "Person", Name: origin.Person.Name, Nickname: origin.Person.Handle}
}
