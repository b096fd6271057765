package exchange

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stemma/readings"
)

// Limits on one file of annotations.
const (
	MaxAnnotationBytes = 10 << 20
	maxAnnotations     = 2000
)

// many is a JSON-LD value, which may be one or a list.
type many[T any] []T

func (m *many[T]) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) && string(data) != "null" {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]T)(m))
}

// resource is a body, a target, a selector or a creator. Any of them may be given by its address alone.
type resource struct {
	ID, Name, Nickname    string
	Type, Purpose         many[string]
	Value                 string
	Exact, Prefix, Suffix string
	Source                *resource
	Selector, RefinedBy   many[resource]
}

func (r *resource) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &r.ID)
	}
	type fields resource
	return json.Unmarshal(data, (*fields)(r))
}

func (r resource) address() string {
	if r.Source != nil {
		return r.Source.ID
	}
	return r.ID
}

func (r resource) quote() selector {
	if slices.Contains(r.Type, quoteSelector) {
		return selector{Exact: r.Exact, Prefix: r.Prefix, Suffix: r.Suffix}
	}
	for _, inner := range slices.Concat(r.Selector, r.RefinedBy) {
		if quote := inner.quote(); quote.Exact != "" {
			return quote
		}
	}
	return selector{}
}

// entry is an annotation in either format, or something that holds annotations.
type entry struct {
	ID     string
	Target many[resource]

	Body, Creator many[resource]
	BodyValue     string
	Items         []entry
	First         json.RawMessage

	// Hypothesis's export has Annotations, and its search gives Rows.
	Annotations, Rows []entry
	Exporter          string `json:"export_userid"`
	URI, User, Text   string
	Tags, References  []string
	// Other tools give these names other shapes, which must not spoil their files.
	Group, Permissions, Hidden json.RawMessage
}

// isPrivate goes by who may read, which Hypothesis gives as the world for all that is shared in an
// open group. Without that, any group but the public one may be private. What a moderator hid is not public either.
func (e entry) isPrivate() bool {
	const world = "__world__"
	var permissions struct{ Read many[string] }
	switch {
	case string(e.Hidden) == "true":
		return true
	case isGiven(e.Permissions):
		return json.Unmarshal(e.Permissions, &permissions) != nil || !slices.Contains(permissions.Read, "group:"+world)
	}
	var group string
	return isGiven(e.Group) && (json.Unmarshal(e.Group, &group) != nil || group != world)
}

func isGiven(value json.RawMessage) bool { return len(value) > 0 && string(value) != "null" }

// ReadAnnotations reads W3C Web Annotations, or Hypothesis's JSON, for the account with a handle.
// Those that were private are marked as unusable, unless withPrivate is set.
func ReadAnnotations(file []byte, handle string, withPrivate bool) ([]Mark, error) {
	if len(file) > MaxAnnotationBytes {
		return nil, readings.Invalid("file", "The file is over the limit of %d MB.", MaxAnnotationBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file)
	var top many[entry]
	if err == nil {
		err = json.Unmarshal(text, &top)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s is a JSON %s", cmp.Or(strings.ToLower(wrong.Field), "an annotation"), wrong.Value)
	}
	if err != nil {
		return nil, readings.Invalid("file", "The file is not W3C Web Annotations or Hypothesis’s JSON export: %v.", err)
	}
	var remarks []remark
	for _, e := range top {
		for _, one := range e.annotations() {
			var r remark
			if one.URI != "" {
				r = one.fromHypothesis(e.Exporter, handle)
			} else {
				r = one.fromW3C(handle)
			}
			r.private = !withPrivate && one.isPrivate()
			remarks = append(remarks, r)
		}
	}
	if len(remarks) == 0 {
		return nil, readings.Invalid("file", "The file holds no annotations.")
	} else if len(remarks) > maxAnnotations {
		return nil, readings.Invalid("file", "The file holds %d annotations, and the limit is %d.", len(remarks), maxAnnotations)
	}
	return marksOf(remarks), nil
}

func (e entry) annotations() []entry {
	if len(e.Target) > 0 || e.URI != "" {
		return []entry{e}
	}
	// A collection may give only the address of its first page, which is not fetched.
	var first struct{ Items []entry }
	_ = json.Unmarshal(e.First, &first)
	return slices.Concat(e.Items, first.Items, e.Annotations, e.Rows)
}

func (e entry) aimed() remark {
	r := remark{id: e.ID}
	for _, aim := range e.Target {
		if r.quote.Exact == "" {
			r.works, r.quote = []string{aim.address()}, aim.quote()
		}
	}
	return r
}

func (e entry) fromHypothesis(exporter, handle string) remark {
	r := e.aimed()
	r.works, r.tags, r.text = append(r.works, e.URI), e.Tags, e.Text
	r.author, _, _ = strings.Cut(strings.TrimPrefix(e.User, "acct:"), "@")
	r.own = e.User == exporter || exporter == "" && strings.EqualFold(r.author, handle)
	if len(e.References) > 0 {
		r.replyTo = e.References[0]
	}
	return r
}

func (e entry) fromW3C(handle string) remark {
	r := e.aimed()
	r.text, r.own = e.BodyValue, len(e.Creator) == 0
	for _, creator := range e.Creator {
		r.author, r.own = cmp.Or(creator.Name, creator.Nickname, creator.ID), r.own || strings.EqualFold(creator.Nickname, handle)
	}
	for _, part := range e.Body {
		switch {
		case slices.Contains(part.Purpose, purposeTag):
			r.tags = append(r.tags, cmp.Or(part.Value, part.address()))
		case slices.Contains(part.Purpose, purposeClaim) && part.Value != "":
			r.wording = part.Value
		case slices.Contains(part.Purpose, purposeLink) && strings.Contains(part.address(), claimsPath):
			r.claim = part.address()
		case slices.Contains(part.Purpose, purposeVerdict) && strings.HasPrefix(part.Value, verdictLead): // The tags say the same.
		default:
			r.text = paragraphs(r.text, cmp.Or(part.Value, part.address()))
		}
	}
	return r
}
