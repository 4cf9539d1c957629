package files

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
)

// Limits has the fields of clips.Limits, which says what they mean. Zero takes
// the default.
type Limits struct {
	Bytes, TextBytes, Nodes, Keys, Values, Depth, Aliases int64
}

// Limit is one of the [Limits].
type Limit struct {
	Flag, Usage string
	Default     int64
	field       string
	// Of returns the limit's field.
	Of func(*Limits) *int64
}

// The limits.
var (
	Bytes = Limit{
		Flag:    "max-bytes",
		Usage:   "bytes in a sound file, or in a model once decoded",
		Default: 1 << 30,
		field:   "Bytes",
		Of:      func(l *Limits) *int64 { return &l.Bytes },
	}
	TextBytes = Limit{
		Flag:    "max-text-bytes",
		Usage:   "bytes in a YAML file",
		Default: 64 << 20,
		field:   "TextBytes",
		Of:      func(l *Limits) *int64 { return &l.TextBytes },
	}
	Nodes = Limit{
		Flag:    "max-nodes",
		Usage:   "nodes in a model",
		Default: 100_000,
		field:   "Nodes",
		Of:      func(l *Limits) *int64 { return &l.Nodes },
	}
	Keys = Limit{
		Flag:    "max-keys",
		Usage:   "keys in a model's clips",
		Default: 20_000_000,
		field:   "Keys",
		Of:      func(l *Limits) *int64 { return &l.Keys },
	}
	Values = Limit{
		Flag:    "max-values",
		Usage:   "values in a JSON or YAML file",
		Default: 10_000_000,
		field:   "Values",
		Of:      func(l *Limits) *int64 { return &l.Values },
	}
	Depth = Limit{
		Flag:    "max-depth",
		Usage:   "levels of nesting",
		Default: 200,
		field:   "Depth",
		Of:      func(l *Limits) *int64 { return &l.Depth },
	}
	Aliases = Limit{
		Flag:    "max-aliases",
		Usage:   "values repeated by YAML aliases",
		Default: 1_000_000,
		field:   "Aliases",
		Of:      func(l *Limits) *int64 { return &l.Aliases },
	}

	All = []Limit{Bytes, TextBytes, Nodes, Keys, Values, Depth, Aliases}
)

// ErrLimit is wrapped by the error for passing any limit.
var ErrLimit = errors.New("over the limit")

// Field returns the limit's field of a *clips.Limits, a type that this package
// cannot import.
func (l Limit) Field(public any) *int64 {
	return reflect.ValueOf(public).Elem().FieldByName(l.field).Addr().Interface().(*int64)
}

// LimitsOf converts a clips.Limits.
func LimitsOf[T any](public T) (limits Limits) {
	for _, l := range All {
		*l.Of(&limits) = *l.Field(&public)
	}
	return limits
}

// In returns the limit's value.
func (l Limit) In(limits Limits) int64 { return cmp.Or(*l.Of(&limits), l.Default) }

// Passed returns the error for passing the limit, which says how to raise it.
func (l Limit) Passed(limits Limits) error {
	return fmt.Errorf("%w of %d %s; raise it with --%s on the command line, or in a Go program's options",
		ErrLimit, l.In(limits), l.Usage, l.Flag)
}

// Check returns the error of Passed if n is over the limit.
func (l Limit) Check(limits Limits, n int64) error {
	if n > l.In(limits) {
		return l.Passed(limits)
	}
	return nil
}
