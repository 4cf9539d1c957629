//go:build js && wasm && !poisesmall

package main

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"syscall/js"
	"testing/fstest"
)

// site is the files of a server or a disk, which the package reads on demand. Its
// function gives a file's bytes, a folder's names, null for neither, or the text of an error.
type site struct {
	entry js.Value
	read  map[string]fstest.MapFS // Each holds the one file or folder.
}

// currentSite returns nil unless the package has given the call a site.
func currentSite() *site {
	entry := js.Global().Get("poiseEntry")
	if entry.IsUndefined() {
		return nil
	}
	return &site{entry: entry, read: map[string]fstest.MapFS{}}
}

// Open implements [fs.FS].
func (s *site) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("give a relative path that stays within the site")}
	}
	if s.read[name] == nil {
		found, err := s.ask(name)
		if err != nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: err}
		}
		s.read[name] = found
	}
	return s.read[name].Open(name)
}

func (s *site) ask(name string) (fstest.MapFS, error) {
	entry := s.entry.Invoke(name)
	switch {
	case entry.IsNull():
		return nil, fs.ErrNotExist
	case entry.Type() == js.TypeString:
		return nil, errors.New(entry.String())
	case entry.InstanceOf(js.Global().Get("Uint8Array")):
		data := make([]byte, entry.Length())
		js.CopyBytesToGo(data, entry)
		return fstest.MapFS{name: {Data: data}}, nil
	}

	folder := fstest.MapFS{name: {Mode: fs.ModeDir}}
	for i := range entry.Length() {
		child, isFolder := strings.CutSuffix(entry.Index(i).String(), "/")
		file := &fstest.MapFile{}
		if isFolder {
			file.Mode = fs.ModeDir
		}
		folder[path.Join(name, child)] = file
	}
	return folder, nil
}
