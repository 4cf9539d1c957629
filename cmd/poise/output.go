package main

import (
	"encoding/json"
	"io"
	"text/tabwriter"

	"github.com/poise/poise/internal/atomicfile"
)

var writeFile, buffered = atomicfile.Write, atomicfile.Buffered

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
