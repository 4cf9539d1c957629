package main

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/layers"
)

// The level is a floor, with a flight of stairs that climbs along +Z to a terrace with sheer sides.
const (
	stairsFrom   = 6
	stepDepth    = 0.28
	stepRise     = 0.17
	stepCount    = 6
	terraceWidth = 4
)

// heightAt stands in for a ray cast down through the level.
func heightAt(at mgl32.Vec3) float32 {
	if math.Abs(float64(at.X())) > terraceWidth/2 {
		return 0
	}
	climbed := math.Ceil((float64(at.Z()) - stairsFrom) / stepDepth)
	return float32(min(max(climbed, 0), stepCount) * stepRise)
}

func groundAt(at mgl32.Vec3) (layers.Ground, bool) { return layers.Ground{Height: heightAt(at)}, true }

// levelKey describes the level to a scenario. A recording has only the heights that the character
// asked for, and the motion report and the picture need the rest.
func levelKey() string {
	return fmt.Sprintf("ground: {from: %v, step: %v, rise: %v, steps: %v, width: %v}\n",
		stairsFrom, stepDepth, stepRise, stepCount, terraceWidth)
}

// dummy is an upright cylinder to practise on, which slides away when it is struck.
type dummy struct {
	position, velocity mgl32.Vec3
	hits               int
}

const (
	dummyRadius = 0.25
	dummyHeight = 1.7
	dummyDrag   = 8 // A blow moves it by its speed over this.
)

// touches reports whether any of a blade is inside the dummy.
func (d *dummy) touches(hilt, tip mgl32.Vec3) bool {
	const pieces = 16
	for i := range pieces + 1 {
		at := hilt.Add(tip.Sub(hilt).Mul(float32(i) / pieces)).Sub(d.position)
		if flat(at).Len() < dummyRadius && at.Y() > 0 && at.Y() < dummyHeight {
			return true
		}
	}
	return false
}

func (d *dummy) strike(from mgl32.Vec3) {
	d.hits++
	d.velocity = toward(from, d.position).Mul(6)
}

func (d *dummy) slide(seconds float32) {
	d.position = d.position.Add(d.velocity.Mul(seconds))
	d.velocity = d.velocity.Mul(max(1-dummyDrag*seconds, 0))
}

func flat(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v.X(), 0, v.Z()} }

// limited returns a vector, shortened if it is over a length.
func limited(v mgl32.Vec3, length float32) mgl32.Vec3 {
	if v.Len() <= length {
		return v
	}
	return v.Mul(length / v.Len())
}

// toward returns the level direction from one place to another, or zero if there is none.
func toward(from, to mgl32.Vec3) mgl32.Vec3 { return limited(flat(to.Sub(from)).Mul(1e3), 1) }

func yawOf(v mgl32.Vec3) float32 { return float32(math.Atan2(float64(v.X()), float64(v.Z()))) }
