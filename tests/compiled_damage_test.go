package tests

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/statetest"
	"github.com/poise/poise/layers"
)

// The container is taken apart and sealed here as docs/compiled.md describes it, not by our reader.

const compiledHeaderSize = 20

type compiledSection struct {
	name    string
	version int64
	data    []byte
}

type compiledSections []compiledSection

func sectionsOf(file []byte) (all compiledSections) {
	rest := bytes.NewBuffer(file[compiledHeaderSize : len(file)-4])
	block := func() []byte { return rest.Next(int(must(binary.ReadVarint(rest)))) }
	for rest.Len() > 0 {
		all = append(all, compiledSection{name: string(block()), version: must(binary.ReadVarint(rest)), data: block()})
	}
	return all
}

func (all compiledSections) sealed(version uint32) []byte {
	var body []byte
	for _, s := range all {
		body = append(binary.AppendVarint(body, int64(len(s.name))), s.name...)
		body = binary.AppendVarint(body, s.version)
		body = append(binary.AppendVarint(body, int64(len(s.data))), s.data...)
	}

	file := binary.LittleEndian.AppendUint32([]byte("\x89poise\r\n"), version)
	file = binary.LittleEndian.AppendUint64(file, uint64(compiledHeaderSize+len(body)+4))
	file = append(file, body...)
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// with returns a sealed file in which one section has been changed.
func (all compiledSections) with(name string, change func(*compiledSection)) []byte {
	changed := slices.Clone(all)
	s := &changed[slices.IndexFunc(all, func(s compiledSection) bool { return s.name == name })]
	s.data = bytes.Clone(s.data)
	change(s)
	return changed.sealed(1)
}

// compiledSeeds are an avatar with meshes, and then characters with every other section.
var compiledSeeds = sync.OnceValue(func() (all []compiledSections) {
	o := poise.LoadOptions{Model: clips.Options{Meshes: true, Appearance: true}}
	for _, path := range []string{"v2/avatar", "v2/creature", "v1/graph", "v1/layers", "v2/compressed"} {
		all = append(all, sectionsOf(must(poise.Compile("../compat/testdata/"+path+".character.yaml", o))))
	}
	return all
})

func TestBadCompiledFilesAreRefused(t *testing.T) {
	avatar := compiledSeeds()[0]
	good := avatar.sealed(1)
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1

	for want, data := range map[string][]byte{
		"this is not a compiled definition":            nil,
		"hero.poise: this is not a compiled":           make([]byte, 100),
		"this is a glTF model":                         []byte(tinyModel),
		"this is a Git LFS pointer":                    []byte(pointerFile),
		"cut short: it has only 10 bytes":              good[:10],
		"cut short: it has 1000 of its":                good[:1000],
		"damaged: it has":                              append(bytes.Clone(good), '\n'),
		"damaged: its checksum is wrong":               flipped,
		"copied as text":                               bytes.ReplaceAll(good, []byte("\r\n"), []byte("\n")),
		"copy it as binary":                            bytes.ToValidUTF8(good, []byte("\ufffd")),
		"of version 2, and this release reads up to 1": avatar.sealed(2),
		`it lacks section "origin"`:                    avatar[1:].sealed(1),
		"the list of sections: one is repeated":        append(slices.Clone(avatar), avatar[0]).sealed(1),

		`section "clips" is of version 2, and this release reads up to 1; upgrade poise`: avatar.with("clips", func(s *compiledSection) { s.version++ }),
		`section "skins": bytes are left over`:                                           avatar.with("skins", func(s *compiledSection) { s.data = append(s.data, 0) }),
		`section "skins": skins[0].inverseBind[1]: it ends too soon`:                     avatar.with("skins", func(s *compiledSection) { s.data = s.data[:len(s.data)-1] }),
		`section "constraints": constraints[0]: 63 is out of range`:                      avatar.with("constraints", func(s *compiledSection) { s.data[2] = 126 }),

		`hero.poise(avatar.character.yaml):11: set.talk[0].clip: unknown clip "Nop"`: avatar.with("character", func(s *compiledSection) {
			s.data = bytes.Replace(s.data, []byte("Nod"), []byte("Nop"), 1)
		}),
	} {
		_, err := poise.LoadWith("hero.poise", poise.LoadOptions{Files: fstest.MapFS{"hero.poise": {Data: data}}})
		assert.ErrorContains(t, err, want)
	}
}

// wrappedFiles changes each file that is opened.
type wrappedFiles struct {
	files fs.FS
	wrap  func(fs.File) fs.File
}

func (w wrappedFiles) Open(name string) (fs.File, error) {
	file, err := w.files.Open(name)
	return w.wrap(file), err
}

// failingFile can be read a few times, and then gives an error.
type failingFile struct {
	fs.File
	readsLeft int
	err       error
}

func (f *failingFile) ReadAt(dst []byte, at int64) (int, error) {
	f.readsLeft--
	if f.readsLeft < 0 {
		return 0, f.err
	}
	return f.File.(io.ReaderAt).ReadAt(dst, at)
}

func TestACompiledFileThatIsHardToRead(t *testing.T) {
	stored := fstest.MapFS{"hero": {Data: compiledSeeds()[0].sealed(1)}}
	loadThrough := func(wrap func(fs.File) fs.File) error {
		_, err := poise.LoadWith("hero", poise.LoadOptions{Files: wrappedFiles{files: stored, wrap: wrap}})
		return err
	}

	onlyInOrder := func(file fs.File) fs.File { return struct{ fs.File }{File: file} }
	require.NoError(t, loadThrough(onlyInOrder))

	for cause, want := range map[error]string{io.EOF: "cut short while it was being read", errors.New("the disk is gone"): "the disk is gone"} {
		reads := 1
		for ; ; reads++ {
			err := loadThrough(func(file fs.File) fs.File { return &failingFile{File: file, readsLeft: reads, err: cause} })
			if err == nil {
				break
			}
			require.ErrorContains(t, err, want, "after %d reads", reads)
		}
		assert.Greater(t, reads, len(compiledSeeds()[0]), "every section was failed")
	}
}

func TestACompiledFileIsNoModelOrProfile(t *testing.T) {
	file := string(compiledSeeds()[0].sealed(1))
	for _, text := range []string{"model: people/a.poise", "model: builtin:dog\nprofile: people/a.poise"} {
		_, err := load(text, "people/people/a.poise", file)
		assert.ErrorContains(t, err, "this is a compiled definition, which goes only where a character file does")
	}
}

func TestWhatALaterReleaseMayAddToACompiledFile(t *testing.T) {
	avatar := compiledSeeds()[0]
	more := append(slices.Clone(avatar), compiledSection{name: "novelty", version: 9, data: []byte("anything")})
	d, err := poise.LoadCompiled(more.sealed(1), poise.LoadOptions{})
	require.NoError(t, err)
	assert.Empty(t, d.Model().Warnings)

	d, err = poise.LoadCompiled(avatar.with("origin", func(s *compiledSection) { s.data[0] = 2 * 40 }), poise.LoadOptions{})
	require.NoError(t, err)
	require.Len(t, d.Model().Warnings, 1)
	assert.Contains(t, d.Model().Warnings[0].Message, "compiled with version 40 of poise's arithmetic")
}

func TestLimitsApplyToACompiledFile(t *testing.T) {
	data := compiledSeeds()[0].sealed(1)
	loadWithin := func(limits clips.Limits) error {
		o := poise.LoadOptions{Files: fstest.MapFS{"hero": {Data: data}}, Model: clips.Options{Limits: limits}}
		_, err := poise.LoadWith("hero", o)
		return err
	}

	for _, limits := range []clips.Limits{{Bytes: 100}, {Bytes: int64(len(data)) + 1000}, {Nodes: 5}, {Values: 10}, {Depth: 2}} {
		assert.ErrorIs(t, loadWithin(limits), clips.ErrLimit, "%+v", limits)
	}
	assert.NoError(t, loadWithin(clips.Limits{TextBytes: 1}))
}

// useCompiled loads a file, and if that works does what hosts do with it. It reports whether it loaded.
func useCompiled(t *testing.T, data []byte) bool {
	d, err := poise.LoadCompiled(data, poise.LoadOptions{Model: clips.Options{Limits: clips.Limits{Bytes: 1 << 26}}})
	if err != nil {
		return false
	}

	m := d.Model()
	for _, c := range m.Clips {
		anim.NewPose(m.Skeleton).Sample(c, c.Duration()/3)
		c.Mask()
	}
	d.Features()

	c := d.New(1)
	c.SetGroundFunc(func(at mgl32.Vec3) (layers.Ground, bool) { return layers.Ground{Height: at.X() / 10}, true })
	presenter := poise.NewPresenter(c)
	monkey := statetest.NewMonkey(d, 1)
	for _, action := range d.Actions()[:min(len(d.Actions()), 1)] {
		_, _ = c.Play(action, layers.PlayOptions{})
	}
	for range 8 {
		require.NoError(t, c.Tick(150*time.Millisecond))
		matrices := presenter.Pose().Matrices(nil)
		for i := range m.Skins {
			m.Skins[i].Matrices(nil, matrices)
		}
		if len(d.Actions()) > 0 {
			_ = monkey.Poke(c) // The character may lack what a command needs.
		}
	}
	bytesOf(t, c)
	return true
}

// overwritten returns a sealed file with some bytes written over a section, or put into it.
func overwritten(seed, section uint8, at uint32, patch []byte, inserts bool) []byte {
	all := compiledSeeds()[int(seed)%len(compiledSeeds())]
	return all.with(all[int(section)%len(all)].name, func(s *compiledSection) {
		from := int(at % uint32(len(s.data)))
		to := min(from+len(patch), len(s.data))
		if inserts {
			to = from + 1
		}
		s.data = slices.Replace(s.data, from, to, patch...)
	})
}

func TestDamageBehindTheChecksumNeverPanics(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	outcomes := map[bool]int{}
	for range 160 {
		patch := []byte{byte(random.IntN(256) >> random.IntN(8))}
		outcomes[useCompiled(t, overwritten(byte(random.IntN(2)), byte(random.IntN(256)), random.Uint32(), patch, false))]++
	}
	assert.Greater(t, outcomes[true], 20, "some damage only changes a name or a number")
	assert.Greater(t, outcomes[false], 20)
}

func FuzzCompiledSection(f *testing.F) {
	for section := range compiledSeeds()[0] {
		f.Add(uint8(section%len(compiledSeeds())), uint8(section), uint32(section), []byte{2}, false)
	}
	f.Fuzz(func(t *testing.T, seed, section uint8, at uint32, patch []byte, inserts bool) {
		useCompiled(t, overwritten(seed, section, at, patch, inserts))
	})
}

// This one reaches the list of sections too, and changes many at once.
func FuzzCompiledFile(f *testing.F) {
	f.Add(compiledSeeds()[0].sealed(1))
	f.Fuzz(func(t *testing.T, data []byte) {
		data = bytes.Clone(data)
		if end := len(data) - 4; end >= compiledHeaderSize {
			binary.LittleEndian.PutUint64(data[compiledHeaderSize-8:], uint64(len(data)))
			binary.LittleEndian.PutUint32(data[end:], crc32.ChecksumIEEE(data[:end]))
		}
		useCompiled(t, data)
	})
}
