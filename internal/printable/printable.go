// Package printable keeps the names in people's files from acting on a terminal.
// A name may hold an escape sequence, or a newline that would forge a line.
package printable

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Acts reports whether a terminal would obey a character instead of showing it.
// The joiners and direction marks that some scripts are written with do not count.
func Acts(r rune) bool {
	const (
		lineSeparator       = '\u2028'
		paragraphSeparator  = '\u2029'
		leftToRightOverride = '\u202d'
		rightToLeftOverride = '\u202e'
	)
	switch r {
	case lineSeparator, paragraphSeparator, leftToRightOverride, rightToLeftOverride:
		return true
	}
	return unicode.IsControl(r)
}

// Text returns text on one line, with each character that [Acts], and each byte
// that is not UTF-8, written as in a Go string: \n, \x1b, \u009b.
func Text(text string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		character := text[:size]
		text = text[size:]

		invalid := r == utf8.RuneError && size == 1
		if invalid || Acts(r) {
			character = strings.Trim(strconv.Quote(character), `"`)
		}
		out.WriteString(character)
	}
	return out.String()
}

// Layout is [Text] for text that has been laid out: it keeps newlines and tabs.
func Layout(text string) string {
	var out strings.Builder
	for {
		end := strings.IndexAny(text, "\n\t")
		if end < 0 {
			return out.String() + Text(text)
		}
		out.WriteString(Text(text[:end]))
		out.WriteByte(text[end])
		text = text[end+1:]
	}
}

// Fprintf is [fmt.Fprintf] with every argument passed through [Text], so only the
// format can end a line or a cell. It is for writers that hold on to their errors.
func Fprintf(w io.Writer, format string, args ...any) {
	escaped := make([]any, len(args))
	for i, arg := range args {
		escaped[i] = argument{value: arg}
	}
	fmt.Fprintf(w, format, escaped...)
}

type argument struct{ value any }

// Format implements [fmt.Formatter].
func (a argument) Format(f fmt.State, verb rune) {
	text := fmt.Sprintf(fmt.FormatString(f, verb), a.value)
	fmt.Fprint(f, Text(text))
}

// Error returns an error's message through [Text]. Errors that were joined, at any
// depth, keep a line each.
func Error(err error) string {
	var causes []error
	switch wrapper := err.(type) { //nolint:errorlint // This walks the tree a level at a time.
	case interface{ Unwrap() []error }:
		causes = wrapper.Unwrap()
	case interface{ Unwrap() error }:
		if cause := wrapper.Unwrap(); cause != nil {
			causes = []error{cause}
		}
	}

	var out strings.Builder
	rest := err.Error()
	for i, cause := range causes {
		message := cause.Error()
		if after, joined := strings.CutPrefix(rest, "\n"+message); joined && i > 0 {
			out.WriteString("\n" + Error(cause))
			rest = after
		} else if before, after, found := strings.Cut(rest, message); found {
			out.WriteString(Text(before) + Error(cause))
			rest = after
		}
	}
	return out.String() + Text(rest)
}
