// Package ir holds a kernel as a list of instructions for no processor in
// particular, and the passes that the back ends share. Package lang writes the list.
package ir

// Kind is what a value holds.
type Kind int

// The kinds of value.
const (
	Int Kind = iota // An integer or an address.
	Vec             // Four lanes of 32 bits.
	Row             // Eight lanes, as two halves of four.
)

// Sizes of the data in lanes.
const (
	LaneBytes = 4
	VecLanes  = 4
	VecBytes  = VecLanes * LaneBytes
)

// Lanes returns how many lanes a Vec or a Row has.
func (k Kind) Lanes() int {
	if k == Row {
		return 2 * VecLanes
	}
	return VecLanes
}

// Value is a register, of which there are as many as a kernel likes.
type Value struct {
	Kind    Kind
	Mutable bool // Whether more than one instruction writes it.
}

// Op is what an instruction does. Below, a, b and c are its inputs.
type Op string

// These work on integers. Where b is absent, N stands for it.
const (
	LoadInt  Op = "LoadInt"  // From Size bytes, unsigned.
	StoreInt Op = "StoreInt" // To four bytes.
	AddInt   Op = "AddInt"
	SubInt   Op = "SubInt"
	MulInt   Op = "MulInt"
)

// These move values.
const (
	Copy      Op = "Copy"
	Load      Op = "Load"
	Store     Op = "Store"
	Fill      Op = "Fill"      // One number, into every lane.
	Twice     Op = "Twice"     // Four numbers, into both halves of a row.
	Widen     Op = "Widen"     // A signed byte, into each lane.
	LoadFirst Op = "LoadFirst" // One number into lane 0, and zero into the others.
	LoadLane  Op = "LoadLane"  // a, with one number loaded into lane N.
	StoreLane Op = "StoreLane" // Lane N of a.
	Prefetch  Op = "Prefetch"
)

// These work lane by lane.
const (
	Add     Op = "Add"
	Sub     Op = "Sub"
	Mul     Op = "Mul"
	Div     Op = "Div"
	Sqrt    Op = "Sqrt"
	ToFloat Op = "ToFloat" // From a signed integer.
	And     Op = "And"
	Or      Op = "Or"
	Xor     Op = "Xor"
	Least   Op = "Least"  // a if a < b, and otherwise b.
	Most    Op = "Most"   // a if a > b, and otherwise b.
	Less    Op = "Less"   // Every bit set if a < b, and otherwise none.
	Select  Op = "Select" // b where a has every bit set, and c where it has none.
)

// These move lanes about, within each half of a row.
const (
	Pick      Op = "Pick"      // Lane i is lane Lanes[i] of a.
	PickBytes Op = "PickBytes" // Byte i is the byte of a that byte i of b numbers, or 0 if that is 0x80.
	Mix       Op = "Mix"       // Lane i is b's if bit i of N is set, and otherwise a's.
	ZipLow    Op = "ZipLow"    // a0 b0 a1 b1
	ZipHigh   Op = "ZipHigh"   // a2 b2 a3 b3
	LowPairs  Op = "LowPairs"  // a0 a1 b0 b1
	HighPairs Op = "HighPairs" // a2 a3 b2 b3
	PairSums  Op = "PairSums"  // a0+a1 a2+a3 b0+b1 b2+b3
)

// These steer. An End closes each If, and an Again each Loop.
const (
	If      Op = "If"
	Else    Op = "Else"
	End     Op = "End"
	Loop    Op = "Loop"
	Again   Op = "Again"   // Goes back to the Loop if its test holds.
	Require Op = "Require" // Returns false unless its test holds.
)

// Test is what an If, an Again or a Require asks of its inputs.
type Test int

// Each test is next to its opposite. Where b is absent, 0 stands for it.
const (
	Equal Test = iota // Of integers.
	NotEqual
	Below // Of integers, as unsigned.
	NotBelow
	Negative // Of an integer.
	NotNegative
	Blank // Whether every bit of a vector is clear.
	NotBlank
	Above // Of the numbers in lane 0. It fails if either is NaN.
	NotAbove
)

// Not returns the opposite test.
func (t Test) Not() Test { return t ^ 1 }

// Memory is what an instruction loads or stores: an address, an argument or a constant.
type Memory struct {
	Base, Index *Value // The address is their sum and Offset. Index may be nil.
	Offset      int
	Argument    string   // Its name. Offset is then from the first argument.
	Words       []uint32 // A constant's lanes.
}

// Instr is one instruction.
type Instr struct {
	Op     Op
	Out    *Value // Nil if it yields nothing.
	In     []*Value
	Memory *Memory
	N      int
	Lanes  []int
	Size   int // In bytes, of an integer in memory.
	Test   Test
}

// Reads returns every value that the instruction needs, addresses included.
func (in *Instr) Reads() []*Value {
	reads := append([]*Value(nil), in.In...)
	if m := in.Memory; m != nil && m.Base != nil {
		reads = append(reads, m.Base)
		if m.Index != nil {
			reads = append(reads, m.Index)
		}
	}
	return reads
}

// Steers reports whether the instruction begins or ends a run of straight code.
func (in *Instr) Steers() bool {
	return in.Op == If || in.Op == Else || in.Op == End || in.Op == Loop || in.Op == Again
}

// Stores reports whether the instruction writes memory.
func (in *Instr) Stores() bool { return in.Op == Store || in.Op == StoreLane || in.Op == StoreInt }

// IsConstant reports whether the instruction loads a constant that nothing overwrites.
func (in *Instr) IsConstant() bool { return in.Op == Load && in.Memory.Words != nil && !in.Out.Mutable }

// Constant returns the instruction that loads some lanes into a new value.
func Constant(kind Kind, words []uint32) Instr {
	return Instr{Op: Load, Out: &Value{Kind: kind}, Memory: &Memory{Words: words}}
}

// Function is a kernel.
type Function struct {
	Name          string
	ArgumentBytes int  // Where the last argument ends.
	Reports       bool // Whether it returns a bool: false from a Require, and otherwise true.
	Code          []Instr
}

// Frame returns where Go's assembly has the result, and the size of it and the arguments.
func (f *Function) Frame() (result, size int) {
	if !f.Reports {
		return 0, f.ArgumentBytes
	}
	const word = 8
	result = (f.ArgumentBytes + word - 1) / word * word
	return result, result + 1
}
