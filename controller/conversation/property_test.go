package conversation_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	cv "github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

// mannequinSpec has few of the mannequin's clips, so that it compiles quickly. With
// no listening action to wait for, a reply can start while the last one fades.
func mannequinSpec() poise.Spec {
	spec := poise.MannequinSpec()
	set := spec.Set
	spec.Set = &layers.Set{
		Idle: set.Idle, Locomotion: layers.Locomotion{Walk: "Walk"}, Talk: set.Talk, Listen: set.Listen, Think: set.Think,
		Actions: map[string]layers.Action{"shrug": set.Actions["shrug"], "wave": set.Actions["wave"]},
	}
	spec.Conversation = new(cv.DefaultSpec())
	spec.Conversation.Apology, spec.Conversation.Leave = "shrug", "wave"
	return spec
}

// bareMannequin is the same without a conversation.
var bareMannequin = sync.OnceValue(func() *poise.Definition {
	spec := mannequinSpec()
	spec.Conversation = nil
	return must(poise.Define(spec))
})

func quaterniusSpec(t *testing.T) poise.Spec {
	if testing.Short() {
		t.Skip("the rig is slow to load")
	}
	model, err := clips.Load(testassets.Path(t, testassets.Quaternius), clips.Options{})
	require.NoError(t, err)
	spec := cv.DefaultSpec()
	spec.Listen, spec.Apology, spec.Leave = "listen", "sorry", "bye"
	return poise.Spec{Model: model, Conversation: &spec, Set: &layers.Set{
		Idle: []layers.Variant{{Clip: "Idle_Loop"}}, Talk: []layers.Gesture{{Variant: layers.Variant{Clip: "Idle_Talking_Loop"}}},
		Actions: map[string]layers.Action{"listen": {Clip: "Idle_Torch_Loop", Mask: "upper"}, "sorry": {Clip: "Interact"}, "bye": {Clip: "Sitting_Enter"}},
	}}
}

// reel returns the frames of a clip played to and fro, which makes a smooth loop of any clip.
func reel(def *poise.Definition, name string) (frames [][]float32) {
	clip, pose := must(def.Model().Clip(name)), anim.NewPose(def.Model().Skeleton)
	for at := time.Duration(0); at <= clip.Duration(); at += sec / 30 {
		pose.Sample(clip, at)
		frames = append(frames, def.Conversation().Format().Append(nil, pose))
	}
	back := slices.Clone(frames)
	slices.Reverse(back)
	return append(frames, back...)
}

// unruly is a host with a careless user and a bad network.
type unruly struct {
	*host
	random   *rand.Rand
	reels    [][][]float32
	patient  bool          // The user interrupts less, and the network is slower than the playback.
	silent   time.Duration // The network delivers nothing until then.
	last     cv.Chunk
	refusals map[error]int
}

// onward is what takes each state on, for the states that wait for the host.
var onward = map[cv.State]cv.Condition{
	2: cv.FrontendReady, 3: cv.Done, 4: cv.Done, 5: cv.Done, 6: cv.Done, 7: cv.UserStartGame, 8: cv.UserStartRecording, 9: cv.UserStopRecording, 13: cv.Done,
}

func (u *unruly) chance(oneIn int) bool { return u.random.IntN(oneIn) == 0 }

func (u *unruly) converse() {
	status := u.Status()
	post := func(c cv.Condition, t cv.Ticket) {
		_ = u.Post(cv.Message{Condition: c, Ticket: t, Reason: "no reason"})
	}
	if c, waits := onward[status.State]; waits && (u.chance(8) || u.Stream().Weight > 0 && u.chance(2)) && (status.State != 6 || u.Stream().Next > 0) {
		post(c, status.Ticket)
	}
	for u.chance(14) && (!u.patient || u.chance(8)) {
		c := cv.Condition(1 + u.random.IntN(10))
		if ends := c == cv.Quit || c == cv.Failed && status.State < cv.Idle; !ends || u.chance(20) {
			post(c, status.Ticket-cv.Ticket(u.random.IntN(2)))
		}
	}
}

