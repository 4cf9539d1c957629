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
	var numbers version
	for piece := range strings.SplitSeq(strings.TrimSpace(string(text)), ".") {
		n, err := strconv.ParseUint(piece, 10, 64)
		if err != nil {
			return fmt.Errorf("%q is not a version: whole numbers joined by dots, such as 1.2", text)
		}
		numbers = append(numbers, n)
	}
	*v = numbers
	return nil
}

// number returns one of a version's numbers. Past its end they are zeros, so 1.2 is 1.2.0.
func (v version) number(i int) uint64 {
	if i < len(v) {
		return v[i]
	}
	return 0
}

func (v version) String() string {
	text := strconv.FormatUint(v.number(0), 10)
	for i := 1; i < len(v); i++ {
		text += "." + strconv.FormatUint(v[i], 10)
	}
	return text
}

func (v version) compare(other version) int {
	for i := range max(len(v), len(other)) {
		if order := cmp.Compare(v.number(i), other.number(i)); order != 0 {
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
	for piece := range strings.SplitSeq(parsed.text, ",") {
		k, ok := parseClause(strings.TrimSpace(piece))
		if !ok {
			return fmt.Errorf(`%q is not a constraint: versions after == != >= <= > or <, `+
				`joined by commas, such as ">=1,<2"`, text)
		}
		parsed.clauses = append(parsed.clauses, k)
	}
	*c = parsed
	return nil
}

var operators = []string{"==", "!=", ">=", "<=", ">", "<"}

// parseClause reads an operator and a version. A version alone must match exactly.
func parseClause(text string) (k clause, ok bool) {
	number := strings.TrimLeft(text, "=!<>")
	k.operator = cmp.Or(strings.TrimSuffix(text, number), "==")
	err := k.version.UnmarshalText([]byte(number))
	return k, err == nil && slices.Contains(operators, k.operator)
}

func (c constraint) allows(v version) bool {
	for _, k := range c.clauses {
		if !k.allows(v) {
			return false
		}
	}
	return true
}

func (k clause) allows(v version) bool {
	order := v.compare(k.version)
	switch k.operator {
	case "!=":
		return order != 0
	case ">=":
		return order >= 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case "<":
		return order < 0
	}
	return order == 0
}
