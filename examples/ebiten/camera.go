package main

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// focal is the distance to the screen, in its heights.
const focal = 1.4

// camera circles a point that trails the character.
type camera struct {
	size          float32 // The rig's, which every length here is in proportion to.
	yaw, distance float32
	ground        mgl32.Vec3 // Below what it looks at.

	eye, right, up, ahead mgl32.Vec3
}

func newCamera(size float32) camera {
	c := camera{size: size, yaw: 0.5, distance: 2 * size}
	c.follow(mgl32.Vec3{}, 0)
	return c
}

func (c *camera) orbit(turn, retreat float32, elapsed time.Duration) {
	seconds := float32(elapsed.Seconds())
	c.yaw += 1.5 * turn * seconds
	c.distance = mgl32.Clamp(c.distance*(1+retreat*seconds), c.size, 6*c.size)
}

func (c *camera) follow(position mgl32.Vec3, elapsed time.Duration) {
	caughtUp := float32(1 - math.Exp(-2*elapsed.Seconds()))
	c.ground = c.ground.Add(position.Sub(c.ground).Mul(caughtUp))

	turn := mgl32.Rotate3DY(c.yaw).Mul3(mgl32.Rotate3DX(-0.28))
	c.right = turn.Col(0)
	c.up = turn.Col(1)
	c.ahead = turn.Col(2).Mul(-1)
	c.eye = c.ground.Add(mgl32.Vec3{0, 0.38 * c.size, 0}).Sub(c.ahead.Mul(c.distance))
}

// project returns a point's pixel in the window, and one over its depth, which
// is linear across a triangle on the screen. That is 0 for a point too near to draw.
func (c *camera) project(p mgl32.Vec3) (x, y, nearness float32) {
	p = p.Sub(c.eye)
	depth := p.Dot(c.ahead)
	if depth < c.size/20 {
		return 0, 0, 0
	}
	scale := focal * height / depth
	return width/2 + scale*p.Dot(c.right), height/2 - scale*p.Dot(c.up), 1 / depth
}

// pick returns the ground under a pixel, or where that is far off, a point in the air.
func (c *camera) pick(x, y int) mgl32.Vec3 {
	across := c.right.Mul(float32(x - width/2))
	above := c.up.Mul(float32(height/2 - y))
	ray := c.ahead.Mul(focal * height).Add(across).Add(above).Normalize()

	reach := c.distance + 3*c.size
	if ray.Y() < 0 {
		reach = min(reach, -c.eye.Y()/ray.Y())
	}
	return c.eye.Add(ray.Mul(reach))
}
