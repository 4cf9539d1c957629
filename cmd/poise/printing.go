package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/poise/poise/internal/printable"
)

// printf prints for people. Use it for any line that holds a name from a file, since
// it escapes what would act on a terminal.
func printf(w io.Writer, format string, args ...any) { printable.Fprintf(w, format, args...) }

// warning prints one to standard error.
func (a *app) warning(message any) { printf(a.messages, "warning: %v\n", message) }

// table prints what write writes with its tabs lined up.
func table(w io.Writer, write func(w io.Writer)) error {
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	write(t)
	return t.Flush()
}

func jsonLines(w io.Writer) *json.Encoder {
	e := json.NewEncoder(jsonEscaper{out: w})
	e.SetEscapeHTML(false)
	return e
}

// jsonEscaper escapes the characters that JSON allows in a string but a terminal
// obeys, such as U+009B. An encoder gives it a whole value at a time.
type jsonEscaper struct{ out io.Writer }

// Write implements [io.Writer].
func (e jsonEscaper) Write(value []byte) (int, error) {
	acts := func(r rune) bool { return r > '~' && printable.Acts(r) }
	if !bytes.ContainsFunc(value, acts) {
		return e.out.Write(value)
	}

	var escaped bytes.Buffer
	for _, r := range string(value) {
		if acts(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	_, err := escaped.WriteTo(e.out)
	return len(value), err
}
