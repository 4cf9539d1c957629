package scenario

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

// Line is the end of one tick, as a trace gives it in JSON.
type Line struct {
	Tick         int64           `json:"tick"`
	Time         float64         `json:"time"`
	Dialogue     string          `json:"dialogue"`
	Root         Root            `json:"root"`
	Origin       [3]float64      `json:"origin,omitzero"`
	Motion       *Motion         `json:"motion,omitempty"`
	Conversation *Conversation   `json:"conversation,omitempty"`
	Ports        map[string]Port `json:"ports"`
	Events       []Event         `json:"events"`
	Hash         string          `json:"hash"`
	Joints       []Joint         `json:"joints,omitempty"`
	Graph        *Graph          `json:"graph,omitempty"`

	Features map[string]any `json:"-"` // Each is a key of the line itself.
}

// MarshalJSON puts the features' keys after the others.
func (l Line) MarshalJSON() ([]byte, error) {
	type fields Line // It lacks this method.
	own, err := marshalText(fields(l))
	if err != nil || len(l.Features) == 0 {
		return own, err
	}
	features, err := marshalText(l.Features)
	if err != nil {
		return nil, err
	}
	return slices.Concat(bytes.TrimSuffix(own, []byte("}")), []byte(","), features[1:]), nil
}

// marshalText leaves it to the caller's encoder whether to escape HTML.
func marshalText(v any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSpace(text.Bytes()), err
}

// Root is the root, with its yaw in degrees. The scale is left out if it is 1.
type Root struct {
	Position mgl32.Vec3 `json:"position"`
	Yaw      float32    `json:"yaw"`
	Scale    float32    `json:"scale,omitempty"`
}

// Motion is what the character asked of a host that owns the root.
type Motion struct {
	Displacement mgl32.Vec3 `json:"displacement"`
	Yaw          float32    `json:"yaw"`
	Locked       bool       `json:"locked"`
}

// Port is what a port asked for and got.
type Port struct {
	Desired float32 `json:"desired"`
	Weight  float32 `json:"weight"`
	Clips   []Clip  `json:"clips"`
}

// Clip is one that is playing. Its weight is its fraction of what its port asked for.
type Clip struct {
	Name   string  `json:"name"`
	Time   float64 `json:"time"`
	Weight float32 `json:"weight"`
}

// Event is an event of the tick.
type Event struct {
	ID       string      `json:"id"`
	Time     float64     `json:"time"`
	Type     string      `json:"type"`
	Port     string      `json:"port,omitempty"`
	Name     string      `json:"name,omitempty"`
	Detail   string      `json:"detail,omitempty"`
	Number   uint32      `json:"number,omitempty"`
	Position *mgl32.Vec3 `json:"position,omitempty"`
	Duration float64     `json:"duration,omitempty"`
	State    string      `json:"state,omitempty"`
	Args     [4]float64  `json:"args,omitzero"`
	Payload  any         `json:"payload,omitempty"`
}

// Joint is a joint in model space.
type Joint struct {
	Node   int        `json:"node"`
	Name   string     `json:"name"`
	Matrix mgl32.Mat4 `json:"matrix"`
	Morphs []float32  `json:"morphs,omitempty"`
}

// Joints lists a pose in the order of its nodes.
func Joints(p *anim.Pose) []Joint {
	s := p.Skeleton()
	matrices := p.Matrices(nil)
	joints := make([]Joint, s.Len())
	for node := range joints {
		j := s.Joint(node)
		joints[node] = Joint{Node: node, Name: s.Name(j), Matrix: matrices[j]}
		for m := range s.Morphs(j) {
			joints[node].Morphs = append(joints[node].Morphs, p.Morph(j, m))
		}
	}
	return joints
}

// Degrees converts an angle as a trace does.
func Degrees(radians float32) float32 { return float32(exact.Degrees(float64(radians))) }

// Line describes the last tick, with its joints if poses is set.
func (r *Run) Line(poses bool) Line {
	c := r.Character
	root := c.Root()
	joints := Joints(r.Pose())
	line := Line{
		Tick:     r.Stepper.Tick,
		Time:     exact.Seconds(c.Now()),
		Dialogue: c.Dialogue().String(),
		Root:     Root{Position: root.Position, Yaw: Degrees(root.Yaw)},
		Origin:   c.Origin(),
		Ports:    map[string]Port{},
		Graph:    r.graphLine(),
		Events:   Events(c),
		Hash:     hash(root, joints),
	}

	// The hash leaves out what stages add, as a restored or replayed character must match it.
	if backstage.Of(r.Definition).Remembers(r.presenter) {
		line.Hash = Hash(c)
	}

	line.Conversation = r.conversationLine()
	if root.Scale != 1 {
		line.Root.Scale = root.Scale
	}
	m := c.Motion()
	if r.host.owns || r.reported {
		line.Motion = &Motion{Displacement: m.Displacement, Yaw: Degrees(m.Yaw), Locked: m.Locked}
	}

	for id, name := range c.Ports() {
		port := Port{Clips: r.clips(anim.PortID(id))}
		port.Desired, port.Weight = c.Weight(name)
		line.Ports[name] = port
	}

	line.Features = backstage.OfType((*feature.Feature)(nil)).Traces(c)
	if poses {
		line.Joints = joints
	}
	return line
}

// Events lists a character's events.
func Events(c *poise.Character) []Event {
	events := []Event{}
	for _, e := range c.Events() {
		event := Event{
			ID:       fmt.Sprintf("%016x", e.ID),
			Time:     exact.Seconds(e.Time),
			Type:     string(e.Type),
			Port:     e.Port,
			Name:     e.Name,
			Detail:   e.Detail,
			Number:   e.Number,
			Duration: exact.Seconds(e.Duration),
			State:    e.State,
			Args:     e.Args,
			Payload:  e.Payload,
		}
		if e.Position != (mgl32.Vec3{}) {
			event.Position = &e.Position
		}
		events = append(events, event)
	}
	return events
}

// ownPose stands for the clip's name where a layer plays a pose of its own.
const ownPose = "(pose)"

// clips lists a port's entries, as one where they differ only in mask or mode.
func (r *Run) clips(port anim.PortID) []Clip {
	clips := []Clip{}
	total := float32(0)
	var ages []int32
	for _, e := range r.Character.Plan().Entries {
		if e.Port != port {
			continue
		}
		total += e.Weight
		if i := slices.Index(ages, e.Age); i >= 0 {
			clips[i].Weight += e.Weight
			continue
		}
		name := ownPose
		if clip := r.Definition.Rig().Clip(e.Source); clip != nil {
			name = clip.Name()
		}
		clips = append(clips, Clip{Name: name, Time: exact.Seconds(e.Time), Weight: e.Weight})
		ages = append(ages, e.Age)
	}

	for i := range clips {
		clips[i].Weight /= total
	}
	return clips
}

// Hash returns the hash that a trace has for a character's last tick.
func Hash(c *poise.Character) string { return hash(c.Root(), Joints(c.Pose())) }

// hash is FNV-1a over the little-endian bits of the root and the joints.
func hash(root layers.Root, joints []Joint) string {
	var bits []byte
	add := func(xs ...float32) {
		for _, x := range xs {
			bits = binary.LittleEndian.AppendUint32(bits, math.Float32bits(x))
		}
	}
	add(root.Position[0], root.Position[1], root.Position[2], root.Yaw, root.Scale)
	for i := range joints {
		add(joints[i].Matrix[:]...)
		add(joints[i].Morphs...)
	}
	h := fnv.New64a()
	_, _ = h.Write(bits) // A hash never fails.
	return fmt.Sprintf("%016x", h.Sum64())
}
