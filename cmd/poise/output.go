package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/files/atomicfile"
)

var (
	writeFile = atomicfile.Write
	buffered  = atomicfile.Buffered
)

// writeBytes is writeFile for contents that are already in memory.
func writeBytes(path string, data []byte) error {
	return writeFile(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// readReplaced returns what an output would replace, which is nothing for a device
// or a pipe. A file that poise cannot read, such as an FBX, is none of its own.
func (a *app) readReplaced(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, nil //nolint:nilerr // Writing reports any trouble.
	}

	data, err := files.Read(nil, path, files.Bytes, files.LimitsOf(a.model.Limits))
	if err != nil {
		return nil, fmt.Errorf("the output was not replaced: %w", err)
	}
	return data, nil
}

// sameFile reports whether two paths lead to one file that exists.
func sameFile(a, b string) bool {
	first, err1 := os.Stat(a)
	second, err2 := os.Stat(b)
	return err1 == nil && err2 == nil && os.SameFile(first, second)
}

func jsonLines(w io.Writer) *json.Encoder {
	e := json.NewEncoder(w)
	e.SetEscapeHTML(false)
	return e
}

// table prints what write writes with its tabs lined up.
func table(w io.Writer, write func(w io.Writer)) error {
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	write(t)
	return t.Flush()
}
