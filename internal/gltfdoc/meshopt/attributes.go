package meshopt

import (
	"fmt"
	"math/bits"
	"slices"
)

const (
	maxStride = 256
	maxBlock  = 256 // Elements.
	groupSize = 16  // Elements.
)

// blockElements returns how many elements make a block: whole groups, in at most 8 KiB.
func blockElements(stride int) int {
	const blockBytes = 8192
	return min(blockBytes/stride&^(groupSize-1), maxBlock)
}

// How a channel, which is four bytes of an element, differs from the one before.
const (
	byteDeltas = iota
	shortDeltas
	rotatedXOR // The mode's high four bits say by how much.
)

// The bits in each delta, by a group's two header bits.
var (
	version0Widths = [4]int{0, 2, 4, 8}
	narrowWidths   = [4]int{0, 1, 2, 4}
	wideWidths     = [4]int{1, 2, 4, 8}
)

// decodeAttributes reads blocks of elements, each element as its difference from the
// one before. The data ends with the element that the first differs from and, from
// version 1, each channel's mode. That tail is padded in front to a least size.
func decodeAttributes(out []byte, stride int, header byte, data []byte) error {
	version1 := header == attributesHeader+1
	if header != attributesHeader && !version1 {
		return badHeader(header)
	}

	channels := stride / 4
	tail := stride
	padded := max(stride, 32)
	if version1 {
		tail = stride + channels
		padded = max(stride+channels, 24)
	}
	if len(data) < padded {
		return errShort
	}

	previous := slices.Clone(data[len(data)-tail:][:stride])
	modes := zeros[:channels]
	if version1 {
		modes = data[len(data)-channels:]
	}
	for i, mode := range modes {
		if mode != byteDeltas && mode != shortDeltas && mode&15 != rotatedXOR {
			return fmt.Errorf("channel %d has the unknown mode %#x", i, mode)
		}
	}

	r := reader{data: data[:len(data)-padded]}
	for block := range slices.Chunk(out, blockElements(stride)*stride) {
		r.block(block, previous, modes, version1)
		if r.short {
			break
		}
	}
	return r.end()
}

// block decodes a block's elements, channel by channel, and leaves the last in previous.
func (r *reader) block(block, previous, modes []byte, version1 bool) {
	stride := len(previous)
	elements := len(block) / stride
	var controls []byte // Two bits for each byte of an element.
	if version1 {
		controls = r.take(len(modes))
	}

	var deltas [4][maxBlock]byte
	for channel, mode := range modes {
		for i := range deltas {
			if version1 {
				r.controlled(&deltas[i], elements, controls[channel]>>(2*i)&3)
			} else {
				r.groups(&deltas[i], elements, &version0Widths)
			}
		}

		last := previous[4*channel:][:4]
		for e := range elements {
			advance(last, [4]byte{deltas[0][e], deltas[1][e], deltas[2][e], deltas[3][e]}, mode)
			copy(block[e*stride+4*channel:], last)
		}
	}
}

// How version 1 stores the deltas of one byte of a block's elements.
const (
	narrowGroups = iota
	wideGroups
	allZero
	literal
)

// controlled reads those deltas in the way that control names.
func (r *reader) controlled(deltas *[maxBlock]byte, elements int, control byte) {
	switch control {
	case narrowGroups:
		r.groups(deltas, elements, &narrowWidths)
	case wideGroups:
		r.groups(deltas, elements, &wideWidths)
	case allZero:
		clear(deltas[:elements])
	case literal:
		copy(deltas[:], r.take(elements))
	}
}

// groups reads the deltas of one byte of a block's elements.
func (r *reader) groups(deltas *[maxBlock]byte, elements int, widths *[4]int) {
	groups := (elements + groupSize - 1) / groupSize
	headers := r.take((groups + 3) / 4)
	for g := range groups {
		group := deltas[g*groupSize:][:groupSize]
		width := widths[headers[g/4]>>(g%4*2)&3]
		packed := r.take(width * groupSize / 8)
		if width == 0 || width == 8 {
			clear(group)
			copy(group, packed)
			continue
		}

		escape := byte(1)<<width - 1 // Says that the delta follows as a whole byte.
		for i := range group {
			shift := 8 - width - i*width%8
			if width == 1 { // The one width that starts from the low bit.
				shift = i % 8
			}
			group[i] = packed[i*width/8] >> shift & escape
			if group[i] == escape {
				group[i] = r.byte()
			}
		}
	}
}

// advance applies a delta to a channel.
func advance(channel []byte, delta [4]byte, mode byte) {
	switch mode {
	case byteDeltas:
		for i, d := range delta {
			channel[i] += unzigzag(d)
		}
	case shortDeltas:
		for i := 0; i < 4; i += 2 {
			le.PutUint16(channel[i:], le.Uint16(channel[i:])+unzigzag(le.Uint16(delta[i:])))
		}
	default:
		le.PutUint32(channel, le.Uint32(channel)^bits.RotateLeft32(le.Uint32(delta[:]), -int(mode>>4)))
	}
}
