package poise

import (
	"fmt"
	"path/filepath"

	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/files/compiled"
	"github.com/poise/poise/internal/tool/builtin"
)

// Compile loads a character file as [LoadWith] does, and returns it as one compiled file, which
// holds its clips baked, retargeted and prepared. That loads many times faster, needs no other
// file, and gives the same bits. The same files always compile to the same bytes.
//
// The result has the model's meshes only if o.Model asks for them. The options' features, graph
// host and Prepare are code, and are not in it: give them again to load it.
func Compile(path string, o LoadOptions) ([]byte, error) {
	if builtin.Has(path) {
		return nil, fmt.Errorf("%s is made by code; compile a character file that has it as its model", path)
	}
	data, err := o.read(path)
	if err != nil {
		return nil, err
	}
	if files.IsCompiled(path, data) {
		return nil, fmt.Errorf("%s: this is compiled already; give the character file", path)
	}

	r, err := o.textReader(path, data)
	if err != nil {
		return nil, err
	}
	d, err := r.define()
	if err != nil {
		return nil, err
	}

	f := compiled.New()
	parts := r.contents(o.Model.Meshes)
	parts.code(f, path, files.LimitsOf(o.Model.Limits))
	backstage.Of(d.library).WriteProducts(f, &parts.model)
	data, err = f.Bytes()
	if err != nil {
		return nil, fmt.Errorf("%s: it cannot be compiled: %w", path, err)
	}
	return data, nil
}

// contents returns what a reader has defined a character from.
func (r *reader) contents(withMeshes bool) *contents {
	parts := &contents{
		arithmetic: exact.Version,
		character:  document{name: filepath.Base(r.path), file: r.file},
		model:      *r.spec.Model,
	}
	if !withMeshes { // A built-in model has them unasked.
		parts.leftOutMeshes = true
		parts.model.Meshes = nil
	}

	for _, other := range r.others {
		if parts.profile(other.ref) == nil {
			parts.profiles = append(parts.profiles, document{name: other.ref, file: other.file})
		}
	}
	if r.spec.Graph != nil {
		for _, file := range backstage.OfType((*graph.Graph)(nil)).Files(r.spec.Graph) {
			parts.graph = append(parts.graph, document{name: relativeTo(r.path, file.Name()), file: file})
		}
	}
	return parts
}

// relativeTo returns a path as a character file would give it, which is the same wherever
// the files are.
func relativeTo(character, path string) string {
	relative, err := filepath.Rel(filepath.Dir(character), filepath.FromSlash(path))
	if err != nil {
		return filepath.Base(path)
	}
	return filepath.ToSlash(relative)
}
