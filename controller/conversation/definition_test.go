package conversation_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	cv "github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/snapshot"
	"github.com/poise/poise/layers"
)

func TestMistakesInASpec(t *testing.T) {
	for want, edit := range map[string]func(*cv.Spec){
		`listen: unknown action "lisen"; the closest is "listen"`:                 func(s *cv.Spec) { s.Listen = "lisen" },
		"leave: the lifecycle plays this action, and it is left out":              func(s *cv.Spec) { s.Leave, s.Only = "bye", []cv.Part{cv.PartDriver} },
		"only[0]: there is no part 9":                                             only(9),
		"queue: 0 is out of range":                                                func(s *cv.Spec) { s.Queue = 0 },
		"timeouts.bargeIn: -1 is out of range":                                    func(s *cv.Spec) { s.Timeouts.BargeIn = -sec },
		"driver.thinkingMax: 90000 is out of range":                               func(s *cv.Spec) { s.Driver.ThinkingMax = 25 * time.Hour },
		"stream.rate: NaN is out of range":                                        func(s *cv.Spec) { s.Stream.Rate = math.NaN() },
		"stream.resume: 2 seconds do not fit in the buffer, which holds 1":        func(s *cv.Spec) { s.Stream.Buffer = sec },
		"stream.start: 31 seconds do not fit":                                     func(s *cv.Spec) { s.Stream.Start = 31 * sec },
		"stream.buffer: it would take 3295 MiB":                                   func(s *cv.Spec) { s.Stream.Rate, s.Stream.Buffer = 1000, 24*time.Hour },
		`stream.joints[0]: unknown joint "arms"; the closest is "arm"`:            func(s *cv.Spec) { s.Stream.Joints = []string{"arms"} },
		`stream.joints[1]: joint "arm" is listed twice`:                           func(s *cv.Spec) { s.Stream.Joints = []string{"arm", "arm"} },
		"stream.joints: a frame needs at least one joint or morph weight":         func(s *cv.Spec) { s.Stream.Joints = []string{} },
		`stream.mask: unknown mask "ful"`:                                         func(s *cv.Spec) { s.Stream.Mask = "ful" },
		`stream.morphs[0]: unknown morph target "jaws"; the closest is "jaw"`:     func(s *cv.Spec) { s.Stream.Morphs = []string{"jaws"} },
		`stream.morphs[1]: "jaw" drives a morph target that an earlier name does`: func(s *cv.Spec) { s.Stream.Morphs = []string{"teeth", "jaw"} },
	} {
		_, err := poise.Define(toySpec(edit))
		assert.ErrorContains(t, err, "conversation."+want)
	}
}

// identity is what ties a snapshot to a definition.
func identity(def *poise.Definition) snapshot.Identity {
	return def.New(0).Conversation().Layer().(snapshot.Part).Identity()
}

func TestTheIdentityCoversWhatWasAuthored(t *testing.T) {
	of := func(edits ...func(*cv.Spec)) snapshot.Identity {
		return identity(must(poise.Define(toySpec(edits...))))
	}
	// Snapshots that users have stored hold this.
	assert.Equal(t, "d89f137515a079f0", fmt.Sprintf("%016x", of().Fingerprint))
	assert.Equal(t, of(), of(only(cv.PartLifecycle)))
	assert.Equal(t, of(only(cv.PartDriver)), of(only(cv.PartDriver), func(s *cv.Spec) { s.Stream.Rate = 0 }))
	edits := []func(*cv.Spec){
		func(*cv.Spec) {}, withActions, only(cv.PartStream), only(cv.PartDriver), only(cv.PartStream, cv.PartDriver),
		func(s *cv.Spec) { s.Queue++ },
		func(s *cv.Spec) { s.Timeouts.Stall = 0 },
		func(s *cv.Spec) { s.Timeouts.Reply = 0 },
		func(s *cv.Spec) { s.Stream.Rate = 60 },
		func(s *cv.Spec) { s.Stream.FadeIn = 0 },
		func(s *cv.Spec) { s.Stream.Joints = []string{"arm", "body"} },
		func(s *cv.Spec) { s.Stream.Joints = []string{"body", "arm"} },
		func(s *cv.Spec) { s.Stream.Morphs = []string{"smile"} },
		func(s *cv.Spec) { s.Stream.Morphs = []string{"blink"} },
		func(s *cv.Spec) { s.Driver.Blend = 0 },
		func(s *cv.Spec) { s.Driver.Silence = 0 },
	}
	prints := map[snapshot.Identity]bool{}
	for _, edit := range edits {
		prints[of(edit)] = true
	}
	assert.Len(t, prints, len(edits))
}

func TestAPartThatIsLeftOutSaysSo(t *testing.T) {
	h := newHost(t, only(cv.PartDriver))
	assert.ErrorContains(t, h.Post(cv.Message{Condition: cv.Quit}), "the lifecycle is left out")
	assert.ErrorContains(t, h.Push(cv.Chunk{}), "the stream is left out")
	assert.ErrorContains(t, h.InterruptStream(), "the stream is left out")
	assert.NotContains(t, h.c.Ports(), cv.PortStream)
	assert.Zero(t, h.Status())
	assert.Zero(t, h.Stream())

	h = newHost(t, only(cv.PartStream))
	assert.ErrorContains(t, h.Signal(cv.React, true), "the driver is left out")
	require.NoError(t, h.c.SetDialogue(layers.Thinking))
	h.tick(time.Minute)
	assert.Equal(t, layers.Thinking, h.c.Dialogue())
	assert.Zero(t, h.Driver())
}

func TestAMaskedStreamLeavesTheLegsWalking(t *testing.T) {
	spec := mannequinSpec()
	spec.Conversation = new(cv.DefaultSpec())
	spec.Conversation.Only, spec.Conversation.Stream.Mask = []cv.Part{cv.PartStream}, "upper"
	def := must(poise.Define(spec))
	h, bare, frames := hostOf(t, def), bareMannequin().New(1), reel(def, "Stretch")
	ticket := h.open()
	for i, frame := range frames {
		require.NoError(t, h.Push(cv.Chunk{Ticket: ticket, First: int64(i), Frames: frame}))
	}
	for _, c := range []*poise.Character{h.c, bare} {
		must(c.MoveTo([]mgl32.Vec3{{0, 0, 4}}, layers.MoveOptions{}))
		require.NoError(t, c.Tick(2*sec))
	}
	source, role := anim.NewPose(def.Model().Skeleton), def.Model().Humanoid.Joint
	source.Sample(must(def.Model().Clip("Stretch")), 2*sec)
	turn := func(p *anim.Pose, r anim.Role) []float32 { return new(p.Local(role(r)).Rotation.Mat4())[:] }
	assert.InDeltaSlice(t, turn(source, anim.LeftUpperArm), turn(h.c.Pose(), anim.LeftUpperArm), 1e-5)
	assert.InDeltaSlice(t, turn(bare.Pose(), anim.LeftUpperLeg), turn(h.c.Pose(), anim.LeftUpperLeg), 1e-5)
	assert.NotContains(t, def.Conversation().Format().Joints(), role(anim.LeftUpperLeg))
}
