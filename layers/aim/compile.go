package aim

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/layers"
)

// tables is what a definition's layers share.
type tables struct {
	socket anim.Socket
	axis   exact.Vec // Along the socket's axes.
	goal   anim.Goal
	poses  []pose // From the lowest up. Any include the level one.
	mask   anim.MaskID

	pivot   exact.Vec // What bearings are taken from: on the body's axis, as high as the socket.
	nearest float64   // A target must be this far from there, to be in front of the socket.

	fade         time.Duration
	mostYaw      float64
	underActions bool
}

// pose is the last frame of a clip, and how far up it aims.
type pose struct {
	source anim.Source
	time   time.Duration
	pitch  float64
}

// With poses, the spine does all of the bending, since they have the arms and the head where they
// belong on it. Without, it only leans after the arm.
const posedBendShare, unposedBendShare = 1, 0.3

func compile(config layers.Aim, lib *clips.Library) (func() *Layer, error) {
	t := &tables{fade: 200 * time.Millisecond, mostYaw: exact.Radians(90), underActions: config.UnderActions}
	if config.Fade != nil {
		t.fade = *config.Fade
	}
	if config.MaxYaw != nil {
		t.mostYaw = exact.Radians(*config.MaxYaw)
	}

	var err error
	if t.socket, err = lib.Socket(cmp.Or(config.With, anim.RightHand.String())); err != nil {
		return nil, problem.List{{Path: "with", Err: err}}
	}
	t.axis = exact.V(config.Axis).Unit()

	shown := anim.NewPose(lib.Rig().Skeleton())
	if err := t.addPoses(&config, lib, shown); err != nil {
		return nil, err
	}
	t.axis = cmp.Or(t.axis, exact.Forward)

	at := exact.V(shown.Socket(t.socket).Translation)
	t.pivot = exact.Vec{Y: at.Y}
	t.nearest = at.Level().Len() + exact.Mul(0.15, lib.Rig().Skeleton().Size())

	sights := backstage.Sights[anim.Joint]{
		Joint:     t.socket.Joint,
		Origin:    exact.V(t.socket.Position),
		Axis:      exact.Q(t.socket.Rotation).Rotate(t.axis),
		BendShare: unposedBendShare,
		TwoHanded: config.TwoHanded,
	}
	if t.poses != nil {
		sights.BendShare = posedBendShare
	}
	roles := backstage.Of(lib).AllRoles()
	t.goal = backstage.Of(lib.Rig()).AddSights(&roles, sights)
	return func() *Layer { return &Layer{tables: t} }, nil
}

// addPoses measures the poses, and the axis unless it was given. It leaves shown in the level one.
func (t *tables) addPoses(config *layers.Aim, lib *clips.Library, shown *anim.Pose) error {
	var problems problem.List
	if config.Level == "" {
		if config.Up != "" || config.Down != "" {
			problems.Add("level", errors.New("a pose that aims up or down needs a level one too"))
		}
		return problems.Err()
	}

	mask, err := lib.Mask(cmp.Or(config.Mask, "upper"))
	problems.Add("mask", err)

	measure := func(key, clip string, into *anim.Pose) pose {
		prepared, err := lib.Prepare(clip, clips.PrepareOptions{})
		problems.Add(key, err)
		if err != nil {
			return pose{}
		}
		if key == "level" {
			t.mask = backstage.Of(lib).SparingFace(mask, prepared.Clip)
		}

		into.Sample(prepared.Clip, prepared.Clip.Duration())
		turn := exact.Q(into.Socket(t.socket).Rotation)
		t.axis = cmp.Or(t.axis, turn.Inverse().Rotate(exact.Forward))
		_, pitch := turn.Rotate(t.axis).Bearing()
		return pose{source: prepared.Source, time: prepared.Clip.Duration(), pitch: pitch}
	}
	if len(problems) > 0 {
		return problems
	}

	level := measure("level", config.Level, shown)
	t.poses = []pose{level}

	// addBeside adds a pose that must aim to one side of the level one.
	addBeside := func(key, clip string, sign float64) {
		if clip == "" {
			return
		}
		known := len(problems)
		p := measure(key, clip, anim.NewPose(shown.Skeleton()))
		if apart := exact.Degrees(p.pitch - level.pitch); len(problems) == known && apart*sign < 5 {
			problems.Addf(key, "clip %q ends aiming %.0f° above the level pose, which is not %s", clip, apart, key)
		}
		t.poses = append(t.poses, p)
	}
	addBeside("up", config.Up, 1)
	addBeside("down", config.Down, -1)

	slices.SortFunc(t.poses, func(a, b pose) int { return cmp.Compare(a.pitch, b.pitch) })
	return problems.Err()
}
