package exchange

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"text/template"

	"stemma/graph"
	"stemma/graph/notes"
	"stemma/readings/claims"
	"stemma/segment/tex"
)

//go:embed nanopub.trig.tmpl
var nanopubText string

var (
	nanopubTemplate = template.Must(template.New("nanopub").Funcs(template.FuncMap{"iri": iri, "literal": literal}).Parse(nanopubText))
	notInIRI        = regexp.MustCompile("[\x00-\x20<>\"{}|^`\\\\]")
)

func iri(address string) string {
	return "<" + notInIRI.ReplaceAllStringFunc(address, func(char string) string { return fmt.Sprintf("%%%02X", char[0]) }) + ">"
}

// literal leans on JSON, whose escapes are all TriG's too.
func literal(text string) (string, error) {
	quoted, err := json.Marshal(text)
	return string(quoted), err
}

type nanopub struct {
	claims.Assessment
	Address, Claim string
	Works          []string
	Positions      []position
}

// position is what a work does with the claim, as a property of the Citation Typing Ontology.
type position struct{ Work, Property string }

var citoProperties = map[graph.Stance]string{
	graph.Affirms: "agreesWith", graph.Denies: "disagreesWith", graph.Qualifies: "qualifies", graph.Poses: "discusses", graph.Mentions: "discusses",
}

// Nanopub writes the current assessment of a claim, which must have one, as the unsigned nanopublication at a path.
func (o Origin) Nanopub(to io.Writer, path string, claim claims.Claim) error {
	assessment, _ := currentAssessment(claim)
	made := nanopub{Assessment: assessment, Address: string(o) + path + "#" + string(assessment.ID), Claim: o.claim(claim.ID)}
	made.Wording, made.Reasoning = tex.Readable(made.Wording), notes.Plain(made.Reasoning)
	for _, instance := range claim.Instances {
		taken := position{Work: o.work(instance.Source), Property: citoProperties[instance.Stance]}
		if instance.Standing == graph.Accepted && !slices.Contains(made.Positions, taken) {
			made.Positions = append(made.Positions, taken)
		}
	}
	for _, source := range sourcesOf(claim.Instances) {
		made.Works = append(made.Works, o.work(source))
	}
	return nanopubTemplate.Execute(to, made)
}
