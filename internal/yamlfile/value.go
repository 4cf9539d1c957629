package yamlfile

import (
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/poise/poise/internal/problem"
)

// Value is a piece of a file. The zero value is an absent key.
type Value struct {
	file *File
	node *yaml.Node
	path string
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// Present reports whether the file gave a value other than null.
func (v Value) Present() bool { return v.node != nil && !isNull(v.node) }

// IsList reports whether the value is a list.
func (v Value) IsList() bool { return v.node != nil && v.node.Kind == yaml.SequenceNode }

// IsMap reports whether the value has keys.
func (v Value) IsMap() bool { return v.node != nil && v.node.Kind == yaml.MappingNode }

// Path returns where the value is, such as "set.idle[0]".
func (v Value) Path() string { return v.path }

// Fail notes that the value cannot be read.
func (v Value) Fail(err error) { v.failAt(v.node.Line, err) }

// Add notes an error, if there is one, about the value or the paths below it.
func (v Value) Add(err error) { v.file.Add(v.path, err) }

func (v Value) failAt(line int, err error) {
	v.file.problems = append(v.file.problems, problem.Problem{
		File: v.file.name,
		Line: line,
		Path: v.path,
		Err:  unreadable{err},
	})
}

func (v Value) mismatch(want string) {
	got := fmt.Sprintf("%.80q", v.node.Value)
	if v.IsList() {
		got = fmt.Sprintf("a list of %d", len(v.node.Content))
	} else if v.IsMap() {
		got = "keys and values"
	}
	v.Fail(fmt.Errorf("expected %s, found %s", want, got))
}

// child steps to a node below v, following an alias.
func (v Value) child(node *yaml.Node, path string) Value {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return Value{file: v.file, node: node, path: path}
}

// Items returns the items of a list. Any other value is a list of one.
func (v Value) Items() []Value {
	if !v.Present() {
		return nil
	}
	nodes := []*yaml.Node{v.node}
	if v.IsList() {
		nodes = v.node.Content
	}
	items := make([]Value, len(nodes))
	for i, node := range nodes {
		items[i] = v.child(node, problem.Index(v.path, i))
		v.file.lines[items[i].path] = node.Line
	}
	return items
}

// Pair is a key and its value.
type Pair struct {
	Key   string
	Value Value
	line  int
}

// Pairs returns the keys and values in file order, merged ones last. It notes
// an error for a repeated key, or if the value has no keys.
func (v Value) Pairs() []Pair {
	pairs := v.pairs(func(key string) string { return key })
	for _, p := range pairs {
		v.file.lines[p.Value.path] = p.line
	}
	return pairs
}

// pairs is Pairs with each key replaced by its proper spelling.
func (v Value) pairs(proper func(string) string) []Pair {
	if !v.IsMap() {
		if v.Present() {
			v.mismatch("keys and values")
		}
		return nil
	}

	var pairs, merged []Pair
	first := map[string]int{}
	for nodes := range slices.Chunk(v.node.Content, 2) {
		key := proper(nodes[0].Value)
		line := nodes[0].Line
		switch {
		case nodes[0].ShortTag() == "!!merge":
			for _, source := range v.child(nodes[1], v.path).Items() {
				source.path = v.path
				merged = append(merged, source.pairs(proper)...)
			}
		case nodes[0].Kind != yaml.ScalarNode:
			v.failAt(line, errors.New("a key must be a name"))
		case first[key] > 0:
			v.failAt(line, fmt.Errorf("key %q is repeated; the first is on line %d", nodes[0].Value, first[key]))
		default:
			first[key] = line
			pairs = append(pairs, Pair{Key: key, Value: v.child(nodes[1], problem.Join(v.path, key)), line: line})
		}
	}

	for _, p := range merged {
		if first[p.Key] == 0 {
			first[p.Key] = p.line
			pairs = append(pairs, p)
		}
	}
	return pairs
}
