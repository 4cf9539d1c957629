package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// version is dotted integers. The zero value is version 0.
type version []uint64

func (v *version) UnmarshalText(text []byte) error {
	var parts version
	for part := range strings.SplitSeq(strings.TrimSpace(string(text)), ".") {
		n, err := strconv.ParseUint(part, 10, 64)
		if err != nil {
			return fmt.Errorf("%q is not a version: whole numbers joined by dots, such as 1.2", text)
		}
		parts = append(parts, n)
	}
	*v = parts
	return nil
}

func (v version) part(i int) uint64 {
	if i < len(v) {
		return v[i]
	}
	return 0
}

func (v version) String() string {
	text := strconv.FormatUint(v.part(0), 10)
	for i := 1; i < len(v); i++ {
		text += "." + strconv.FormatUint(v[i], 10)
	}
	return text
}

func (v version) compare(other version) int {
	for i := range max(len(v), len(other)) {
		if order := cmp.Compare(v.part(i), other.part(i)); order != 0 {
			return order
		}
	}
	return 0
}

// constraint is clauses that must all hold. The zero value allows any version.
type constraint struct {
	text    string
	clauses []clause
}

type clause struct {
	operator string
	version  version
}

func (c *constraint) UnmarshalText(text []byte) error {
	parsed := constraint{text: string(text)}
	for part := range strings.SplitSeq(parsed.text, ",") {
		part = strings.TrimSpace(part)
		number := strings.TrimLeft(part, "=!<>")
		k := clause{operator: cmp.Or(part[:len(part)-len(number)], "==")}
		if !slices.Contains([]string{"==", "!=", ">=", "<=", ">", "<"}, k.operator) || k.version.UnmarshalText([]byte(number)) != nil {
			return fmt.Errorf(`%q is not a constraint: versions after == != >= <= > or <, joined by commas, such as ">=1,<2"`, text)
		}
		parsed.clauses = append(parsed.clauses, k)
	}
	*c = parsed
	return nil
}

func (c constraint) allows(v version) bool {
	for _, k := range c.clauses {
		order := v.compare(k.version)
		holds := strings.Contains(k.operator, "<=>"[order+1:order+2])
		if k.operator == "!=" {
			holds = order != 0
		}
		if !holds {
			return false
		}
	}
	return true
}
