package gltfdoc

import (
	"encoding/json"
	"strconv"

	"github.com/poise/poise/internal/files"
)

// A [Value] holds either a *token of its document's index, or what package json decodes.
// The functions here are all that know the difference. None of them fails the document.

func (x *index) bytes(s extent) []byte { return x.text[s.from:s.to] }

// held returns what a Value holds for a token: nil for null.
func (d *Document) held(t *token) any {
	switch {
	case d.index.text[t.text.from] == 'n':
		return nil
	case t.unusual:
		return d.decoded(t)
	}
	return t
}

// decoded returns a token as package json decodes it, which it does once.
func (d *Document) decoded(t *token) any {
	raw, done := d.decodedTokens[t]
	if !done {
		_ = newDecoder(d.index.bytes(t.text)).Decode(&raw) // It would not be indexed if it were not JSON.
		d.decodedTokens[t] = raw
	}
	return raw
}

// Raw returns the value as package json decodes it, with numbers as [json.Number]. It serves
// for extras, which may have any shape. It is slow for a large part of a document, unless
// that is being edited.
func (v *Value) Raw() any {
	if t, indexed := v.raw.(*token); indexed {
		return v.doc.decoded(t)
	}
	return v.raw
}

// Edit is [Parse] for a document that is to be changed, through what [Value.Raw] returns.
func Edit(data []byte, open Opener, limits files.Limits) (*Document, error) {
	d, err := Parse(data, open, limits)
	if err != nil {
		return nil, err
	}
	d.Root.raw = d.Root.Raw()
	d.arrays = nil
	return d, nil
}

// token returns the value's token, if it has one whose text starts with a byte.
func (v *Value) token(first byte) (*token, bool) {
	t, indexed := v.raw.(*token)
	return t, indexed && v.doc.index.text[t.text.from] == first
}

// member returns what an object has under a key, and whether the value is an object.
func (v *Value) member(key string) (raw any, isObject bool) {
	t, isObject := v.token('{')
	if !isObject {
		members, isObject := v.raw.(map[string]any)
		return members[key], isObject
	}

	// The last of a repeated key counts.
	x := &v.doc.index
	members := x.tokens[t.members.from:t.members.to]
	hash := hashOf(key)
	for i := len(members) - 1; i >= 0; i-- {
		if members[i].keyHash == hash && string(x.bytes(members[i].key)) == key {
			return v.doc.held(&members[i]), true
		}
	}
	return nil, true
}

// length returns how many elements an array has, and whether the value is an array.
func (v *Value) length() (n int, isArray bool) {
	if t, isArray := v.token('['); isArray {
		return int(t.members.to - t.members.from), true
	}
	items, isArray := v.raw.([]any)
	return len(items), isArray
}

// element takes a place that is within the length.
func (v *Value) element(i int) any {
	if t, isArray := v.token('['); isArray {
		return v.doc.held(&v.doc.index.tokens[int(t.members.from)+i])
	}
	items, _ := v.raw.([]any)
	return items[i]
}

// text returns a string, and whether the value is one.
func (v *Value) text() (text string, isString bool) {
	const longestCopied = 100 // A data URI is copied once, however often it is read.
	if t, isString := v.token('"'); isString && t.text.to-t.text.from <= longestCopied {
		return string(v.doc.index.text[t.text.from+1 : t.text.to-1]), true
	}
	text, isString = v.Raw().(string)
	return text, isString
}

// float returns a number, which is infinite if out of range, and whether the value is one.
func (v *Value) float() (x float64, isNumber bool) {
	t, indexed := v.raw.(*token)
	if !indexed {
		number, isNumber := v.raw.(json.Number)
		if isNumber {
			x, _ = number.Float64()
		}
		return x, isNumber
	}

	text := v.doc.index.bytes(t.text)
	if text[0] != '-' && (text[0] < '0' || text[0] > '9') {
		return 0, false
	}
	if n, small := smallInteger(text); small {
		return float64(n), true
	}
	x, _ = strconv.ParseFloat(string(text), 64)
	return x, true
}

// smallInteger reads the indexes, counts and offsets that most of a file's numbers are.
func smallInteger(text []byte) (n int32, ok bool) {
	const mostDigits = 9
	if len(text) > mostDigits {
		return 0, false
	}
	for _, c := range text {
		if c < '0' || c > '9' {
			return 0, false
		}
		n = 10*n + int32(c-'0')
	}
	return n, true
}

// Peeked is a value that is read without complaint: what is of the wrong type reads as absent.
type Peeked struct{ value Value }

// Peek returns the value, to be read without complaint.
func (v *Value) Peek() Peeked { return Peeked{value: Value{doc: v.doc, raw: v.raw}} }

// Exists reports whether the value is present and not null.
func (p Peeked) Exists() bool { return p.value.Exists() }

// Get returns a member of an object.
func (p Peeked) Get(key string) Peeked {
	p.value.raw, _ = p.value.member(key)
	return p
}

// Len returns the length of an array.
func (p Peeked) Len() int {
	n, _ := p.value.length()
	return n
}

// At returns an element of an array. It is absent if i is out of range.
func (p Peeked) At(i int) Peeked {
	if i >= 0 && i < p.Len() {
		p.value.raw = p.value.element(i)
	} else {
		p.value.raw = nil
	}
	return p
}

// Text returns a string.
func (p Peeked) Text() string {
	text, _ := p.value.text()
	return text
}

// Number returns a number, which is infinite if out of range.
func (p Peeked) Number() float64 {
	x, _ := p.value.float()
	return x
}
