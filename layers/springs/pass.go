package springs

import (
	"github.com/poise/poise/internal/exact"
)

// pass is one visit to every node, from the root down.
type pass struct {
	kind   passKind
	at     float64 // Its pose's place between the last two frames, from 0 to 1.
	length float64 // As a fraction of a step.
}

type passKind uint8

const (
	settling   passKind = iota // Keeps each bend, and has the tip stand still there.
	stepping                   // Moves each tip on, and bends the bone to it.
	previewing                 // Shows each bone as a step would, but leaves its history.
)

func (s *stage) run(p pass) {
	root := s.localAt(0, p.at)
	s.scale = root.scale.X
	s.frames[0] = root.frame().then(s.base)
	s.unmoved[0] = s.frames[0]

	for i := 1; i < len(s.nodes); i++ {
		n := &s.nodes[i]
		posed := s.localAt(i, p.at)
		switch {
		case n.bone != none:
			s.visitBone(i, posed, p)
		case n.swung:
			s.frames[i] = s.frames[n.parent].then(posed.frame())
			s.unmoved[i] = s.unmoved[n.parent].then(posed.frame())
		default:
			s.frames[i] = s.frames[n.parent].then(posed.frame())
			s.unmoved[i] = s.frames[i]
		}

		for _, c := range n.colliders {
			s.shapes[c] = shapeOf(&s.colliders[c], s.frames[i], s.scale)
		}
	}
}

// visitBone bends the bone of a node, and places the node.
func (s *stage) visitBone(i int, posed local, p pass) {
	n := &s.nodes[i]
	b := &s.bones[n.bone]
	swing := &s.swings[n.bone]
	s.unmoved[i] = s.unmoved[n.parent].then(posed.bent(swing.bend).frame())
	if p.kind == settling {
		s.frames[i] = s.unmoved[i]
		s.settle(b, swing, s.frames[i])
		return
	}

	parent := &s.frames[n.parent]
	s.swingBone(b, swing, parent.then(posed.frame()), p)
	s.frames[i] = parent.then(posed.bent(swing.shown).frame())
}

func (s *stage) localAt(node int, fraction float64) local {
	if fraction == 1 {
		return s.later[node]
	}
	return s.earlier[node].toward(s.later[node], fraction)
}

// settle stops a bone's tip where a frame has it.
func (s *stage) settle(b *bone, swing *swing, own frame) {
	swing.tip = s.remembered(b, own.point(b.tip))
	swing.lastTip = swing.tip
	swing.shown = swing.bend
}

// swingBone works out the bend of a bone that the pose has in a frame. This is the
// Verlet step that VRMC_springBone describes.
func (s *stage) swingBone(b *bone, swing *swing, posed frame, p pass) {
	reach := posed.Leave(b.tip)
	length := reach.Len()
	pull := reach.Scale(b.stiffness / length).Add(b.gravity)

	// three-vrm measures to where the tail was before the bones above had moved. With the true
	// length, an avatar's long chains would swing a centimetre or two from where they do there.
	if b.hasTail {
		length = s.unmoved[b.node].point(b.tip).Sub(posed.origin).Len()
	}
	onBone := func(point exact.Vec) exact.Vec { return posed.origin.Add(point.Sub(posed.origin).Unit().Scale(length)) }

	tip := swing.tip.Add(swing.tip.Sub(swing.lastTip).Scale(exact.Mul(1-b.drag, p.length)))
	if b.center != none {
		tip = s.frames[b.center].point(tip)
	}
	tip = onBone(tip.Add(pull.Scale(s.scale * p.length / stepsASecond)))

	radius := exact.Mul(b.radius, s.scale)
	for _, c := range b.colliders {
		if push, touches := s.shapes[c].push(tip, radius); touches {
			tip = onBone(tip.Add(push))
		}
	}

	// A bone with no length, as under a scale of zero, has no direction. It starts afresh once it has.
	toTip := posed.enterPoint(tip)
	if !exact.Finite(toTip.Dot(toTip)) || toTip == (exact.Vec{}) {
		swing.bend = exact.Identity
		s.settle(b, swing, posed)
		return
	}

	swing.shown = exact.Between(b.tip, toTip)
	if p.kind == stepping {
		swing.bend = swing.shown
		swing.lastTip = swing.tip
		swing.tip = s.remembered(b, tip)
	}
}

// remembered takes a point of the world to the space that a bone keeps its tips in.
func (s *stage) remembered(b *bone, point exact.Vec) exact.Vec {
	if b.center == none {
		return point
	}
	return s.frames[b.center].enterPoint(point)
}
