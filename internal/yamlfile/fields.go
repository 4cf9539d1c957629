package yamlfile

import (
	"cmp"
	"reflect"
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

// fields is the keys of a struct.
type fields struct {
	keys   []string
	index  map[string][]int  // By key.
	folded map[string]string // The keys by their folded form.
	short  string            // The key that a lone value stands for, if any.
}

// fieldsByType saves reflecting on each item of a long list (BenchmarkLongScript).
var fieldsByType sync.Map

func fieldsOf(t reflect.Type) *fields {
	if known, ok := fieldsByType.Load(t); ok {
		return known.(*fields)
	}
	all := &fields{index: map[string][]int{}, folded: map[string]string{}}
	for _, f := range reflect.VisibleFields(t) {
		key, short := Key(f)
		if key == "" || all.index[key] != nil {
			continue
		}
		all.keys = append(all.keys, key)
		all.index[key] = f.Index
		all.folded[names.Fold(key)] = cmp.Or(all.folded[names.Fold(key)], key)
		if short {
			all.short = cmp.Or(all.short, key)
		}
	}
	fieldsByType.Store(t, all)
	return all
}

// proper returns the key that a file's spelling means, or else that spelling.
func (f *fields) proper(key string) string {
	if f.index[key] != nil {
		return key
	}
	return cmp.Or(f.folded[names.Fold(key)], key)
}
