package yamlfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/poise/poise/internal/files"
)

// ParseJSON is [Parse] for JSON that a program wrote, all of which counts as line 1. A program
// that calls only this is built without the parser of YAML.
func ParseJSON(name string, text []byte) (*File, error) {
	var limits files.Limits
	f := &File{name: name, lines: map[string]int{}}
	if err := files.TextBytes.Check(limits, int64(len(text))); err != nil {
		return nil, f.fatal(0, err)
	}
	if err := files.Values.Check(limits, countValues(text)); err != nil {
		return nil, f.fatal(0, err)
	}

	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	root, err := readJSON(decoder, 0)
	if err != nil {
		return nil, f.fatal(1, err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, f.fatal(1, errors.New("not valid JSON: something follows the value"))
	}
	if isNull(root) {
		return nil, f.fatal(0, errEmpty)
	}

	return f.withRoot(root, limits)
}

// readJSON reads a value, or a key, that is inside depth others.
func readJSON(decoder *json.Decoder, depth int64) (*yaml.Node, error) {
	if err := files.Depth.Check(files.Limits{}, depth); err != nil {
		return nil, err
	}
	token, err := decoder.Token()
	if err != nil {
		return nil, fmt.Errorf("not valid JSON: %w", err)
	}
	if _, opens := token.(json.Delim); !opens {
		tag, text := scalarOf(token)
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: tag, Value: text, Line: 1}, nil
	}

	n := &yaml.Node{Kind: yaml.SequenceNode, Tag: "!!seq", Line: 1}
	if token == json.Delim('{') {
		n.Kind = yaml.MappingNode
		n.Tag = "!!map"
	}
	for decoder.More() {
		item, err := readJSON(decoder, depth+1)
		if err != nil {
			return nil, err
		}
		n.Content = append(n.Content, item)
	}
	if _, err := decoder.Token(); err != nil {
		return nil, fmt.Errorf("not valid JSON: %w", err)
	}
	return n, nil
}

// scalarOf returns a single value as YAML has it.
func scalarOf(token json.Token) (tag, text string) {
	switch token := token.(type) {
	case string:
		return "!!str", token
	case bool:
		return "!!bool", strconv.FormatBool(token)
	case json.Number:
		if strings.ContainsAny(string(token), ".eE") {
			return "!!float", string(token)
		}
		return "!!int", string(token)
	}
	return "!!null", "null"
}
