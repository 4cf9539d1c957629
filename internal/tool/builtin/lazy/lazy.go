// Package lazy keeps what is made when it is first needed.
//
// A package's variable from [sync.OnceValue] names its function when the program starts, so every
// program links that function. The built-in characters are half a megabyte of code.
package lazy

import "sync"

// Value is made at most once. The zero value is ready to use.
type Value[T any] struct {
	once  sync.Once
	value T
}

// Get returns what build gave on the first call.
func (v *Value[T]) Get(build func() T) T {
	v.once.Do(func() { v.value = build() })
	return v.value
}
