package anim

import (
	"math"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/files/compiled"
)

// CodeClip writes or reads a clip of a skeleton.
func (insider) CodeClip(codec *compiled.Codec, s *Skeleton, clip **Clip) {
	if codec.Reading() {
		*clip = &Clip{skeleton: s}
	}
	(*clip).code(codec)
}

func (c *Clip) code(codec *compiled.Codec) {
	codec.Text(&c.name)
	codec.Time(&c.duration)
	codec.Double(&c.frameRate, math.SmallestNonzeroFloat64, math.MaxFloat64)
	codec.Bool(&c.additive)
	codec.Bool(&c.borrowed)
	codec.Float(&c.strayed)
	codec.Need(c.strayed >= 0, "its error is negative")
	c.rooting.code(codec)
	c.codeMarkers(codec)
	c.codeCurves(codec)
	c.codeSheets(codec)
	c.codeTargets(codec)
}

// code leaves the joint to be checked where it is used, as a rooting from any other source does.
func (r *Rooting) code(codec *compiled.Codec) {
	codec.Bool(&r.Take)
	codec.Bool(&r.Follows)
	compiled.Int(codec, &r.Joint, NoJoint, math.MaxInt32)
	compiled.Int(codec, &r.Axes, 0, AxisX|AxisY|AxisZ|AxisYaw|AxisNone)
}

func (c *Clip) codeMarkers(codec *compiled.Codec) {
	var before Marker
	compiled.List(codec, "markers", &c.markers, func(m *Marker) {
		codec.Text(&m.Name)
		codec.Text(&m.ID)
		compiled.Int(codec, &m.Time, before.Time, c.duration)
		compiled.Int(codec, &m.Duration, 0, math.MaxInt64)
		codec.Bool(&m.Inherited)
		codec.Untyped(&m.Payload)
		before = *m
	})
}

func (c *Clip) codeCurves(codec *compiled.Codec) {
	compiled.List(codec, "curves", &c.curves, func(curve *Curve) {
		codec.Text(&curve.Name)
		compiled.List(codec, "keys", &curve.Keys, func(k *Key[float32]) {
			codec.Time(&k.Time)
			codec.Float(&k.Value)
		})
		codec.Fail(curve.check())
	})
}

// codeSheets also checks what no sheet can alone: that no row is in two of them, and that a
// clip that overrides has every rotation.
func (c *Clip) codeSheets(codec *compiled.Codec) {
	s := c.skeleton
	taken := map[uint32]bool{}
	rotated := 0
	compiled.List(codec, "sheets", &c.sheets, func(sheet *kernel.Sheet) {
		codeSheet(codec, s, sheet)
		rotations, linear := sheet.Tracks()
		for _, tracks := range [...][]kernel.Track{rotations, linear} {
			for _, t := range tracks {
				codec.Need(!taken[t.Pose], "it has a track that another sheet has")
				taken[t.Pose] = true
			}
		}
		rotated += len(rotations)

		times := sheet.Times()
		codec.Need(len(times) == 0 || times[len(times)-1] <= c.duration, "it is longer than its clip")
		codec.Need(len(rotations)+len(linear) > 0, "it has no tracks")
	})
	codec.Need(c.additive || rotated == s.blocks, "the rotations of some joints are missing")
}

func codeSheet(codec *compiled.Codec, s *Skeleton, sheet *kernel.Sheet) {
	var data []byte
	if !codec.Reading() {
		data = sheet.AppendStored(nil)
	}
	codec.Block(&data)
	if !codec.Reading() || codec.Failed() {
		return
	}

	read, err := kernel.ReadSheet(data, s.blocks, rowsFor(s.morphs))
	codec.Fail(err)
	if err != nil {
		return
	}
	*sheet = read

	// A sheet counts as whole rows, which is what [Clip.Animation] makes of however few bytes.
	rotations, linear := sheet.Tracks()
	codec.Spend(int64(4*len(rotations)+len(linear)) * int64(max(len(sheet.Times()), 1)) * rowBytes)
}

func (c *Clip) codeTargets(codec *compiled.Codec) {
	s := c.skeleton
	targets := c.targets()
	codec.Spend(int64(len(s.rest)) * rowBytes) // A clip costs a pose to use, however little it holds.
	seen := make([]uint8, s.Len())             // A bit for each property.
	compiled.List(codec, "keyed", &targets, func(t *target) {
		compiled.Int(codec, &t.joint, 0, Joint(s.Len()-1))
		compiled.Int(codec, &t.property, Translation, Weights)
		codec.Need(seen[t.joint]&(1<<t.property) == 0, "it is repeated")
		codec.Need(t.property != Weights || len(s.Morphs(t.joint)) > 0, "its joint has no morph targets")
		seen[t.joint] |= 1 << t.property
	})
	if codec.Reading() && !codec.Failed() {
		c.setTargets(targets)
		codec.Afford(c.mostMorphBytes())
	}
}

// mostMorphBytes bounds the largest channel of morph weights that [Clip.Animation] makes. Every one
// of a joint's weights gets a key at every time of each sheet that has any of them.
func (c *Clip) mostMorphBytes() (most int64) {
	s := c.skeleton
	if s.morphs == 0 {
		return 0
	}

	places := c.places()
	for j, info := range s.joints {
		counted := map[*kernel.Sheet]bool{nil: true}
		times := 0
		for morph := range info.morphs {
			row, _ := s.cell(Joint(j), Weights, morph)
			if sheet := places[row].sheet; !counted[sheet] {
				counted[sheet] = true
				times += len(sheet.Times())
			}
		}
		most = max(most, 4*int64(times)*int64(len(info.morphs)))
	}
	return most
}
