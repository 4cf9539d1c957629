// Package files reads the files that people hand to us, within limits, and says
// what one is when it is of the wrong kind.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read reads a whole file, from the operating system if fsys is nil. One that is
// [Foreign] or past the limit is refused after its first bytes. Errors name it.
func Read(fsys fs.FS, name string, limit Limit, limits Limits) ([]byte, error) {
	file, err := open(fsys, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	return readNamed(file, name, limits, func(head []byte) (Limit, error) { return limit, Foreign(head) })
}

func open(fsys fs.FS, name string) (fs.File, error) {
	if fsys == nil {
		return os.Open(name)
	}
	return fsys.Open(name)
}

// judge returns the limit on a file with some first bytes, or why it is not to be read.
type judge func(head []byte) (Limit, error)

// readNamed is read with errors that name the file.
func readNamed(file fs.File, name string, limits Limits, judge judge) ([]byte, error) {
	data, err := read(file, limits, judge)
	if fbx, is := errors.AsType[*fbxError](err); is {
		fbx.name = name
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}

func read(file fs.File, limits Limits, judge judge) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, errors.New("this is a folder, not a file")
	}

	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, Head)); err != nil {
		return nil, err
	}
	limit, err := judge(data.Bytes())
	if err != nil {
		return nil, err
	}
	if err := limit.Check(limits, info.Size()); err != nil {
		return nil, err
	}

	// With MinRead to spare, the buffer finds the file's end without growing again.
	expected := min(max(info.Size(), 0), math.MaxInt32-bytes.MinRead)
	data.Grow(int(expected) + bytes.MinRead)

	// A pipe has no size, so reading stops just past the limit as well.
	if _, err := data.ReadFrom(io.LimitReader(file, limit.In(limits))); err != nil {
		return nil, err
	}
	return data.Bytes(), limit.Check(limits, int64(data.Len()))
}

// Text returns data as UTF-8, by its byte order mark if it has one. It may return data itself.
func Text(data []byte) ([]byte, error) {
	if len(data) > 0 && data[0] < utf8.RuneSelf {
		return data, nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// Notify calls a loader's OnFile option with a path, if the option is set.
func Notify(onFile func(path string), path string) {
	if onFile != nil {
		onFile(path)
	}
}
