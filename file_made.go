package poise

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/roles"
	"github.com/poise/poise/internal/yamlfile"
)

// cutFile is an entry of a character's cuts.
type cutFile struct {
	Clip                 string `yaml:",short"`
	From, To             time.Duration
	Speed                *float64
	Loop, Reverse, Still bool
}

// rootMotionFile is an entry of a character's rootMotion.
type rootMotionFile struct {
	Joint    string
	Axes     []axis
	Recentre bool
}

// axis is the number of one of the bits of [anim.Axes].
type axis uint8

var axisNames = []string{"x", "y", "z", "yaw"}

func (a axis) String() string { return names.Of(a, axisNames) }

func (a *axis) UnmarshalText(text []byte) error { return names.Parse(a, "axis", text, axisNames) }

// maker adds to a model the clips that are made from its others.
type maker struct {
	*reader
	model    *clips.Model
	waiting  []yamlfile.Pair // The entries of rootMotion whose clips have not been seen.
	uncurved []yamlfile.Pair // Those of curves.

	markers map[string][]markerFile
	placed  map[string][]anim.Marker // Those of them whose clips have been seen.
}

// readMadeClips adds the cuts and then the mirror images, and reports whether it could.
// Each clip gets its rootMotion entry, its curves and its markers before anything is made from it.
func (r *reader) readMadeClips(keys *characterFile, model *clips.Model, placed map[string][]anim.Marker) bool {
	m := maker{
		reader:   r,
		model:    model,
		waiting:  keys.RootMotion.Pairs(),
		uncurved: keys.Curves.Pairs(),
		markers:  keys.Markers,
		placed:   placed,
	}
	m.root()
	m.curve()
	if !m.makeAll(keys.Cuts, m.cut) || !m.makeAll(keys.Mirror, m.mirror) {
		return false
	}

	for _, pair := range slices.Concat(m.waiting, m.uncurved) {
		_, err := model.Clip(pair.Key)
		r.file.Add(pair.Value.Path(), err)
	}
	return true
}

// makeAll adds a clip for each of a map's keys, and reports whether it could.
func (m *maker) makeAll(v yamlfile.Value, makeOne func(yamlfile.Pair) (*anim.Clip, error)) bool {
	whole := true
	for _, pair := range v.Pairs() {
		c, err := makeOne(pair)
		if slices.ContainsFunc(m.model.Clips, func(c *anim.Clip) bool { return c.Name() == pair.Key }) {
			err = fmt.Errorf("there is a clip %q already; the key is the new name, and its value gives the clip to start from", pair.Key)
		}
		if err != nil {
			m.file.Add(pair.Value.Path(), adviseKeys(err))
			whole = false
			continue
		}
		m.model.Clips = append(m.model.Clips, m.withoutOverridden(c))
		m.root()
		m.curve()
	}
	return whole
}

// source returns a clip to make another from, with the markers that the file gives it.
func (m *maker) source(name string) (*anim.Clip, error) {
	c, err := m.model.Clip(name)
	if err != nil {
		return nil, err
	}

	m.placeMarkers(m.markers, m.model, m.placed)
	marked := c
	for _, key := range slices.Sorted(maps.Keys(m.placed)) {
		if owner, _ := m.model.Clip(key); owner != c {
			continue
		}
		for _, marker := range m.placed[key] {
			marker.Inherited = true
			if with, err := marked.WithMarkers(marker); err == nil { // A bad one is reported with its own clip.
				marked = with
			}
		}
	}
	return marked, nil
}

// withoutOverridden drops the inherited markers of a new clip whose names the file gives it too.
func (m *maker) withoutOverridden(c *anim.Clip) *anim.Clip {
	overridden := func(marker anim.Marker) bool {
		sameName := func(own markerFile) bool { return own.Name == marker.Name }
		return marker.Inherited && slices.ContainsFunc(m.markers[c.Name()], sameName)
	}
	return c.WithoutMarkers(overridden)
}

