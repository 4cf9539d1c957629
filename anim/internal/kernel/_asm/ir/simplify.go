package ir

import (
	"cmp"
	"fmt"
	"slices"
)

// The passes leave the code that they are given as it was, and return new code.

// Uses counts how often each value is read.
func Uses(code []Instr) map[*Value]int {
	uses := map[*Value]int{}
	for _, in := range code {
		for _, v := range in.Reads() {
			uses[v]++
		}
	}
	return uses
}

// Prune drops the instructions whose results nothing reads.
func Prune(code []Instr) []Instr {
	for {
		uses := Uses(code)
		kept := slices.DeleteFunc(slices.Clone(code), func(in Instr) bool { return in.Out != nil && uses[in.Out] == 0 })
		if len(kept) == len(code) {
			return kept
		}
		code = kept
	}
}

// Coalesce has an instruction write straight to where the next one would copy its result.
func Coalesce(code []Instr) []Instr {
	uses := Uses(code)
	var out []Instr
	for _, in := range code {
		if in.Op == Copy {
			from := in.In[0]
			if last := &out[len(out)-1]; last.Out == from && uses[from] == 1 && !from.Mutable {
				last.Out = in.Out
				continue
			}
		}
		out = append(out, in)
	}
	return out
}

// renaming says which values stand in for others.
type renaming map[*Value]*Value

func (r renaming) of(v *Value) *Value { return cmp.Or(r[v], v) }

// apply returns an instruction that reads the stand-ins.
func (r renaming) apply(in Instr) Instr {
	in.In = slices.Clone(in.In)
	for i, v := range in.In {
		in.In[i] = r.of(v)
	}

	if in.Memory != nil {
		m := *in.Memory
		m.Base = r.of(m.Base)
		m.Index = r.of(m.Index)
		in.Memory = &m
	}
	return in
}

// Reuse drops the instructions that compute again what their run of straight code
// already has. That saves work, but keeps more registers in use.
func Reuse(code []Instr) []Instr {
	var out, known []Instr
	names := renaming{}
	for _, in := range code {
		in = names.apply(in)
		switch {
		case in.Steers():
			known = nil
		case in.Out == nil:
		case in.Out.Mutable:
			known = slices.DeleteFunc(known, func(k Instr) bool { return slices.Contains(k.In, in.Out) })
		case in.Memory == nil || in.IsConstant():
			if i := slices.IndexFunc(known, in.computesAs); i >= 0 {
				names[in.Out] = known[i].Out
				continue
			}
			known = append(known, in)
		}
		out = append(out, in)
	}
	return out
}

// computesAs compares two instructions that read no memory but constants.
func (in *Instr) computesAs(other Instr) bool {
	if in.Op != other.Op || in.N != other.N || !slices.Equal(in.In, other.In) || !slices.Equal(in.Lanes, other.Lanes) {
		return false
	}
	return in.Memory == nil || slices.Equal(in.Memory.Words, other.Memory.Words)
}

// SumAddresses adds each index to its base beforehand, for processors whose
// loads and stores take one register and an offset.
func SumAddresses(code []Instr) []Instr {
	var out []Instr
	for _, in := range code {
		if m := in.Memory; m != nil && m.Index != nil {
			sum := &Value{Kind: Int}
			out = append(out, Instr{Op: AddInt, Out: sum, In: []*Value{m.Base, m.Index}})
			in.Memory = &Memory{Base: sum, Offset: m.Offset}
		}
		out = append(out, in)
	}
	return out
}

// Hoist loads some constants once, at the start: the n that loops load most often.
func Hoist(code []Instr, n int) []Instr {
	key := func(in Instr) string { return fmt.Sprint(in.Memory.Words) }

	var hoisted []Instr
	loads := map[string]int{}
	depth := 0
	for _, in := range code {
		switch {
		case in.Op == Loop:
			depth++
		case in.Op == Again:
			depth--
		case in.IsConstant() && depth > 0:
			if loads[key(in)] == 0 {
				hoisted = append(hoisted, in)
			}
			loads[key(in)]++
		}
	}
	slices.SortStableFunc(hoisted, func(a, b Instr) int { return loads[key(b)] - loads[key(a)] })
	hoisted = hoisted[:min(n, len(hoisted))]

	out := slices.Clone(hoisted)
	names := renaming{}
	for _, in := range code {
		if in.IsConstant() {
			if i := slices.IndexFunc(hoisted, in.computesAs); i >= 0 {
				names[in.Out] = hoisted[i].Out
				continue
			}
		}
		out = append(out, names.apply(in))
	}
	return out
}
