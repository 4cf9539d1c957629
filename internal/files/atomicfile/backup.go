package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Backup keeps a copy of the file at a path, before data replaces it, and returns
// the copy's path: PATH.bak, or else PATH.bak2 and so on. An earlier backup is never
// replaced, and one with the same contents serves again. The result is empty if
// nothing would be lost.
func Backup(path string, data []byte) (string, error) {
	target, err := follow(path)
	if _, isDescriptor := descriptorAt(target); err != nil || isDescriptor {
		return "", nil //nolint:nilerr // Writing reports any trouble.
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return "", nil //nolint:nilerr // Likewise.
	}

	old, err := os.ReadFile(path)
	if err != nil || bytes.Equal(old, data) {
		return "", err
	}

	backup := path + ".bak"
	for n := 2; ; n++ {
		err := create(backup, old, info)
		switch {
		case err == nil:
			return backup, nil
		case !errors.Is(err, fs.ErrExist):
			return "", err
		case holds(backup, old):
			return backup, nil
		}
		backup = fmt.Sprint(path, ".bak", n)
	}
}

// create writes a file that must not exist yet, with the permissions of another.
func create(path string, data []byte, like fs.FileInfo) error {
	out := output{path: path}
	file, err := unfinished.create(path, like)
	if err != nil {
		return out.blame(err)
	}
	defer unfinished.discard(file)

	err = out.fill(file, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if err != nil {
		return err
	}
	return out.blame(unfinished.finish(file, path))
}

// holds reports whether a path is a file with these contents. A link is not, since
// it may lead to the very file that is about to be replaced.
func holds(path string, data []byte) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	contents, err := os.ReadFile(path)
	return err == nil && bytes.Equal(contents, data)
}
