package bake

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/poise/poise/internal/gltfdoc"
)

type object = map[string]any

// floatComponent is glTF's component type for 32-bit floats.
const floatComponent = 5126

// padding returns how many bytes take a length up to a multiple of 4, as glTF aligns its data.
func padding(length int) int { return -length & 3 }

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
	if len(items) == 0 {
		set(v, key, nil)
	} else {
		set(v, key, items)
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
	d.bin = append(d.bin, make([]byte, padding(len(d.bin)))...)
	d.bin = append(d.bin, data...)
	return len(d.bin) - len(data)
}

func (d *document) addView(data []byte) int {
	offset := d.store(data)
	return d.append("bufferViews", object{"buffer": 0, "byteOffset": offset, "byteLength": len(data)})
}

func (d *document) addAccessor(values []float32, accessor object) int {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // It fails only for other types.
	accessor["bufferView"] = d.addView(data)
	accessor["componentType"] = floatComponent
	return d.append("accessors", accessor)
}

// glb returns the finished file.
func (d *document) glb() ([]byte, error) {
	d.store(nil) // It pads the chunk.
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
	text.WriteString(strings.Repeat(" ", padding(text.Len())))

	const (
		version     = 2
		fileHeader  = 12 // Bytes.
		chunkHeader = 8
	)
	length := int64(fileHeader + chunkHeader + text.Len() + chunkHeader + len(d.bin))
	if length > math.MaxUint32 {
		return nil, errors.New("the file would pass the format's limit of 4 GiB")
	}

	file := make([]byte, 0, length)
	file = append(file, "glTF"...)
	file = binary.LittleEndian.AppendUint32(file, version)
	file = binary.LittleEndian.AppendUint32(file, uint32(length))
	file = appendChunk(file, "JSON", text.Bytes())
	return appendChunk(file, "BIN\x00", d.bin), nil
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.LittleEndian.AppendUint32(file, uint32(len(data)))
	file = append(file, kind...)
	return append(file, data...)
}
