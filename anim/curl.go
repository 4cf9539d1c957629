package anim

import (
	"github.com/poise/poise/internal/exact"
)

const (
	fingerCount = 5 // The thumb is the first.
	fingerBones = 3
)

// hand has the two ends of each finger joint's range.
type hand struct{ knuckles []knuckle }

type knuckle struct {
	joint            Joint
	finger           int
	straight, curled exact.Quat // In its parent.
}

// AddHand returns a goal that shapes a hand, or false if it has no fingers. The caller gives it a
// Weight, and curls with [insider.SetCurls].
func (in insider) AddHand(roles *Humanoid, side Side) (Goal, bool) {
	r := in.r
	r.needOpen()
	s, h := r.skeleton.solvedOn(*roles)
	m := handMaker{pose: s.restPose(), wrist: h.Joint(LeftHand.On(side))}
	for finger := range m.fingers {
		for bone := range fingerBones {
			if role := (LeftThumbMetacarpal + Role(finger*fingerBones+bone)).On(side); h.Has(role) {
				m.fingers[finger] = append(m.fingers[finger], h.Joint(role))
			}
		}
	}
	if m.wrist == NoJoint || !m.findAxes(side) {
		return Goal{}, false
	}

	r.hands = append(r.hands, m.make())
	return Goal{Kind: curl, Joint: roles.Joint(LeftHand.On(side)), End: Joint(len(r.hands) - 1)}, true
}

// SetCurls gives a hand's goal how far each finger is curled, from 0 to 1, and the thumb first.
func (insider) SetCurls(g *Goal, curls [fingerCount]float32) {
	copy(g.Target[:], curls[:3])
	copy(g.Axis[:], curls[3:])
}

func (h *hand) curl(p *Pose, g *Goal, weight float64) {
	curls := [fingerCount]float32{g.Target[0], g.Target[1], g.Target[2], g.Axis[0], g.Axis[1]}
	if !exact.Finite(curls[:]...) {
		return
	}
	for i := range h.knuckles {
		k := &h.knuckles[i]
		shaped := k.straight.Nlerp(k.curled, float64(curls[k.finger]))
		p.setRotation(k.joint, p.rotation(k.joint).Nlerp(shaped, weight))
	}
	p.solver.Forget()
}

// handMaker works out a hand's shapes from where its joints lie at rest, whatever their axes.
type handMaker struct {
	pose    *Pose
	wrist   Joint
	fingers [fingerCount][]Joint

	// These are X towards the fingers, Y towards the thumb, and Z out of the palm.
	axes exact.Space
}

// findAxes reports whether there are fingers to find them by.
func (m *handMaker) findAxes(side Side) bool {
	wrist := m.pose.position(m.wrist)
	var bases []exact.Vec
	var along exact.Vec
	for _, finger := range m.fingers[1:] {
		if len(finger) > 0 {
			bases = append(bases, m.pose.position(finger[0]))
			along = along.Add(m.pose.position(finger[0]).Sub(wrist))
		}
	}
	along = along.Unit()

	across := exact.Forward // Where the thumb is on a hand that hangs, or that is held out palm down.
	thumb := m.fingers[0]
	if len(bases) > 1 {
		across = bases[0].Sub(bases[len(bases)-1])
	} else if len(thumb) > 0 {
		across = m.pose.position(thumb[len(thumb)-1]).Sub(wrist)
	}
	across = across.Reject(along).Unit()

	m.axes = exact.Space{X: along, Y: across, Z: along.Cross(across).Scale(float64(1 - 2*int(side)))}
	return m.axes.Z != exact.Vec{}
}

// In a fist, a finger's bones have turned this far from straight, and the thumb's lie this way.
var (
	fistAngles = [fingerBones]float64{80 * degree, 180 * degree, 240 * degree}
	fistThumb  = [fingerBones]exact.Vec{{X: 0.75, Y: 0.25, Z: 0.55}, {X: 0.75, Y: -0.45, Z: 0.45}, {X: 0.3, Y: -1}}
)

func (m *handMaker) make() (h hand) {
	for finger, joints := range m.fingers {
		if len(joints) == 0 {
			continue
		}
		bones := m.bones(joints)

		// An open finger keeps its spread, and an open thumb its rest.
		var open, fist [fingerBones]exact.Vec
		for i := range joints {
			sin, cos := exact.Sincos(fistAngles[i])
			open[i] = bones[0].Reject(m.axes.Z)
			fist[i] = m.axes.Leave(exact.Vec{X: cos, Z: sin})
			if finger == 0 {
				open[i] = bones[i]
				fist[i] = m.axes.Leave(fistThumb[i])
			}
		}

		straight := m.lay(joints, bones, open)
		curled := m.lay(joints, bones, fist)
		for i, j := range joints {
			h.knuckles = append(h.knuckles, knuckle{joint: j, finger: finger, straight: straight[i], curled: curled[i]})
		}
	}
	return h
}

// bones returns the directions of a finger's bones at rest. A last one that ends in no joint is
// taken to go on from the one before.
func (m *handMaker) bones(joints []Joint) (bones [fingerBones]exact.Vec) {
	s := m.pose.skeleton
	before := m.pose.position(joints[0]).Sub(m.pose.position(m.wrist))
	for i, j := range joints {
		bones[i] = before
		if child := j + 1; s.Contains(j, child) && m.pose.position(child) != m.pose.position(j) {
			bones[i] = m.pose.position(child).Sub(m.pose.position(j))
		}
		before = bones[i]
	}
	return bones
}

// lay returns the local rotations that turn a finger's bones to some directions.
func (m *handMaker) lay(joints []Joint, bones, wanted [fingerBones]exact.Vec) (local [fingerBones]exact.Quat) {
	carried := exact.Identity // What the bones before have turned this one by.
	for i, j := range joints {
		turn := exact.Between(carried.Rotate(bones[i]), wanted[i]).Mul(carried)
		parent := carried.Mul(m.pose.orientation(m.pose.skeleton.Parent(j)))
		local[i] = parent.Inverse().Mul(turn).Mul(m.pose.orientation(j)).Unit()
		carried = turn
	}
	return local
}
