package golden

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

// state is the end of a tick as a file holds it, rounded. A run is rounded in
// the same way before it is compared, so an unchanged one passes any tolerance.
type state struct {
	tick   int64
	time   float64
	centre [3]float64 // The mean of the joints, which notices what happens between poses.
	hash   string     // In an exact file.

	morphs   float64 // The mean of the morph weights, for the same reason.
	dialogue string
	config   tuning
	root     [5]float64      // Millimetres, yaw in degrees, and scale.
	order    []string        // The ports that play, from the lowest rank up.
	ports    map[string]port // Only those that play.
	events   []event
	pose     []local // Nil if the tick has none.
}

func startState() state { return state{root: [5]float64{4: 1}, ports: map[string]port{}} }

type port struct {
	weight float64
	clips  []playing // By name.
}

type playing struct {
	name    string
	desired float64
	time    float64 // Only on a tick with a pose; otherwise NaN.
}

func (p port) clip(name string) playing {
	if i := slices.IndexFunc(p.clips, func(c playing) bool { return c.name == name }); i >= 0 {
		return p.clips[i]
	}
	return playing{name: name, time: math.NaN()}
}

type event struct {
	tick           int64
	time, duration float64
	at             [3]float64
	kind           string
	text           [5]string // By eventKeys.
}

var eventKeys = [5]string{"port", "name", "detail", "payload", "number"}

// digits is how many decimal places a file keeps of each kind of number.
type digits struct{ millimetres, degrees, weights int }

const (
	mostDigits = 9
	timeDigits = 4
)

// digitsFor keeps rounding well inside a tolerance, on a rig so many metres across.
func digitsFor(t Tolerance, size float64) digits {
	places := func(step float64) (n int) {
		for ; n < mostDigits && step < 0.999; n++ {
			step = exact.Mul(step, 10)
		}
		return n
	}
	sweep := exact.Degrees(t.Millimetres / (1000 * max(size, 1e-3)))
	return digits{
		millimetres: places(t.Millimetres / 100),
		degrees:     places(min(t.Degrees, sweep) / 10),
		weights:     places(t.Weight / 2),
	}
}

// round gives the number that printing and reading x would, with no negative zero.
func round(x float64, places int) float64 {
	scale := math.Pow10(places)
	x = math.Round(exact.Mul(x, scale)) / scale
	if x == 0 {
		return 0
	}
	return x
}

func roundVector(v exact.Vec, places int) [3]float64 {
	return [3]float64{round(v.X, places), round(v.Y, places), round(v.Z, places)}
}

