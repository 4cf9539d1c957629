package clips

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/gltfdoc"
)

// LookAt is how a VRM avatar's eyes follow a target.
type LookAt struct {
	_            struct{}
	ByExpression bool       // Whether expressions move the eyes, and not joints.
	Offset       mgl32.Vec3 // The point that both eyes see from, in the head's own space.

	// Inner is towards the nose. Expressions move both eyes at once, and go by Outer for either side.
	Inner, Outer, Down, Up RangeMap
}

// RangeMap turns a target's angle from the face into an eye's. The result grows evenly,
// and stays at Output for angles past Input.
type RangeMap struct {
	_      struct{}
	Input  float64 // In degrees.
	Output float64 // Degrees for a joint, or the weight of an expression.
}

// LookAt returns what a VRM file says of its eyes, or false for a model that says nothing.
func (m *Model) LookAt() (LookAt, bool) {
	if m.lookAt == nil {
		return LookAt{}, false
	}
	return *m.lookAt, true
}

// usualOffset stands in for an offset that a file leaves out.
var usualOffset = mgl32.Vec3{0, 0.06, 0}

// readLookAt returns nil if the file has no look-at, or a faulty one.
func (l *loader) readLookAt() (lookAt *LookAt) {
	extensions := l.Root.Get("extensions")

	// An extension that is no object has had its warning, from the roles.
	member := func(extension, key string) (v *gltfdoc.Value, exists bool) {
		if _, isObject := extensions.Get(extension).Raw().(map[string]any); !isObject {
			return nil, false
		}
		v = extensions.Get(extension).Get(key)
		return v, v.Exists()
	}
	if v, exists := member("VRMC_vrm", "lookAt"); exists {
		lookAt = readNewLookAt(v)
	} else if v, exists := member("VRM", "firstPerson"); exists {
		lookAt = readOldLookAt(v)
	}

	if l.Failed() {
		return nil
	}
	return lookAt
}

func readNewLookAt(v *gltfdoc.Value) *LookAt {
	a := &LookAt{ByExpression: v.Get("type").Text() == "expression", Offset: usualOffset}
	v.Get("offsetFromHeadBone").Floats(a.Offset[:])

	read := func(key string) RangeMap {
		return a.readRangeMap(v.Get(key).Get("inputMaxValue"), v.Get(key).Get("outputScale"))
	}
	a.Inner = read("rangeMapHorizontalInner")
	a.Outer = read("rangeMapHorizontalOuter")
	a.Down = read("rangeMapVerticalDown")
	a.Up = read("rangeMapVerticalUp")
	return a
}

// readOldLookAt reads the firstPerson of VRM 0.x. Its maps' curves count as straight,
// as they do when an avatar is migrated to 1.0.
func readOldLookAt(v *gltfdoc.Value) *LookAt {
	a := &LookAt{ByExpression: v.Get("lookAtTypeName").Text() == "BlendShape"}
	for i, axis := range []string{"x", "y", "z"} {
		a.Offset[i] = v.Get("firstPersonBoneOffset").Get(axis).FloatOr(usualOffset[i])
	}
	a.Offset[2] = -a.Offset[2] // It is written in Unity's left-handed axes.

	read := func(key string) RangeMap { return a.readRangeMap(v.Get(key).Get("xRange"), v.Get(key).Get("yRange")) }
	a.Inner = read("lookAtHorizontalInner")
	a.Outer = read("lookAtHorizontalOuter")
	a.Down = read("lookAtVerticalDown")
	a.Up = read("lookAtVerticalUp")
	return a
}

const leastLookAtInput = 0.01 // At 0 the map is a step, which this is as good as.

func (a *LookAt) readRangeMap(input, output *gltfdoc.Value) RangeMap {
	usualOutput := float32(10)
	if a.ByExpression {
		usualOutput = 1
	}
	return RangeMap{Input: max(float64(input.FloatOr(90)), leastLookAtInput), Output: float64(output.FloatOr(usualOutput))}
}
