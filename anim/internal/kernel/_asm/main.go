// Command _asm generates the vector kernels of the package above it, for every
// target, from their descriptions in the folder kernels. docs/kernels.md is its guide.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/poise/poise/anim/internal/kernel/_asm/avx2"
	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
	"github.com/poise/poise/anim/internal/kernel/_asm/kernels"
	"github.com/poise/poise/anim/internal/kernel/_asm/lang"
	"github.com/poise/poise/anim/internal/kernel/_asm/neon"
	"github.com/poise/poise/anim/internal/kernel/_asm/simd128"
)

// folder holds package kernel.
const folder = ".."

// target is a set of instructions.
type target struct {
	Name     string
	Builds   string // The constraint of the builds that have it.
	code     string // The file that generate makes.
	generate func([]*ir.Function) ([]byte, error)
	goFile   string // The file that declares its kernels to Go.
	template string // Of that file.
}

var targets = []target{
	{
		Name: "avx2", Builds: "amd64 && !purego",
		code: "avx2_amd64.s", generate: avx2.Generate,
		goFile: "avx2_amd64.go", template: "assembly",
	},
	{
		Name: "neon", Builds: "arm64 && !purego",
		code: "neon_arm64.s", generate: neon.Generate,
		goFile: "neon_arm64.go", template: "assembly",
	},
	{
		Name: "simd128", Builds: "wasm && poisesimd && !purego",
		code: "simd128.wasm", generate: simd128.Generate,
		goFile: "simd128_wasm.go", template: "module",
	},
}

func main() {
	log.SetFlags(0)
	files, err := generate(kernels.All)
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the content of every generated file, by its name.
func generate(all []lang.Kernel) (map[string][]byte, error) {
	source, err := lang.Load(folder)
	if err != nil {
		return nil, err
	}
	for _, k := range all {
		for _, name := range k.Except {
			if !slices.ContainsFunc(targets, func(t target) bool { return t.Name == name }) {
				return nil, fmt.Errorf("%s: there is no target %s", k.Name, name)
			}
		}
	}

	files := map[string][]byte{}
	for _, t := range targets {
		functions, err := compile(all, source, t.Name)
		if err != nil {
			return nil, err
		}
		if files[t.code], err = t.generate(functions); err != nil {
			return nil, fmt.Errorf("%s: %w", t.Name, err)
		}
	}
	return files, declare(files, all, source.Facts)
}

// compile returns the kernels that a target has.
func compile(all []lang.Kernel, source *lang.Package, target string) ([]*ir.Function, error) {
	var functions []*ir.Function
	for _, k := range all {
		if slices.Contains(k.Except, target) {
			continue
		}
		f, err := k.Compile(source)
		if err != nil {
			return nil, err
		}
		functions = append(functions, f)
	}
	return functions, nil
}
