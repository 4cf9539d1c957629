package gltfdoc

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Opener opens an external buffer and gives its size. The name is a clean path
// with slashes, relative to the model's folder, and may start with "../".
type Opener func(name string) (io.ReadCloser, int64, error)

// OnDisk opens files relative to the folder dir. They must lie inside dir, or
// inside root if that is not empty, once symbolic links are followed.
func OnDisk(dir, root string) Opener {
	return func(name string) (io.ReadCloser, int64, error) {
		folders := []string{dir}
		if root != "" {
			folders = append(folders, root)
		}
		for i := range folders {
			resolved, err := realPath(folders[i])
			if err != nil {
				return nil, 0, err
			}
			folders[i] = resolved
		}

		target := filepath.Join(folders[0], filepath.FromSlash(name))
		if followed, err := filepath.EvalSymlinks(target); err == nil {
			target = followed
		}
		for _, folder := range folders {
			if inside, err := filepath.Rel(folder, target); err == nil && filepath.IsLocal(inside) {
				return openInFolder(folder, filepath.ToSlash(inside))
			}
		}
		return nil, 0, fmt.Errorf("the file is outside the folder %s; "+
			"allow a wider one with --root on the command line, or in a Go program's options", folders[len(folders)-1])
	}
}

func realPath(name string) (string, error) {
	// Links come first as well, since Abs would cancel a link with a "..".
	name, err := filepath.EvalSymlinks(name)
	if err == nil {
		name, err = filepath.Abs(name)
	}
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}

// openInFolder goes through [os.Root], which also stops a link that appears
// after the path was checked.
func openInFolder(folder, name string) (io.ReadCloser, int64, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, 0, err
	}
	defer root.Close()
	return openRegular(root.FS(), name)
}

// InFS opens files relative to the folder dir of a file system, which may be nil.
func InFS(fsys fs.FS, dir string) Opener {
	return func(name string) (io.ReadCloser, int64, error) {
		if fsys == nil {
			return nil, 0, errors.New("the buffer is a separate file, and no files were given with the model")
		}
		name, err := followLinks(fsys, path.Join(dir, name))
		if err != nil {
			return nil, 0, err
		}
		return openRegular(fsys, name)
	}
}

// followLinks resolves a path without leaving fsys, which [os.DirFS] would do.
func followLinks(fsys fs.FS, name string) (string, error) {
	const mostLinks = 40 // As Linux allows.
	outside := errors.New("the file is outside the file system that was given")

	done := "."
	rest := strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(done, rest[0])
		rest = rest[1:]
		if next == ".." {
			return "", outside
		}

		target, err := fs.ReadLink(fsys, next)
		if err != nil { // Not a link. Opening reports any other trouble.
			done = next
			continue
		}

		links++
		if path.IsAbs(filepath.ToSlash(target)) || filepath.IsAbs(target) {
			return "", outside
		}
		if links > mostLinks {
			return "", errors.New("there are too many symbolic links")
		}
		rest = slices.Concat(strings.Split(filepath.ToSlash(target), "/"), rest)
	}
	return done, nil
}

// openRegular looks before it opens, because opening a pipe can block for ever.
func openRegular(fsys fs.FS, name string) (io.ReadCloser, int64, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		var inner *fs.PathError
		if errors.As(err, &inner) {
			err = inner.Err
		}
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, errors.New("it is not a regular file")
	}

	file, err := fsys.Open(name)
	return file, info.Size(), err
}
