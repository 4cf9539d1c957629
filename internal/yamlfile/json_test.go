package yamlfile

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var jsonSamples = []string{
	`{"action":"wave","pointAt":[4,-3.5,1e-7],"loop":true,"seed":"18446744073709551615","none":null}`,
	`[{"a":{}},[],"","true","null","0x10","<<",1e+21,-0,"\ud83d\ude00 \"\\\n"]`,
	`{"$schema":"x","<<":{"a":1},"b":{"$schema":1}}`,
	`{"twice":1,"twice":2}`,
	`12`,
}

func untypedOf(f *File) (value any, problems string) {
	f.Root().Decode(&value)
	if err := f.Err(); err != nil {
		return value, err.Error()
	}
	return value, ""
}

func TestJSONReadsAsYAMLDoes(t *testing.T) {
	for _, text := range jsonSamples {
		asYAML, err := Parse("text", []byte(text))
		require.NoError(t, err)
		asJSON, err := ParseJSON("text", []byte(text))
		require.NoError(t, err)

		want, wantProblems := untypedOf(asYAML)
		got, gotProblems := untypedOf(asJSON)
		assert.Equal(t, want, got, text)
		assert.Equal(t, wantProblems, gotProblems, text)
	}
}

func TestBadJSONIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "text:1: not valid JSON",
		"null":                      "the file is empty",
		"{action: wave}":            "text:1: not valid JSON: invalid character 'a'",
		`{"action"}`:                "not valid JSON",
		"[1,":                       "not valid JSON",
		"[1] 2":                     "something follows the value",
		strings.Repeat("[", 20_000): "--max-depth",
	} {
		_, err := ParseJSON("text", []byte(text))
		assert.ErrorContains(t, err, want, "%.20s", text)
	}
}

func FuzzParseJSON(f *testing.F) {
	for _, text := range jsonSamples {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := ParseJSON("text", text)
		if err == nil {
			require.True(t, json.Valid(text))
			untypedOf(file)
		}
	})
}
