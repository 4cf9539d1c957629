// Package memfiles holds the files that a host in C or JavaScript gives from memory.
package memfiles

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"
)

// Files is a file system. The zero value is empty.
type Files struct {
	// Missing, if set, is asked once for each file that was not added. The data
	// that it returns is kept.
	Missing func(name string) (data []byte, found bool, err error)

	files fstest.MapFS
	asked map[string]bool
}

// Name returns a host's name for a file as a file system wants it.
func Name(name string) (string, error) {
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(clean) || clean == "." {
		return "", fmt.Errorf(
			`%q: files in memory need relative names below one top folder, such as "people/guide.yaml"`, name)
	}
	return clean, nil
}

// Add keeps a file's data, without copying it.
func (f *Files) Add(name string, data []byte) error {
	name, err := Name(name)
	if err != nil {
		return err
	}
	if f.files[name] != nil {
		return fmt.Errorf("%q is given twice", name)
	}

	if f.files == nil {
		f.files = fstest.MapFS{}
	}
	f.files[name] = &fstest.MapFile{Data: data}
	return nil
}

// Open implements [fs.FS].
func (f *Files) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, fmt.Errorf(
			"%s is outside the top folder of the files in memory: begin all their names further up", name)
	}
	if f.files[name] == nil {
		if err := f.ask(name); err != nil {
			return nil, err
		}
	}
	return f.files.Open(name)
}

// ask adds the file that Missing gives for a name, unless it has been asked before.
func (f *Files) ask(name string) error {
	if f.Missing == nil || f.asked[name] {
		return nil
	}
	if f.asked == nil {
		f.asked = map[string]bool{}
	}
	f.asked[name] = true

	data, found, err := f.Missing(name)
	if err != nil || !found {
		return err
	}
	return f.Add(name, data)
}
