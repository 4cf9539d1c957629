package snapshot

import (
	"embed"
	"fmt"
	"reflect"
	"sync"

	"github.com/poise/poise/internal/snapshot/layout"
)

// tableFiles has a table for each form that the saved structs have had, numbered
// from 1. The last is today's.
//
//go:embed tables/*.txt
var tableFiles embed.FS

// tables reads each file when it is first needed, by its number less 1.
var tables = func() (all []func() layout.Table) {
	files, _ := tableFiles.ReadDir("tables") // It is embedded.
	for i := range files {
		all = append(all, sync.OnceValue(func() layout.Table { return readTable(i + 1) }))
	}
	return all
}()

var newestTable = uint32(len(tables))

func readTable(number int) layout.Table {
	text, err := tableFiles.ReadFile(fmt.Sprintf("tables/%d.txt", number))
	if err != nil {
		panic(err)
	}
	table, err := layout.ParseTable(string(text))
	if err != nil {
		panic(err) // The tables are generated, and a test reads them all.
	}
	return table
}

// FirstLayout returns a struct's layout in the first release.
func FirstLayout[T any]() *layout.Layout { return tables[0]()[reflect.TypeFor[T]().String()] }

type conversionKey struct {
	table uint32
	to    reflect.Type
}

// conversions holds a *layout.Conversion by conversionKey.
var conversions sync.Map

// conversionOf returns the way from a table's layout of a type to today's, or nil
// if the type is no struct. A struct that the table lacks was not saved then, and
// so is converted from no bytes at all.
func conversionOf(table uint32, t reflect.Type) *layout.Conversion {
	if t.Kind() != reflect.Struct {
		return nil
	}
	key := conversionKey{table: table, to: t}
	if known, ok := conversions.Load(key); ok {
		return known.(*layout.Conversion)
	}

	older := tables[table-1]()[t.String()]
	if older == nil {
		older = &layout.Layout{}
	}
	// The generator of the tables has refused whatever would fail here.
	present, err := layout.Of(t)
	if err != nil {
		panic(err)
	}
	conversion, err := layout.Convert(older, present)
	if err != nil {
		panic(err)
	}
	conversions.Store(key, conversion)
	return conversion
}
