package statetest

import (
	"fmt"
	"math"
	"reflect"
	"unsafe"
)

// Differences returns the paths of the fields in which two values differ, through
// every pointer, exported or not. Between a character and a restored one, each is
// state that the snapshot forgot. Fields tagged `state:"-"` are passed over.
func Differences[T any](a, b *T) []string {
	c := comparer{seen: map[visit]bool{}}
	c.compare("", reflect.ValueOf(a), reflect.ValueOf(b))
	return c.found
}

type visit struct {
	at unsafe.Pointer
	as reflect.Type
}

type comparer struct {
	seen  map[visit]bool
	found []string
}

func (c *comparer) compare(path string, a, b reflect.Value) {
	same := true
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface:
		same = a.IsNil() == b.IsNil()
		if !same || a.IsNil() {
			break
		}
		if a.Kind() == reflect.Pointer {
			v := visit{at: a.UnsafePointer(), as: a.Type()}
			if c.seen[v] || a.UnsafePointer() == b.UnsafePointer() {
				return
			}
			c.seen[v] = true
		}
		same = a.Elem().Type() == b.Elem().Type()
		if same {
			c.compare(path, a.Elem(), b.Elem())
		}
	case reflect.Struct:
		for field, value := range a.Fields() {
			if field.Name != "_" && field.Tag.Get("state") != "-" {
				c.compare(path+"."+field.Name, value, b.FieldByIndex(field.Index))
			}
		}
	case reflect.Slice, reflect.Array:
		same = a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			c.compare(fmt.Sprintf("%s[%d]", path, i), a.Index(i), b.Index(i))
		}
	case reflect.Map:
		same = fmt.Sprint(a) == fmt.Sprint(b)
	case reflect.Func:
	case reflect.Float32, reflect.Float64:
		same = math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	default:
		same = a.Equal(b)
	}
	if !same {
		c.found = append(c.found, path)
	}
}
