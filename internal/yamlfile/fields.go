package yamlfile

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/poise/poise/internal/names"
)

// Key returns a field's name in files, and whether a lone value stands for it.
// The name is empty if the field is not read by itself.
func Key(f reflect.StructField) (key string, short bool) {
	name, option, _ := strings.Cut(f.Tag.Get("yaml"), ",")
	if !f.IsExported() || f.Anonymous || name == "-" {
		return "", false
	}
	return cmp.Or(name, strings.ToLower(f.Name[:1])+f.Name[1:]), option == "short"
}

// SortedKeys returns the keys of a map from strings, in order.
func SortedKeys(m reflect.Value) []reflect.Value {
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
	return keys
}

// Required reports whether a map must give a field's key.
func Required(f reflect.StructField) bool { return f.Tag.Get("required") != "" }

// Keys is the keys that a map in a file may have.
type Keys struct {
	all      []string
	index    map[string][]int  // By key: its field, or nil if it is not one of the struct's.
	folded   map[string]string // The keys by their folded form.
	short    string            // The key that a lone value stands for, if any.
	weights  []string          // The keys of the fields with the option of that name.
	required []string          // Those that a map must give.
}

// KeysOf returns a struct's keys, and some more that [Value.DecodeKeys] hands back.
func KeysOf(t reflect.Type, more ...string) *Keys {
	keys := &Keys{index: map[string][]int{}, folded: map[string]string{}}
	for _, f := range reflect.VisibleFields(t) {
		key, short := Key(f)
		keys.add(key, f.Index)
		if short {
			keys.short = cmp.Or(keys.short, key)
		}
		if Required(f) {
			keys.required = append(keys.required, key)
		}
		if strings.HasSuffix(f.Tag.Get("yaml"), ",weights") {
			keys.weights = append(keys.weights, key)
		}
	}
	for _, key := range more {
		keys.add(key, nil)
	}
	return keys
}

func (k *Keys) add(key string, index []int) {
	if _, known := k.index[key]; key == "" || known {
		return
	}
	k.all = append(k.all, key)
	k.index[key] = index
	k.folded[names.Fold(key)] = cmp.Or(k.folded[names.Fold(key)], key)
}

// Has reports whether a spelling means one of the keys.
func (k *Keys) Has(key string) bool { return k.folded[names.Fold(key)] != "" }

// keysByType saves reflecting on each item of a long list (BenchmarkLongScript).
var keysByType sync.Map

func cachedKeysOf(t reflect.Type) *Keys {
	if known, ok := keysByType.Load(t); ok {
		return known.(*Keys)
	}
	keys := KeysOf(t)
	keysByType.Store(t, keys)
	return keys
}

// proper returns the key that a file's spelling means, or else that spelling.
func (k *Keys) proper(key string) string {
	if _, known := k.index[key]; known {
		return key
	}
	return cmp.Or(k.folded[names.Fold(key)], key)
}
