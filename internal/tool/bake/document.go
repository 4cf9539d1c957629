package bake

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/poise/poise/internal/gltfdoc"
)

type object = map[string]any

// float is the component type of 32-bit floats.
const float = 5126

// document is a glTF file that is being changed. Its JSON is edited in place,
// so that what this package knows nothing of comes through untouched.
type document struct {
	*gltfdoc.Document
	bin []byte // The new binary chunk.
}

// set sets a member of an object, or with nil removes it.
func set(v *gltfdoc.Value, key string, value any) {
	switch members, isObject := v.Raw().(object); {
	case !isObject:
		v.Fail("want an object")
	case value == nil:
		delete(members, key)
	default:
		members[key] = value
	}
}

// setList leaves an empty list out, as glTF demands.
func setList(v *gltfdoc.Value, key string, items []any) {
	set(v, key, items)
	if len(items) == 0 {
		set(v, key, nil)
	}
}

// index is a number as the document reads them.
func index(i int) json.Number { return json.Number(strconv.Itoa(i)) }

// append adds to a top-level array and returns the new item's index.
func (d *document) append(array string, item object) int {
	items, _ := d.Root.Get(array).Raw().([]any)
	set(d.Root, array, append(items, item))
	return len(items)
}

// store adds bytes to the binary chunk, and returns their offset.
func (d *document) store(data []byte) int {
	d.bin = append(d.bin, make([]byte, -len(d.bin)&3)...)
	d.bin = append(d.bin, data...)
	return len(d.bin) - len(data)
}

func (d *document) addView(data []byte) int {
	return d.append("bufferViews", object{"buffer": 0, "byteOffset": d.store(data), "byteLength": len(data)})
}

func (d *document) addAccessor(values []float32, accessor object) int {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // It fails only for other types.
	accessor["bufferView"], accessor["componentType"] = d.addView(data), float
	return d.append("accessors", accessor)
}

func (d *document) glb() ([]byte, error) {
	d.store(nil)
	set(d.Root.Get("buffers").At(0), "byteLength", len(d.bin))
	if d.Failed() {
		return nil, d.Err()
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(d.Root.Raw()); err != nil {
		return nil, err
	}
	text.WriteString("   "[:-text.Len()&3])
	const headers = 12 + 8 + 8
	length := int64(headers + text.Len() + len(d.bin))
	if length > math.MaxUint32 {
		return nil, errors.New("the file would pass the format's limit of 4 GiB")
	}
	word := func(n int64) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), word(2), word(length),
		word(int64(text.Len())), []byte("JSON"), text.Bytes(), word(int64(len(d.bin))), []byte("BIN\x00"), d.bin), nil
}
