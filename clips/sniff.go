package clips

import (
	"bytes"
	"encoding/json"

	"github.com/poise/poise/internal/files"
)

// Sniff reports whether data looks like a glTF file, binary or not. It tells a
// model from the YAML files, which may be JSON too, without loading it.
func Sniff(data []byte) bool {
	if bytes.HasPrefix(data, []byte("glTF")) {
		return true
	}
	var top struct{ Asset json.RawMessage }
	text, err := files.Text(data)
	return err == nil && json.Unmarshal(text, &top) == nil && top.Asset != nil
}
