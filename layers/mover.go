package layers

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
)

// maxWaypoints is the longest route that one call of MoveTo takes.
const maxWaypoints = 64

const (
	// A turn reaches its full rate, and loses it, in this long.
	spinUp = 0.2
	// A character whose legs an action takes comes to rest in this long.
	suspendTime = 0.2
	// Braking may be this much harder than planned, to make up for a curved approach.
	brakeReserve = 1.3
	// A host that lets a route make no progress for this long has blocked it.
	blockedAfter = 2 * time.Second
)

// mover steers the root along a route or turns it on the spot.
type mover struct {
	velocity exact.Vec
	spin     float64
	cruise   float64
	beyond   float64 // The route's length past the next waypoint.
	endYaw   float64 // Where a turn on the spot ends.
	brake    float64 // While suspended: the deceleration.

	nearest  float64       // The least that has been left of the route,
	stalled  time.Duration // and for how long that has not improved.
	handle   serial
	arrived  serial // The latest to have reached its end.
	gait     int32  // The Gait that cruise comes from; GaitAuto if the route has a speed of its own.
	next     int32
	count    int32
	turning  bool
	facesEnd bool // Whether to turn to endYaw after the route.
	refused  bool // Whether a host blocked the last route or turn.
	finished bool // Whether the present interval ends the route or the turn.
	route    [maxWaypoints]mgl32.Vec3
}

func (m *mover) routed() bool { return m.next < m.count }

func (m *mover) busy() bool {
	return m.routed() || m.turning || m.spin != 0 || m.velocity != exact.Vec{}
}

func (m *mover) phase() Phase {
	if m.routed() {
		return PhaseApproach
	}
	return PhaseAlign
}

func (m *mover) end(b *body, kind EventType) {
	if m.handle != 0 {
		b.emit(Event{
			Time:     b.now,
			Type:     kind,
			Port:     PortLocomotion,
			Handle:   b.handle(moveOwner, m.handle),
			Position: b.root.Position.Vec3(),
		})
	}
	m.dropRoute()
	m.handle = 0
	m.turning = false
	m.finished = false
}

// dropRoute clears the waypoints too, or they would take room in snapshots.
func (m *mover) dropRoute() {
	clear(m.route[:m.count])
	m.next = 0
	m.count = 0
	m.facesEnd = false
}

func (m *mover) cancel(b *body) { m.end(b, EventCancelled) }

// turnTo returns the shorter turn to a yaw. Straight behind, it is to the left,
// so that rounding does not choose.
func turnTo(yaw, from float64) float64 {
	const bias = 0.01
	angle := exact.Wrap(yaw - from)
	if angle <= bias-math.Pi {
		angle += 2 * math.Pi
	}
	return angle
}

// face begins a turn on the spot.
func (m *mover) face(yaw float64) {
	m.endYaw = yaw
	m.turning = true
	m.finished = false
	m.nearest = math.MaxFloat64
	m.stalled = 0
}

// turn returns what is left of a turn on the spot. It is taken from where the
// root really faces, since an action or the host may have turned it too.
func (m *mover) turn(b *body) float64 {
	if !m.turning {
		return 0
	}
	return turnTo(m.endYaw, b.root.Yaw)
}

func (m *mover) faceAtEnd(yaw float64) {
	m.endYaw = yaw
	m.facesEnd = true
}

// settle acts on an interval that ended the route or the turn.
func (m *mover) settle(b *body) {
	switch {
	case m.stalled >= blockedAfter && (m.routed() || m.turning):
		m.cancel(b)
		m.refused = true
	case !m.finished:
	case m.routed() && m.facesEnd:
		m.dropRoute()
		m.face(m.endYaw)
	default:
		m.arrived = m.handle
		m.end(b, EventArrived)
	}
}

// plan returns the displacement and turn for the next h seconds, going no
// faster than cruise.
func (m *mover) plan(b *body, h, cruise float64, suspended bool) exact.Place {
	c := &b.config.Locomotion
	if !suspended {
		m.brake = 0
	} else if m.brake == 0 {
		m.brake = max(c.Acceleration, m.velocity.Len()/suspendTime)
	}
	switch {
	case suspended:
		return exact.Place{Position: m.accelerate(exact.Vec{}, m.brake, h), Yaw: m.steer(b, 0, h)}
	case m.routed():
		return m.travel(b, h, cruise)
	}
	turn := m.turn(b)
	step := exact.Place{Position: m.accelerate(exact.Vec{}, c.Acceleration, h), Yaw: m.steer(b, turn, h)}
	m.finished = m.turning && step.Yaw == turn
	return step
}

// accelerate changes the velocity towards a wanted one and returns the displacement.
func (m *mover) accelerate(wanted exact.Vec, rate, h float64) exact.Vec {
	before := m.velocity
	change := wanted.Sub(m.velocity)
	m.velocity = wanted
	if change.Len() > rate*h {
		m.velocity = before.Add(change.Scale(rate * h / change.Len()))
	}
	return before.Add(m.velocity).Scale(h / 2)
}

