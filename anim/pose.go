package anim

import (
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/prefetch"
)

// Pose holds each joint's local transform and morph weights, and the scratch
// for computing them. One pose can serve many characters in turn.
type Pose struct {
	skeleton *Skeleton
	rows     []kernel.Row // A block for each eight joints, and then the morph weights.
	locals   []kernel.Row // Scratch for Matrices.
	shares   sharer
	output   prefetch.Stream // Of Matrices, which in a crowd are not in the cache (BenchmarkTick).
	solver   kernel.Solver
	model    []mgl32.Mat4 // Scratch for World.
	joined   *Pose        // Scratch for goals, on a tied skeleton.
}

// NewPose returns the rest pose.
func NewPose(s *Skeleton) *Pose {
	const usualEntries = 8
	p := &Pose{skeleton: s, rows: slices.Clone(s.rest), locals: make([]kernel.Row, s.blocks*kernel.LocalRows)}
	p.solver = kernel.NewSolver(p.rows, &s.hierarchy, &s.base)
	p.Reserve(usualEntries)
	if s.ties != nil {
		p.joined = NewPose(s.ties.joined)
	}
	return p
}

// Reserve makes room for plans with this many entries, so that evaluating them
// allocates nothing. A pose otherwise grows when it meets a longer plan.
func (p *Pose) Reserve(entries int) { p.shares.reserve(entries, p.skeleton.maskRows()) }

// Skeleton returns the pose's skeleton.
func (p *Pose) Skeleton() *Skeleton { return p.skeleton }

// Reset returns to the rest pose.
func (p *Pose) Reset() { copy(p.rows, p.skeleton.rest) }

type block = [kernel.BlockRows]kernel.Row

// block returns the block that holds a joint, and the joint's lane in it.
func (p *Pose) block(j Joint) (*block, uint) {
	first := uint(j) / kernel.Lanes * kernel.BlockRows
	return (*block)(p.rows[first : first+kernel.BlockRows]), uint(j) % kernel.Lanes
}

func rotationIn(b *block, k uint) exact.Quat {
	return exact.Quat{X: float64(b[0][k]), Y: float64(b[1][k]), Z: float64(b[2][k]), W: float64(b[3][k])}
}

func vectorIn(b *block, k uint, row int) exact.Vec {
	return exact.Vec{X: float64(b[row][k]), Y: float64(b[row+1][k]), Z: float64(b[row+2][k])}
}

func (p *Pose) rotation(j Joint) exact.Quat { return rotationIn(p.block(j)) }

func (p *Pose) setRotation(j Joint, q exact.Quat) {
	b, k := p.block(j)
	b[0][k], b[1][k], b[2][k], b[3][k] = float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)
}

// vector reads the translation or scale, whichever starts at row.
func (p *Pose) vector(j Joint, row int) exact.Vec {
	b, k := p.block(j)
	return vectorIn(b, k, row)
}

func (p *Pose) setVector(j Joint, row int, v mgl32.Vec3) {
	b, k := p.block(j)
	b[row][k], b[row+1][k], b[row+2][k] = v[0], v[1], v[2]
}

func (p *Pose) set(j Joint, t Transform) {
	p.setRotation(j, exact.Q(t.Rotation).Unit())
	p.setVector(j, kernel.Translation, t.Translation)
	p.setVector(j, kernel.Scale, t.Scale)
}

// Local returns a joint's transform in its parent.
func (p *Pose) Local(j Joint) Transform {
	p.skeleton.need(j)
	return Transform{
		Translation: p.vector(j, kernel.Translation).Vec3(),
		Rotation:    p.rotation(j).Quat32(),
		Scale:       p.vector(j, kernel.Scale).Vec3(),
	}
}

// SetLocal sets a joint's transform in its parent, normalizing the rotation.
func (p *Pose) SetLocal(j Joint, t Transform) {
	p.skeleton.need(j)
	p.set(j, t)
}

// Morph returns the weight of one of a joint's morph targets.
func (p *Pose) Morph(j Joint, morph int) float32 {
	row, lane := p.skeleton.cell(j, Weights, morph)
	return p.rows[row][lane]
}

