// Package atomicfile writes files so that a failure leaves what was there.
package atomicfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces a file only once all of it has been written. A device or a
// pipe is written in place.
func Write(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}

	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return writeInPlace(path, write)
		}
		mode = info.Mode().Perm()
	}

	f, err := os.CreateTemp(filepath.Dir(path), ".poise-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(f.Name())

	writeErr := Buffered(f, write)
	modeErr := f.Chmod(mode)
	closeErr := f.Close()
	if err := cmp.Or(writeErr, modeErr, closeErr); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}

func writeInPlace(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	err = Buffered(f, write)
	return cmp.Or(err, f.Close())
}

// Buffered calls write with a buffer in front of w, and flushes it.
func Buffered(w io.Writer, write func(io.Writer) error) error {
	b := bufio.NewWriter(w)
	err := write(b)
	return cmp.Or(err, b.Flush())
}
