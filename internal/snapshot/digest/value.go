package digest

import (
	"maps"
	"reflect"
	"slices"

	"github.com/poise/poise/internal/yamlfile"
)

// Value adds something that a file can hold, unless it is zero. Fields go by
// their keys in files, in alphabetical order, so that they can be added, moved,
// embedded and renamed under a tag. Enumerations go by number.
func (d *Digest) Value(key string, v any) *Digest {
	d.value(key, reflect.ValueOf(v))
	return d
}

func (d *Digest) value(key string, v reflect.Value) {
	switch kind := v.Kind(); {
	case !v.IsValid() || v.IsZero():
	case v.CanInt():
		d.Int(key, v.Int())
	case v.CanUint():
		d.Int(key, int64(v.Uint()))
	case v.CanFloat():
		d.Float(key, v.Float(), 0)
	case kind == reflect.Bool:
		d.Key(key)
	case kind == reflect.String:
		d.Text(key, v.String())
	case kind == reflect.Pointer, kind == reflect.Interface:
		d.Key(key).value("value", v.Elem())
	case kind == reflect.Struct:
		d.entries(key, fields(map[string]reflect.Value{}, v))
	case kind == reflect.Map:
		entries := map[string]reflect.Value{}
		for name, value := range v.Seq2() {
			entries[name.String()] = value
		}
		d.entries(key, entries)
	case v.Len() > 0:
		d.Key(key)
		for _, item := range v.Seq2() {
			d.Key("item").value("value", item)
		}
		d.Key("end")
	}
}

// fields adds to a map those of a struct that are not zero.
func fields(dst map[string]reflect.Value, v reflect.Value) map[string]reflect.Value {
	for field, value := range v.Fields() {
		key, _ := yamlfile.Key(field)
		if field.Anonymous {
			fields(dst, value)
		} else if key != "" && !empty(value) {
			dst[key] = value
		}
	}
	return dst
}

func empty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Slice, reflect.Map:
		return v.Len() == 0
	case reflect.Struct:
		return len(fields(map[string]reflect.Value{}, v)) == 0
	}
	return v.IsZero()
}

func (d *Digest) entries(key string, entries map[string]reflect.Value) {
	if len(entries) == 0 {
		return
	}
	d.Key(key)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		d.Text("key", name).value("value", entries[name])
	}
	d.Key("end")
}
