// Package wav reads uncompressed WAV files: 8, 16, 24 and 32-bit integers and 32
// and 64-bit floats, plain or extensible, with any rate and number of channels.
package wav

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"time"
)

// Sound is a decoded file.
type Sound struct {
	Rate     int // Frames a second.
	Channels int
	Samples  []float32 // Interleaved whole frames; full scale is -1 to 1.
}

// Length returns how long the sound lasts.
func (s *Sound) Length() time.Duration {
	return time.Duration(len(s.Samples)/s.Channels) * time.Second / time.Duration(s.Rate)
}

// Format tags.
const (
	integer    = 1
	float      = 3
	extensible = 0xfffe
)

// Sizes, in bytes.
const (
	fileHeader  = 12         // "RIFF", the size of the rest, and "WAVE".
	chunkHeader = 8          // A name and the size of the body.
	hugeSize    = 0x7fff0000 // The least that stands for a size that is not known.

	plainFormat      = 16
	extensibleFormat = 40
)

const convert = "convert it, for instance with: ffmpeg -i IN -c:a pcm_s16le OUT.wav"

// standardGUID follows the format tag in an extensible file's subformat.
const standardGUID = "\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71"

var le = binary.LittleEndian

// format is what the "fmt " chunk says.
type format struct {
	tag, channels, rate int
	width               int // Bytes in a sample.
}

// Decode reads a file's bytes.
//
// A program that writes to a pipe cannot go back to fill in the sizes, and leaves
// 0 or a huge number. Such sound runs to the end of the file. Any other size that
// passes the end is an error, since the file has been cut short.
func Decode(data []byte) (*Sound, error) {
	if !isWAV(data) {
		return nil, fmt.Errorf("%s; %s", describe(data), convert)
	}

	var f *format
	var sound []byte
	for at := fileHeader; at+chunkHeader <= len(data) && (f == nil || sound == nil); {
		id, body, err := readChunk(data, at)
		if err != nil {
			return nil, err
		}
		switch id {
		case "fmt ":
			if f, err = readFormat(body); err != nil {
				return nil, err
			}
		case "data":
			sound = body
		}
		at += chunkHeader + len(body) + len(body)%2 // A chunk is padded to an even length.
	}

	switch {
	case f == nil:
		return nil, errors.New(`the file has no "fmt " chunk`)
	case sound == nil:
		return nil, errors.New(`the file has no "data" chunk`)
	}
	return f.decode(sound)
}

func isWAV(data []byte) bool {
	if len(data) < fileHeader {
		return false
	}
	container := string(data[:4])
	return (container == "RIFF" || container == "RF64") && string(data[8:12]) == "WAVE"
}

// readChunk returns the chunk whose header is at an offset in the file.
func readChunk(data []byte, at int) (id string, body []byte, err error) {
	id = string(data[at : at+4])
	size := int64(le.Uint32(data[at+4:]))
	rest := data[at+chunkHeader:]
	overruns := size > int64(len(rest))

	// A size of 0 is true only if the whole file's size was filled in too.
	fileSized := int64(le.Uint32(data[4:])) == int64(len(data)-chunkHeader)
	leftHuge := size >= hugeSize && overruns
	leftZero := size == 0 && !fileSized
	if id == "data" && (leftHuge || leftZero) {
		return id, rest, nil
	}

	if overruns {
		return "", nil, fmt.Errorf("the file is cut short: the %q chunk at byte %d needs %d bytes and has %d",
			id, at, size, len(rest))
	}
	return id, rest[:size], nil
}

// otherKinds tells the files that are mistaken for WAV by how they begin.
var otherKinds = []struct{ prefix, name string }{
	{prefix: "ID3", name: "an MP3"},
	{prefix: "\xff\xfb", name: "an MP3"},
	{prefix: "\xff\xf3", name: "an MP3"},
	{prefix: "OggS", name: "an Ogg"},
	{prefix: "fLaC", name: "a FLAC"},
	{prefix: "FORM", name: "an AIFF"},
	{prefix: "RIFX", name: "a big-endian WAV"},
}

// describe says what a file that is not a WAV seems to be.
func describe(data []byte) string {
	if len(data) == 0 {
		return "the file is empty"
	}
	for _, kind := range otherKinds {
		if bytes.HasPrefix(data, []byte(kind.prefix)) {
			return "this is " + kind.name + " file, which cannot be read"
		}
	}
	return "this is not a WAV file"
}

func readFormat(chunk []byte) (*format, error) {
	if len(chunk) < plainFormat || le.Uint16(chunk) == extensible && len(chunk) < extensibleFormat {
		return nil, fmt.Errorf(`the "fmt " chunk is too short, at %d bytes`, len(chunk))
	}

	rate := le.Uint32(chunk[4:])
	frame := int(le.Uint16(chunk[12:]))
	bits := int(le.Uint16(chunk[14:]))
	f := &format{
		tag:      int(le.Uint16(chunk)),
		channels: int(le.Uint16(chunk[2:])),
		rate:     int(rate),
		width:    (bits + 7) / 8,
	}
	if f.tag == extensible && string(chunk[26:40]) == standardGUID {
		f.tag = int(le.Uint16(chunk[24:]))
	}

	switch {
	case f.tag != integer && f.tag != float:
		return nil, fmt.Errorf("the sound is compressed (format %#x); %s", f.tag, convert)
	case f.tag == integer && (f.width < 1 || f.width > 4),
		f.tag == float && bits != 32 && bits != 64:
		return nil, fmt.Errorf("samples of %d bits cannot be read; %s", bits, convert)
	case f.channels == 0 || rate == 0 || rate > math.MaxInt32:
		return nil, fmt.Errorf("the file claims %d channels at %d Hz", f.channels, rate)
	case frame != f.channels*f.width:
		return nil, fmt.Errorf("a frame of %d bytes does not fit %d channels of %d bits", frame, f.channels, bits)
	}
	return f, nil
}

func (f *format) decode(data []byte) (*Sound, error) {
	s := &Sound{
		Rate:     f.rate,
		Channels: f.channels,
		Samples:  make([]float32, len(data)/(f.width*f.channels)*f.channels),
	}
	for i := range s.Samples {
		x := f.sample(data[i*f.width:][:f.width])
		if !(math.Abs(x) <= math.MaxFloat32) {
			return nil, fmt.Errorf("frame %d has a sample of %g", i/f.channels, x)
		}
		s.Samples[i] = float32(x)
	}
	return s, nil
}

func (f *format) sample(b []byte) float64 {
	switch {
	case f.tag == float && f.width == 4:
		return float64(math.Float32frombits(le.Uint32(b)))
	case f.tag == float:
		return math.Float64frombits(le.Uint64(b))
	case f.width == 1: // The one width that is unsigned.
		return float64(int(b[0])-128) / 128
	}

	// A narrower integer becomes the high bytes of one of 32 bits, which keeps its sign.
	var full [4]byte
	copy(full[4-len(b):], b)
	return float64(int32(le.Uint32(full[:]))) / (1 << 31)
}