func significant(x float64, figures int) float64 {
	if x == 0 {
		return 0
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', figures, 64), 64) // It reads whatever it writes.
	return x
}

// camera takes the states of a run.
type camera struct {
	*binding
	digits   digits
	exact    bool
	matrices []mgl32.Mat4  // Of the last state.
	config   layers.Config // The last that it saw,
	tuning   tuning        // and what a file holds of that.
}

// take returns a moment's state, with clips' times but no pose.
func (c *camera) take(m *moment) state {
	d := c.digits
	s := startState()
	s.tick, s.time = m.tick, round(exact.Seconds(m.time), timeDigits)
	at := roundVector(exact.V(m.root.Position).Scale(1000), d.millimetres)
	s.root = [5]float64{at[0], at[1], at[2], round(exact.Degrees(float64(m.root.Yaw)), d.degrees), significant(float64(m.root.Scale), d.weights+2)}

	c.matrices = m.pose.Matrices(c.matrices)
	var sum exact.Vec
	morphs := 0
	for _, j := range c.to {
		sum = sum.Add(exact.V(mgl32.Vec3(c.matrices[j][12:15])))
		for k := range m.pose.Skeleton().Morphs(j) {
			s.morphs = s.morphs + float64(m.pose.Morph(j, k))
			morphs = morphs + 1
		}
	}
	s.morphs = round(s.morphs/float64(max(morphs, 1)), d.weights+1)
	s.centre = roundVector(sum.Scale(1000/float64(len(c.to))), d.centre())
	for i := range m.events {
		s.events = append(s.events, c.event(m.tick, &m.events[i]))
	}
	if m.character != nil {
		if config := m.character.Config(); c.tuning == nil || config != c.config {
			c.config, c.tuning = config, tuningOf(config)
		}
		s.dialogue = m.character.Dialogue().String()
		s.config = c.tuning
		c.takePorts(&s, m)
	}
	if c.exact {
		s.hash = c.hash(m)
	}
	return s
}

func (d digits) centre() int { return max(d.millimetres-1, 0) }

func (c *camera) takePorts(s *state, m *moment) {
	ch := m.character
	for _, e := range ch.Plan().Entries {
		owner := ch.Ports()[e.Port]
		name := "(pose)"
		if clip := ch.Definition().Rig().Clip(e.Source); clip != nil {
			name = clip.Name()
		}
		if len(s.order) == 0 || s.order[len(s.order)-1] != owner {
			s.order = append(s.order, owner)
		}
		// Of several playbacks of one clip, the file has the sum and the newest's time.
		p := s.ports[owner]
		entry := playing{
			name:    name,
			desired: p.clip(name).desired + float64(e.Weight),
			time:    round(exact.Seconds(e.Time), timeDigits),
		}
		p.clips = append(slices.DeleteFunc(p.clips, func(c playing) bool { return c.name == name }), entry)
		s.ports[owner] = p
	}
	for name, p := range s.ports {
		_, weight := ch.Weight(name)
		p.weight = round(float64(weight), c.digits.weights)
		for i := range p.clips {
			p.clips[i].desired = round(p.clips[i].desired, c.digits.weights)
		}
		slices.SortFunc(p.clips, func(a, b playing) int { return cmp.Compare(a.name, b.name) })
		s.ports[name] = p
	}
}

func (c *camera) event(tick int64, e *layers.Event) event {
	out := event{
		tick:     tick,
		time:     round(exact.Seconds(e.Time), timeDigits),
		duration: round(exact.Seconds(e.Duration), timeDigits),
		at:       roundVector(exact.V(e.Position).Scale(1000), c.digits.millimetres),
		kind:     string(e.Type),
		text:     [5]string{e.Port, e.Name, e.Detail},
	}
	if e.Payload != nil {
		payload, err := json.Marshal(e.Payload)
		out.text[3] = string(payload)
		if err != nil {
			out.text[3] = fmt.Sprintf("%T", e.Payload) // Its value might print as an address.
		}
	}
	if e.Number != 0 {
		out.text[4] = fmt.Sprint(e.Number)
	}
	return out
}

// hash covers the bits of the root, the joints, the ports' weights and the events' numbers.
func (c *camera) hash(m *moment) string {
	var bits []byte
	add := func(xs ...float32) {
		for _, x := range xs {
			bits = binary.LittleEndian.AppendUint32(bits, math.Float32bits(x))
		}
	}
	add(m.root.Position[0], m.root.Position[1], m.root.Position[2], m.root.Yaw, m.root.Scale)
	for _, j := range c.to {
		add(c.matrices[j][:]...)
		for k := range m.pose.Skeleton().Morphs(j) {
			add(m.pose.Morph(j, k))
		}
	}
	if m.character != nil {
		for _, name := range m.character.Ports() {
			if desired, weight := m.character.Weight(name); desired > 0 {
				add(desired, weight)
			}
		}
	}
	for _, e := range m.events {
		add(e.Position[:]...)
		bits = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(bits, uint64(e.Time)), uint64(e.Duration))
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(bits))
}

// track is a weight that changes over time: a port's, or one that it desires for a clip.
type track struct {
	port, clip string
	isClip     bool
}

func (t track) String() string {
	if t.isClip {
		return fmt.Sprintf("clip %q on port %q", t.clip, t.port)
	}
	return fmt.Sprintf("port %q", t.port)
}

// weights returns every track that plays.
func (s *state) weights() map[track]float64 {
	all := map[track]float64{}
	for name, p := range s.ports {
		all[track{port: name}] = p.weight
		for _, c := range p.clips {
			all[track{port: name, clip: c.name, isClip: true}] = c.desired
		}
	}
	return all
}
