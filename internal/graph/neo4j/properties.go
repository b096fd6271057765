package neo4j

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// jsonSuffix ends the name of a property that holds a nested value as JSON.
const jsonSuffix = "_json"

// flatten turns a JSON object into properties.
func flatten(data []byte) (properties, error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return nil, err
	}
	flat := make(properties, len(fields))
	for name, raw := range fields {
		if value, ok := plain(raw); ok {
			flat[name] = value
		} else {
			flat[name+jsonSuffix] = string(raw)
		}
	}
	return flat, nil
}

// plain gives a value that Neo4j can hold exactly: a string, boolean, number or list of strings.
func plain(raw json.RawMessage) (any, bool) {
	if whole, err := strconv.ParseInt(string(raw), 10, 64); err == nil {
		return whole, true
	}
	var value any
	if raw[0] == '{' || json.Unmarshal(raw, &value) != nil {
		return nil, false
	}
	switch value := value.(type) {
	case string, bool:
		return value, true
	case float64:
		again, err := json.Marshal(value)
		return value, err == nil && string(again) == string(raw)
	case []any:
		return value, !slices.ContainsFunc(value, func(item any) bool { _, text := item.(string); return !text })
	}
	return nil, false
}

// unflatten undoes flatten, and leaves out the named properties.
func unflatten(flat properties, omit ...string) (json.RawMessage, error) {
	fields := make(map[string]any, len(flat))
	for name, value := range flat {
		if slices.Contains(omit, name) {
			continue
		}
		bare, nested := strings.CutSuffix(name, jsonSuffix)
		if text, ok := value.(string); ok && nested {
			value = json.RawMessage(text)
		}
		fields[bare] = value
	}
	return json.Marshal(fields)
}
