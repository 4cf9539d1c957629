package simd128

import (
	"encoding/binary"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// simdPrefix comes before each of the opcodes in this file.
const simdPrefix = 0xfd

const (
	v128Const   = 0x0c
	shuffle     = 0x0d
	extractLane = 0x1f
	bitSelect   = 0x52
	anyTrue     = 0x53
	extend8     = 0x87 // These two double the size of the integers in the low half.
	extend16    = 0xa7
	pseudoMin   = 0xea // The second if it is less, and otherwise the first.
	pseudoMax   = 0xeb
)

// plain take their inputs in order.
var plain = map[ir.Op]int{
	ir.PickBytes: 0x0e,
	ir.Less:      0x43,
	ir.And:       0x4e,
	ir.Or:        0x50,
	ir.Xor:       0x51,
	ir.Sqrt:      0xe3,
	ir.Add:       0xe4,
	ir.Sub:       0xe5,
	ir.Mul:       0xe6,
	ir.Div:       0xe7,
	ir.ToFloat:   0xfa,
}

// accesses take an address, and then their inputs.
var accesses = map[ir.Op]int{
	ir.Load:      0x00,
	ir.Fill:      0x09,
	ir.Store:     0x0b,
	ir.LoadLane:  0x56,
	ir.StoreLane: 0x5a,
	ir.LoadFirst: 0x5c,
}

// shuffles number the first input's lanes from 0, and the second's from 4.
var shuffles = map[ir.Op][]int{
	ir.ZipLow:    {0, 4, 1, 5},
	ir.ZipHigh:   {2, 6, 3, 7},
	ir.LowPairs:  {0, 1, 4, 5},
	ir.HighPairs: {2, 3, 6, 7},
}

func (w *writer) simd(opcode int, suffix ...byte) {
	w.bytes(simdPrefix)
	w.unsigned(opcode)
	w.bytes(suffix...)
}

func (w *writer) vector(in *ir.Instr) {
	if opcode, ok := plain[in.Op]; ok {
		w.push(in.In...)
		w.simd(opcode)
		return
	}

	switch op := in.Op; {
	case op == ir.Widen:
		w.simd(accesses[ir.LoadFirst], w.address(in.Memory)...)
		w.simd(extend8)
		w.simd(extend16)
	case in.Memory != nil:
		w.access(in)
	case op == ir.Least:
		w.push(in.In[1], in.In[0])
		w.simd(pseudoMin)
	case op == ir.Most:
		w.push(in.In[1], in.In[0])
		w.simd(pseudoMax)
	case op == ir.Select:
		w.push(in.In[1], in.In[2], in.In[0])
		w.simd(bitSelect)
	case op == ir.Pick:
		w.shuffle(in.In[0], in.In[0], in.Lanes)
	case op == ir.Mix:
		var lanes []int
		for i := range ir.VecLanes {
			lanes = append(lanes, i+in.N>>i&1*ir.VecLanes)
		}
		w.shuffle(in.In[0], in.In[1], lanes)
	case op == ir.PairSums:
		w.shuffle(in.In[0], in.In[1], []int{0, 2, 4, 6})
		w.shuffle(in.In[0], in.In[1], []int{1, 3, 5, 7})
		w.simd(plain[ir.Add])
	case shuffles[op] != nil:
		w.shuffle(in.In[0], in.In[1], shuffles[op])
	default:
		panic("simd128: there is no instruction for " + op)
	}
}

func (w *writer) shuffle(a, b *ir.Value, lanes []int) {
	w.push(a, b)
	w.simd(shuffle)
	for _, lane := range lanes {
		for i := range ir.LaneBytes {
			w.bytes(byte(lane*ir.LaneBytes + i))
		}
	}
}

func (w *writer) access(in *ir.Instr) {
	if in.Memory.Words != nil {
		w.simd(v128Const)
		for _, word := range in.Memory.Words {
			w.buffer = binary.LittleEndian.AppendUint32(w.buffer, word)
		}
		return
	}

	suffix := w.address(in.Memory)
	if in.Op == ir.LoadLane || in.Op == ir.StoreLane {
		suffix.bytes(byte(in.N))
	}
	w.push(in.In...)
	w.simd(accesses[in.Op], suffix...)
}
