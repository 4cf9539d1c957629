package golden

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// words reads one line. It keeps the first error, after which reads give zeros.
type words struct {
	rest string
	err  error
}

func (w *words) fail(err error) { w.err = cmp.Or(w.err, err) }

func (w *words) failf(format string, args ...any) { w.fail(fmt.Errorf(format, args...)) }

// peek returns the next word as it is written, or "" at the end, a comment or an error.
func (w *words) peek() string {
	w.rest = strings.TrimLeftFunc(w.rest, unicode.IsSpace)
	if w.err != nil || strings.HasPrefix(w.rest, "#") {
		return ""
	}

	// A quoted name may hold spaces, so the word ends at the first space after it.
	quoted := ""
	if strings.HasPrefix(w.rest, `"`) {
		var err error
		if quoted, err = strconv.QuotedPrefix(w.rest); err != nil {
			w.fail(errors.New("a quoted name is not closed, or has a bad escape"))
			return ""
		}
	}
	if end := strings.IndexFunc(w.rest[len(quoted):], unicode.IsSpace); end >= 0 {
		return w.rest[:len(quoted)+end]
	}
	return w.rest
}

func (w *words) more() bool { return w.peek() != "" }

// next takes a word, which must be there.
func (w *words) next(what string) string {
	word := w.peek()
	w.rest = w.rest[len(word):]
	if word == "" {
		w.failf("the line ends where %s should be", what)
	}
	return word
}

// accept takes a keyword if it is next.
func (w *words) accept(keyword string) bool {
	found := w.peek() == keyword
	if found {
		w.next(keyword)
	}
	return found
}

// expect takes a keyword, which must be next.
func (w *words) expect(keyword string) {
	if word := w.next(strconv.Quote(keyword)); word != keyword {
		w.failf("want %q, not %.40q", keyword, word)
	}
}

func (w *words) name() string { return w.unquote(w.next("a name")) }

func (w *words) unquote(word string) string {
	if !strings.HasPrefix(word, `"`) {
		return word
	}
	name, err := strconv.Unquote(word)
	if err != nil {
		w.failf("a space must follow the quoted name in %.40s", word)
	}
	return name
}

func (w *words) number() float64 { return w.parseNumber(w.next("a number")) }

func (w *words) parseNumber(word string) float64 {
	const largest = 1e45 // Above any float32 in millimetres, yet safe to square.
	x, err := strconv.ParseFloat(word, 64)
	if err != nil || !(math.Abs(x) <= largest) {
		w.failf("want a number, not %.40q", word)
		return 0
	}
	return x
}

// atNumber reports whether the next word starts as a number does.
func (w *words) atNumber() bool {
	word := w.peek()
	return word != "" && strings.ContainsAny(word[:1], "+-.0123456789")
}

func (w *words) numbers(dst []float64) {
	for i := range dst {
		dst[i] = w.number()
	}
}

func (w *words) whole(least, most int64) int64 {
	word := w.next("a whole number")
	n, err := strconv.ParseInt(word, 10, 64)
	if err != nil || n < least || n > most {
		w.failf("want a whole number from %d to %d, not %.40q", least, most, word)
		return least
	}
	return n
}
