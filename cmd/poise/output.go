package main

import (
	"encoding/json"
	"io"
	"os"
	"text/tabwriter"

	"github.com/poise/poise/internal/files/atomicfile"
)

var writeFile, buffered = atomicfile.Write, atomicfile.Buffered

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
