package files

import (
	"bytes"
	"encoding/json"
)

// IsModel reports whether data looks like a glTF file, binary or not. It tells a
// model from the YAML files, which may be JSON too, without loading it.
func IsModel(data []byte) bool {
	if bytes.HasPrefix(data, []byte("glTF")) {
		return true
	}
	var top struct{ Asset json.RawMessage }
	text, err := Text(data)
	return err == nil && json.Unmarshal(text, &top) == nil && top.Asset != nil
}
