package gltfdoc

import (
	"bytes"
	"math"
	"unicode/utf8"

	"github.com/poise/poise/internal/files"
)

// index says where each value of a JSON text is. Building it is several times quicker than
// decoding the text into maps, and it holds no pointers for the collector to follow
// (BenchmarkLoad in package tests). Whatever is unusual is left to package json.
type index struct {
	text   []byte
	tokens []token // The members of an object or an array are side by side.
}

// token is one value. The first byte of its text gives its type.
type token struct {
	key, text extent // The key is empty outside an object, and has no quotes.
	members   extent // Among the tokens.
	keyHash   uint8  // Spares most look-ups a visit to the text.
	// unusual marks a string with escapes or bad UTF-8, and an object that has such a key, or
	// too many members to search.
	unusual bool
}

type extent struct{ from, to uint32 }

const (
	mostMembers = 64
	deepest     = 1000 // Deeper text is not indexed, which bounds the recursion.
)

// hashOf tells apart most of the keys that glTF has in one object.
func hashOf[T string | []byte](key T) uint8 {
	if len(key) == 0 {
		return 0
	}
	return uint8(len(key))<<4 + key[len(key)-1]
}

// indexer builds an index. Its methods report false where they give up.
type indexer struct {
	index
	at        int
	open      []token // The members so far of the objects and arrays that have not ended.
	depthLeft int64
}

// newIndex returns the index of a text, whose last token is the root. It reports false if
// the text is not JSON, passes a limit, or is too long or deep to index.
func newIndex(text []byte, limits files.Limits) (index, bool) {
	if uint64(len(text)) > math.MaxUint32 {
		return index{}, false
	}

	// A comma goes with most values, and an object or an array with the others.
	guess := int64(bytes.Count(text, []byte(",")) + bytes.Count(text, []byte("{")) + bytes.Count(text, []byte("[")))
	if guess > files.Values.In(limits) {
		return index{}, false
	}

	x := indexer{
		index:     index{text: text, tokens: make([]token, 0, guess+1)},
		depthLeft: min(files.Depth.In(limits), deepest),
	}
	if !x.value(extent{}) || x.at < len(text) {
		return index{}, false
	}
	x.tokens = append(x.tokens, x.open[0])
	return x.index, true
}

// value adds the next value to the open ones.
func (x *indexer) value(key extent) bool {
	first := x.skipSpace()
	t := token{key: key, keyHash: hashOf(x.bytes(key)), text: extent{from: uint32(x.at)}}

	var ok bool
	switch first {
	case '{':
		ok = x.members(&t, '}')
	case '[':
		ok = x.members(&t, ']')
	case '"':
		t.unusual, ok = x.quoted()
	case 't':
		ok = x.word("true")
	case 'f':
		ok = x.word("false")
	case 'n':
		ok = x.word("null")
	default:
		ok = x.number()
	}

	t.text.to = uint32(x.at)
	x.open = append(x.open, t)
	return ok
}

// members reads an object or an array, from its opening bracket to the closing one.
func (x *indexer) members(t *token, closing byte) bool {
	x.at++
	x.depthLeft--
	if x.depthLeft < 0 {
		return false
	}

	first := len(x.open)
	for more := x.skipSpace() != closing; more; more = x.take(',') {
		var key extent
		if closing == '}' && !x.key(&key, t) || !x.value(key) {
			return false
		}
		x.skipSpace()
	}

	own := x.open[first:]
	t.unusual = t.unusual || closing == '}' && len(own) > mostMembers
	t.members = extent{from: uint32(len(x.tokens)), to: uint32(len(x.tokens) + len(own))}
	x.tokens = append(x.tokens, own...)
	x.open = x.open[:first]
	x.depthLeft++
	return x.take(closing)
}

// key reads one of an object's keys, and the colon after it.
func (x *indexer) key(dst *extent, object *token) bool {
	if x.skipSpace() != '"' {
		return false
	}
	from := x.at + 1
	unusual, ok := x.quoted()
	*dst = extent{from: uint32(from), to: uint32(x.at - 1)}
	object.unusual = object.unusual || unusual

	x.skipSpace()
	return ok && x.take(':')
}

// quoted reads a string from its opening quote.
func (x *indexer) quoted() (unusual, ok bool) {
	text := x.text
	var highBits byte
	for i := x.at + 1; i < len(text); i++ {
		c := text[i]
		highBits |= c
		switch {
		case c == '"':
			unusual = unusual || highBits >= utf8.RuneSelf && !utf8.Valid(text[x.at:i])
			x.at = i + 1
			return unusual, true
		case c < ' ':
			return false, false
		case c == '\\':
			if !startsEscape(text[i+1:]) {
				return false, false
			}
			unusual = true
			i++
		}
	}
	return false, false
}

// startsEscape reports whether text may follow a backslash.
func startsEscape(text []byte) bool {
	const digits = 4
	if len(text) > digits && text[0] == 'u' {
		return len(bytes.TrimLeft(text[1:1+digits], "0123456789abcdefABCDEF")) == 0
	}
	return len(text) > 0 && bytes.IndexByte([]byte(`"\/bfnrt`), text[0]) >= 0
}

func (x *indexer) number() bool {
	x.take('-')
	if !x.take('0') && !x.digits() {
		return false
	}
	if x.take('.') && !x.digits() {
		return false
	}
	if !x.take('e') && !x.take('E') {
		return true
	}
	if !x.take('+') {
		x.take('-')
	}
	return x.digits()
}

// digits reads one digit or more.
func (x *indexer) digits() bool {
	from := x.at
	for x.at < len(x.text) && '0' <= x.text[x.at] && x.text[x.at] <= '9' {
		x.at++
	}
	return x.at > from
}

func (x *indexer) word(word string) bool {
	found := bytes.HasPrefix(x.text[x.at:], []byte(word))
	x.at += len(word)
	return found
}

// take reads one byte, if it is the next.
func (x *indexer) take(c byte) bool {
	found := x.at < len(x.text) && x.text[x.at] == c
	if found {
		x.at++
	}
	return found
}

// skipSpace returns the byte that it stops at, or 0 at the end.
func (x *indexer) skipSpace() byte {
	for i, c := range x.text[x.at:] {
		if c > ' ' || c != ' ' && c != '\t' && c != '\n' && c != '\r' {
			x.at += i
			return c
		}
	}
	x.at = len(x.text)
	return 0
}
