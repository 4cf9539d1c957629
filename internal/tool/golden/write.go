package golden

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/poise/poise/internal/exact"
)

const (
	magic         = "poise golden"
	formatVersion = 1
	legend        = `# Seconds, millimetres and degrees. What a line leaves out is as it was.
#   tick NUMBER TIME X Y Z                the mean of the joints
#   port NAME WEIGHT CLIP DESIRED @TIME   and so on for more clips
#   JOINT: X Y Z at X Y Z                 its turn (axis times angle) and place in its parent
`
)

// header is what holds for a whole file.
type header struct {
	arithmetic int // The version that an exact file was recorded with; 0 for any other.
	tolerance  Tolerance
	digits     digits
}

// writer writes each state as its difference from the one before.
type writer struct {
	bytes.Buffer
	joints []joint
	last   state
	pose   []local
}

// line writes words, leaving out empty ones.
func (w *writer) line(words ...string) {
	w.WriteString(strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " "))
	w.WriteByte('\n')
}

func number(xs ...float64) string {
	words := make([]string, len(xs))
	for i, x := range xs {
		words[i] = strconv.FormatFloat(x, 'f', -1, 64)
	}
	return strings.Join(words, " ")
}

// quote leaves a name bare if it reads back as one word.
func quote(name string) string {
	odd := func(r rune) bool {
		return r == '"' || r == utf8.RuneError || unicode.IsSpace(r) || !unicode.IsPrint(r)
	}
	const reserved = "#@<=>" // These start a comment, a clip's time and the marks of a merge conflict.
	if name == "" || strings.ContainsAny(name[:1], reserved) || strings.ContainsFunc(name, odd) {
		return strconv.Quote(name)
	}
	return name
}

func (w *writer) header(h *header) {
	fmt.Fprintf(w, "%s %d\n%s", magic, formatVersion, legend)
	t := h.tolerance
	if h.arithmetic > 0 {
		w.line("exact arithmetic", strconv.Itoa(h.arithmetic))
	} else {
		w.line("tolerance", number(t.Millimetres), "mm", number(t.Degrees), "degrees", number(t.Weight), "weight")
	}
	fmt.Fprintf(w, "decimals %d mm %d degrees %d weight\n", h.digits.millimetres, h.digits.degrees, h.digits.weights)
}

// begin starts a run, listing its joints unless they are those of the run before.
func (w *writer) begin(name string, joints []joint) {
	if !slices.EqualFunc(joints, w.joints, sameJoint) {
		w.listJoints(joints)
	}
	w.joints = joints
	w.last = startState()
	w.pose = restPose(joints)

	if name != "" {
		name = quote(name)
	}
	w.line("\nrun", name)
}

func sameJoint(a, b joint) bool {
	return a.name == b.name && a.parent == b.parent && a.rest.since(&b.rest) == ""
}

func (w *writer) listJoints(joints []joint) {
	w.line("\njoints")
	for _, j := range joints {
		parent := ""
		if j.parent >= 0 {
			parent = "in " + quote(joints[j.parent].name)
		}
		w.line("  "+quote(j.name)+":", parent, j.rest.since(&unmoved))
	}
}

// unmoved is what a joint's rest is written as a change from.
var unmoved = local{scale: [3]float64{1, 1, 1}}

func restPose(joints []joint) []local {
	pose := make([]local, len(joints))
	for i, j := range joints {
		pose[i] = j.rest
	}
	return pose
}

// since returns the words for what has changed.
func (l *local) since(before *local) string {
	var words []string
	add := func(key string, now, then []float64) {
		if !slices.Equal(now, then) {
			words = append(words, key+number(now...))
		}
	}
	add("", l.turn[:], before.turn[:])
	add("at ", l.at[:], before.at[:])
	add("scale ", l.scale[:], before.scale[:])
	add("morphs ", l.morphs, before.morphs)
	return strings.Join(words, " ")
}

// state writes a tick.
func (w *writer) state(s *state) error {
	if !exact.Finite(s.centre[:]...) || !s.root.finite() || !exact.Finite(s.morphs) {
		return fmt.Errorf("tick %d: the pose is not finite", s.tick)
	}

	w.line("tick", number(float64(s.tick), s.time), number(s.centre[:]...), s.hash)
	if s.morphs != w.last.morphs {
		w.line("  morphs", number(s.morphs))
	}
	if !maps.Equal(s.config, w.last.config) {
		w.line("  config", strings.Join(s.config.words(), " "))
	}
	if s.dialogue != w.last.dialogue {
		w.line("  dialogue", quote(s.dialogue))
	}
	if s.root != w.last.root {
		w.root(s.root)
	}
	w.ports(s)
	for i := range s.events {
		w.line("  event", s.events[i].String())
	}
	w.last = *s

	if s.pose == nil {
		return nil
	}
	return w.movedJoints(s)
}

func (w *writer) root(r root) {
	scale := ""
	if r.scale != 1 {
		scale = "scale " + number(r.scale)
	}
	w.line("  root", number(r.at[:]...), "yaw", number(r.yaw), scale)
}

// ports writes their order and their weights where those have changed. A tick with
// a pose has every port that plays, with its clips' times.
func (w *writer) ports(s *state) {
	if !slices.Equal(s.order, w.last.order) {
		words := []string{"  order"}
		for _, name := range s.order {
			words = append(words, quote(name))
		}
		w.line(words...)
	}

	posed := s.pose != nil
	for _, name := range keysOfEither(s.ports, w.last.ports) {
		now, before := s.ports[name], w.last.ports[name]
		if posed || now.words(false) != before.words(false) {
			w.line("  port", quote(name), now.words(posed))
		}
	}
}

// movedJoints writes a pose as its difference from the last one.
func (w *writer) movedJoints(s *state) error {
	w.line("  pose")
	for i := range s.pose {
		l := &s.pose[i]
		if !exact.Finite(slices.Concat(l.turn[:], l.at[:], l.scale[:], l.morphs)...) {
			return fmt.Errorf("tick %d: joint %q is not finite", s.tick, w.joints[i].name)
		}
		if words := l.since(&w.pose[i]); words != "" {
			w.line("    "+quote(w.joints[i].name)+":", words)
		}
	}
	w.pose = s.pose
	return nil
}

// keysOfEither returns the keys that either map has, sorted.
func keysOfEither[V any](a, b map[string]V) []string {
	all := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(all)
	return slices.Compact(all)
}

// words returns the port's weight and each clip's name and desired weight, with or without its time.
func (p port) words(times bool) string {
	words := []string{number(p.weight)}
	for _, c := range p.clips {
		words = append(words, quote(c.name), number(c.desired))
		if times {
			words = append(words, "@"+number(c.time))
		}
	}
	return strings.Join(words, " ")
}

func (e *event) String() string {
	words := []string{number(e.time), quote(e.kind)}
	for i, text := range e.text {
		if text != "" {
			words = append(words, eventKeys[i], quote(text))
		}
	}
	if e.at != [3]float64{} {
		words = append(words, "at", number(e.at[:]...))
	}
	if e.duration != 0 {
		words = append(words, "for", number(e.duration))
	}
	return strings.Join(words, " ")
}
