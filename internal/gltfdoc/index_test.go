package gltfdoc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/files"
)

func jsonSamples() []string {
	var wide strings.Builder
	for i := range 2 * mostMembers {
		fmt.Fprintf(&wide, `"key%d":%d,`, i, i)
	}

	return []string{
		`{}`, `{"a":[]}`, "{ \"a\" :\t[ 1 ,\r\n2 ] , \"\" : { } }",
		`{"a":true,"b":false,"c":null,"d":[null,true]}`,
		`{"a":[0,-0,7,123456789,1234567890,-1,0.5,1e3,1E+3,1e-3,1e999,9007199254740993]}`,
		`{"a":1,"a":2,"b":1,"b":null}`, `{"a":1,"\u0061":2}`, `{"é":"ü","a":"\ud83d\ude00 \" \\ \/ \b\f\n\r\t"}`,
		"{\"a\":\"\xff\",\"b\":{\"\xfe\":1}}", `{"a":"\ud83d"}`, `{"a":"` + strings.Repeat("long", 100) + `"}`,
		`{"a":{` + wide.String() + `"last":[1]}}`,

		`{`, `{"a"`, `{"a":`, `{"a":1`, `{"a":1,}`, `{"a":[1,]}`, `{"a":[,1]}`, `{"a":[1}`, `{"a":1]`, `{a:1}`, `{"a" 1}`,
		`{"a":01}`, `{"a":-}`, `{"a":1.}`, `{"a":.5}`, `{"a":1e}`, `{"a":1e+-1}`, `{"a":+1}`, `{"a":NaN}`, `{"a":[1 2]}`,
		`{"a":tru}`, `{"a":t`, `{"a":nulll}`, `{"a":"\x"}`, `{"a":"\u12"}`, `{"a":"\u12g4"}`, "{\"a\":\"\n\"}", `{"a":"\`, `{"`,
		`{}{}`, "{\"a\":\x001}", "{\"a\":\f1}",
	}
}

// The index takes exactly the texts that package json does, and finds the same values in them.
func FuzzIndex(f *testing.F) {
	for _, sample := range jsonSamples() {
		f.Add([]byte(sample))
	}

	f.Fuzz(func(t *testing.T, text []byte) {
		text = bytes.TrimRight(text, " \t\r\n")
		x, indexed := newIndex(text, files.Limits{})
		_, overLimit := measureJSON(text, files.Limits{})
		require.Equal(t, json.Valid(text) && overLimit == nil, indexed)
		if !indexed {
			return
		}

		var want any
		require.NoError(t, newDecoder(text).Decode(&want))
		d := &Document{index: x, decodedTokens: map[*token]any{}}
		requireValue(t, want, &Value{doc: d, raw: d.held(&x.tokens[len(x.tokens)-1])})
		require.NoError(t, d.Err())
	})
}

func requireValue(t *testing.T, want any, v *Value) {
	require.Equal(t, want != nil, v.Exists(), v.Path())
	switch want := want.(type) {
	case map[string]any:
		for key, member := range want {
			requireValue(t, member, v.Get(key))
			_, has := want["x"+key]
			require.True(t, has || !v.Get("x"+key).Exists())
		}
	case []any:
		require.Equal(t, len(want), v.Len())
		for i, item := range want {
			requireValue(t, item, &Value{doc: v.doc, raw: v.element(i)})
		}
	case string:
		require.Equal(t, want, v.Text())
	case bool:
		require.Equal(t, want, v.Bool())
	case json.Number:
		x, _ := want.Float64()
		require.Equal(t, fmt.Sprint(x), fmt.Sprint(v.number())) // As text, -0 is not 0.
	}
}

func TestIndexedValuesFailAsDecodedOnesDo(t *testing.T) {
	const text = `{"asset":{"version":"2.0"},"all":[{},[],"text",true,false,-1.50,1e999,7,null]}`
	reads := map[string]func(*Value){
		"Get":     func(v *Value) { v.Get("a") },
		"Len":     func(v *Value) { v.Len() },
		"Text":    func(v *Value) { v.Text() },
		"Bool":    func(v *Value) { v.Bool() },
		"Int":     func(v *Value) { v.Int() },
		"FloatOr": func(v *Value) { v.FloatOr(0) },
	}

	type opener func([]byte, Opener, files.Limits) (*Document, error)
	fault := func(open opener, read func(*Value), item int) string {
		d, err := open([]byte(text), nil, files.Limits{})
		require.NoError(t, err)
		read(d.Root.Get("all").At(item))
		return fmt.Sprint(d.Err())
	}
	for name, read := range reads {
		for item := range 10 {
			assert.Equal(t, fault(Edit, read, item), fault(Parse, read, item), "%s of item %d", name, item)
		}
	}
	assert.Equal(t, "all[5]: want a whole number from 0 up, not -1.50", fault(Parse, reads["Int"], 5))
}

func TestPunctuationInStringsDoesNotCountAsValues(t *testing.T) {
	d, err := Parse([]byte(`{"asset":{"version":"2.0"},"a":",,,,,,,,[[[[{{{{"}`), nil, files.Limits{Values: 5})
	require.NoError(t, err)
	assert.Len(t, d.Root.Get("a").Text(), 16)
}
