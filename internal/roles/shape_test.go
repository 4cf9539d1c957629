package roles_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/roles"
	"github.com/poise/poise/internal/testkit/testtools"
)

var xAxis, yAxis, zAxis = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)

// builds are changes to a person that leave it one.
var builds = map[string]func(*rig){
	"plain":           func(*rig) {},
	"fingers":         (*rig).addFingers,
	"no toes":         func(r *rig) { r.remove("%Toes") },
	"no hands":        func(r *rig) { r.remove("%Hand") },
	"no collar bones": func(r *rig) { r.remove("%Shoulder") },
	"no neck":         func(r *rig) { r.remove("neck") },
	"no root":         func(r *rig) { r.remove("root") },
	"one spine joint": func(r *rig) { r.remove("chest", "upperChest") },
	"the least":       func(r *rig) { r.remove("chest", "upperChest", "neck", "%Shoulder", "%Hand", "%Toes") },
	"two neck joints": func(r *rig) { r.insert("neck2", "head", 0.5) },
	"feet on the root": func(r *rig) {
		r.hang("%Foot", "root")
		r.add("%Pole", "root", vec(0.09, 0.51, 0.5))
	},
	"feet on the root, and tips on the shins": func(r *rig) {
		r.hang("%Foot", "root")
		r.add("%ShinTip", "%LowerLeg", vec(0.09, 0.09, 0))
	},
	"hands on the root": func(r *rig) {
		r.addFingers()
		r.hang("%Hand", "root")
	},
	"tips": func(r *rig) {
		r.add("crown", "head", vec(0, 1.8, 0.01))
		r.add("%HandTip", "%Hand", vec(0.8, 1.44, 0))
		r.add("%ToeTip", "%Toes", vec(0.09, 0.02, 0.2))
	},
	"tips, and a head sunk between the shoulders": func(r *rig) {
		r.place("neck", vec(0, 1.4, 0))
		r.place("head", vec(0, 1.48, 0.03))
		r.add("crown", "head", vec(0, 1.58, 0.03))
		r.add("%ToeTip", "%Toes", vec(0.09, 0.02, 0.2))
	},
	"a long neck": func(r *rig) {
		r.place("neck", vec(0, 1.57, 0))
		r.place("head", vec(0, 1.7, 0))
		r.add("crown", "head", vec(0, 2, 0))
	},
	"short thighs":            func(r *rig) { r.place("%LowerLeg", vec(0.09, 0.68, 0.015)) },
	"a tip on the head alone": func(r *rig) { r.add("crown", "head", vec(0, 1.8, 0.01)) },
	"twists in the chains": func(r *rig) {
		for _, before := range []string{"%LowerArm", "%Hand", "%LowerLeg", "%Foot"} {
			r.insert(before+"Twist", before, 0.5)
		}
	},
	"twists beside the chains": func(r *rig) {
		r.add("%Twist1", "%UpperArm", vec(0.18, 1.44, 0))
		r.strand("%Twist2", "%LowerArm", 2, vec(0.54, 1.44, 0), vec(0.63, 1.44, 0))
		r.strand("%Twist3", "%UpperLeg", 2, vec(0.09, 0.8, 0), vec(0.09, 0.65, 0))
		r.add("%Twist4", "%LowerLeg", vec(0.09, 0.3, 0))
	},
	"pivots": func(r *rig) {
		for _, before := range []string{"%UpperArm", "%LowerArm", "%UpperLeg", "%LowerLeg", "%Foot"} {
			r.insert(before+"Translation", before, 1)
			r.insert(before+"Rotation", before, 1)
		}
	},
	"pelvic bones": func(r *rig) { r.insert("%Pelvis", "%UpperLeg", 0) },
	"heels":        func(r *rig) { r.add("%Heel", "%Foot", vec(0.09, 0, -0.06)) },
	"IK helpers": func(r *rig) {
		r.add("footRoot", "root", vec(0, 0, 0))
		r.add("%FootGoal", "footRoot", vec(0.09, 0.09, 0))
		r.add("%HandGoal", "root", vec(0.71, 1.44, 0))
		r.add("%KneePole", "%FootGoal", vec(0.09, 0.5, 0.5))
		r.add("%ElbowPole", "%UpperArm", vec(0.46, 1.44, -0.4))
		r.strand("%Roll", "root", 3, vec(0.09, 0, 0.2), vec(0.09, 0, -0.06))
	},
	"hair": func(r *rig) {
		r.strand("%Bunch", "head", 5, vec(0.1, 1.72, -0.05), vec(0.3, 0.9, -0.1))
		r.strand("cowlick", "head", 3, vec(0, 1.78, 0.02), vec(0, 1.9, 0.05))
		for i := range 6 {
			r.strand(fmt.Sprint("%Lock", i), "head", 4, vec(0.015*float64(i+1), 1.7, -0.1), vec(0.03*float64(i+1), 1.2, -0.15))
		}
	},
	"a short skirt": func(r *rig) { addSkirt(r, 0.5) },
	"a long skirt":  func(r *rig) { addSkirt(r, 0.05) },
	"a long skirt and no toes": func(r *rig) {
		addSkirt(r, 0.05)
		r.remove("%Toes")
	},
	"a coat and sleeves": func(r *rig) {
		r.strand("%Coat", "%UpperLeg", 4, vec(0.18, 0.9, -0.05), vec(0.3, 0.1, -0.2))
		r.strand("%Sleeve", "%LowerArm", 3, vec(0.58, 1.38, 0), vec(0.58, 1, 0))
	},
	"a cape": func(r *rig) {
		r.strand("%Cape", "upperChest", 4, vec(0.15, 1.45, -0.1), vec(0.3, 0.2, -0.3))
		r.strand("cape", "upperChest", 4, vec(0, 1.48, -0.1), vec(0, 0.2, -0.3))
	},
	"a tail": func(r *rig) { r.strand("tail", "hips", 6, vec(0, 0.95, -0.1), vec(0, 0.1, -0.8)) },
	"wings": func(r *rig) {
		r.strand("%Wing", "upperChest", 4, vec(0.08, 1.4, -0.15), vec(1.2, 1.7, -0.4))
	},
	"a bust and a face": func(r *rig) {
		r.strand("%Bust", "chest", 3, vec(0.07, 1.3, 0.05), vec(0.08, 1.3, 0.15))
		r.add("%Orb", "head", vec(0.03, 1.68, 0.09))
		r.strand("chin", "head", 2, vec(0, 1.61, 0.03), vec(0, 1.57, 0.1))
	},
	"a sword": func(r *rig) { r.strand("sword", "rightHand", 2, vec(-0.78, 1.42, 0), vec(-1.7, 1.42, 0)) },
	"two swords and fingers": func(r *rig) {
		r.addFingers()
		r.strand("%Sword", "%Hand", 2, vec(0.78, 1.42, 0), vec(0.78, 1.42, 0.9))
	},
	"two swords": func(r *rig) { r.strand("%Sword", "%Hand", 2, vec(0.78, 1.42, 0), vec(0.78, 1.42, 0.9)) },
	"a quiver":   func(r *rig) { r.strand("quiver", "upperChest", 2, vec(0, 1.55, -0.18), vec(0.2, 1, -0.2)) },
	"stocky":     func(r *rig) { r.scale(vec(1.3, 0.7, 1.3)) },
	"lanky":      func(r *rig) { r.scale(vec(0.8, 1.3, 0.8)) },
	"a Biped": func(r *rig) {
		r.place("hips", vec(0, 0.93, 0))
		r.insert("waist", "spine", 0.7)
		r.hang("%UpperLeg", "waist")
		r.hang("%Shoulder", "neck")
	},
}

