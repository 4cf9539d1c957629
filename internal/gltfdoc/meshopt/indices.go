package meshopt

import (
	"errors"
	"slices"
)

// putIndex writes an index of two or four bytes.
func putIndex(dst []byte, index uint32) {
	for i := range dst {
		dst[i] = byte(index >> (8 * i))
	}
}

// decodeIndices reads each index as a difference from one of two earlier ones. Its
// lowest bit says which.
func decodeIndices(out []byte, stride int, header byte, data []byte) error {
	const tail = 4
	switch {
	case header != indicesHeader:
		return badHeader(header)
	case len(data) < tail:
		return errShort
	}

	r := reader{data: data[:len(data)-tail]}
	var baselines [2]uint32
	for index := range slices.Chunk(out, stride) {
		v := r.varint()
		baselines[v&1] += unzigzag(v >> 1)
		putIndex(index, baselines[v&1])
	}
	return r.end()
}

// recent is the last sixteen things pushed.
type recent[T any] struct {
	items  [16]T
	pushed int
	missed bool // Whether one was asked for that was never pushed.
}

func (r *recent[T]) push(item T) {
	r.items[r.pushed&15] = item
	r.pushed++
}

// get returns the item pushed age pushes before the last.
func (r *recent[T]) get(age byte) T {
	r.missed = r.missed || int(age) >= r.pushed
	return r.items[(r.pushed-1-int(age))&15]
}

// triangles is the state that each triangle's code refers to.
type triangles struct {
	reader
	table      []byte // The usual pairs of sources for a triangle's last two corners.
	next, last uint32 // The first vertex not yet used, and the last one spelled out.
	edges      recent[[2]uint32]
	vertices   recent[uint32]
}

// Where a corner comes from. The values between these are ages of recent vertices.
const (
	fromNext   = 0
	beforeLast = 13 // Only beside a recent edge.
	afterLast  = 14 // Likewise.
	fromData   = 15
)

// noEdge, in a code's high four bits, marks a triangle that shares no recent edge.
const noEdge = 15

// The low four bits of such a code index the table, unless they are one of these.
const (
	pairInData = 14 // The sources of the last two corners follow in the data.
	allInData  = 15 // So does the first corner, which is otherwise the next vertex.
)

// decodeTriangles reads a code of one byte for each triangle, then the data that the
// codes call for, and at the end a table of sixteen bytes.
func decodeTriangles(out []byte, stride int, header byte, data []byte) error {
	const tail = 16
	count := len(out) / stride / 3
	switch {
	case header != trianglesHeader:
		return badHeader(header)
	case len(data) < count+tail:
		return errShort
	}

	t := triangles{reader: reader{data: data[count : len(data)-tail]}, table: data[len(data)-tail:]}
	if slices.ContainsFunc(t.table, func(pair byte) bool { return pair>>4 == fromData || pair&15 == fromData }) {
		return errors.New("its table of codes has a reserved value")
	}

	for i, code := range data[:count] {
		var corners [3]uint32
		if age := code >> 4; age != noEdge {
			corners = t.onEdge(age, code&15)
		} else {
			corners = t.apart(code & 15)
		}
		t.edges.push([2]uint32{corners[2], corners[1]})
		t.edges.push([2]uint32{corners[0], corners[2]})
		for k, index := range corners {
			putIndex(out[(3*i+k)*stride:][:stride], index)
		}
	}

	if t.edges.missed || t.vertices.missed {
		return errors.New("a triangle refers to an edge or a vertex from before the first")
	}
	return t.end()
}

// fresh returns a corner that comes from next or from the data.
func (t *triangles) fresh(source byte) uint32 {
	if source == fromNext {
		t.next++
		return t.next - 1
	}
	t.last += unzigzag(t.varint())
	return t.last
}

// onEdge decodes a triangle that shares a recent edge.
func (t *triangles) onEdge(age, source byte) [3]uint32 {
	edge := t.edges.get(age)
	var third uint32
	switch source {
	case fromNext, fromData:
		third = t.fresh(source)
	case beforeLast:
		t.last--
		third = t.last
	case afterLast:
		t.last++
		third = t.last
	default:
		return [3]uint32{edge[0], edge[1], t.vertices.get(source)}
	}
	t.vertices.push(third)
	return [3]uint32{edge[0], edge[1], third}
}

// apart decodes a triangle that shares none.
func (t *triangles) apart(code byte) (corners [3]uint32) {
	first := byte(fromNext)
	pair := t.table[code]
	if code >= pairInData {
		pair = t.byte()
		if pair == 0 {
			t.next = 0 // A pair that the table could have held says to start again.
		}
		if code == allInData {
			first = fromData
		}
	}

	sources := [3]byte{first, pair >> 4, pair & 15}
	isFresh := func(source byte) bool { return source == fromNext || source == fromData }
	for k, source := range sources {
		if isFresh(source) {
			corners[k] = t.fresh(source)
		} else {
			corners[k] = t.vertices.get(source - 1)
		}
	}

	for k, source := range sources { // Only now, since ages count from before the triangle.
		if isFresh(source) {
			t.vertices.push(corners[k])
		}
	}
	t.edges.push([2]uint32{corners[1], corners[0]})
	return corners
}