func (u *unruly) stream() {
	s := u.Stream()
	if u.chance(150) {
		u.silent = u.c.Now() + time.Duration(u.random.Int64N(int64(4*sec)))
	}
	if u.c.Now() < u.silent || !u.chance(4) || u.patient && !u.chance(3) {
		return
	}
	chunk, n := cv.Chunk{Ticket: max(s.Ticket, 1), First: s.Next, End: u.chance(25)}, 1+u.random.IntN(12)
	switch u.random.IntN(12) {
	case 0:
		chunk.First += 3
	case 1:
		n = 40 + u.random.IntN(60)
	}
	frames := u.reels[int(chunk.Ticket)%len(u.reels)]
	for i := range n {
		chunk.Frames = append(chunk.Frames, frames[(int(chunk.First)+i)%len(frames)]...)
	}
	if u.chance(8) {
		chunk = u.last // Repeated, and perhaps late.
	}
	err := u.Push(chunk)
	for _, kind := range []error{cv.ErrFull, cv.ErrTooLarge, cv.ErrGap, cv.ErrOverlap, cv.ErrEnded} {
		if errors.Is(err, kind) {
			u.refusals[kind]++
		}
	}
	if u.last = chunk; err != nil {
		require.Equal(u.t, s, u.Stream())
	}
}

// apart returns the greatest distance between two poses' joints, in millimetres.
func apart(a, b *anim.Pose) (most float64) {
	x, y := a.Matrices(nil), b.Matrices(nil)
	for j := range x {
		most = max(most, 1000*exact.V(x[j].Col(3).Vec3()).Sub(exact.V(y[j].Col(3).Vec3())).Len())
	}
	return most
}

func TestAnUnrulyHost(t *testing.T) {
	t.Run("mannequin", func(t *testing.T) { runUnruly(t, mannequinSpec(), 0.05, "Talk", "Stretch", "Think") })
	// This rig's own loops leap by over a millimetre at their seams.
	t.Run("quaternius", func(t *testing.T) {
		runUnruly(t, quaterniusSpec(t), 2, "Idle_Talking_Loop", "Dance_Loop", "Spell_Simple_Idle_Loop")
	})
}

// prober replays a tick that began in a snapshot, to look inside it.
type prober struct {
	*host
	saved               poise.Snapshot
	from, middle, until *anim.Pose
}

func (p *prober) poseAt(dst *anim.Pose, into time.Duration) {
	require.NoError(p.t, p.c.Restore(&p.saved))
	require.NoError(p.t, p.c.Tick(into))
	p.c.PoseInto(dst)
}

// leap halves a span of the tick, keeping the half with more movement, and
// returns how far a joint moves in the last 2 µs. A jump outlasts any smooth motion.
func (p *prober) leap(from, until time.Duration) float64 {
	p.poseAt(p.from, from)
	p.poseAt(p.until, until)
	for until-from > 2*time.Microsecond {
		middle := (from + until) / 2
		if p.poseAt(p.middle, middle); apart(p.from, p.middle) > apart(p.middle, p.until) {
			until, p.until, p.middle = middle, p.middle, p.until
		} else {
			from, p.from, p.middle = middle, p.middle, p.from
		}
	}
	return apart(p.from, p.until)
}