func addSkirt(r *rig, hem float64) {
	for i := range 4 {
		sin, cos := math.Sincos((float64(i) + 0.5) * math.Pi / 4)
		r.strand(fmt.Sprint("%Skirt", i), "hips", 3, vec(0.15*sin, 0.95, 0.12*cos), vec(0.3*sin, hem, 0.3*cos))
	}
}

// stances are ways for a build to lie in its file.
var stances = map[string]func(*rig){
	"T-pose": func(*rig) {},
	"A-pose": func(r *rig) {
		r.bend("%LowerArm", yAxis, -25)
		r.bend("%UpperArm", zAxis, -45)
		r.bend("%UpperLeg", zAxis, 6)
	},
	"arms down": func(r *rig) { r.bend("%UpperArm", zAxis, -80) },
	"facing -Z": func(r *rig) { r.scale(vec(-1, 1, -1)) },
	"facing askew, in centimetres": func(r *rig) {
		r.turn(yAxis, 110)
		r.scale(vec(100, 100, 100))
	},
	"Z up": func(r *rig) { r.turn(xAxis, 90) },
	"uneven": func(r *rig) {
		for i := range r.joints {
			if j := &r.joints[i]; j.at.X > 0 {
				j.at.X *= 1.08
			}
		}
		r.bend("leftUpperArm", zAxis, -20)
	},
}

