package clips_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
)

func literal(text string) func(*document) []byte {
	return func(*document) []byte { return []byte(text) }
}

func TestContainers(t *testing.T) {
	padded := func(pad string) func(*document) []byte {
		return func(d *document) []byte {
			return glb(chunk("JSON", append(d.bare(), strings.Repeat(pad, 5000)...)), chunk("BIN\x00", append(d.bin, 0, 0, 0)))
		}
	}
	runCases(t, []loadCase{
		{name: "JSON"},
		{name: "GLB", file: (*document).glb},
		{name: "byte order mark", file: func(d *document) []byte { return append([]byte("\xef\xbb\xbf"), d.json()...) }},
		{name: "padded with spaces", file: padded(" ")},
		{name: "padded with NUL", file: padded("\x00")},
		{name: "padding outside the length", file: func(d *document) []byte {
			text := d.bare()
			return glb(chunk("JSON", append(text, "    "[:(5-len(text)%4)%4]...)), []byte("   "), chunk("BIN\x00", d.bin))
		}},
		{name: "padding after the last chunk", file: func(d *document) []byte {
			return glb(chunk("JSON", d.bare()), chunk("BIN\x00", d.bin), []byte("\x00 \x00"))
		}},
		{name: "unknown chunk", file: func(d *document) []byte {
			return glb(chunk("JSON", d.bare()), chunk("XTRA", []byte("1234")), chunk("BIN\x00", d.bin))
		}},
		{name: "no JSON chunk", file: func(d *document) []byte { return glb(chunk("BIN\x00", d.bin)) }, err: "GLB: there is no JSON chunk"},
		{name: "chunk of 4 GB", file: func(*document) []byte { return glb([]byte("\xf0\xff\xff\xffJSON{}")) }, err: "GLB: chunk 0 is truncated"},
		{name: "GLB 1", file: literal("glTF\x01\x00\x00\x00\x0c\x00\x00\x00"), err: "GLB: container version 1"},
		{name: "empty", file: literal(""), err: "the file holds no JSON"},
		{name: "FBX", file: literal("Kaydara FBX Binary"), err: "this is an FBX file"},
		{name: "UTF-16 with no mark", file: literal("{\x00}\x00"), err: "not a glTF file"},
		{name: "LFS pointer", file: literal("version https://git-lfs.github.com/spec/v1"), err: "this is a Git LFS pointer"},
		{name: "bad syntax", file: literal("{\n \"a\": NaN}"), err: "JSON line 2, column 7: invalid character 'N'"},
		{name: "cut JSON", file: literal(`{"asset":`), err: "JSON line 1, column 9: the text is truncated"},
		{name: "two documents", file: literal(`{}{}`), err: "JSON line 1, column 2: more text"},
		{name: "Latin-1 name", file: func(d *document) []byte { return bytes.Replace(d.json(), []byte("tip"), []byte("t\xeate"), 1) },
			warns: []string{"asset: the JSON is not valid UTF-8"}},
	})
}

func TestEveryTruncationOfAGLBFails(t *testing.T) {
	data := newDocument().glb()
	for n := 4; n < len(data); n++ {
		_, err := clips.Decode(data[:n], clips.Options{})
		require.ErrorContains(t, err, "truncated", "%d bytes", n)
	}
}

func TestVersionsAndExtensions(t *testing.T) {
	runCases(t, []loadCase{
		{name: "later minor version", set: []string{"asset.version", `"2.1"`, "asset.minVersion", `"2.0"`}},
		{name: "no version", set: []string{"asset", "null"}, err: "asset.version: a value is required"},
		{name: "version 1", set: []string{"asset.version", `"1.0"`}, err: `asset.version: version "1.0" is not supported`},
		{name: "version 20", set: []string{"asset.version", `"20.0"`}, err: `asset.version: version "20.0"`},
		{name: "version in words", set: []string{"asset.version", `"two"`}, err: `asset.version: "two" is not a version`},
		{name: "needs 2.1", set: []string{"asset.minVersion", `"2.1"`}, err: "asset.minVersion: the file needs glTF 2.1"},
		{name: "needs 3.0", set: []string{"asset.minVersion", `"3.0"`}, err: "asset.minVersion: the file needs glTF 3.0"},
		{name: "appearance and geometry", set: []string{"extensionsRequired",
			`["KHR_materials_unlit","EXT_texture_webp","KHR_draco_mesh_compression","KHR_mesh_quantization","KHR_meshopt_compression"]`}},
		{name: "springs, physics and sound", set: []string{"extensionsRequired",
			`["VRMC_springBone_extended_collider","KHR_physics_rigid_bodies","KHR_audio_emitter","OMI_seat","MSFT_lod"]`}},
		{name: "unknown, on a material", set: []string{"extensionsRequired", `["ACME_fur"]`, "materials", `[{"extensions":{"ACME_fur":{}}}]`}},
		{name: "unknown, on a node too", err: "extensionsRequired[0]: the file requires", set: []string{
			"extensionsRequired", `["ACME_fur"]`, "materials", `[{"extensions":{"ACME_fur":{}}}]`, "nodes[0].extensions.ACME_fur", "{}"}},
		{name: "unknown but optional", set: []string{"extensionsUsed", `["ACME_bones"]`}},
		{name: "unknown from a known vendor", set: []string{"extensionsRequired", `["KHR_node_bones"]`}, err: "extensionsRequired[0]: the file requires"},
		{name: "unknown and required", set: []string{"extensionsRequired", `["VRM","ACME_bones"]`},
			err: `extensionsRequired[1]: the file requires the unknown extension "ACME_bones"`},
	})
}

