package compiled

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// Deepest is the most nesting that is stored, which is where the parsers of JSON and YAML stop.
const Deepest = 10_000

// The types of an untyped value, as they are stored.
const (
	nullType = iota
	boolType
	numberType
	textType
	listType
	mapType
)

// Untyped codes a value such as package json decodes. A map's members are in the order of their keys.
func (c *Codec) Untyped(v *any) { c.untyped(v, 0) }

func (c *Codec) untyped(v *any, depth int) {
	kind := c.typeOf(*v)
	Int(c, &kind, nullType, mapType)
	c.Need(depth <= Deepest, "a value is nested too deeply")
	if c.Failed() {
		return
	}

	switch kind {
	case boolType:
		as(c, v, c.Bool)
	case numberType:
		as(c, v, func(x *float64) { c.Double(x, -math.MaxFloat64, math.MaxFloat64) })
	case textType:
		as(c, v, c.Text)
	case listType:
		as(c, v, func(items *[]any) {
			List(c, "", items, func(item *any) { c.untyped(item, depth+1) })
			if *items == nil {
				*items = []any{}
			}
		})
	case mapType:
		as(c, v, func(members *map[string]any) { c.members(members, depth+1) })
	}
}

func (c *Codec) typeOf(v any) int {
	switch v.(type) {
	case nil:
		return nullType
	case bool:
		return boolType
	case float64:
		return numberType
	case string:
		return textType
	case []any:
		return listType
	case map[string]any:
		return mapType
	}
	c.Fail(fmt.Errorf("a value of type %T cannot be stored", v))
	return nullType
}

// as codes an untyped value as a T.
func as[T any](c *Codec, v *any, code func(*T)) {
	typed, _ := (*v).(T)
	code(&typed)
	if c.Reading() {
		*v = typed
	}
}

func (c *Codec) members(v *map[string]any, depth int) {
	const bytesPerMap = 400
	c.Spend(bytesPerMap)
	if c.Reading() {
		*v = map[string]any{}
	}

	keys := slices.Sorted(maps.Keys(*v))
	List(c, "", &keys, func(key *string) {
		var member any
		c.Text(key)
		if !c.Reading() {
			member = (*v)[*key]
		}
		c.untyped(&member, depth)
		if c.Reading() {
			(*v)[*key] = member
		}
	})
}
