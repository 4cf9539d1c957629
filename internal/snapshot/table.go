package snapshot

import (
	"embed"
	"fmt"
	"reflect"
	"strings"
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

func readTable(number int) layout.Table { return mustParse(tableText(number)) }

func tableText(number int) string {
	text, err := tableFiles.ReadFile(fmt.Sprintf("tables/%d.txt", number))
	if err != nil {
		panic(err)
	}
	return string(text)
}

func mustParse(text string) layout.Table {
	table, err := layout.ParseTable(text)
	if err != nil {
		panic(err) // The tables are generated, and a test reads them all.
	}
	return table
}

// FirstLayout returns a struct's layout in the first release. It parses no other, since every
// program's first load waits for it.
func FirstLayout[T any]() *layout.Layout {
	name := reflect.TypeFor[T]().String()
	for entry := range strings.SplitSeq(tableText(1), "\n\n") {
		if strings.HasPrefix(entry, name+" ") {
			return mustParse(entry)[name]
		}
	}
	return nil
}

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
