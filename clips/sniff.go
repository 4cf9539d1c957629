package clips

import (
	"bytes"
	"encoding/json"
)

// Sniff reports whether data looks like a glTF file, binary or not. It tells a
// model from the YAML files, which may be JSON too, without loading it.
func Sniff(data []byte) bool {
	if bytes.HasPrefix(data, []byte("glTF")) {
		return true
	}
	var top struct{ Asset json.RawMessage }
	return json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &top) == nil && top.Asset != nil
}
