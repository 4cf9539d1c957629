package files

import (
	"bytes"
	"encoding/json"
	"path"
	"strings"
)

// IsModel reports whether data looks like a glTF file, binary or not, or BVH. It tells a
// model from the YAML files, which may be JSON too, without loading it.
func IsModel(data []byte) bool {
	if bytes.HasPrefix(data, []byte("glTF")) || IsBVH(data) {
		return true
	}
	var top struct{ Asset json.RawMessage }
	text, err := Text(data)
	return err == nil && json.Unmarshal(text, &top) == nil && top.Asset != nil
}

// ModelFormat names the format of data that [IsModel].
func ModelFormat(data []byte) string {
	if IsBVH(data) {
		return "BVH"
	}
	return "glTF"
}

// IsBVH reports whether data starts as a BVH file does.
func IsBVH(data []byte) bool {
	const enough = 1024
	start, _ := Text(data[:min(len(data), enough)]) // What is no text is no BVH either.
	words := bytes.Fields(start)
	return len(words) > 0 && bytes.EqualFold(words[0], []byte("HIERARCHY"))
}

// Stem returns a file's name without its folder and its ending. Either kind of slash
// ends a folder.
func Stem(file string) string {
	name := path.Base(strings.ReplaceAll(file, `\`, "/"))
	return strings.TrimSuffix(name, path.Ext(name))
}
