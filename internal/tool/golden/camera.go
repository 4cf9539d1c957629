package golden

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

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
	s := startState()
	s.tick = m.tick
	s.time = roundTime(m.time)
	s.root = root{
		at:    c.position(m.root.Position),
		yaw:   round(exact.Degrees(float64(m.root.Yaw)), c.digits.degrees),
		scale: significant(float64(m.root.Scale), c.digits.scaleFigures()),
	}

	c.matrices = m.pose.Matrices(c.matrices)
	c.takeMeans(&s, m.pose)
	for i := range m.events {
		s.events = append(s.events, c.event(m.tick, &m.events[i]))
	}

	if m.character != nil {
		if config := m.character.Config(); c.tuning == nil || config != c.config {
			c.config = config
			c.tuning = tuningOf(config)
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

// position returns a position in metres as a file holds it.
func (c *camera) position(v mgl32.Vec3) [3]float64 {
	return roundVector(exact.V(v).Scale(millimetresPerMetre), c.digits.millimetres)
}

// takeMeans sets the means of the joints' positions and morph weights. The matrices must be the pose's.
func (c *camera) takeMeans(s *state, pose *anim.Pose) {
	var positions exact.Vec
	var morphs float64
	morphCount := 0
	for _, j := range c.to {
		translation := mgl32.Vec3(c.matrices[j][12:15])
		positions = positions.Add(exact.V(translation))
		for k := range pose.Skeleton().Morphs(j) {
			morphs += float64(pose.Morph(j, k))
			morphCount++
		}
	}

	s.morphs = round(morphs/float64(max(morphCount, 1)), c.digits.weights+1)
	s.centre = roundVector(positions.Scale(millimetresPerMetre/float64(len(c.to))), c.digits.centre())
}

// takePorts sets the state's ports and their order from the character's plan.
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
			time:    roundTime(e.Time),
		}
		p.clips = slices.DeleteFunc(p.clips, func(c playing) bool { return c.name == name })
		p.clips = append(p.clips, entry)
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
		time:     roundTime(e.Time),
		duration: roundTime(e.Duration),
		at:       c.position(e.Position),
		kind:     string(e.Type),
		text:     [textCount]string{textPort: e.Port, textName: e.Name, textDetail: e.Detail},
	}
	if e.Payload != nil {
		out.text[textPayload] = payloadText(e.Payload)
	}
	if e.Number != 0 {
		out.text[textNumber] = fmt.Sprint(e.Number)
	}
	return out
}

// payloadText returns a payload as JSON, or failing that, the name of its type.
func payloadText(payload any) string {
	text, err := json.Marshal(payload)
	if err != nil {
		return fmt.Sprintf("%T", payload) // Its value might print as an address.
	}
	return string(text)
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
		bits = binary.LittleEndian.AppendUint64(bits, uint64(e.Time))
		bits = binary.LittleEndian.AppendUint64(bits, uint64(e.Duration))
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(bits))
}
