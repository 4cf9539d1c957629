// Package wav reads uncompressed WAV files: 8, 16, 24 and 32-bit integers and 32
// and 64-bit floats, plain or extensible, with any rate and number of channels.
package wav

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// Sound is a decoded file.
type Sound struct {
	Rate     int // Frames a second.
	Channels int
	Samples  []float32 // Interleaved whole frames; full scale is -1 to 1.
}

// Format tags.
const (
	integer    = 1
	float      = 3
	extensible = 0xfffe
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
	if len(data) < 12 || string(data[:4]) != "RIFF" && string(data[:4]) != "RF64" || string(data[8:12]) != "WAVE" {
		return nil, fmt.Errorf("%s; %s", describe(data), convert)
	}
	var f *format
	var sound []byte
	for at := 12; at+8 <= len(data) && (f == nil || sound == nil); {
		id := string(data[at : at+4])
		size := int64(le.Uint32(data[at+4:]))
		body := data[at+8:]
		if id == "data" && (size >= 0x7fff0000 && size > int64(len(body)) || size == 0 && int64(le.Uint32(data[4:])) != int64(len(data)-8)) {
			size = int64(len(body))
		}
		if size > int64(len(body)) {
			return nil, fmt.Errorf("the file is cut short: the %q chunk at byte %d needs %d bytes and has %d", id, at, size, len(body))
		}
		switch id {
		case "fmt ":
			var err error
			if f, err = readFormat(body[:size]); err != nil {
				return nil, err
			}
		case "data":
			sound = body[:size]
		}
		at += 8 + int(size+size%2)
	}
	switch {
	case f == nil:
		return nil, errors.New(`the file has no "fmt " chunk`)
	case sound == nil:
		return nil, errors.New(`the file has no "data" chunk`)
	}
	return f.decode(sound)
}

// describe says what a file that is not a WAV seems to be.
func describe(data []byte) string {
	if len(data) == 0 {
		return "the file is empty"
	}
	for _, kind := range [][2]string{
		{"ID3", "an MP3"}, {"\xff\xfb", "an MP3"}, {"\xff\xf3", "an MP3"}, {"OggS", "an Ogg"}, {"fLaC", "a FLAC"},
		{"FORM", "an AIFF"}, {"RIFX", "a big-endian WAV"},
	} {
		if bytes.HasPrefix(data, []byte(kind[0])) {
			return "this is " + kind[1] + " file, which cannot be read"
		}
	}
	return "this is not a WAV file"
}

func readFormat(chunk []byte) (*format, error) {
	if len(chunk) < 16 || le.Uint16(chunk) == extensible && len(chunk) < 40 {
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
	case f.tag == integer && (f.width < 1 || f.width > 4) || f.tag == float && bits != 32 && bits != 64:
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
	var full [4]byte
	copy(full[4-len(b):], b)
	return float64(int32(le.Uint32(full[:]))) / (1 << 31)
}