// SetMorph sets the weight of one of a joint's morph targets.
func (p *Pose) SetMorph(j Joint, morph int, weight float32) {
	row, lane := p.skeleton.cell(j, Weights, morph)
	p.rows[row][lane] = weight
}

// Matrices returns each joint's model-space matrix, in dst if it has the capacity.
func (p *Pose) Matrices(dst []mgl32.Mat4) []mgl32.Mat4 {
	s := p.skeleton
	dst = slices.Grow(dst[:0], len(s.joints))[:len(s.joints)]
	p.output.Wrote(unsafe.Pointer(&dst[0]), uintptr(len(dst))*unsafe.Sizeof(dst[0]))
	kernel.Matrices(dst, p.locals, p.rows, &s.hierarchy, &s.base)
	return dst
}

// Position returns one joint's place in model space, without computing the others.
func (p *Pose) Position(j Joint) mgl32.Vec3 {
	p.skeleton.need(j)
	var v exact.Vec
	for ; j != NoJoint; j = p.skeleton.joints[j].parent {
		b, k := p.block(j)
		v = v.Times(vectorIn(b, k, kernel.Scale))
		v = rotationIn(b, k).Rotate(v)
		v = v.Add(vectorIn(b, k, kernel.Translation))
	}
	return v.Turned(p.skeleton.yaw()).Scale(float64(p.skeleton.scale)).Vec3()
}

// Orientation returns one joint's rotation in model space, ignoring scales.
func (p *Pose) Orientation(j Joint) mgl32.Quat {
	p.skeleton.need(j)
	q := p.rotation(j)
	for j = p.skeleton.joints[j].parent; j != NoJoint; j = p.skeleton.joints[j].parent {
		q = p.rotation(j).Mul(q)
	}
	return exact.AxisAngle(exact.Up, p.skeleton.yaw()).Mul(q).Quat32()
}

// World returns root × the model-space matrix of each of some joints, in dst if
// it has the capacity: where to attach a prop or a hitbox. Only the first call on
// a pose allocates.
func (p *Pose) World(dst []mgl32.Mat4, root mgl32.Mat4, joints ...Joint) []mgl32.Mat4 {
	p.model = p.Matrices(p.model)
	dst = slices.Grow(dst[:0], len(joints))[:len(joints)]

	// The skinning kernel is the matrix product that gives the same bits everywhere.
	roots := [1]mgl32.Mat4{root}
	first := [1]int32{}
	for i, j := range joints {
		p.skeleton.need(j)
		kernel.Skin(dst[i:i+1], roots[:], first[:], p.model[j:j+1])
	}
	return dst
}

// Lerp sets the pose to a at t = 0 and b at t = 1, with rotations along the short
// arc between. All three are of one skeleton, and may be the same.
func (p *Pose) Lerp(a, b *Pose, t float32) {
	if t <= 0 {
		copy(p.rows, a.rows)
		return
	}
	if t >= 1 {
		copy(p.rows, b.rows)
		return
	}

	// The weights of b change at a block's first rotation row, where they turn negative
	// for the rotations that must be flipped, and again at the row after the rotations.
	var weights kernel.Row
	jointRows := p.skeleton.blocks * kernel.BlockRows
	for i := range p.rows {
		row := i % kernel.BlockRows
		switch {
		case i >= jointRows || row == kernel.Translation:
			weights = kernel.Row{t, t, t, t, t, t, t, t}
		case row == kernel.Rotation:
			for k := range weights {
				j := Joint(i/kernel.BlockRows*kernel.Lanes + k)
				dot := a.rotation(j).Dot(b.rotation(j))
				weights[k] = float32(math.Copysign(float64(t), dot))
			}
		}

		for k, w := range &weights {
			p.rows[i][k] = float32(a.rows[i][k]*(1-t)) + float32(b.rows[i][k]*w)
		}
	}
	kernel.Normalize(p.rows, p.skeleton.blocks)
}