func (r *rig) turn(axis exact.Vec, degrees float64) {
	for i := range r.joints {
		r.joints[i].at = exact.AxisAngle(axis, degrees*math.Pi/180).Rotate(r.joints[i].at)
	}
}

func TestRolesComeFromShape(t *testing.T) {
	for build, change := range builds {
		for stance, pose := range stances {
			r := person()
			change(r)
			loosen := r.attach()
			pose(r)
			loosen()

			s := r.skeleton()
			assert.Equal(t, r.wanted(), named(s, inferDisguised(s, 1), anim.Jaw), "%s, %s", build, stance)
		}
	}
}

// attach hangs loose hands and feet from their limbs, to be posed with them, and returns
// what undoes that.
func (r *rig) attach() (undo func()) {
	var loose []string
	for end, limb := range map[string]string{"Hand": "%LowerArm", "Foot": "%LowerLeg"} {
		if r.index("left"+end) >= 0 && r.find("left"+end).parent == "root" {
			r.hang("%"+end, limb)
			loose = append(loose, "%"+end)
		}
	}
	return func() {
		for _, end := range loose {
			r.hang(end, "root")
		}
	}
}

// others are changes to a person that make it something else.
var others = map[string]func(*rig){
	"on all fours": func(r *rig) {
		r.bend("%UpperArm", zAxis, -90)
		r.bend("%UpperArm", xAxis, -80)
		r.bend("spine", xAxis, 80)
	},
	"a bird": func(r *rig) { r.bend("spine", xAxis, 60) },
	"an upright bird": func(r *rig) {
		r.place("%LowerLeg", vec(0.09, 0.5, -0.2))
	},
	"a centaur": func(r *rig) {
		r.add("croup", "hips", vec(0, 1, -0.9))
		r.strand("%Hind", "croup", 3, vec(0.1, 0.93, -0.9), vec(0.1, 0.05, -0.9))
	},
	"a spider":    func(r *rig) { r.bend("%UpperLeg", zAxis, 70) },
	"no legs":     func(r *rig) { r.remove("%Toes", "%Foot", "%LowerLeg", "%UpperLeg") },
	"no arms":     func(r *rig) { r.remove("%Hand", "%LowerArm", "%UpperArm", "%Shoulder") },
	"unlike arms": func(r *rig) { r.place("leftLowerArm", vec(0.25, 1.44, 0)) },
	"no head":     func(r *rig) { r.remove("head", "neck") },
	"no size":     func(r *rig) { r.scale(vec(0, 0, 0)) },
	"a hand alone": func(r *rig) {
		r.addFingers()
		r.remove("%Toes", "%Foot", "%LowerLeg", "%UpperLeg", "head", "neck")
	},
}

func TestOtherShapesGetNoRoles(t *testing.T) {
	for name, change := range others {
		r := person()
		change(r)
		s := r.skeleton()
		assert.Empty(t, named(s, inferDisguised(s, 1), anim.Jaw), name)
	}
}

func TestAHugeSymmetricalTreeIsGivenUpOn(t *testing.T) {
	const count, children = 20_000, 12
	nodes := make([]anim.Node, count)
	for i := range nodes {
		nodes[i] = anim.Node{Parent: (i+children-1)/children - 1, Rest: anim.Identity()}
		nodes[i].Rest.Translation = xAxis.Vec3()
	}

	h, basis := roles.Infer(testtools.Must(anim.NewSkeleton(nodes)), nil)
	assert.Zero(t, h)
	assert.Equal(t, roles.NotInferred, basis)
}

func TestRandomSymmetricalTreesAreRarelyTakenForPeople(t *testing.T) {
	const trees = 1000
	random := rand.New(rand.NewPCG(1, 2))
	people := 0
	for range trees {
		r := &rig{}
		r.add("root", "", vec(0, 0, 0))
		names := []string{"root"}
		for i := range 24 {
			parent := names[max(len(names)-1-random.IntN(4), 0)]
			if random.IntN(5) == 0 {
				parent = names[random.IntN(len(names))]
			}
			name := fmt.Sprint("%", i)
			step := vec(random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
			if !strings.Contains(parent, "%") && random.IntN(3) > 0 {
				name = fmt.Sprint(i)
				step.X = 0
			}
			r.add(name, parent, r.find(strings.ReplaceAll(parent, "%", "left")).at.Add(step))
			names = append(names, name)
		}
		if _, basis := roles.Infer(r.skeleton(), nil); basis != roles.NotInferred {
			people++
		}
	}
	assert.LessOrEqual(t, people, trees/200)
}
