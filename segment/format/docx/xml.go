package docx

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"stemma/segment"
)

// Limits on one XML part. Word spends some ten elements on a run of text.
const (
	maxElements = 2_000_000
	maxDepth    = 256
)

// element is known by its local name, so that the strict and the transitional namespaces read alike.
// Its methods take nil for an element that is absent.
type element struct {
	name, text string
	attributes []xml.Attr
	children   []*element
}

func parseXML(ctx context.Context, name string, data []byte) (*element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	open := []*element{{}}
	var text []byte
	for count := 0; ctx.Err() == nil; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		} else if err != nil {
			return nil, fmt.Errorf("%w: the Word file is damaged in %s (%w); open it in Word and save it again", segment.ErrUnsupported, name, err)
		}
		switch top := open[len(open)-1]; t := token.(type) {
		case xml.StartElement:
			if count++; count > maxElements {
				return nil, fmt.Errorf("%w: %s has more than %d elements", segment.ErrTooLarge, name, maxElements)
			} else if len(open) > maxDepth {
				return nil, fmt.Errorf("%w: %s is nested more than %d deep", segment.ErrTooLarge, name, maxDepth)
			}
			child := &element{name: t.Name.Local, attributes: t.Attr}
			top.children, open, text = append(top.children, child), append(open, child), text[:0]
		case xml.EndElement:
			top.text, open, text = string(text), open[:len(open)-1], text[:0]
		case xml.CharData:
			text = append(text, t...)
		}
	}
	return nil, ctx.Err()
}

// at follows a path of names, each time to the first such child.
func (e *element) at(path ...string) *element {
	for _, name := range path {
		if e == nil {
			return nil
		}
		i := slices.IndexFunc(e.children, func(child *element) bool { return child.name == name })
		if i < 0 {
			return nil
		}
		e = e.children[i]
	}
	return e
}

// all gives the outermost elements of a name below e.
func (e *element) all(name string) (found []*element) {
	if e == nil {
		return nil
	}
	for _, child := range e.children {
		if child.name == name {
			found = append(found, child)
		} else {
			found = append(found, child.all(name)...)
		}
	}
	return found
}

func (e *element) attribute(name string) string {
	if e == nil {
		return ""
	}
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// value gives the setting at a path.
func (e *element) value(path ...string) string { return e.at(path...).attribute("val") }

// isOn reads a switch, which is on by being there unless it says otherwise.
func (e *element) isOn() bool {
	value := e.attribute("val")
	return e != nil && value != "0" && value != "false" && value != "off" && value != "none"
}

// words gives all the text in e.
func (e *element) words() string {
	if e == nil {
		return ""
	} else if len(e.children) == 0 {
		return e.text
	}
	var all strings.Builder
	for _, child := range e.children {
		all.WriteString(child.words())
	}
	return all.String()
}
