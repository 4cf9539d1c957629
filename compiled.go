package poise

import (
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/files/compiled"
	"github.com/poise/poise/internal/tool/builtin"
	"github.com/poise/poise/internal/yamlfile"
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
	file, err := o.openCharacter(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if file.Compiled != nil {
		return nil, fmt.Errorf("%s: this is compiled already; give the character file", path)
	}

	r, err := o.textReader(path, file.Text)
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
	data, err := f.Bytes()
	if err != nil {
		return nil, fmt.Errorf("%s: it cannot be compiled: %w", path, err)
	}
	return data, nil
}

// LoadCompiled is [LoadWith] for the bytes that [Compile] gave, and keeps no reference to them.
// It reads no file. A program that loads in no other way is built without the readers of glTF,
// BVH and YAML, and without retargeting.
func LoadCompiled(data []byte, o LoadOptions) (*Definition, error) {
	r, err := o.compiledReader("compiled definition", compiled.InMemory(data))
	if err != nil {
		return nil, err
	}
	return r.define()
}

// contents is what a compiled file holds. As a reader's source, it must not lead to any code
// that reads other files.
type contents struct {
	arithmetic    int // The version that baked it.
	leftOutMeshes bool

	character document
	profiles  []document // Each is named as the character's keys refer to it.
	graph     []document // The system file, and then the mods.
	model     clips.Model
}

// document is the keys of one file.
type document struct {
	name string
	file *yamlfile.File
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

// compiledReader takes the path for messages.
func (o *LoadOptions) compiledReader(path string, data *io.SectionReader) (*reader, error) {
	if o.Compression != (anim.Compression{}) {
		return nil, fmt.Errorf("%s: its clips stay as they were compiled; give the compression when compiling", path)
	}

	limits := files.LimitsOf(o.Model.Limits)
	f, err := compiled.Open(data, compiled.Budget{Bytes: files.Bytes.In(limits), Passed: files.Bytes.Passed(limits)})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}

	parts := &contents{}
	parts.code(f, path, limits)
	supply := backstage.OfType((*clips.Library)(nil)).ReadProducts(f, &parts.model)
	if err := f.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}

	parts.warn(path, &o.Model)
	r := &reader{options: o, path: path, file: parts.character.file, source: parts}
	r.spec.supply = supply
	return r, nil
}

// code writes or reads every section but that of the prepared clips.
func (parts *contents) code(f *compiled.File, path string, limits files.Limits) {
	f.Section("origin", 1, func(c *compiled.Codec) {
		compiled.Int(c, &parts.arithmetic, 1, math.MaxInt32)
		c.Bool(&parts.leftOutMeshes)
	})

	codeDocument := func(c *compiled.Codec, d *document) {
		c.Text(&d.name)
		yamlfile.Code(c, &d.file, fmt.Sprintf("%s(%s)", path, d.name), limits)
	}
	f.Section("character", 1, func(c *compiled.Codec) { codeDocument(c, &parts.character) })
	f.Section("profiles", 1, func(c *compiled.Codec) {
		compiled.List(c, "profiles", &parts.profiles, func(d *document) { codeDocument(c, d) })
	})
	f.Section("graph", 1, func(c *compiled.Codec) {
		compiled.List(c, "files", &parts.graph, func(d *document) { codeDocument(c, d) })
	})

	backstage.OfType((*clips.Library)(nil)).CodeModel(f, &parts.model, limits)
}

// warn adds the ways in which the definition will differ from its source's.
func (parts *contents) warn(path string, asked *clips.Options) {
	add := func(message string) {
		parts.model.Warnings = append(parts.model.Warnings, clips.Warning{Path: path, Message: message})
	}
	if parts.arithmetic != exact.Version {
		add(fmt.Sprintf("this was compiled with version %d of poise's arithmetic, and is played with version %d; "+
			"compile it again to get the bits of its source", parts.arithmetic, exact.Version))
	}
	if parts.leftOutMeshes && asked.Meshes && asked.Appearance {
		add("this was compiled without meshes, so only its bones can be drawn; compile it with --meshes")
	}
}

func (parts *contents) profile(ref string) *yamlfile.File {
	i := slices.IndexFunc(parts.profiles, func(d document) bool { return d.name == ref })
	if i < 0 {
		return nil
	}
	return parts.profiles[i].file
}

var errNotCompiledIn = errors.New("the compiled file lacks what this refers to")

func (parts *contents) loadProfile(_ *reader, ref string) (*yamlfile.File, error) {
	if file := parts.profile(ref); file != nil {
		return file, nil
	}
	return nil, errNotCompiledIn
}

func (parts *contents) loadGraph(*reader, graphFile) (*graph.System, error) {
	if len(parts.graph) == 0 {
		return nil, errNotCompiledIn
	}

	var mods []*yamlfile.File
	for _, mod := range parts.graph[1:] {
		mods = append(mods, mod.file)
	}
	return backstage.OfType((*graph.Graph)(nil)).Compose(parts.graph[0].file, mods)
}

func (parts *contents) loadModel(*reader, *characterFile, map[string][]anim.Marker) (m *clips.Model, whole bool) {
	return &parts.model, true
}
