package gltfdoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/poise/poise/internal/files"
)

func parseJSON(text []byte, limits files.Limits) (map[string]any, error) {
	switch start := bytes.TrimLeft(text, " \t\r\n"); {
	case len(start) == 0:
		return nil, errors.New("the file holds no JSON")
	case bytes.IndexByte(start[:min(len(start), 4)], 0) >= 0 || start[0] != '{':
		return nil, fmt.Errorf("not a glTF file: it starts with %q, not a GLB header or a JSON object in UTF-8", start[:min(len(start), 16)])
	}
	if offset, err := measureJSON(text, limits); err != nil {
		return nil, errorAt(text, offset, err)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber() // Numbers stay text, so one out of range fails only if it is read.
	var root map[string]any
	err := decoder.Decode(&root)
	var syntax *json.SyntaxError
	switch {
	case errors.As(err, &syntax):
		return nil, errorAt(text, int(syntax.Offset), err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errorAt(text, len(text), errors.New("the text is truncated"))
	case err != nil:
		return nil, err
	case int(decoder.InputOffset()) < len(text):
		return nil, errorAt(text, int(decoder.InputOffset()), errors.New("more text follows the document"))
	}
	return root, nil
}

func errorAt(text []byte, offset int, err error) error {
	before := text[:offset]
	line := 1 + bytes.Count(before, []byte("\n"))
	column := len(before) - 1 - bytes.LastIndexByte(before, '\n')
	return fmt.Errorf("JSON line %d, column %d: %w", line, column, err)
}

// measureJSON checks nesting and the number of values before parsing spends
// memory on them, and returns where a limit is passed.
func measureJSON(text []byte, limits files.Limits) (offset int, err error) {
	depth := files.Depth.In(limits)
	values := files.Values.In(limits)
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			depth = depth - 1
			values = values - 1
		case ']', '}':
			depth++
		case ',':
			values--
		}
		switch {
		case depth < 0:
			return min(i+1, len(text)), files.Depth.Passed(limits)
		case values < 0:
			return min(i+1, len(text)), files.Values.Passed(limits)
		}
	}
	return 0, nil
}

// Member returns a member of a [Value.Raw] object, or else nil.
func Member(raw any, key string) any {
	members, _ := raw.(map[string]any)
	return members[key]
}

// Number returns a [Value.Raw] number, or else 0. It is infinite if out of range.
func Number(raw any) float64 {
	text, ok := raw.(json.Number)
	if !ok {
		return 0
	}
	x, _ := text.Float64()
	return x
}
