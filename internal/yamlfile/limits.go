package yamlfile

import (
	"errors"
	"math"

	"go.yaml.in/yaml/v4"

	"github.com/poise/poise/internal/files"
)

// parserDepth is the nesting at which the YAML library gives up.
const parserDepth = 10_000

// bytesPerValue is how much text counts as one more value, so that neither a long
// string that is repeated nor a long key above many values is cheap.
const bytesPerValue = 64

// countValues counts the marks that can start a value, before parsing spends
// memory on them. Those in strings and comments count too.
func countValues(text []byte) (n int64) {
	for i, c := range text {
		switch c {
		case ',', ':', '[', '?':
			n++
		case '-':
			if i+1 == len(text) || text[i+1] <= ' ' || text[i+1] >= 0x80 {
				n++
			}
		}
	}
	return n
}

// extent is the size of a value with its aliases followed. Floats cannot overflow.
type extent struct {
	values float64
	paths  float64 // Bytes of the keys in the paths to all those values.
	depth  int64
}

// sizer measures a tree without expanding it.
type sizer struct {
	limits   files.Limits
	anchors  map[*yaml.Node]extent // Those that have ended.
	repeated float64
	line     int
}

// checkTree returns an error, with its line, unless the tree is within the limits
// once its aliases are followed. Whatever reads it can then walk it freely.
func checkTree(root *yaml.Node, limits files.Limits) (line int, err error) {
	s := sizer{limits: limits, anchors: map[*yaml.Node]extent{}}
	e, err := s.measure(root, 0)
	if err == nil && e.paths/bytesPerValue > float64(files.Values.In(limits)) {
		return 0, files.Values.Passed(limits)
	}
	return s.line, err
}

// measure takes a node that is inside depth others.
func (s *sizer) measure(n *yaml.Node, depth int64) (e extent, err error) {
	s.line = n.Line
	switch n.Kind {
	case yaml.AliasNode:
		var ended bool
		e, ended = s.anchors[n.Alias]
		if !ended {
			return e, errors.New("this alias stands for a value that contains it, or is in another document")
		}
		s.repeated += e.values
		if s.repeated > float64(files.Aliases.In(s.limits)) {
			return e, files.Aliases.Passed(s.limits)
		}
	case yaml.ScalarNode:
		e.values = 1 + math.Floor(float64(len(n.Value))/bytesPerValue)
	default:
		e = extent{values: 1, depth: 1}
	}

	if err := files.Depth.Check(s.limits, depth+e.depth); err != nil {
		return e, err
	}
	for i, child := range n.Content {
		below, err := s.measure(child, depth+1)
		if err != nil {
			return e, err
		}
		if n.Kind == yaml.MappingNode && i%2 == 1 {
			below.paths += float64(below.values * float64(len(n.Content[i-1].Value)))
		}
		e = extent{values: e.values + below.values, paths: e.paths + below.paths, depth: max(e.depth, below.depth+1)}
	}

	if n.Anchor != "" {
		s.anchors[n] = e
	}
	return e, nil
}
