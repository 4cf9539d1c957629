package clips

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/gltfdoc"
)

// Options adjusts loading. The zero value suits most files.
type Options struct {
	// Root is a wider folder in which [Load] may read the model's buffers, for
	// URIs such as "../shared.bin". Empty allows only the model's own folder.
	Root string
	// Files is where [Decode] finds buffers that are separate files. With nil,
	// needing one is an error.
	Files fs.FS
	// MaxBytes limits the sum of the file, its buffers, the data decoded from
	// them and the baked frames. Zero means 1 GiB.
	MaxBytes int64
	// TrimLeadIn moves each clip's first key to time 0. Without it, a clip that
	// starts late, as on Blender's frame 1, holds its first pose until then.
	TrimLeadIn bool
	// Meshes also reads triangles into [Model.Meshes]. A mesh that cannot be
	// read is left out with a warning.
	Meshes bool
}

func (o *Options) limit() int64 { return cmp.Or(o.MaxBytes, 1<<30) }

// Load reads a glTF 2.0 file, JSON or binary, VRM and VRMA included, and bakes
// its clips. An error names the file and the JSON path at fault.
func Load(path string, opts Options) (*Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	dir, _ := filepath.Split(path) // Unlike Dir, this leaves "link/.." for the system to resolve.
	return loadFile(file, path, gltfdoc.OnDisk(cmp.Or(dir, "."), opts.Root), opts)
}

// LoadFS is [Load] from a file system. Buffers may lie anywhere inside it.
func LoadFS(fsys fs.FS, name string, opts Options) (*Model, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	return loadFile(file, name, gltfdoc.InFS(fsys, path.Dir(name)), opts)
}

// Decode is [Load] from memory. The model keeps no reference to data.
func Decode(data []byte, opts Options) (*Model, error) {
	return decode(data, gltfdoc.InFS(opts.Files, "."), opts)
}

func loadFile(file fs.File, name string, open gltfdoc.Opener, opts Options) (*Model, error) {
	defer file.Close()
	data, err := readWithin(file, opts.limit())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	m, err := decode(data, open, opts)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

// readWithin reads a whole file, or just enough to show that it passes limit.
func readWithin(file fs.File, limit int64) ([]byte, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("this is a folder, not a glTF file")
	case info.Size() > limit:
		return nil, gltfdoc.TooLarge(limit)
	}
	data := bytes.NewBuffer(make([]byte, 0, max(info.Size(), 0)+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, min(limit, math.MaxInt64-1)+1))
	return data.Bytes(), err
}

// loader turns one document into a model.
type loader struct {
	*gltfdoc.Document
	opts     Options
	nodes    *gltfdoc.Value
	skeleton *anim.Skeleton
}

func decode(data []byte, open gltfdoc.Opener, opts Options) (*Model, error) {
	doc, err := gltfdoc.Parse(data, open, opts.limit())
	if err != nil {
		return nil, err
	}
	l := &loader{Document: doc, opts: opts, nodes: doc.Root.Get("nodes")}
	if l.skeleton = l.readSkeleton(); l.Failed() {
		return nil, l.Err()
	}
	m := &Model{Skeleton: l.skeleton}
	for _, v := range l.Root.Get("skins").Items() {
		m.Skins = append(m.Skins, l.readSkin(v))
	}
	for _, v := range l.Root.Get("animations").Items() {
		m.Clips = append(m.Clips, l.readClip(v))
	}
	if l.Failed() {
		return nil, l.Err()
	}
	l.readHumanoid(m)
	if opts.Meshes {
		m.Meshes = l.readMeshes(m.Skins)
	}
	for _, w := range l.Warnings {
		m.Warnings = append(m.Warnings, Warning{w.Path, w.Err.Error()})
	}
	if l.Failed() {
		return nil, l.Err()
	}
	return m, nil
}

func (l *loader) node(j anim.Joint) *gltfdoc.Value { return l.nodes.At(l.skeleton.Node(j)) }

// joint returns the joint for a required node index, or [anim.NoJoint].
func (l *loader) joint(ref *gltfdoc.Value) anim.Joint {
	if node := ref.Index(l.nodes); node >= 0 {
		return l.skeleton.Joint(node)
	}
	return anim.NoJoint
}
