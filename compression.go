package poise

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/problem"
)

// compressionFile is the keys of a character's compression.
type compressionFile struct {
	Error        float64 `yaml:",short"`
	Shell, Morph *float64
}

// readCompression compresses the clips of a model that has its scale, and all of them.
func (r *reader) readCompression(keys *compressionFile, m *clips.Model) {
	written, err := keys.compression()
	r.file.Add("compression", err)
	how := cmp.Or(r.options.Compression, written)
	if err != nil || how == (anim.Compression{}) {
		return
	}

	m.Clips, r.spec.supply, err = compressClips(m.Skeleton, m.Clips, how)
	r.file.Add("compression", err)
}

// compression returns what the keys ask for, which is nothing if they are nil.
func (keys *compressionFile) compression() (anim.Compression, error) {
	if keys == nil {
		return anim.Compression{}, nil
	}
	if keys.Error == 0 {
		return anim.Compression{}, errors.New("it needs an error of more than 0, in millimetres, as in compression: 1")
	}

	var problems problem.List
	given := func(key string, value *float64) float64 {
		if value == nil {
			return 0
		}
		if *value == 0 { // In Go, that would mean the default.
			problems.Addf(key, "it must be more than 0")
		}
		return *value
	}
	how := anim.Compression{Error: keys.Error, Shell: given("shell", keys.Shell), Morph: given("morph", keys.Morph)}
	problems.Add("", how.Validate())
	return how, problems.Err()
}

// compress gives a spec that asks for it compressed copies of its model and its clips.
func (spec *Spec) compress() error {
	how := spec.Compression
	if how == (anim.Compression{}) || spec.Model == nil || spec.Model.Skeleton == nil {
		return nil
	}

	model := *spec.Model
	all, supply, err := compressClips(model.Skeleton, slices.Concat(model.Clips, spec.Clips), how)
	own := len(model.Clips)
	model.Clips = all[:own:own]
	spec.Model = &model
	spec.Clips = all[own:]
	spec.supply = supply
	return err
}

// compressClips returns the clips compressed, and the call that tells a library of them what they
// were made from. After an error it returns them as they were.
func compressClips(s *anim.Skeleton, originals []*anim.Clip, how anim.Compression) ([]*anim.Clip, func(*clips.Library), error) {
	if err := how.Validate(); err != nil {
		return originals, nil, err
	}

	compress := func(c *anim.Clip) (*anim.Clip, error) { return anim.Compress(s, c, how) }
	all := make([]*anim.Clip, len(originals))
	for i, c := range originals {
		var err error
		if all[i], err = compress(c); err != nil {
			return originals, nil, fmt.Errorf("clip %d: %w", i, err)
		}
	}
	return all, func(lib *clips.Library) { backstage.Of(lib).UseOriginals(originals, compress) }, nil
}
