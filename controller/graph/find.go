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
	} else if !fs.ValidPath(name) {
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

// first reports whether a file or folder is met for the first time, under any name.
func (f *finder) first(name string) bool {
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
	if !f.first(folder) {
		return
	}
	entries, err := f.list(folder)
	if err != nil {
		f.fail(folder, err)
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		isFolder := entry.IsDir()
		// Only the operating system says where a link leads, which a loop makes necessary.
		if entry.Type()&fs.ModeSymlink != 0 && f.files == nil {
			info, err := f.stat(name)
			isFolder = err == nil && info.IsDir()
		}
		if isFolder {
			f.search(name)
		} else if entry.Name() == modFile && f.first(name) {
			f.found = append(f.found, name)
		}
	}
}
