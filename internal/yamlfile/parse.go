package yamlfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/problem"
)

// Parse is [ParseWithin] the default limits.
func Parse(name string, data []byte) (*File, error) { return ParseWithin(name, data, files.Limits{}) }

// ParseWithin parses a file's bytes, as [files.Read] gives them. name is for messages.
func ParseWithin(name string, data []byte, limits files.Limits) (*File, error) {
	f := &File{name: name, lines: map[string]int{}}
	text, err := f.text(data, limits)
	if err != nil {
		return nil, err
	}

	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF) && f.root == nil:
			return nil, f.fatal(0, errEmpty)
		case errors.Is(err, io.EOF):
			return f.withRoot(f.root, limits)
		case err != nil:
			return nil, f.syntax(err, text, limits)
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case f.root != nil:
			return nil, f.fatal(document.Content[0].Line, errors.New("a second document starts here; a file holds one"))
		default:
			f.root = document.Content[0]
		}
	}
}

var errEmpty = errors.New("the file is empty")

// withRoot returns the file with what has been parsed, if that is within the limits.
func (f *File) withRoot(root *yaml.Node, limits files.Limits) (*File, error) {
	if line, err := checkTree(root, limits); err != nil {
		return nil, f.fatal(line, err)
	}
	dropSchemaKey(root)
	f.root = root
	return f, nil
}

// text returns a file as UTF-8 that is worth parsing.
func (f *File) text(data []byte, limits files.Limits) ([]byte, error) {
	if err := files.Foreign(data); err != nil {
		return nil, f.fatal(0, err)
	}
	if err := files.TextBytes.Check(limits, int64(len(data))); err != nil {
		return nil, f.fatal(0, err)
	}

	text, err := files.Text(data)
	if err == nil {
		err = files.Values.Check(limits, countValues(text))
	}
	if err != nil {
		return nil, f.fatal(0, err)
	}

	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, f.fatal(number, errors.New("this is not UTF-8 text; save the file as UTF-8"))
		}
	}
	return joinSurrogates(acceptVersion(text)), nil
}

// versionDirective matches the start of a file that says which YAML 1 it is in.
var versionDirective = regexp.MustCompile(`\A((?:[ \t]*(?:[#%].*)?\r?\n)*?%YAML[ \t]+1\.)[0-9]+`)

// acceptVersion changes any such directive to 1.1, the only one that the library
// takes. It reads a document the same way, whichever is named.
func acceptVersion(text []byte) []byte {
	if !versionDirective.Match(text) {
		return text
	}
	return versionDirective.ReplaceAll(text, []byte("${1}1"))
}

// SchemaKey may stand at the top of any file, to name its JSON Schema for an editor.
const SchemaKey = "$schema"

// dropSchemaKey removes it, so that no reader need know of it.
func dropSchemaKey(root *yaml.Node) {
	if root.Kind != yaml.MappingNode {
		return
	}
	for i := 0; i < len(root.Content); i += 2 {
		if root.Content[i].Value == SchemaKey {
			root.Content = slices.Delete(root.Content, i, i+2)
			return
		}
	}
}

// An escaped backslash is matched so that it cannot start a pair.
var surrogates = regexp.MustCompile(`\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w`)

// joinSurrogates spells out the characters that JSON escapes as two halves, such
// as emoji. That is the one thing of JSON that YAML lacks.
func joinSurrogates(text []byte) []byte {
	if !json.Valid(text) {
		return text
	}
	return surrogates.ReplaceAllFunc(text, func(escape []byte) []byte {
		var character string
		if len(escape) == 2 || json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &character) != nil {
			return escape
		}
		return []byte(character)
	})
}

func (f *File) fatal(line int, err error) error {
	return problem.List{{File: f.name, Line: line, Err: err}}
}

func (f *File) syntax(err error, data []byte, limits files.Limits) error {
	var load *yaml.LoadError
	if !errors.As(err, &load) {
		return f.fatal(0, err)
	}

	message := load.Message
	line := load.Mark.Line
	if strings.Contains(message, "max depth") && files.Depth.In(limits) < parserDepth {
		return f.fatal(line, files.Depth.Passed(limits))
	}
	if start := load.ContextMark.Line; start > 0 && start != line {
		message += fmt.Sprintf(" %s that starts on line %d", load.ContextMsg, start)
	}
	if strings.Contains(message, "escape") || strings.Contains(message, "hexadecimal") {
		message += "; a backslash inside double quotes starts an escape, so write a path with slashes or in single quotes"
	}

	// Quoting shows what an editor hides, such as a no-break space. The parser may
	// stumble only on the line after it.
	number := 0
	for text := range strings.Lines(string(data)) {
		number++
		text = strings.TrimRight(text, "\r\n")
		switch {
		case number < line-1 || number > line:
		case number == line && strings.HasPrefix(strings.TrimLeft(text, " "), "\t"):
			message += "; indent with spaces, not tabs"
		case strings.HasPrefix(strings.TrimSpace(text), "//"):
			message += fmt.Sprintf("; the comment on line %d must start with #, not //", number)
		case strings.Contains(text, "\u00a0") || number == line && strings.TrimSpace(text) != "":
			message += fmt.Sprintf("; line %d reads %.60q", number, text)
		}
	}
	return f.fatal(line, errors.New("not valid YAML: "+message))
}
