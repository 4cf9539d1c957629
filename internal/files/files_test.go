package files

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// endless is a file system whose files claim a size, and repeat a text for ever.
type endless struct {
	fs.File
	text string
	size int
	read int
}

func (e *endless) Open(name string) (file fs.File, err error) {
	e.File, err = fstest.MapFS{name: {Data: make([]byte, e.size)}}.Open(name)
	return e, err
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.read+i)%len(e.text)]
	}
	e.read += len(p)
	return len(p), nil
}

func TestRefusedFilesAreNotReadWhole(t *testing.T) {
	const tooLarge = "f: over the limit of 1000 bytes in a YAML file; raise it with --max-text-bytes on the command line, or in a Go program's options"
	for _, c := range []struct {
		file endless
		want string
		most int
	}{
		{endless{text: "a", size: 1001}, tooLarge, Head},
		{endless{text: "a"}, tooLarge, 1000 + Head}, // A pipe.
		{endless{text: "PK\x03\x04", size: 5000}, "f: this is a zip archive; unpack it and name the file inside", Head},
	} {
		_, err := Read(&c.file, "f", TextBytes, Limits{TextBytes: 1000})
		assert.EqualError(t, err, c.want)
		assert.LessOrEqual(t, c.file.read, c.most)
	}
}

func TestAFileMayReachTheLimit(t *testing.T) {
	for _, size := range []int{1, Head, 1000} {
		data, err := Read(fstest.MapFS{"f": {Data: make([]byte, size)}}, "f", Bytes, Limits{Bytes: int64(size)})
		require.NoError(t, err)
		assert.Len(t, data, size)
	}
}
