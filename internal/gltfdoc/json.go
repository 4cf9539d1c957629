package gltfdoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/poise/poise/internal/files"
)

// parse returns what the document's root holds.
func (d *Document) parse(text []byte) (any, error) {
	if err := checkStart(text); err != nil {
		return nil, err
	}

	var indexed bool
	if d.index, indexed = newIndex(text, d.limits); indexed {
		return d.held(&d.index.tokens[len(d.index.tokens)-1]), nil
	}
	return decodeJSON(text, d.limits)
}

func newDecoder(text []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber() // Numbers stay text, so one out of range fails only if it is read.
	return decoder
}

// decodeJSON decodes text that could not be indexed, or says what is wrong with it.
func decodeJSON(text []byte, limits files.Limits) (map[string]any, error) {
	if offset, err := measureJSON(text, limits); err != nil {
		return nil, errorAt(text, offset, err)
	}

	decoder := newDecoder(text)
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

// checkStart returns an error unless text starts as a JSON object in UTF-8 does.
func checkStart(text []byte) error {
	start := bytes.TrimLeft(text, " \t\r\n")
	if len(start) == 0 {
		return errors.New("the file holds no JSON")
	}

	wideCharacters := bytes.IndexByte(start[:min(len(start), 4)], 0) >= 0
	if wideCharacters || start[0] != '{' {
		return fmt.Errorf("not a glTF file: it starts with %q, not a GLB header or a JSON object in UTF-8",
			start[:min(len(start), 16)])
	}
	return nil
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
	depthLeft := files.Depth.In(limits)
	valuesLeft := files.Values.In(limits)
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = closingQuote(text, i)
		case '[', '{':
			depthLeft--
			valuesLeft--
		case ']', '}':
			depthLeft++
		case ',':
			valuesLeft--
		}

		switch {
		case depthLeft < 0:
			return min(i+1, len(text)), files.Depth.Passed(limits)
		case valuesLeft < 0:
			return min(i+1, len(text)), files.Values.Passed(limits)
		}
	}
	return 0, nil
}

// closingQuote returns where a string ends, which is past the text if it never does.
func closingQuote(text []byte, opening int) int {
	i := opening + 1
	for i < len(text) && text[i] != '"' {
		if text[i] == '\\' {
			i++
		}
		i++
	}
	return i
}
