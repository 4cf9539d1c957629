package compat_test

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

// reading is what the public API shows of something, by path. One is stored with
// each sample. A later release may show more, and must still show all of that.
type reading map[string]string

// add takes in the exported fields of a value, however deep.
func (r reading) add(path string, value any) {
	v := reflect.ValueOf(value)
	switch _, named := value.(fmt.Stringer); {
	case named, !v.IsValid():
		r[path] = fmt.Sprint(value)
	case v.CanFloat():
		r[path] = strconv.FormatFloat(v.Float(), 'f', 4, 64)
	case v.Kind() == reflect.Struct:
		for field, inner := range v.Fields() {
			if field.IsExported() {
				r.add(path+"."+field.Name, inner.Interface())
			}
		}
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		if v.Type().Elem().Kind() == reflect.Float32 {
			r[path] = strings.Trim(fmt.Sprintf("%.4f", value), "[]")
			return
		}
		fallthrough
	case v.Kind() == reflect.Map:
		for key, item := range v.Seq2() {
			r.add(fmt.Sprintf("%s[%v]", path, key), item.Interface())
		}
	default:
		r[path] = fmt.Sprintf("%#v", value)
	}
}

func (r reading) text() []byte {
	var text []byte
	for _, path := range slices.Sorted(maps.Keys(r)) {
		text = fmt.Appendf(text, "%s = %s\n", path, r[path])
	}
	return text
}

// lacks returns the lines of a stored reading that are not true of this one.
func (r reading) lacks(stored string) (lines []string) {
	alike := func(a, b string) bool {
		x, aErr := strconv.ParseFloat(a, 64)
		y, bErr := strconv.ParseFloat(b, 64)
		return a == b || aErr == nil && bErr == nil && math.Abs(x-y) <= 0.001
	}
	for line := range strings.Lines(stored) {
		path, want, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " = ")
		if got, shown := r[path]; !shown || !slices.EqualFunc(strings.Fields(got), strings.Fields(want), alike) {
			lines = append(lines, fmt.Sprintf("%s was %s, and is %s", path, want, got))
		}
	}
	return lines
}

func readDefinition(d *poise.Definition) reading {
	r := reading{}
	r.add("config", d.New(0).Config())
	for _, name := range d.Actions() {
		r.add("action "+name, true)
	}
	for _, c := range d.Model().Clips {
		r.add("clip "+c.Name(), c.Duration())
		r.add("clip "+c.Name()+".markers", c.Markers())
	}
	if g := d.Graph(); g != nil {
		r.add("graph.states", g.System().States())
		r.add("graph.events", g.System().Events())
		r.add("graph.routes", g.System().Routes())
		r.add("graph.actions", g.System().Actions())
	}
	return r
}

func readCharacter(c *poise.Character) reading {
	r := reading{}
	r.add("now", c.Now())
	r.add("root", c.Root())
	r.add("origin", c.Origin())
	r.add("motion", c.Motion())
	r.add("dialogue", c.Dialogue())
	r.add("config.locomotion", c.Config().Locomotion)
	pointing := c.Pointing()
	target, arm := c.PointingAt()
	r.add("action", c.Phase(c.Action()))
	r.add("moving", c.Phase(c.Moving()))
	r.add("pointing", []any{c.Phase(pointing), arm, target})
	for _, port := range c.Ports() {
		desired, weight := c.Weight(port)
		r.add("port "+port, []float32{desired, weight})
	}
	pose := c.Pose()
	for j, m := range pose.Matrices(nil) {
		r.add("joint "+pose.Skeleton().Name(anim.Joint(j)), m.Col(3).Vec3())
	}
	for j := range anim.Joint(pose.Skeleton().Len()) {
		for i, morph := range pose.Skeleton().Morphs(j) {
			r.add("morph "+morph.Name, pose.Morph(j, i))
		}
	}
	if machines := c.Controller(); machines != nil {
		for i, name := range machines.Definition().Ports() {
			r.add("machine "+name, machines.State(i))
		}
		speed, _ := machines.Parameter("speed")
		r.add("parameter speed", speed)
	}
	if g := c.Graph(); g != nil {
		pending, _ := g.Pending()
		r.add("graph.state", g.State().Name)
		r.add("graph.pending", pending)
		r.add("graph.gains", g.Gains())
		r.add("graph.velocity", g.Velocity())
		for _, slot := range g.Definition().System().Slots() {
			value, _ := g.Slot(slot)
			r.add("graph.slot "+slot, value)
		}
	}
	if talk := c.Conversation(); talk != nil {
		r.add("conversation.status", talk.Status())
		r.add("conversation.stream", talk.Stream())
		r.add("conversation.driver", talk.Driver())
	}
	return r
}

// readModel gives the joints at rest, and a fifth of the sum of their positions at five
// times in each clip, so that it shows one joint that moves by 5 mm.
func readModel(m *clips.Model) reading {
	r, pose := reading{}, anim.NewPose(m.Skeleton)
	for j, rest := range pose.Matrices(nil) {
		r.add(fmt.Sprint("joint ", j, " ", m.Skeleton.Name(anim.Joint(j))), rest.Col(3).Vec3())
	}
	for i, c := range m.Clips {
		var sums []float32
		for fifth := range time.Duration(5) {
			var sum mgl32.Vec3
			pose.Sample(c, c.Duration()*(2*fifth+1)/10)
			for _, joint := range pose.Matrices(nil) {
				sum = sum.Add(joint.Col(3).Vec3().Mul(0.2))
			}
			sums = append(sums, sum[:]...)
		}
		r.add(fmt.Sprint("clip ", i, " ", c.Name(), " ", c.Duration()), sums)
	}
	return r
}
