package layout

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// mostBytes bounds a layout's size, and mostFields its lines, since its text may
// come from outside.
const (
	mostBytes  = 1 << 24
	mostFields = 1 << 12
)

// String returns the layout's text, which [Parse] reads.
func (l *Layout) String() string {
	var text strings.Builder
	fmt.Fprintln(&text, l.Size)
	for _, f := range l.fields {
		path := f.path
		for _, a := range f.arrays {
			path = strings.Replace(path, "[]", fmt.Sprintf("[%d*%d]", a.length, a.stride), 1)
		}
		fmt.Fprintln(&text, f.offset, f.kind, path)
	}
	return text.String()
}

// Parse reads a layout's text. Every field of the result lies within its size.
func Parse(text string) (*Layout, error) {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	size, err := strconv.Atoi(strings.TrimSpace(lines[0]))
	if err != nil || size < 0 || size > mostBytes || len(lines) > mostFields {
		return nil, fmt.Errorf("a layout has a size of up to %d bytes, and up to %d fields", mostBytes, mostFields)
	}

	l := &Layout{Size: size}
	for _, line := range lines[1:] {
		f, err := parseField(line, size)
		if err != nil {
			return nil, fmt.Errorf("%.80q: %w", line, err)
		}
		l.fields = append(l.fields, f)
	}
	return l, nil
}

// arrayPattern matches an array's brackets. Eight digits hold any number up to
// mostBytes, and keep their products from overflowing.
var arrayPattern = regexp.MustCompile(`\[([1-9]\d{0,7})\*([1-9]\d{0,7})\]`)

func parseField(line string, size int) (f field, err error) {
	words := strings.Fields(line)
	if len(words) != 3 || strings.Contains(words[2], "[]") {
		return f, errors.New("expected an offset, a kind and a path")
	}
	f.offset, err = strconv.Atoi(words[0])
	f.kind = kindNamed(words[1])
	f.path = arrayPattern.ReplaceAllString(words[2], "[]")
	if err != nil || f.offset < 0 || f.offset > size || f.kind == reflect.Invalid {
		return f, errors.New("the offset or the kind is wrong")
	}

	// end is where the field ends in the last item of every array.
	end := int64(f.offset + kindSizes[f.kind])
	for _, match := range arrayPattern.FindAllStringSubmatch(words[2], -1) {
		var a array
		a.length, _ = strconv.Atoi(match[1])
		a.stride, _ = strconv.Atoi(match[2])
		f.arrays = append(f.arrays, a)
		end = min(end+int64(a.length-1)*int64(a.stride), mostBytes+1)
	}
	if end > int64(size) {
		return f, errors.New("it lies outside the struct")
	}
	return f, nil
}

func kindNamed(name string) reflect.Kind {
	for kind := range kindSizes {
		if kind.String() == name {
			return kind
		}
	}
	return reflect.Invalid
}

// Table is the layouts of several structs, by names such as "layers.bodyState".
type Table map[string]*Layout

// String returns each name with its layout, in order, between blank lines.
func (t Table) String() string {
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(t)) {
		entries = append(entries, name+" "+t[name].String())
	}
	return strings.Join(entries, "\n")
}

// ParseTable reads a table's text.
func ParseTable(text string) (Table, error) {
	table := Table{}
	for entry := range strings.SplitSeq(text, "\n\n") {
		name, rest, _ := strings.Cut(entry, " ")
		l, err := Parse(rest)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		table[name] = l
	}
	return table, nil
}
