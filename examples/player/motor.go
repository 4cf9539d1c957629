package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/layers"
)

// Lengths are metres, times seconds and angles radians.
const (
	acceleration = 12
	turnRate     = 9
	gravity      = 14
	jumpSpeed    = 4.6
	stepHeight   = 0.3 // Higher ground is a wall, and lower ground a fall.
	bodyRadius   = 0.25
	easing       = 20 // How quickly the root's height follows a step.
)

// motor is a kinematic character controller. It owns the root.
type motor struct {
	position, velocity mgl32.Vec3
	yaw                float32
	airborne           bool

	// The root trails the position by lag, so that it glides up and down steps.
	lag, lagSpeed float32
}

// drive speeds up towards a velocity, and turns towards a direction unless that is zero.
func (m *motor) drive(wanted, facing mgl32.Vec3, dt float32) {
	if !m.airborne {
		m.velocity = m.velocity.Add(limited(wanted.Sub(m.velocity), acceleration*dt))
	}
	if facing.Len() > 0 {
		turn := float32(math.Remainder(float64(yawOf(facing)-m.yaw), 2*math.Pi))
		m.yaw += mgl32.Clamp(turn*2*turnRate, -turnRate, turnRate) * dt
	}
}

// obey takes the motion of a state that has locked movement, in place of driving.
func (m *motor) obey(motion layers.Motion, dt float32) {
	m.velocity = mgl32.Vec3{motion.Displacement.X() / dt, m.velocity.Y(), motion.Displacement.Z() / dt}
	m.yaw += motion.Yaw
}

func (m *motor) jump() {
	m.velocity[1] = jumpSpeed
	m.airborne = true
}

// move slides along walls, and then keeps to the ground or falls.
func (m *motor) move(dt float32) {
	for _, axis := range [...]int{0, 2} {
		ahead := m.position
		ahead[axis] += m.velocity[axis]*dt + float32(math.Copysign(bodyRadius, float64(m.velocity[axis])))
		if heightAt(ahead) > m.position.Y()+stepHeight {
			m.velocity[axis] = 0
		}
	}
	m.position = m.position.Add(m.velocity.Mul(dt))

	above := m.position.Y() - heightAt(m.position)
	switch {
	case above > stepHeight || m.airborne && above > 0:
		m.airborne = true
		m.velocity[1] -= gravity * dt
	case m.airborne:
		m.airborne = false
		m.velocity[1] = 0
		m.position[1] -= above
	default:
		m.position[1] -= above
		m.lag += above
	}

	m.lagSpeed -= easing * (easing*m.lag + 2*m.lagSpeed) * dt // A critically damped spring.
	m.lag += m.lagSpeed * dt
}

func (m *motor) host() layers.Host {
	root := m.position.Add(mgl32.Vec3{0, m.lag, 0})
	return layers.Host{Position: root, Yaw: m.yaw, Velocity: m.velocity, Airborne: m.airborne}
}
