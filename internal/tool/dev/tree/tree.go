// Package tree lists the repository's own files, for the checks that are about
// all of them.
package tree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Root returns the top of the repository that holds the working folder.
func Root() (string, error) {
	dir, err := os.Getwd()
	for err == nil {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", errors.New("the working folder is not in the repository")
		}
		dir = filepath.Dir(dir)
	}
	return "", err
}

// Files returns the paths below a folder that end in a suffix, in order. It
// leaves out what is hidden, installed or built.
func Files(folder, suffix string) (paths []string, err error) {
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == folder {
			return err
		}
		foreign := strings.HasPrefix(entry.Name(), ".") || slices.Contains([]string{"node_modules", "dist", "build"}, entry.Name())
		switch {
		case entry.IsDir() && foreign:
			return filepath.SkipDir
		case !entry.IsDir() && !foreign && strings.HasSuffix(path, suffix):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}
