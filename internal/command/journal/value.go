package journal

import (
	"encoding/base64"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/yamlfile"
)

// Keys is a map in a scenario: each key, then its value. A value is a number, a
// boolean, a string, a duration, a [fmt.Stringer], bytes (written in base 64),
// Keys, or a list of or pointer to one. A nil leaves its key out. Every value
// reads back with the bits that it had.
type Keys []any

// If returns the value, or nil, which leaves its key out.
func If(given bool, value any) any {
	if given {
		return value
	}
	return nil
}

// Given returns what p points to, or nil.
func Given[T any](p *T) any {
	if p == nil {
		return nil
	}
	return *p
}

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
			keys = append(keys, key, If(text(old.Interface()) != text(value.Interface()), value.Interface()))
		} else if inner := changes(old, value); inner.String() != "" {
			keys = append(keys, key, inner)
		}
	}
	return keys
}

// String returns the keys and values, without braces.
func (k Keys) String() string {
	var parts []string
	for i := 0; i < len(k); i += 2 {
		if k[i+1] != nil {
			parts = append(parts, text(k[i])+": "+text(k[i+1]))
		}
	}
	return strings.Join(parts, ", ")
}

func text(value any) string {
	switch x := value.(type) {
	case Keys:
		return "{" + x.String() + "}"
	case string:
		return quoted(x)
	case []byte:
		return `"` + base64.StdEncoding.EncodeToString(x) + `"`
	case time.Duration:
		return duration(x)
	case float32:
		// Files are read as float64 first, and a very few numbers round wrongly on the way.
		short := strconv.FormatFloat(float64(x), 'g', -1, 32)
		if back, _ := strconv.ParseFloat(short, 64); float32(back) == x && math.Abs(back) <= math.MaxFloat32 {
			return short
		}
		return text(float64(x))
	case float64:
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Pointer:
		return text(v.Elem().Interface())
	case reflect.Slice, reflect.Array:
		parts := make([]string, v.Len())
		for i := range parts {
			parts[i] = text(v.Index(i).Interface())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return fmt.Sprint(value)
}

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
