package anim

import (
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/kernel"
)

// toAncestor takes a point from a joint's space to that of an ancestor, which
// may be NoJoint for the file's scene.
func (p *Pose) toAncestor(j, ancestor Joint, v exact.Vec) exact.Vec {
	for ; j > ancestor; j = p.skeleton.joints[j].parent {
		b, k := p.block(j)
		v = rotationIn(b, k).Rotate(v.Times(vectorIn(b, k, kernel.Scale))).Add(vectorIn(b, k, kernel.Translation))
	}
	return v
}

// within returns where a joint is as seen from an ancestor: from its origin and
// along its turned axes, but in its parent's units. IK works there, where it is
// exact under any scale or mirroring above, and spared the ancestor's rotation.
func (p *Pose) within(ancestor, j Joint) exact.Vec {
	return p.toAncestor(p.skeleton.joints[j].parent, ancestor, p.vector(j, kernel.Translation)).Times(p.vector(ancestor, kernel.Scale))
}

// seenFrom takes a point from model space to where [Pose.within] works.
func (p *Pose) seenFrom(j Joint, point exact.Vec) exact.Vec {
	s := p.spaceOf(p.skeleton.joints[j].parent)
	b, k := p.block(j)
	return rotationIn(b, k).Inverse().Rotate(s.direction(point).Add(s.origin).Sub(vectorIn(b, k, kernel.Translation)))
}

func (p *Pose) toModel(j Joint, v exact.Vec) exact.Vec {
	return p.toAncestor(j, NoJoint, v).Turned(p.skeleton.yaw)
}

// space is the map from model space to a joint's. A zero scale on the way makes
// it non-finite.
type space struct {
	x, y, z  exact.Vec // The rows of its linear part.
	origin   exact.Vec // Where it takes the model's.
	joint    Joint
	end      Joint // One past the joint's last descendant.
	mirrored bool  // Whether it is left-handed.
}

func (s *space) direction(v exact.Vec) exact.Vec {
	return exact.Vec{X: s.x.Dot(v), Y: s.y.Dot(v), Z: s.z.Dot(v)}
}

// startSpaces forgets every space but the scene's.
func (p *Pose) startSpaces() {
	b := &p.skeleton.base
	p.spaces = append(p.spaces[:0], space{
		x: exact.Vec{X: float64(b[0]), Z: float64(b[2])}, y: exact.Up, z: exact.Vec{X: float64(b[8]), Z: float64(b[10])},
		joint: NoJoint, end: Joint(len(p.skeleton.joints)),
	})
}

// spaceOf returns a joint's space. The pose keeps those of one chain from the
// scene down, since goals in a row mostly share their ancestors.
func (p *Pose) spaceOf(j Joint) *space {
	n := len(p.spaces)
	for j < p.spaces[n-1].joint || j >= p.spaces[n-1].end {
		n--
	}
	if p.spaces = p.spaces[:n]; p.spaces[n-1].joint != j {
		p.descend(j)
	}
	return &p.spaces[len(p.spaces)-1]
}

// descend adds the spaces from the last one down to a descendant's.
func (p *Pose) descend(j Joint) {
	info := &p.skeleton.joints[j]
	if info.parent != p.spaces[len(p.spaces)-1].joint {
		p.descend(info.parent)
	}
	b, k := p.block(j)
	x, y, z := rotationIn(b, k).Axes()
	p.spaces = p.spaces[:len(p.spaces)+1]
	from, to := &p.spaces[len(p.spaces)-2], &p.spaces[len(p.spaces)-1]
	to.joint, to.end, to.mirrored = j, info.end, from.mirrored
	if s := vectorIn(b, k, kernel.Scale); s != (exact.Vec{X: 1, Y: 1, Z: 1}) {
		x, y, z, to.mirrored = x.Scale(1/s.X), y.Scale(1/s.Y), z.Scale(1/s.Z), from.mirrored != (s.X*s.Y*s.Z < 0)
	}
	origin := from.origin.Sub(vectorIn(b, k, kernel.Translation))
	to.origin = exact.Vec{X: x.Dot(origin), Y: y.Dot(origin), Z: z.Dot(origin)}
	to.x = from.x.Scale(x.X).Add(from.y.Scale(x.Y)).Add(from.z.Scale(x.Z))
	to.y = from.x.Scale(y.X).Add(from.y.Scale(y.Y)).Add(from.z.Scale(y.Z))
	to.z = from.x.Scale(z.X).Add(from.y.Scale(z.Y)).Add(from.z.Scale(z.Z))
}

// rotationBelow composes the rotations from an ancestor's space down to a joint.
func (p *Pose) rotationBelow(ancestor, j Joint) exact.Quat {
	q := p.rotation(j)
	for j = p.skeleton.joints[j].parent; j > ancestor; j = p.skeleton.joints[j].parent {
		q = p.rotation(j).Mul(q)
	}
	return q
}

func (p *Pose) orientation(j Joint) exact.Quat {
	return exact.AxisAngle(exact.Up, p.skeleton.yaw).Mul(p.rotationBelow(NoJoint, j))
}

// depth returns how many joints the longest chain has.
func (t *tree) depth() (longest int) {
	var open []Joint // The ends of the subtrees that hold the joint.
	for j := range t.joints {
		for len(open) > 0 && open[len(open)-1] <= Joint(j) {
			open = open[:len(open)-1]
		}
		open = append(open, t.joints[j].end)
		longest = max(longest, len(open))
	}
	return longest
}
