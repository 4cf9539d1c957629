package poise

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/yamlfile"
)

// clipsFile is an entry of a character's clips.
type clipsFile struct {
	File string `yaml:",short"`
}

// readModel fills in the spec's model and what depends on it. It reports false
// if a file could not be read, since every name would then be a problem too.
func (r *reader) readModel(keys *characterFile, spec *Spec) bool {
	loaded, err := r.options.model(r.path, keys.Model)
	if r.file.Add("model", err); err != nil {
		return false
	}
	model := *loaded
	model.Clips, spec.Model = slices.Clone(model.Clips), &model
	r.readRoles(keys.Roles, &model)
	whole := true
	for i, ref := range keys.Clips {
		source, err := r.options.model(r.path, ref.File)
		if err == nil {
			var more []*anim.Clip
			more, err = clips.Bind(source, model.Skeleton)
			model.Clips = append(model.Clips, more...)
		}
		r.file.Add(problem.Index("clips", i), err)
		whole = whole && err == nil
	}
	spec.Masks, spec.Markers = r.readMasks(keys.Masks, &model), map[string][]anim.Marker{}
	for name, given := range keys.Markers {
		spec.Markers[name] = nil // An unknown clip is reported with the other names.
		if clip, err := model.Clip(name); err == nil {
			spec.Markers[name] = r.markers("markers."+name, clip, given)
		}
	}
	return whole
}

// readRoles overrides the roles that were found. "none" removes one.
func (r *reader) readRoles(v yamlfile.Value, m *clips.Model) {
	for _, pair := range v.Pairs() {
		var role anim.Role
		var name string
		pair.Value.Decode(&name)
		err, joint := role.UnmarshalText([]byte(pair.Key)), anim.NoJoint
		if err == nil && name != "none" {
			joint, err = findJoint(m.Skeleton, name)
		}
		if r.file.Add(pair.Value.Path(), err); err == nil {
			m.Humanoid.Set(role, joint)
		}
	}
}

// findJoint finds a joint by name or, where none has that name, by node index.
func findJoint(s *anim.Skeleton, name string) (anim.Joint, error) {
	joint, err := s.Find(name)
	if node, notNumber := strconv.Atoi(name); err != nil && notNumber == nil && node >= 0 && node < s.Len() {
		return s.Joint(node), nil
	}
	return joint, err
}

// readMasks reads masks as subtrees: joints or roles with their weights, or a
// list of those that weigh 1.
func (r *reader) readMasks(v yamlfile.Value, m *clips.Model) map[string]*anim.Mask {
	masks := map[string]*anim.Mask{}
	for _, mask := range v.Pairs() {
		weights := map[anim.Joint]float32{}
		add := func(path, name string, weight float32) {
			joint, err := findJoint(m.Skeleton, name)
			if role := new(anim.Role); err != nil && role.UnmarshalText([]byte(name)) == nil && m.Humanoid.Has(*role) {
				joint, err = m.Humanoid.Joint(*role), nil
			}
			if err == nil && (weight < 0 || weight > 1) {
				err = fmt.Errorf("%g is out of range: it must be from 0 to 1", weight)
			}
			r.file.Add(path, err)
			weights[joint] = weight
		}
		if mask.Value.IsMap() {
			for _, pair := range mask.Value.Pairs() {
				weight := float32(1)
				pair.Value.Decode(&weight)
				add(pair.Value.Path(), pair.Key, weight)
			}
		} else {
			for _, item := range mask.Value.Items() {
				var name string
				item.Decode(&name)
				add(item.Path(), name, 1)
			}
		}
		masks[mask.Key] = anim.SubtreeMask(m.Skeleton, weights)
	}
	return masks
}
