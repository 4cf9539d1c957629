package files

import (
	"bytes"
	"encoding/json"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/poise/poise/internal/files/compiled"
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

// HasCompiledExtension reports whether a file is named as a compiled definition is.
func HasCompiledExtension(name string) bool { return strings.EqualFold(path.Ext(name), ".poise") }

// IsCompiled reports whether a character file is meant to be a compiled one. A damaged one no
// longer looks like one, so its name counts too, unless it is text.
func IsCompiled(name string, data []byte) bool {
	if compiled.Is(data) {
		return true
	}
	if !HasCompiledExtension(name) {
		return false
	}
	text, err := Text(data)
	return err != nil || len(text) == 0 || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0
}

// Stem returns a file's name without its folder and its ending. Either kind of slash
// ends a folder.
func Stem(file string) string {
	name := path.Base(strings.ReplaceAll(file, `\`, "/"))
	return strings.TrimSuffix(name, path.Ext(name))
}
