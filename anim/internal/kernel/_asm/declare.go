package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/types"
	"slices"
	"strings"
	"text/template"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
	"github.com/poise/poise/anim/internal/kernel/_asm/lang"
)

//go:embed declare.tmpl
var templates string

// goFile is what a template writes from.
type goFile struct {
	target
	Kernels []declaration
	Facts   map[string]int
}

// declaration is a kernel as Go sees it on one target.
type declaration struct {
	Name       string
	Signature  string // Without its keyword.
	Parameters []parameter
	Reports    bool
	Built      bool // Whether the target has it.
	Number     int  // Its place among those that the target has.
}

type parameter struct{ Name, Type string }

// declare adds the Go files: one for each target, one for the builds that have none,
// one for the builds that have any, and one for all.
func declare(files map[string][]byte, all []lang.Kernel, facts map[string]int) error {
	var builds []string
	for _, t := range targets {
		builds = append(builds, "("+t.Builds+")")
	}
	anyTarget := strings.Join(builds, " || ")
	others := []target{
		{Name: "portable", Builds: "!(" + anyTarget + ")", goFile: "none.go", template: "assembly"},
		{Builds: anyTarget, goFile: "facts.go", template: "facts"},
		{goFile: "set.go", template: "set"},
	}

	parsed := template.Must(template.New("").Parse(templates))
	for _, t := range slices.Concat(targets, others) {
		kernels, err := declarations(t, all)
		if err != nil {
			return err
		}

		text := bytes.NewBufferString(ir.Header)
		if err := parsed.ExecuteTemplate(text, t.template, goFile{target: t, Kernels: kernels, Facts: facts}); err != nil {
			return err
		}
		if files[t.goFile], err = format.Source(text.Bytes()); err != nil {
			return fmt.Errorf("%s: %w", t.goFile, err)
		}
	}
	return nil
}

func declarations(t target, all []lang.Kernel) ([]declaration, error) {
	var list []declaration
	built := 0
	for _, k := range all {
		expression, err := parser.ParseExpr(k.Signature)
		if err != nil {
			return nil, err
		}
		signature := expression.(*ast.FuncType) // Compiling the kernel has checked that.

		d := declaration{
			Name:      k.Name,
			Signature: strings.TrimPrefix(k.Signature, "func"),
			Reports:   signature.Results != nil,
			Built:     t.generate != nil && !slices.Contains(k.Except, t.Name),
			Number:    built,
		}
		for _, field := range signature.Params.List {
			for _, name := range field.Names {
				d.Parameters = append(d.Parameters, parameter{Name: name.Name, Type: types.ExprString(field.Type)})
			}
		}
		if d.Built {
			built++
		}
		list = append(list, d)
	}
	return list, nil
}