func TestJSONValues(t *testing.T) {
	runCases(t, []loadCase{
		{name: "integers spelled as floats", set: []string{sampler0 + ".output", "1.0", "accessors[1].componentType", "5.126e3", "accessors[1].count", "20e-1"}},
		{name: "extras of any type", edit: (*document).morphs, set: []string{
			"extras", "1e999", "nodes[0].extras", `"text"`, "meshes[0].extras", "[null]", "meshes[0].primitives[0].extras", `{"targetNames":7}`}},
		{name: "fraction as index", set: []string{sampler0 + ".output", "0.5"}, err: sampler0 + ".output: want a whole number"},
		{name: "string as index", set: []string{sampler0 + ".output", `"1"`}, err: sampler0 + `.output: want a number, not the string "1"`},
		{name: "null node", set: []string{"nodes[1]", "null"}, err: "nodes[1]: a value is required"},
		{name: "object for array", set: []string{"nodes", "{}"}, err: "nodes: want an array, not an object"},
		{name: "no nodes", set: []string{"nodes", "[]"}, err: "nodes: the file has no nodes"},
	})
}

func TestBuffers(t *testing.T) {
	// beside refers by uri to the buffer, stored under a name.
	beside := func(uri, name string) func(*document) {
		return func(d *document) {
			d.set("buffers[0].uri", strconv.Quote(uri))
			d.opts.Files = fstest.MapFS{name: {Data: d.bin}}
		}
	}
	linkedTo := func(target string) func(*document) {
		return func(d *document) {
			beside("link", "a.bin")(d)
			d.opts.Files.(fstest.MapFS)["link"] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	const uri = "buffers[0].uri: "
	runCases(t, []loadCase{
		{name: "gltf-buffer", edit: func(d *document) { d.embed("application/gltf-buffer") }},
		{name: "other media type", edit: func(d *document) { d.embed("text/plain;charset=utf-8") }},
		{name: "no media type", edit: func(d *document) { d.embed("") }},
		{name: "bad base64", set: []string{"buffers[0].uri", `"data:;base64,@@"`}, err: uri + "the data URI is damaged"},
		{name: "backslashes", edit: beside(`sub\a.bin`, "sub/a.bin")},
		{name: "decoded once", edit: beside("a%20b%2520.bin", "a b%20.bin")},
		{name: "stray percent", edit: beside("100%.bin", "100%.bin")},
		{name: "cleaned", edit: beside("./sub/../a.bin", "a.bin")},
		{name: "leaves the root", edit: beside("%2e%2e/a.bin", "a.bin"), err: uri + `"%2e%2e/a.bin": the file is outside`},
		{name: "absolute", edit: beside("/a.bin", "a.bin"), err: uri + `"/a.bin": an absolute path`},
		{name: "drive letter", edit: beside("C:/a.bin", "a.bin"), err: uri + `"C:/a.bin": an absolute path`},
		{name: "escaped backslash", edit: beside("sub%5Ca.bin", `sub\a.bin`), err: uri + `"sub%5Ca.bin": an escaped backslash`},
		{name: "link to an absolute path", edit: linkedTo("/a.bin"), err: uri + `"link": the file is outside`},
		{name: "link to itself", edit: linkedTo("link"), err: uri + `"link": there are too many symbolic links`},
		{name: "link inside", edit: linkedTo("a.bin")},
		{name: "scheme", edit: beside("file:a.bin", "a.bin"), err: uri + `"file:a.bin": the scheme "file"`},
		{name: "folder", edit: beside("sub", "sub/a.bin"), err: uri + `"sub": it is not a regular file`},
		{name: "absent", edit: beside("b.bin", "a.bin"), err: uri + `"b.bin": file does not exist`},
		{name: "no file system", set: []string{"buffers[0].uri", `"a.bin"`}, err: uri + `"a.bin": the buffer is a separate file, and no files were given with the model`},
		{name: "no uri", set: []string{"buffers[0].uri", "null"}, err: "buffers[0]: the buffer has no uri"},
		{name: "short", set: []string{"buffers[0].byteLength", "33"}, err: "buffers[0]: the buffer has 32 bytes, but its byteLength is 33"},
		{name: "short file", edit: beside("a.bin", "a.bin"), set: []string{"buffers[0].byteLength", "4e9"}, err: "buffers[0]: the buffer has 32 bytes"},
		{name: "negative length", set: []string{"buffers[0].byteLength", "-1"}, err: "buffers[0].byteLength: want a whole number"},
		{name: "unneeded", set: []string{"buffers[1]", `{"uri":"gone.bin","byteLength":4}`, "buffers[2]", "null", "images", `[{"uri":"gone.png"},null]`}},
	})
}

// scratchTree makes wide/models, with the buffer in wide, and returns wide and a
// function that writes wide/models/m.glb as JSON with a given URI.
func scratchTree(t *testing.T) (wide string, model func(uri string) string) {
	wide, d := filepath.Join(t.TempDir(), "wide"), newDocument()
	require.NoError(t, os.MkdirAll(filepath.Join(wide, "models"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(wide, "a.bin"), d.bin, 0o600))
	return wide, func(uri string) string {
		d.set("buffers[0].uri", strconv.Quote(uri))
		path := filepath.Join(wide, "models", "m.glb")
		require.NoError(t, os.WriteFile(path, d.json(), 0o600))
		return path
	}
}

func TestRootWidensTheModelsFolder(t *testing.T) {
	for _, uri := range []string{"../a.bin", "link.bin", "up/a.bin"} {
		t.Run(uri, func(t *testing.T) {
			wide, model := scratchTree(t)
			for link, target := range map[string]string{"link.bin": filepath.Join("..", "a.bin"), "up": ".."} {
				if err := os.Symlink(target, filepath.Join(wide, "models", link)); err != nil && uri != "../a.bin" {
					t.Skip(err)
				}
			}
			path := model(uri)
			_, err := clips.Load(path, clips.Options{})
			require.ErrorContains(t, err, path+": buffers[0].uri: ")
			require.ErrorContains(t, err, "allow a wider one with --root")
			m, err := clips.Load(path, clips.Options{Root: wide})
			require.NoError(t, err)
			unchanged(t, m)

			_, err = clips.LoadFS(os.DirFS(filepath.Dir(path)), "m.glb", clips.Options{})
			require.ErrorContains(t, err, "outside the file system")
			m, err = clips.LoadFS(os.DirFS(wide), "models/m.glb", clips.Options{})
			require.NoError(t, err)
			unchanged(t, m)
		})
	}
}

func TestLoadReportsWhatIsNotAFile(t *testing.T) {
	wide, model := scratchTree(t)
	_, err := clips.Load(filepath.Join(wide, "gone.glb"), clips.Options{})
	require.ErrorIs(t, err, fs.ErrNotExist)
	_, err = clips.Load(model("gone.bin"), clips.Options{})
	require.ErrorIs(t, err, fs.ErrNotExist)
	_, err = clips.Load(wide, clips.Options{})
	require.EqualError(t, err, wide+": this is a folder, not a file")
	_, err = clips.Load(model("../a.bin"), clips.Options{Limits: clips.Limits{Bytes: 10}})
	require.ErrorContains(t, err, "over the limit of 10 bytes")
}

// trickleFS returns one byte for each read.
type trickleFS struct{ fs.FS }

type trickleFile struct{ fs.File }

func (t trickleFS) Open(name string) (fs.File, error) {
	file, err := t.FS.Open(name)
	return trickleFile{file}, err
}

func (t trickleFile) Read(p []byte) (int, error) { return iotest.OneByteReader(t.File).Read(p) }

func TestShortReads(t *testing.T) {
	m, err := clips.LoadFS(trickleFS{fstest.MapFS{"m.gltf": {Data: newDocument().glb()}}}, "m.gltf", clips.Options{})
	require.NoError(t, err)
	unchanged(t, m)

	d := newDocument()
	d.bin = append(make([]byte, 100), d.bin...)
	for _, pair := range [][2]string{{"buffers[0]", `{"uri":"a.bin","byteLength":132}`}, {"bufferViews[0].byteOffset", "100"}, {"bufferViews[1].byteOffset", "108"}} {
		d.set(pair[0], pair[1])
	}
	m, err = clips.Decode(d.json(), clips.Options{Files: trickleFS{fstest.MapFS{"a.bin": {Data: d.bin}}}})
	require.NoError(t, err)
	unchanged(t, m)
}

func TestLoadingIsRepeatable(t *testing.T) {
	d := richDocument()
	data := d.glb()
	first, err := clips.Decode(data, d.opts)
	require.NoError(t, err)
	require.NotEmpty(t, first.Warnings)
	for range 5 {
		newDocument().load(t)
		scratch := slices.Clone(data)
		again, err := clips.Decode(scratch, d.opts)
		require.NoError(t, err)
		clear(scratch)
		require.Equal(t, first, again)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, name := range []string{testassets.Quaternius, testassets.Knight} {
		b.Run(filepath.Base(name), func(b *testing.B) {
			path := testassets.Path(b, name)
			b.ReportAllocs()
			for b.Loop() {
				_, err := clips.Load(path, clips.Options{})
				assert.NoError(b, err)
			}
		})
	}
}
