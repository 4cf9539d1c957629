package simd128

import "github.com/poise/poise/anim/internal/kernel/_asm/ir"

var (
	v128Const   = simd("v128.const", 0x0c)
	shuffle     = simd("i8x16.shuffle", 0x0d)
	extractLane = simd("f32x4.extract_lane", 0x1f)
	bitSelect   = simd("v128.bitselect", 0x52)
	anyTrue     = simd("v128.any_true", 0x53)
	extend8     = simd("i16x8.extend_low_i8x16_s", 0x87)
	extend16    = simd("i32x4.extend_low_i16x8_s", 0xa7)
	pseudoMin   = simd("f32x4.pmin", 0xea) // The second if it is less, and otherwise the first.
	pseudoMax   = simd("f32x4.pmax", 0xeb)
)

// plain take their inputs in order.
var plain = map[ir.Op]token{
	ir.PickBytes: simd("i8x16.swizzle", 0x0e),
	ir.Less:      simd("f32x4.lt", 0x43),
	ir.And:       simd("v128.and", 0x4e),
	ir.Or:        simd("v128.or", 0x50),
	ir.Xor:       simd("v128.xor", 0x51),
	ir.Sqrt:      simd("f32x4.sqrt", 0xe3),
	ir.Add:       simd("f32x4.add", 0xe4),
	ir.Sub:       simd("f32x4.sub", 0xe5),
	ir.Mul:       simd("f32x4.mul", 0xe6),
	ir.Div:       simd("f32x4.div", 0xe7),
	ir.ToFloat:   simd("f32x4.convert_i32x4_s", 0xfa),
}

// accesses take an address, and then their inputs.
var accesses = map[ir.Op]token{
	ir.Load:      simd("v128.load", 0x00),
	ir.Fill:      simd("v128.load32_splat", 0x09),
	ir.Store:     simd("v128.store", 0x0b),
	ir.LoadLane:  simd("v128.load32_lane", 0x56),
	ir.StoreLane: simd("v128.store32_lane", 0x5a),
	ir.LoadFirst: simd("v128.load32_zero", 0x5c),
}

// shuffles number the first input's lanes from 0, and the second's from 4.
var shuffles = map[ir.Op][]int{
	ir.ZipLow:    {0, 4, 1, 5},
	ir.ZipHigh:   {2, 6, 3, 7},
	ir.LowPairs:  {0, 1, 4, 5},
	ir.HighPairs: {2, 3, 6, 7},
}

func (w *writer) vector(in *ir.Instr) {
	if opcode, ok := plain[in.Op]; ok {
		w.push(in.In...)
		w.emit(opcode)
		return
	}

	switch op := in.Op; {
	case op == ir.Widen:
		at := w.address(in.Memory)
		w.emit(accesses[ir.LoadFirst], at)
		w.emit(extend8)
		w.emit(extend16)
	case in.Memory != nil:
		w.access(in)
	case op == ir.Least:
		w.push(in.In[1], in.In[0])
		w.emit(pseudoMin)
	case op == ir.Most:
		w.push(in.In[1], in.In[0])
		w.emit(pseudoMax)
	case op == ir.Select:
		w.push(in.In[1], in.In[2], in.In[0])
		w.emit(bitSelect)
	case op == ir.Pick:
		w.shuffle(in.In[0], in.In[0], in.Lanes)
	case op == ir.Mix:
		var order []int
		for i := range ir.VecLanes {
			order = append(order, i+in.N>>i&1*ir.VecLanes)
		}
		w.shuffle(in.In[0], in.In[1], order)
	case op == ir.PairSums:
		w.shuffle(in.In[0], in.In[1], []int{0, 2, 4, 6})
		w.shuffle(in.In[0], in.In[1], []int{1, 3, 5, 7})
		w.emit(plain[ir.Add])
	case shuffles[op] != nil:
		w.shuffle(in.In[0], in.In[1], shuffles[op])
	default:
		panic("simd128: there is no instruction for " + op)
	}
}

func (w *writer) shuffle(a, b *ir.Value, order []int) {
	instruction := []token{shuffle}
	for _, lane := range order {
		for i := range ir.LaneBytes {
			instruction = append(instruction, index(lane*ir.LaneBytes+i))
		}
	}
	w.push(a, b)
	w.emit(instruction...)
}

func (w *writer) access(in *ir.Instr) {
	if in.Memory.Words != nil {
		w.emit(v128Const, lanes(in.Memory.Words))
		return
	}

	instruction := []token{accesses[in.Op], w.address(in.Memory)}
	if in.Op == ir.LoadLane || in.Op == ir.StoreLane {
		instruction = append(instruction, index(in.N))
	}
	w.push(in.In...)
	w.emit(instruction...)
}
