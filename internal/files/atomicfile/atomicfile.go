// Package atomicfile writes files so that a failure leaves what was there.
package atomicfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write replaces a file only once all of it has been written, and follows links
// to it. A new file's permissions come from the umask, and a replaced one keeps
// its own. A device, a pipe or a descriptor such as /dev/stdout is written in place.
//
// An error of the file system names the path. One from write is returned as it is.
func Write(path string, write func(io.Writer) error) error {
	out := output{path: path}
	target, err := follow(path)
	if err != nil {
		return out.blame(err)
	}

	old, err := os.Stat(target)
	switch descriptor, isDescriptor := descriptorAt(target); {
	case isDescriptor:
		return out.writeToDescriptor(descriptor, write)
	case err != nil:
		return out.replace(target, nil, write)
	case old.Mode().IsRegular():
		return out.replace(target, old, write)
	}
	return out.writeInPlace(0, write)
}

// Buffered calls write with a buffer in front of w, and flushes it.
func Buffered(w io.Writer, write func(io.Writer) error) error {
	b := bufio.NewWriter(w)
	err := write(b)
	return cmp.Or(err, b.Flush())
}

// output is a file that is being written, under the path that its user knows.
type output struct {
	path string
	file *os.File
}

// blame puts the output's path in an error, in place of any other.
func (o output) blame(err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot write %s: %w", o.path, err)
}

// Write implements [io.Writer].
func (o output) Write(data []byte) (int, error) {
	n, err := o.file.Write(data)
	return n, o.blame(err)
}

// fill writes all of a file and closes it.
func (o output) fill(file *os.File, write func(io.Writer) error) error {
	o.file = file
	err := Buffered(o, write)
	return cmp.Or(err, o.blame(file.Close()))
}

// replace writes a temporary file and renames it to target. old is nil for a new file.
func (o output) replace(target string, old fs.FileInfo, write func(io.Writer) error) error {
	folder, _ := filepath.Split(target)
	temporary := fmt.Sprintf("%s.poise-%016x", folder, rand.Uint64())
	file, err := unfinished.create(temporary, old)
	if err != nil {
		return o.blame(err)
	}
	defer unfinished.discard(file)

	if err := o.fill(file, write); err != nil {
		return err
	}
	return o.blame(unfinished.finish(file, target))
}

// writeToDescriptor goes on from where the descriptor is, which opening its path anew would not.
func (o output) writeToDescriptor(descriptor int, write func(io.Writer) error) error {
	switch descriptor {
	case standardOutput:
		o.file = os.Stdout
	case standardError:
		o.file = os.Stderr
	default:
		return o.writeInPlace(os.O_APPEND, write)
	}
	return Buffered(o, write)
}

func (o output) writeInPlace(flags int, write func(io.Writer) error) error {
	file, err := os.OpenFile(o.path, os.O_WRONLY|flags, 0)
	if err != nil {
		return o.blame(err)
	}
	return o.fill(file, write)
}
