package graph

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

const modFile = "mod.yaml"

// finder searches folders for mods. It follows links, and meets nothing twice.
type finder struct {
	files fs.FS // Nil means the operating system.
	seen  map[string]bool
	found []string
	fail  func(name string, err error)
}

func (f *finder) stat(name string) (fs.FileInfo, error) {
	if f.files == nil {
		return os.Stat(name)
	}
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
	}
	return fs.Stat(f.files, name)
}

func (f *finder) list(name string) ([]fs.DirEntry, error) {
	if f.files == nil {
		return os.ReadDir(name)
	}
	return fs.ReadDir(f.files, name)
}

// visit marks a file or folder as met, and reports whether that is for the first
// time, under any name.
func (f *finder) visit(name string) (first bool) {
	if f.files == nil {
		if resolved, err := filepath.EvalSymlinks(absolute(name)); err == nil {
			name = resolved
		}
	}

	met := f.seen[name]
	f.seen[name] = true
	return !met
}

func absolute(name string) string {
	if whole, err := filepath.Abs(name); err == nil {
		return whole
	}
	return name
}

// root searches a folder, and returns an error if it is not one.
func (f *finder) root(name string) error {
	name = path.Clean(filepath.ToSlash(name))
	info, err := f.stat(name)
	switch {
	case err != nil:
		return err
	case !info.IsDir():
		return errors.New(name + " is not a folder")
	}
	f.search(name)
	return nil
}

func (f *finder) search(folder string) {
	if first := f.visit(folder); !first {
		return
	}
	entries, err := f.list(folder)
	if err != nil {
		f.fail(folder, err)
	}

	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		switch {
		case f.isFolder(name, entry):
			f.search(name)
		case entry.Name() == modFile:
			if first := f.visit(name); first {
				f.found = append(f.found, name)
			}
		}
	}
}

// isFolder reports whether an entry is a folder to search. Links are followed only
// in the operating system: nothing else says where one leads, so a loop could not
// be noticed.
func (f *finder) isFolder(name string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 || f.files != nil {
		return entry.IsDir()
	}
	info, err := f.stat(name)
	return err == nil && info.IsDir()
}
