package journal

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/yamlfile"
)

// Keys is a map in a scenario whose keys no struct gives: each key, then its value.
// A nil leaves its key out.
type Keys []any

// If returns the value, or nil, which leaves its key out.
func If(given bool, value any) any {
	if given {
		return value
	}
	return nil
}

// String returns the keys and values, without braces.
func (k Keys) String() string {
	var entries []string
	for i := 0; i < len(k); i += 2 {
		if k[i+1] != nil {
			entries = append(entries, text(k[i])+": "+text(k[i+1]))
		}
	}
	return strings.Join(entries, ", ")
}

// Encoder is a value that is written as another. It is the counterpart of a
// [yamlfile.Decoder].
type Encoder interface{ EncodeValue() any }

// Degrees returns the shortest number of degrees that reads back as these radians.
func Degrees(radians float32) float64 {
	degrees := exact.Degrees(float64(radians))
	for digits := 1; digits < 17; digits++ {
		short, _ := strconv.ParseFloat(strconv.FormatFloat(degrees, 'g', digits, 64), 64)
		if float32(exact.Radians(short)) == radians {
			return short
		}
	}
	return degrees
}

// Changes returns the keys that turn one struct into another.
func Changes[T any](from, to T) Keys { return changes(reflect.ValueOf(from), reflect.ValueOf(to)) }

func changes(from, to reflect.Value) Keys {
	keys := Keys{}
	for field, value := range to.Fields() {
		key, _ := yamlfile.Key(field)
		old := from.FieldByIndex(field.Index)
		if value.Kind() != reflect.Struct {
			changed := text(old.Interface()) != text(value.Interface())
			keys = append(keys, key, If(changed, value.Interface()))
		} else if inner := changes(old, value); inner.String() != "" {
			keys = append(keys, key, inner)
		}
	}
	return keys
}

// keysOf returns a struct's keys. Those that are zero are left out, as reading
// makes them so, except for the first few and any that are required.
func keysOf(v reflect.Value, always int) Keys {
	keys := Keys{}
	for _, field := range reflect.VisibleFields(v.Type()) {
		key, _ := yamlfile.Key(field)
		if key == "" {
			continue
		}
		if value := v.FieldByIndex(field.Index); len(keys) < 2*always || yamlfile.Required(field) || !isZero(value) {
			keys = append(keys, key, value.Interface())
		}
	}
	return keys
}

// isZero compares text too, which tells a negative zero from a positive one.
func isZero(v reflect.Value) bool {
	if v.Kind() == reflect.Pointer {
		return v.IsNil()
	}
	return v.IsZero() && text(v.Interface()) == text(reflect.Zero(v.Type()).Interface())
}

// text writes a value in YAML, so that it reads back with the bits that it had.
func text(value any) string {
	switch x := value.(type) {
	case Keys:
		return "{" + x.String() + "}"
	case time.Duration:
		return duration(x)
	case mgl32.Quat:
		return text(x.V.Vec4(x.W))
	case Encoder:
		return text(x.EncodeValue())
	case Quoted:
		return strconv.Quote(string(x))
	case encoding.TextMarshaler:
		written, _ := x.MarshalText() // What is empty fails when it is read.
		return quoted(string(written))
	}

	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.String:
		return quoted(v.String())
	case reflect.Float32:
		return single(float32(v.Float()))
	case reflect.Float64:
		return strconv.FormatFloat(v.Float(), 'g', -1, 64)
	case reflect.Pointer:
		return text(v.Elem().Interface())
	case reflect.Struct:
		return text(keysOf(v, 0))
	case reflect.Map:
		return text(entriesOf(v))
	case reflect.Slice, reflect.Array:
		return list(v)
	case reflect.Bool:
		return strconv.FormatBool(v.Bool())
	default:
		return fmt.Sprintf("%d", value)
	}
}

func entriesOf(v reflect.Value) Keys {
	keys := Keys{}
	for _, name := range yamlfile.SortedKeys(v) {
		keys = append(keys, name.String(), v.MapIndex(name).Interface())
	}
	return keys
}

func list(v reflect.Value) string {
	items := make([]string, v.Len())
	for i := range items {
		items[i] = text(v.Index(i).Interface())
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// single writes a float32. Files are read as float64 first, and a very few short
// forms round wrongly on the way.
func single(x float32) string {
	short := strconv.FormatFloat(float64(x), 'g', -1, 32)
	if back, _ := strconv.ParseFloat(short, 64); float32(back) == x && math.Abs(back) <= math.MaxFloat32 {
		return short
	}
	return text(float64(x))
}

// Quoted is a name that is always quoted, for where a bare true means something else.
type Quoted string

// quoted leaves a word bare if YAML would take it for nothing but a word.
func quoted(s string) string {
	bare := s != "" && !strings.EqualFold(s, "null")
	for _, r := range s {
		bare = bare && ('a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '_')
	}
	if bare {
		return s
	}
	return strconv.Quote(strings.ToValidUTF8(s, "\uFFFD"))
}

// duration writes seconds where that is exact, since files round them to microseconds.
func duration(d time.Duration) string {
	if d%time.Microsecond == 0 && exact.Authored(exact.Seconds(d)) == d {
		return strconv.FormatFloat(exact.Seconds(d), 'f', -1, 64)
	}
	return strconv.FormatInt(int64(d), 10) + "ns"
}
