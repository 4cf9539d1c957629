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
	var file fs.File
	var err error
	if fsys == nil {
		file, err = os.Open(name)
	} else {
		file, err = fsys.Open(name)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()

	data, err := read(file, limit, limits)
	if fbx, is := errors.AsType[*fbxError](err); is {
		fbx.name = name
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}

func read(file fs.File, limit Limit, limits Limits) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, errors.New("this is a folder, not a file")
	}

	// A pipe has no size, so reading stops just past the limit as well.
	var data bytes.Buffer
	rest := io.LimitReader(file, min(limit.In(limits), math.MaxInt64-Head)+Head)
	if _, err := data.ReadFrom(io.LimitReader(rest, Head)); err != nil {
		return nil, err
	}
	if err := Foreign(data.Bytes()); err != nil {
		return nil, err
	}
	if err := limit.Check(limits, info.Size()); err != nil {
		return nil, err
	}

	// With MinRead to spare, the buffer finds the file's end without growing again.
	expected := min(max(info.Size(), 0), math.MaxInt32-bytes.MinRead)
	data.Grow(int(expected) + bytes.MinRead)
	if _, err := data.ReadFrom(rest); err != nil {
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
