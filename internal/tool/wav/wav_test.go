package wav

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func chunk(id string, body []byte) []byte {
	return slices.Concat(le.AppendUint32([]byte(id), uint32(len(body))), body, make([]byte, len(body)%2))
}

func riff(chunks ...[]byte) []byte {
	return chunk("RIFF", append([]byte("WAVE"), slices.Concat(chunks...)...))
}

func fields(tag, channels, bits uint16) []byte {
	b := le.AppendUint32(le.AppendUint16(le.AppendUint16(nil, tag), channels), 22050)
	return le.AppendUint16(le.AppendUint16(le.AppendUint32(b, 0), channels*bits/8), bits)
}

func plain(tag, channels, bits uint16) []byte { return chunk("fmt ", fields(tag, channels, bits)) }

func extended(tag, channels, bits uint16) []byte {
	return chunk("fmt ", append(le.AppendUint16(append(fields(extensible, channels, bits), 22, 0, 0, 0, 3, 0, 0, 0), tag), standardGUID...))
}

func sized(file []byte, whole, data uint32) []byte {
	le.PutUint32(file[4:], whole)
	le.PutUint32(file[40:], data)
	return file
}

// Each is the samples -1 and 0.5.
var (
	short   = []byte{0, 0x80, 0, 0x40}
	singles = le.AppendUint32(le.AppendUint32(nil, math.Float32bits(-1)), math.Float32bits(0.5))
	doubles = le.AppendUint64(le.AppendUint64(nil, math.Float64bits(-1)), math.Float64bits(0.5))
)

func mono() []byte { return riff(plain(integer, 1, 16), chunk("data", short)) }

var good = map[string]struct {
	file     []byte
	channels int
}{
	"8-bit":                {riff(plain(integer, 1, 8), chunk("data", []byte{0, 192})), 1},
	"16-bit":               {mono(), 1},
	"24-bit":               {riff(plain(integer, 1, 24), chunk("data", []byte{0, 0, 0x80, 0, 0, 0x40})), 1},
	"32-bit":               {riff(plain(integer, 1, 32), chunk("data", []byte{0, 0, 0, 0x80, 0, 0, 0, 0x40})), 1},
	"float":                {riff(plain(float, 1, 32), chunk("fact", make([]byte, 4)), chunk("data", singles)), 1},
	"double":               {riff(plain(float, 1, 64), chunk("data", doubles)), 1},
	"extensible stereo":    {riff(extended(integer, 2, 16), chunk("data", short)), 2},
	"extensible float":     {riff(extended(float, 2, 32), chunk("data", singles)), 2},
	"odd chunks around":    {riff(chunk("JUNK", []byte{1}), plain(integer, 1, 16), chunk("data", short), chunk("LIST", []byte("abc"))), 1},
	"format last":          {riff(chunk("data", short), plain(integer, 1, 16)), 1},
	"half a frame":         {riff(plain(integer, 2, 16), chunk("data", append(slices.Clone(short), 1, 2))), 2},
	"streamed by espeak":   {sized(mono(), 0x7ffff024, 0x7ffff000), 1},
	"streamed by ffmpeg":   {sized(mono(), math.MaxUint32, math.MaxUint32), 1},
	"streamed with zeroes": {sized(mono(), 36, 0), 1},
	"a tag after the file": {append(mono(), "TAG some title"...), 1},
}

func TestEveryFormGivesTheSameSamples(t *testing.T) {
	for name, c := range good {
		t.Run(name, func(t *testing.T) {
			s, err := Decode(c.file)
			require.NoError(t, err)
			assert.Equal(t, &Sound{22050, c.channels, []float32{-1, 0.5}}, s)
		})
	}
}

func TestAnEmptySoundDoesNotTakeInWhatFollows(t *testing.T) {
	s, err := Decode(riff(plain(integer, 1, 16), chunk("data", nil), chunk("LIST", short)))
	require.NoError(t, err)
	assert.Empty(t, s.Samples)
}

func TestBadFilesSayWhatIsWrong(t *testing.T) {
	misaligned := mono()
	misaligned[32] = 3
	for want, file := range map[string][]byte{
		"the file is empty":                          nil,
		"this is not a WAV file; convert it":         []byte("duration: 3\nscript: []\n"),
		"this is an MP3 file":                        []byte("ID3\x04"),
		`"data" chunk at byte 36 needs 4 bytes and`:  mono()[:46],
		`no "fmt " chunk`:                            riff(chunk("data", short)),
		`no "data" chunk`:                            riff(plain(integer, 1, 16)),
		"too short, at 16 bytes":                     riff(plain(extensible, 1, 16)),
		"compressed (format 0x7)":                    riff(extended(7, 1, 8)),
		"samples of 16 bits cannot be read":          riff(plain(float, 1, 16)),
		"claims 0 channels":                          riff(plain(integer, 0, 16)),
		"a frame of 3 bytes does not fit 1 channels": misaligned,
		"frame 2 has a sample of NaN":                riff(plain(float, 1, 32), chunk("data", append(slices.Clone(singles), 0, 0, 0xc0, 0x7f))),
	} {
		_, err := Decode(file)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range good {
		f.Add(c.file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		s, err := Decode(file)
		if err != nil {
			require.Nil(t, s)
			return
		}
		require.Positive(t, s.Rate)
		require.Zero(t, len(s.Samples)%s.Channels)
		require.LessOrEqual(t, len(s.Samples), len(file))
		for _, x := range s.Samples {
			require.LessOrEqual(t, math.Abs(float64(x)), math.MaxFloat32)
		}
	})
}
