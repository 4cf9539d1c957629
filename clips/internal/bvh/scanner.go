package bvh

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanner reads words, and counts lines, which may end in LF, CRLF or CR.
type scanner struct {
	rest string
	line int
}

func endsLine(r rune) bool { return r == '\n' || r == '\r' }

// skip passes over white space, either to the end of the line or past it.
func (s *scanner) skip(pastLines bool) {
	for s.rest != "" {
		r, size := utf8.DecodeRuneInString(s.rest)
		if !unicode.IsSpace(r) || endsLine(r) && !pastLines {
			return
		}
		s.rest = s.rest[size:]

		// The end of the file belongs to its last line.
		if ended := r == '\n' || r == '\r' && !strings.HasPrefix(s.rest, "\n"); ended && s.rest != "" {
			s.line++
		}
	}
}

// word returns the next word, or "" at the end of the file.
func (s *scanner) word() string {
	s.skip(true)
	return s.wordOnLine()
}

// wordOnLine returns the next word, or "" at the end of the line. A brace is a word
// by itself, and a colon ends one.
func (s *scanner) wordOnLine() string {
	s.skip(false)
	end := strings.IndexFunc(s.rest, func(r rune) bool { return unicode.IsSpace(r) || r == '{' || r == '}' || r == ':' })
	switch {
	case end < 0:
		end = len(s.rest)
	case s.rest[end] == ':', end == 0 && (s.rest[0] == '{' || s.rest[0] == '}'):
		end++
	}
	word := s.rest[:end]
	s.rest = s.rest[end:]
	return word
}

// name returns the rest of the line, up to any brace. It may hold spaces.
func (s *scanner) name() string {
	end := strings.IndexFunc(s.rest, func(r rune) bool { return endsLine(r) || r == '{' })
	if end < 0 {
		end = len(s.rest)
	}
	name := strings.TrimSpace(s.rest[:end])
	s.rest = s.rest[end:]
	return strings.Clone(strings.ToValidUTF8(name, "\uFFFD")) // It must not keep the file alive.
}

// expect reads some keywords, in any case. A colon after the last is optional.
func (s *scanner) expect(keywords ...string) error {
	for _, keyword := range keywords {
		if word := s.word(); !strings.EqualFold(strings.TrimSuffix(word, ":"), keyword) {
			return unexpected(strings.Join(keywords, " "), word)
		}
	}
	s.skip(false)
	s.rest = strings.TrimPrefix(s.rest, ":")
	return nil
}

func unexpected(wanted, word string) error {
	if word == "" {
		return fmt.Errorf("expected %s, but the file ends; it may have been cut short", wanted)
	}
	return fmt.Errorf("expected %s, found %.40q", wanted, word)
}

// largest bounds a file's numbers, so that sums and squares of them stay finite.
const largest = 1e9

func number(word string) (float64, error) {
	x, err := strconv.ParseFloat(word, 64)
	switch {
	case err != nil && strings.Contains(word, ","):
		return 0, unexpected("a number (decimals take a point, and spaces go between numbers)", word)
	case err != nil && !errors.Is(err, strconv.ErrRange), math.IsNaN(x):
		return 0, unexpected("a number", word)
	case math.Abs(x) > largest:
		return 0, fmt.Errorf("%.40s is too large; the limit is %g", word, float64(largest))
	}
	return x, nil
}

// count reads a whole number from 0 up.
func (s *scanner) count(what string) (int, error) {
	word := s.word()
	x, err := number(word)
	if err != nil || x < 0 || x != math.Floor(x) {
		return 0, unexpected(what, word)
	}
	return int(x), nil
}