func (m *maker) mirror(pair yamlfile.Pair) (*anim.Clip, error) {
	var name string
	pair.Value.Decode(&name)
	c, err := m.source(name)
	if err != nil {
		return nil, err
	}
	return clips.Mirror(m.model, c, pair.Key)
}

func (m *maker) cut(pair yamlfile.Pair) (*anim.Clip, error) {
	var keys cutFile
	pair.Value.Decode(&keys)
	if keys.Clip == "" && keys.Still {
		return anim.Bake(m.model.Skeleton, anim.Animation{Name: pair.Key})
	}
	if keys.Clip == "" {
		return nil, errors.New("clip is required: it names the clip to cut from")
	}
	c, err := m.source(keys.Clip)
	if err != nil {
		return nil, err
	}

	options := clips.CutOptions{From: keys.From, To: keys.To, Loop: keys.Loop, Reverse: keys.Reverse, Still: keys.Still}
	if keys.Speed != nil {
		if *keys.Speed <= 0 {
			return nil, errors.New("speed must be above 0; reverse plays a cut backwards, and still holds it")
		}
		options.Speed = *keys.Speed
	}
	return clips.Cut(m.model, c, pair.Key, options)
}

// root applies the waiting entries of rootMotion whose clips the model now has.
func (m *maker) root() {
	m.waiting = slices.DeleteFunc(m.waiting, func(pair yamlfile.Pair) bool {
		c, err := m.model.Clip(pair.Key)
		if err != nil {
			return false
		}
		m.model.Clips[slices.Index(m.model.Clips, c)] = c.WithRooting(m.rooting(pair.Value, c.Rooting()))
		return true
	})
}

// rooting reads an entry of rootMotion over what its clip has.
func (m *maker) rooting(v yamlfile.Value, rooting anim.Rooting) anim.Rooting {
	var keys rootMotionFile
	v.Decode(&keys)
	rooting.Take = rooting.Take || keys.Recentre

	if keys.Joint != "" {
		joint, err := roles.FindJointOrRole(m.model.Skeleton, &m.model.Humanoid, keys.Joint)
		m.file.Add(v.Path()+".joint", err)
		if err == nil {
			rooting.Follows = true
			rooting.Joint = joint
		}
	}
	if keys.Axes != nil {
		rooting.Axes = anim.AxisNone
		for _, a := range keys.Axes {
			rooting.Axes |= 1 << a
		}
	}
	return rooting
}

// curve gives their curves to the clips of waiting entries that the model now has.
func (m *maker) curve() {
	m.uncurved = slices.DeleteFunc(m.uncurved, func(entry yamlfile.Pair) bool {
		c, err := m.model.Clip(entry.Key)
		if err != nil {
			return false
		}

		place := slices.Index(m.model.Clips, c)
		for _, pair := range entry.Value.Pairs() {
			with, err := m.model.Clips[place].WithCurves(readCurve(pair, c.Duration()))
			m.file.Add(pair.Value.Path(), err)
			if err == nil {
				m.model.Clips[place] = with
			}
		}
		return true
	})
}

// readCurve reads a number that holds throughout a clip, or a list of times with values.
func readCurve(pair yamlfile.Pair, length time.Duration) anim.Curve {
	curve := anim.Curve{Name: pair.Key}
	if !pair.Value.IsList() {
		curve.Keys = make([]anim.Key[float32], 1)
		pair.Value.Decode(&curve.Keys[0].Value)
		return curve
	}

	for _, item := range pair.Value.Items() {
		var numbers [2]float64
		item.Decode(&numbers)
		at := exact.Authored(numbers[0])

		// Lengths that were read off a report are rounded.
		if at > length+10*time.Millisecond {
			item.Add(fmt.Errorf("%g s is past the end of the clip, which is %g s long", numbers[0], exact.Seconds(length)))
		}
		curve.Keys = append(curve.Keys, anim.Key[float32]{Time: at, Value: float32(numbers[1])})
	}
	return curve
}
