package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/poise/poise/internal/tool/dev/tree"
)

// schema is what the facts of a YAML value are read from.
type schema struct {
	Ref                     string `json:"$ref"`
	AnyOf                   []*schema
	Type, Default           any
	Enum                    []any
	Minimum, Maximum        *float64
	Items                   *schema
	MaxItems                int
	Required                []string
	Properties, Definitions map[string]*schema
	AdditionalProperties    json.RawMessage
}

// yamlFacts describes the files' keys from their schemas, which a test keeps current.
func yamlFacts() (facts, error) {
	paths, err := tree.Files("schemas", ".schema.json")
	if err != nil {
		return nil, err
	}
	f := facts{}
	for _, path := range paths {
		var s schema
		text, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(text, &s)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}

		f.addSchema(strings.TrimSuffix(filepath.Base(path), ".schema.json"), &s)
		for name, shape := range s.Definitions {
			f.addSchema(name, shape)
		}
	}
	return f, nil
}

func (f facts) addSchema(at string, s *schema) {
	for _, form := range s.AnyOf {
		f.addSchema(at, form)
	}
	for key, value := range s.Properties {
		f.addSchema(at+"."+key, value)
	}

	var values schema
	if err := json.Unmarshal(s.AdditionalProperties, &values); err == nil {
		f.addSchema(at+".*", &values)
	} else if string(s.AdditionalProperties) == "true" {
		f.add("%s takes other keys", at)
	}

	for _, word := range s.Enum {
		f.add("%s takes %q", at, fmt.Sprint(word))
	}
	if s.Default != nil {
		f.add("%s has the default %v", at, s.Default)
	}

	switch {
	case s.Ref != "":
		f.add("%s takes the shape %s", at, path.Base(s.Ref))
	case s.Properties != nil:
		f.requires(at, s.Required)
	case s.MaxItems > 0:
		f.addSchema(fmt.Sprintf("%s[%d]", at, s.MaxItems), s.Items)
	case s.Items != nil:
		f.addSchema(at+"[]", s.Items)
	case s.Type != nil:
		f.addTypes(at, s)
	case s.AnyOf == nil && s.Enum == nil:
		f.add("%s takes anything", at)
	}
}

func (f facts) addTypes(at string, s *schema) {
	least := math.Inf(-1)
	most := math.Inf(1)
	if s.Minimum != nil {
		least = *s.Minimum
	}
	if s.Maximum != nil {
		most = *s.Maximum
	}

	kinds, several := s.Type.([]any)
	if !several {
		kinds = []any{s.Type}
	}
	switch kinds[0] { // Any others go with it, as 5ns does with seconds.
	case "number", "integer":
		f.add("%s takes %ss from %g to %g", at, kinds[0], least, most)
	case "string", "boolean":
		f.add("%s takes %ss", at, kinds[0])
	}
}
