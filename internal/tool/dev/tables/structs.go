package main

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"github.com/poise/poise/internal/snapshot/layout"
	"github.com/poise/poise/internal/tool/dev/source"
)

const snapshotPackage = source.Module + "/internal/snapshot"

// packedReaders are the functions whose structs are saved without their padding.
var packedReaders = []string{"Unpack", "TakePacked", "FirstLayout"}

// presentTable returns the layout of each struct that the library gives to a generic
// function of package snapshot.
func presentTable() (layout.Table, error) {
	program, err := source.Load("")
	if err != nil {
		return nil, err
	}
	table := layout.Table{}
	for _, path := range program.Importers(snapshotPackage) {
		pkg, err := program.Package(path)
		if err != nil {
			return nil, err
		}
		for name, instance := range pkg.Info.Instances {
			if pkg.Info.Uses[name].Pkg().Path() != snapshotPackage {
				continue
			}
			if err := add(table, instance.TypeArgs.At(0), slices.Contains(packedReaders, name.Name)); err != nil {
				return nil, err
			}
		}
	}
	return table, nil
}

func add(table layout.Table, t types.Type, packed bool) error {
	if _, isStruct := t.Underlying().(*types.Struct); !isStruct {
		return nil
	}
	name := types.TypeString(types.Unalias(t), (*types.Package).Name)
	l, err := layout.Of(mirror(t))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if !packed && hasUnnamedPadding(mirror(t)) {
		return fmt.Errorf("%s has padding, which may hold anything; fill it with a field named _", name)
	}
	table[name] = l
	return nil
}

var basicTypes = map[types.BasicKind]any{
	types.Bool: false, types.Int: 0, types.Uint: uint(0),
	types.Int8: int8(0), types.Int16: int16(0), types.Int32: int32(0), types.Int64: int64(0),
	types.Uint8: uint8(0), types.Uint16: uint16(0), types.Uint32: uint32(0), types.Uint64: uint64(0),
	types.Float32: float32(0), types.Float64: 0.0,
}

// mirror returns a type at run time with the memory and fields of one in the source,
// which may be unexported. Whatever could not be saved becomes a pointer.
func mirror(t types.Type) reflect.Type {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return reflect.ArrayOf(int(t.Len()), mirror(t.Elem()))
	case *types.Struct:
		fields := make([]reflect.StructField, t.NumFields())
		for i := range fields {
			f := t.Field(i)
			fields[i] = reflect.StructField{Name: f.Name(), Type: mirror(f.Type()), Tag: reflect.StructTag(t.Tag(i))}
			if !f.Exported() {
				fields[i].PkgPath = f.Pkg().Path()
			}
		}
		return reflect.StructOf(fields)
	case *types.Basic:
		if zero, ok := basicTypes[t.Kind()]; ok {
			return reflect.TypeOf(zero)
		}
	}
	return reflect.TypeFor[*byte]()
}

func hasUnnamedPadding(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return hasUnnamedPadding(t.Elem())
	case reflect.Struct:
		var used uintptr
		for f := range t.Fields() {
			if hasUnnamedPadding(f.Type) {
				return true
			}
			used += f.Type.Size()
		}
		return used != t.Size()
	}
	return false
}