// steer returns the part of an angle to turn through, easing in and out.
func (m *mover) steer(b *body, angle, h float64) float64 {
	rate := exact.Radians(b.config.Locomotion.TurnRate)
	most := rate
	if pivot := b.content().pivotRate; pivot > 0 && b.config.Locomotion.FootIK {
		// On the spot, the feet must be able to keep up by stepping round.
		most = min(rate, exact.Lerp(pivot, rate, min(m.velocity.Len()/exact.Mul(b.def.legs.length, exact.Mul(b.scale, 2)), 1)))
	}
	wanted := math.Copysign(min(most, math.Sqrt(2*rate/spinUp*math.Abs(angle))), angle)
	if wanted*m.spin < 0 {
		m.spin = 0
	}
	m.spin = math.Copysign(min(math.Abs(wanted), math.Abs(m.spin)+exact.Mul(rate/spinUp, h)), angle)
	if math.Abs(m.spin*h) >= math.Abs(angle) {
		m.spin = 0
		return angle
	}
	return exact.Mul(m.spin, h)
}

// ahead returns the way to the next waypoint, first passing those that are near.
func (m *mover) ahead(b *body) exact.Vec {
	radius := exact.Mul(10*b.def.centimetre, b.scale) + exact.Mul(m.velocity.Len(), 0.15)
	for {
		to := exact.V(m.route[m.next]).Sub(b.root.Position)
		if m.next+1 == m.count || to.Level().Len() > radius {
			return to
		}
		m.next = m.next + 1
		m.nearest = math.MaxFloat64
		m.beyond = max(m.beyond-m.leg(m.next).Len(), 0)
		if m.next+1 == m.count {
			m.beyond = 0
		}
	}
}

// leg returns the level way from the waypoint before i to i.
func (m *mover) leg(i int32) exact.Vec { return exact.V(m.route[i]).Sub(exact.V(m.route[i-1])).Level() }

// stoppable returns the greatest speed at the end of an interval from which
// braking can still end exactly after a distance.
func stoppable(distance, speed, a, h float64) float64 {
	ah := exact.Mul(a, h)
	return max(exact.Mul(math.Sqrt(max(exact.Mul(ah, ah)+exact.Mul(8*a, distance)-exact.Mul(4*ah, speed), 0))-ah, 0.5), 0)
}

func (m *mover) travel(b *body, h, cruise float64) exact.Place {
	a := b.config.Locomotion.Acceleration
	cm := b.def.centimetre * b.scale
	to := m.ahead(b)
	distance := to.Level().Len()
	speed := m.velocity.Len()
	wanted := min(cruise, stoppable(distance+m.beyond, speed, a, h))
	off := turnTo(to.Yaw(), b.root.Yaw)
	m.watch(b, distance+m.beyond, off, h)

	var step exact.Place
	if m.next+1 == m.count && distance < 30*cm {
		// The last bit is taken straight, so a short move needs no turn.
		rate := a
		if wanted < speed {
			rate = a * brakeReserve
		}
		step = exact.Place{Position: m.accelerate(to.Level().Unit().Scale(wanted), rate, h), Yaw: m.steer(b, 0, h)}
		if m.velocity.Len() <= 2*a*h && distance <= step.Position.Len()+exact.Mul(0.1, cm) {
			m.velocity = exact.Vec{}
			m.finished = true
			return exact.Place{Position: m.climb(b, to, to.Level(), 1)}
		}
	} else {
		step.Yaw = m.steer(b, off, h)
		wanted = min(wanted, m.cornering(b, cruise, to.Level(), math.Abs(off-step.Yaw)))
		facing := exact.Heading(b.root.Yaw + step.Yaw)
		next := exact.Clamp(wanted, speed-exact.Mul(a*brakeReserve, h), speed+exact.Mul(a, h))
		m.velocity, step.Position = facing.Scale(next), facing.Scale((speed+next)*h/2)
	}
	step.Position = m.climb(b, to, step.Position, min(step.Position.Len()/max(distance, 1e-9), 1))
	return step
}

// climb adds to a level step its part of the rise to the waypoint. Under a host
// the height is the host's business.
func (m *mover) climb(b *body, to, step exact.Vec, part float64) exact.Vec {
	if !b.hosted && b.ground == nil {
		step.Y = exact.Mul(to.Y, part)
	}
	return step
}

// cornering returns the greatest speed at which the character can line up with
// a waypoint that it is facing off from, and then take the corner there.
func (m *mover) cornering(b *body, cruise float64, to exact.Vec, off float64) float64 {
	c := &b.config.Locomotion
	distance := to.Len()
	// From standing it turns most of the way first, or a foot would be left behind.
	widest := exact.Lerp(45*degree, 100*degree, min(m.velocity.Len()/max(cruise, 1e-9), 1))
	limit := exact.Mul(cruise, exact.Unlerp(widest, 20*degree, off))
	if off > degree {
		// Any faster and it would circle the waypoint.
		limit = min(limit, 0.3*exact.Radians(c.TurnRate)*distance/exact.Sin(min(off, 90*degree)))
	}
	if m.next+1 < m.count {
		straight := exact.Mul(1+to.Unit().Dot(m.leg(m.next+1).Unit()), 0.5)
		corner := cruise * straight
		limit = min(limit, math.Sqrt(exact.Mul(corner, corner)+exact.Mul(2*c.Acceleration, distance)))
	}
	return limit
}

// watch times how long a host has kept both the distance and the angle that are
// left from getting smaller.
func (m *mover) watch(b *body, distance, angle, h float64) {
	cm := exact.Mul(b.def.centimetre, b.scale)
	if left := distance + exact.Mul(math.Abs(angle), 50*cm); !b.hosted || left < m.nearest-cm {
		m.nearest = left
		m.stalled = 0
		return
	}
	m.stalled += exact.Duration(h)
}
