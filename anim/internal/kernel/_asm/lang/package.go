package lang

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/constant"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// sizes serves every target. Even in WebAssembly, Go keeps a pointer or an int in eight bytes.
var sizes = types.SizesFor("gc", "amd64")

func sizeOf(t types.Type) int { return int(sizes.Sizeof(t)) }

// Package is the Go package that the kernels belong to. They take their offsets,
// sizes and constants from it, so that none is written twice.
type Package struct {
	files *token.FileSet
	types *types.Package
	// Facts has the value of each Go expression that the compiled kernels depend on.
	Facts map[string]int
}

// Load reads the declarations of the package in a folder. It overlooks errors in them,
// since the generated files may be out of date or missing.
func Load(folder string) (*Package, error) {
	context := build.Default
	context.BuildTags = []string{"purego"}
	listed, err := context.ImportDir(folder, 0)
	if err != nil {
		return nil, err
	}

	p := &Package{files: token.NewFileSet(), Facts: map[string]int{}}
	var files []*ast.File
	for _, name := range listed.GoFiles {
		file, err := parser.ParseFile(p.files, filepath.Join(folder, name), nil, 0)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}

	var failures []error
	compiled := func(path string) (io.ReadCloser, error) {
		export, err := exec.Command("go", "list", "-C", folder, "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			failures = append(failures, fmt.Errorf("compiling %s: %w", path, err))
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(export)))
	}
	config := types.Config{
		Importer:         importer.ForCompiler(p.files, "gc", compiled),
		Sizes:            sizes,
		IgnoreFuncBodies: true,
		Error:            func(error) {},
	}
	p.types, _ = config.Check(listed.Name, p.files, files, nil)

	// Any expression may name what some file of the package imports.
	for _, imported := range p.types.Imports() {
		p.types.Scope().Insert(types.NewPkgName(token.NoPos, p.types, imported.Name(), imported))
	}
	return p, errors.Join(failures...)
}

func (p *Package) eval(expression string) types.TypeAndValue {
	result, err := types.Eval(p.files, p.types, token.NoPos, expression)
	insist(err == nil, "%v", err)
	return result
}

// stride returns the size of a type, and notes it if it is one of the package's structs.
func (p *Package) stride(t types.Type) int {
	if _, isStruct := t.Underlying().(*types.Struct); isStruct {
		p.Facts[fmt.Sprintf("unsafe.Sizeof(%s{})", p.name(t))] = sizeOf(t)
	}
	return sizeOf(t)
}

// field returns the type and offset of a struct's field, and notes them.
func (p *Package) field(t types.Type, name string) (types.Type, int) {
	s, ok := t.Underlying().(*types.Struct)
	insist(ok, "%s is no struct, and so has no field %s", p.name(t), name)

	var fields []*types.Var
	for f := range s.Fields() {
		fields = append(fields, f)
		if f.Name() == name {
			offset := int(sizes.Offsetsof(fields)[len(fields)-1])
			p.Facts[fmt.Sprintf("unsafe.Offsetof(%s{}.%s)", p.name(t), name)] = offset
			return f.Type(), offset
		}
	}
	panic(mistake(fmt.Sprintf("%s has no field %s", p.name(t), name)))
}

func (p *Package) name(t types.Type) string { return types.TypeString(t, types.RelativeTo(p.types)) }

// Const returns one of the package's integer constants.
func Const(name string) int {
	value := source.eval(name).Value
	insist(value != nil && value.Kind() == constant.Int, "%s is no integer constant", name)
	n, _ := constant.Int64Val(value)
	source.Facts[name] = int(n)
	return int(n)
}

// Number returns one of the package's constants as a float32.
func Number(name string) float32 {
	value := source.eval(name).Value
	insist(value != nil, "%s is no constant", name)
	x, _ := constant.Float32Val(value)
	return x
}
