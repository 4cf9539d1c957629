package gltfdoc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	glbHeaderSize   = 12
	chunkHeaderSize = 8 // Four bytes of length, and four of kind.

	jsonChunk   = "JSON"
	binaryChunk = "BIN\x00"
)

// splitGLB returns a GLB's JSON chunk, and its binary chunk or nil.
func splitGLB(data []byte) (text, bin []byte, err error) {
	if len(data) < glbHeaderSize {
		return nil, nil, errors.New("the header is truncated")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("container version %d is not supported; only 2 is", version)
	}
	length := binary.LittleEndian.Uint32(data[8:])
	if int64(length) > int64(len(data)) {
		return nil, nil, fmt.Errorf("the file is truncated: it has %d of its %d bytes", len(data), length)
	}

	rest := data[min(glbHeaderSize, length):length]
	for n := 0; !isPadding(rest); n++ {
		if len(rest) < chunkHeaderSize {
			return nil, nil, fmt.Errorf("the header of chunk %d is truncated", n)
		}
		size := binary.LittleEndian.Uint32(rest)
		kind := string(rest[4:8])
		body := rest[chunkHeaderSize:]
		if int64(size) > int64(len(body)) {
			return nil, nil, fmt.Errorf("chunk %d is truncated: it has %d of its %d bytes", n, len(body), size)
		}

		switch {
		case kind == jsonChunk && text == nil:
			text = body[:size]
		case kind == binaryChunk && bin == nil:
			bin = body[:size]
		}
		rest = skipUncountedPadding(body[size:], size)
	}

	if text == nil {
		return nil, nil, errors.New("there is no JSON chunk")
	}
	return text, bin, nil
}

// skipUncountedPadding takes what follows a chunk of some size. Some exporters pad
// a chunk to four bytes and leave that out of its length, which shows in a binary
// chunk that starts just after the padding.
func skipUncountedPadding(rest []byte, size uint32) []byte {
	pad := int(-size % 4)
	if len(rest) < pad+chunkHeaderSize || !isPadding(rest[:pad]) {
		return rest
	}
	if next := rest[pad:]; string(next[4:8]) == binaryChunk {
		return next
	}
	return rest
}

// isPadding reports whether the end of a file is too short for a chunk and blank.
func isPadding(rest []byte) bool {
	return len(rest) < chunkHeaderSize && len(bytes.Trim(rest, "\x00 ")) == 0
}
