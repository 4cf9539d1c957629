package gaze

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/internal/eyes"
)

// tables is what all the characters of a definition share.
type tables struct {
	Config
	head       anim.Joint   // NoJoint if there is none, and then nothing moves.
	spine      []anim.Joint // The joints that share the torso's turn.
	jointed    bool         // Whether joints move the eyes.
	heed, look anim.Goal

	// How far off the face the eyes can follow a target, in radians. A VRM's maps may end before the config's limits.
	side, up, down float64
	// The most yaw of a clip's that the head keeps. Eyes that a VRM's maps gear down cannot make up for much.
	mostKept float64

	// These are in model space.
	headAtRest, eyesAtRest exact.Vec
	headPaths              []headPath // By source.
}

func compile(config Config, lib *clips.Library) (func() *Layer, error) {
	if err := config.check(); err != nil {
		return nil, err
	}

	t := &tables{Config: config, head: anim.NoJoint}
	limits := eyes.Range{Side: config.Eyes.Side, Up: config.Eyes.Up, Down: config.Eyes.Down}
	if pair, found := eyes.Find(lib, limits); found {
		t.addBody(lib, &pair)
	}
	if len(t.spine) == 0 {
		t.Torso.Yaw = 0
	}

	return func() *Layer {
		l := &Layer{tables: t, hasEyes: t.jointed}
		l.door = backstage.NewDoor(insider{l})
		return l
	}, nil
}

func (t *tables) addBody(lib *clips.Library, pair *eyes.Pair) {
	rig := lib.Rig()
	t.head = pair.Head
	t.headAtRest = exact.V(anim.NewPose(rig.Skeleton()).Position(t.head))
	t.eyesAtRest = pair.Middle
	eye := &pair.Eyes[anim.Left]
	t.side = min(exact.Radians(t.Eyes.Side), float64(max(eye.Left.Full, eye.Right.Full)))
	t.up = min(exact.Radians(t.Eyes.Up), float64(eye.Up.Full))
	t.down = min(exact.Radians(t.Eyes.Down), float64(eye.Down.Full))
	t.mostKept = max(float64(max(eye.Left.Turn, eye.Right.Turn)), exact.Radians(t.Head.Keep))
	t.headPaths = measureHead(rig, t.head, t.headAtRest)

	bearsHead := func(j anim.Joint) bool { return j != anim.NoJoint && j != t.head && rig.Skeleton().Contains(j, t.head) }
	for _, role := range []anim.Role{anim.Spine, anim.Chest, anim.UpperChest} {
		if j := lib.Joint(role); bearsHead(j) && len(t.spine) < 2 {
			t.spine = append(t.spine, j)
		}
	}

	swivel := backstage.Swivel[anim.Joint]{
		Head:     t.head,
		Neck:     anim.NoJoint,
		Fraction: float32(t.Head.Neck),
		Yaw:      float32(exact.Radians(t.Head.Yaw)),
		Pitch:    float32(exact.Radians(t.Head.Pitch)),
	}
	if neck := lib.Joint(anim.Neck); bearsHead(neck) {
		swivel.Neck = neck
	}
	t.heed = backstage.Of(rig).AddNeck(swivel)

	t.jointed = pair.Jointed
	if t.jointed {
		t.look = backstage.Of(rig).AddEyes(t.head, pair.Eyes[:]...)
	}
}

// headPath is roughly how far a clip takes the head from its place at rest.
type headPath struct {
	length  time.Duration
	offsets [9]exact.Vec // At even times.
}

func measureHead(rig *anim.Rig, head anim.Joint, atRest exact.Vec) []headPath {
	pose := anim.NewPose(rig.Skeleton())
	paths := make([]headPath, len(rig.Clips()))
	for source, clip := range rig.Clips() {
		path := &paths[source]
		path.length = clip.Duration()
		for i := range path.offsets {
			pose.Sample(clip, exact.Scale(path.length, float64(i)/float64(len(path.offsets)-1)))
			path.offsets[i] = exact.V(pose.Position(head)).Sub(atRest)
		}
	}
	return paths
}

// postureOffset returns how far sitting, or any other posture, has taken the head.
func (t *tables) postureOffset(s *layers.Step, at time.Duration) (offset exact.Vec) {
	for entry := range backstage.Of(s).Postures(at) {
		if int(entry.Source) >= len(t.headPaths) {
			continue
		}

		path := &t.headPaths[entry.Source]
		last := len(path.offsets) - 1
		place := exact.Mul(exact.Unlerp(0, float64(path.length), float64(entry.Time)), float64(last))
		i := min(int(place), last-1)
		own := path.offsets[i].Lerp(path.offsets[i+1], place-float64(i))
		offset = offset.Add(own.Scale(float64(entry.Weight)))
	}
	return offset
}
