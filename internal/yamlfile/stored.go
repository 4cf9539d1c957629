package yamlfile

import (
	"math"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/files/compiled"
)

// storedType is a kind of value that reading tells from the others.
type storedType struct {
	kind yaml.Kind
	tag  string
}

// storedTypes are numbered by their places here. A single value of any other type is stored as text.
var storedTypes = []storedType{
	{kind: yaml.ScalarNode, tag: "!!str"},
	{kind: yaml.ScalarNode, tag: "!!null"},
	{kind: yaml.ScalarNode, tag: "!!bool"},
	{kind: yaml.ScalarNode, tag: "!!int"},
	{kind: yaml.ScalarNode, tag: "!!float"},
	{kind: yaml.ScalarNode, tag: "!!merge"},
	{kind: yaml.SequenceNode, tag: "!!seq"},
	{kind: yaml.MappingNode, tag: "!!map"},
}

// Name returns what messages call the file.
func (f *File) Name() string { return f.name }

// Code writes or reads a file's values, with their lines and with aliases followed. Reading
// parses no YAML. The name is for the messages of a file that is read.
func Code(c *compiled.Codec, f **File, name string, limits files.Limits) {
	if c.Reading() {
		*f = &File{name: name, lines: map[string]int{}}
	}

	tree := treeCodec{Codec: c, limits: limits}
	tree.node(&(*f).root, 0)
	if c.Reading() && !c.Failed() {
		_, err := checkTree((*f).root, limits)
		c.Fail(err)
	}
}

type treeCodec struct {
	*compiled.Codec
	limits files.Limits
	values int64
}

// node takes one that is inside depth others.
func (t *treeCodec) node(place **yaml.Node, depth int64) {
	const bytesPerNode = 160
	t.values++
	t.Spend(bytesPerNode)
	t.Fail(files.Values.Check(t.limits, t.values))
	t.Fail(files.Depth.Check(t.limits, depth))
	t.Need(depth <= compiled.Deepest, "the keys are nested too deeply")
	if t.Reading() {
		*place = &yaml.Node{}
	}

	n := *place
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	kind := typeOf(n)
	compiled.Choice(t.Codec, &kind, storedTypes...)
	compiled.Int(t.Codec, &n.Line, 1, math.MaxInt32)
	if t.Reading() {
		n.Kind = kind.kind
		n.Tag = kind.tag
	}

	if n.Kind == yaml.ScalarNode {
		t.Text(&n.Value)
		return
	}
	compiled.List(t.Codec, "", &n.Content, func(item **yaml.Node) { t.node(item, depth+1) })
	t.Need(n.Kind == yaml.SequenceNode || len(n.Content)%2 == 0, "a key has no value")
}

func typeOf(n *yaml.Node) storedType {
	own := storedType{kind: n.Kind, tag: n.ShortTag()}
	if slices.Contains(storedTypes, own) {
		return own
	}

	sameKind := slices.IndexFunc(storedTypes, func(t storedType) bool { return t.kind == n.Kind })
	return storedTypes[max(sameKind, 0)]
}