// runUnruly allows a joint to move mostLeap millimetres in 2 µs.
func runUnruly(t *testing.T, spec poise.Spec, mostLeap float64, streamed ...string) {
	const (
		buffer = 2 * sec
		// A tick is searched for a jump if a joint has moved this many millimetres
		// more in it than in the one before.
		suspicious = 10
	)
	c := spec.Conversation
	c.Stream.Buffer, c.Stream.Resume, c.Timeouts.Reply, c.Timeouts.Stall = buffer, sec, 2*sec, 2*sec
	def := must(poise.Define(spec))
	var reels [][][]float32
	for _, name := range streamed {
		reels = append(reels, reel(def, name))
	}
	seeds, seen, refusals := uint64(8), map[string]int{}, map[error]int{}
	if testing.Short() {
		seeds = 1
	}
	skeleton := def.Model().Skeleton
	twin := prober{host: hostOf(t, def), from: anim.NewPose(skeleton), middle: anim.NewPose(skeleton), until: anim.NewPose(skeleton)}
	last, leap := anim.NewPose(skeleton), 0.0
	for seed := range seeds {
		u := unruly{host: hostOf(t, def), random: rand.New(rand.NewPCG(seed, 0)), reels: reels, refusals: refusals, patient: seed%2 == 1}
		u.c.PoseInto(last)
		for over, speed := 0, 0.0; u.c.Now() < 30*sec && over < 40; {
			u.converse()
			u.stream()
			start, dt := u.c.Now(), 5*ms+time.Duration(u.random.Int64N(int64(40*ms)))
			require.NoError(t, u.c.Save(&twin.saved))
			require.Zero(t, apart(last, u.c.Pose()), "input must not change the last tick's pose")
			fading := u.Stream().Weight
			u.events = nil
			if u.tick(dt); u.state() == cv.Exit {
				over++
			}

			s := u.Stream()
			require.True(t, s.Room >= 0 && s.Room <= 61 && s.Ahead >= 0 && s.Ahead <= buffer+1, "seed %d: %+v", seed, s)
			moved := apart(last, u.c.Pose())
			if moved > speed*dt.Seconds()+suspicious {
				leap = max(leap, twin.leap(0, dt))
			}
			speed = moved / dt.Seconds()
			u.c.PoseInto(last)
			for _, e := range u.events {
				if seen[e.Port+" "+string(e.Type)]++; e.Port == cv.PortConversation {
					seen[e.Name]++
				}
				if e.Port == cv.PortStream && e.Type == cv.EventStarted && fading > 0.1 {
					seen["overlap"]++
				}
				if at := e.Time - start; e.Type != cv.EventIgnored {
					leap = max(leap, twin.leap(max(at-time.Microsecond, 0), at+time.Microsecond))
				}
			}
			require.Less(t, leap, mostLeap, "seed %d at %v", seed, start)
			if len(u.events) == 0 {
				continue
			}
			twin.poseAt(twin.from, dt)
			require.Equal(t, u.Layer().Save(nil), twin.Layer().Save(nil), "seed %d at %v", seed, start)
			require.Zero(t, apart(last, twin.from), "seed %d at %v", seed, start)
			if u.chance(4) {
				requireUnstuck(twin.host, reels[0])
			}
		}
	}
	t.Logf("%d changes of state and %d underruns; the greatest leap is %.4f mm", seen["conversation statechange"], seen["stream underrun"], leap)
	if testing.Short() {
		return
	}
	for s := cv.Init + 1; s <= cv.Exit; s++ {
		assert.Positive(t, seen[s.String()], s)
	}
	for _, event := range []string{"started", "underrun", "resumed", "interrupted", "finished", "ignored"} {
		assert.Positive(t, seen["stream "+event], event)
	}
	assert.Len(t, refusals, 5)
	if c.Listen == "" {
		assert.Positive(t, seen["overlap"], "streams that start while another fades")
	}
}

// requireUnstuck checks that a conversation that is left alone comes to wait for
// its user, and can then play a whole reply.
func requireUnstuck(h *host, frames [][]float32) {
	if h.tick(7 * sec); h.state() < cv.WaitingForUserStartGame || h.state() == 13 {
		h.tick(time.Minute)
	}
	if h.state() == cv.WaitingForUserStartGame {
		h.say(cv.UserStartGame)
		h.tick(10 * sec)
	}
	require.Contains(h.t, path{8, 9, 18}, h.state())
	require.Zero(h.t, h.Stream().Weight)
	if h.events = nil; h.state() != cv.Exit {
		h.say(cv.UserStartRecording, cv.UserStopRecording)
		require.NoError(h.t, h.Push(cv.Chunk{Ticket: h.Status().Ticket, Frames: slices.Concat(frames[:10]...), End: true}))
		h.tick(2 * sec)
		visited := h.visited()
		require.Equal(h.t, path{10, 11, 12, 14, 8}, visited[max(len(visited)-5, 0):])
	}
}
