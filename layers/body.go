package layers

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

const (
	degree = math.Pi / 180
	// tiny stands in for a divisor that may be 0.
	tiny = 1e-9
)

// body is what the six layers of one character have in common.
type body struct {
	bodyState
	def     *Definition
	arbiter *arbiter.Arbiter
	ground  GroundFunc // If set, it decides the root's height too.
	events  []Event    // The last tick's, then those of commands since.
	// calm is a time before which no voice has anything due, so that most steps need
	// not look at them. Whatever starts or changes a voice sets it to 0.
	calm   time.Duration `state:"-"`
	config *Config       // The definition's, which all characters keep warm in the cache, or tuned.

	motion   exact.Place      // The root's move in this tick, in world space.
	stamps   [owners]uint32   // The halves of the live handles that tell futures apart.
	journal  *journal.Journal `state:"-"` // Set through a tick that is being recorded.
	restores uint64           `state:"-"`
	speaker  speaker          `state:"-"` // Nil without lips.

	keepsPlans bool     // Whether inertial transitions are on, or one has yet to end.
	inertia    *inertia `state:"-"` // Nil until they first are.
}

// bodyState, like each layer's state, holds no pointers.
type bodyState struct {
	now time.Duration

	root     exact.Place // Under a host, where the wanted motion would put it.
	reported exact.Place // Where a host last said that it is.
	scale    float64
	hosted   bool

	dialogue   Dialogue
	hasPartner bool
	emotion    int32 // Index in the definition's, or -1.
	set        int32
	nextSet    int32 // Takes over at the next idle moment.
	handles    serial
	since      time.Duration // When the dialogue state began.
	partner    mgl32.Vec3

	oldGain gains         // Before the last change of config.
	retune  playback.Fade // From 1 to 0 as the old gains give way.

	origin exact.Vec // The sum of its shifts.
	claims claims
}

// gains are the config's numbers that scale a weight directly, so that a change
// of them must be eased.
type gains struct {
	talk      float64
	lowEnergy float64 // The fraction of talk that is left in silence.
	added     float64 // Of walking talk that is added to the arm swing.
	softened  float64 // Of walking talk that overrides the swing: 0 or 1, but while easing.
	softCap   float64 // The most that the latter may weigh.
	point     float64
}

// retuneTime is how long a new config's gains take to replace the old.
const retuneTime = 200 * time.Millisecond

// takeGains overwrites g with the gains in force, which may be on their way from the last config's.
func (b *body) takeGains(g *gains) {
	c := b.config
	g.talk = exact.Mul(c.Talk.Weight, c.Liveliness)
	g.lowEnergy = c.Talk.LowEnergy
	g.softCap = c.WalkingTalk.SoftWeight
	g.point = c.Point.Weight
	g.added = 0
	g.softened = 0
	switch c.WalkingTalk.Mode {
	case WalkingAuto:
		g.added = exact.Mul(c.WalkingTalk.Weight, c.Liveliness)
	case WalkingSoftened:
		g.softened = 1
	}

	if b.retune.Out(b.now) {
		return
	}
	old := &b.oldGain
	t := b.retune.At(b.now)
	*g = gains{
		talk:      exact.Lerp(g.talk, old.talk, t),
		lowEnergy: exact.Lerp(g.lowEnergy, old.lowEnergy, t),
		added:     exact.Lerp(g.added, old.added, t),
		softened:  exact.Lerp(g.softened, old.softened, t),
		softCap:   exact.Lerp(g.softCap, old.softCap, t),
		point:     exact.Lerp(g.point, old.point, t),
	}
}

func (b *body) content() *content { return &b.def.sets[b.set] }

func (b *body) emit(e Event) { b.events = append(b.events, e) }

// shown returns the root that the pose will be drawn at.
func (b *body) shown() exact.Place {
	if b.hosted {
		return b.reported
	}
	return b.root
}

// toModel takes a point from the world to model space.
func (b *body) toModel(world exact.Vec) exact.Vec { return b.shown().Local(world).Scale(1 / b.scale) }

func (b *body) publicRoot() Root {
	r := b.shown()
	return Root{Position: r.Position.Vec3(), Yaw: float32(r.Yaw), Scale: float32(b.scale)}
}

// move applies root motion that is in model space.
func (b *body) move(m exact.Place) { b.shift(m.Position.Scale(b.scale).Turned(b.root.Yaw), m.Yaw) }

// shift moves the root by a displacement in world space and turns it.
func (b *body) shift(travel exact.Vec, yaw float64) {
	b.root = exact.Place{Position: b.root.Position.Add(travel), Yaw: exact.Wrap(b.root.Yaw + yaw)}
	b.motion = exact.Place{Position: b.motion.Position.Add(travel), Yaw: b.motion.Yaw + yaw}
}

// exposure returns how much of the root joint the last plan left to a rank.
func (b *body) exposure(rank anim.Rank) float64 {
	return float64(b.arbiter.Exposure(rank, b.def.body.Pelvis))
}

// partnerDistance returns the level distance to the partner. There must be one.
func (b *body) partnerDistance() float64 {
	return exact.V(b.partner).Sub(b.shown().Position).Level().Len()
}

// approach returns x after it has followed target for dt with a time constant.
// Two short spans give what one long one does, so the tick rate does not matter.
func approach(x, target float64, dt, smoothing time.Duration) float64 {
	switch {
	case dt == 0:
		return x
	case smoothing == 0 || x-target < 1e-6 && target-x < 1e-6:
		return target
	}
	return target + exact.Mul(x-target, exact.Exp(-float64(dt)/float64(smoothing)))
}
