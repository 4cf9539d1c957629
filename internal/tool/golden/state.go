package golden

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/poise/poise/internal/exact"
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
	root     root
	order    []string        // The ports that play, from the lowest rank up.
	ports    map[string]port // Only those that play.
	events   []event
	pose     []local // Nil if the tick has none.
}

// startState is what holds before a run's first tick.
func startState() state { return state{root: root{scale: 1}, ports: map[string]port{}} }

// root is a character's place in the world.
type root struct {
	at    [3]float64 // Millimetres.
	yaw   float64    // Degrees.
	scale float64
}

func (r root) finite() bool { return exact.Finite(r.at[:]...) && exact.Finite(r.yaw, r.scale) }

type port struct {
	weight float64
	clips  []playing // By name.
}

// playing is a clip on a port.
type playing struct {
	name    string
	desired float64
	time    float64 // Only on a tick with a pose; otherwise NaN.
}

// clip returns the one with a name, which has no weight or time if it does not play.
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
	text           [textCount]string // Empty where the event has none.
}

// The texts of an event, in the order that a line has them.
const (
	textPort = iota
	textName
	textDetail
	textPayload
	textNumber
	textCount
)

var eventKeys = [textCount]string{"port", "name", "detail", "payload", "number"}

// digits is how many decimal places a file keeps of each kind of number.
type digits struct{ millimetres, degrees, weights int }

const (
	mostDigits = 9
	timeDigits = 4
)

// digitsFor keeps rounding well inside a tolerance, on a rig so many metres across.
func digitsFor(t Tolerance, size float64) digits {
	// This is the turn that moves the far side of the rig by the whole tolerance.
	sweep := exact.Degrees(t.Millimetres / (millimetresPerMetre * max(size, 1e-3)))
	return digits{
		millimetres: placesFor(t.Millimetres / 100),
		degrees:     placesFor(min(t.Degrees, sweep) / 10),
		weights:     placesFor(t.Weight / 2),
	}
}

// placesFor returns the fewest decimal places whose last is no larger than a step.
func placesFor(step float64) int {
	const one = 0.999 // It allows for the rounding of the products.
	places := 0
	for places < mostDigits && step < one {
		step = exact.Mul(step, 10)
		places++
	}
	return places
}

// centre returns the decimal places of the mean of the joints.
func (d digits) centre() int { return max(d.millimetres-1, 0) }

// scaleFigures returns the significant figures of a scale.
func (d digits) scaleFigures() int { return d.weights + 2 }

// round gives the number that printing and reading x would, with no negative zero.
func round(x float64, places int) float64 {
	scale := math.Pow10(places)
	x = math.Round(exact.Mul(x, scale)) / scale
	if x == 0 {
		return 0
	}
	return x
}

// roundTime returns seconds as a file holds them.
func roundTime(t time.Duration) float64 { return round(exact.Seconds(t), timeDigits) }

func roundVector(v exact.Vec, places int) [3]float64 {
	return [3]float64{round(v.X, places), round(v.Y, places), round(v.Z, places)}
}

// significant rounds to so many significant figures.
func significant(x float64, figures int) float64 {
	if x == 0 {
		return 0
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', figures, 64), 64) // It reads whatever it writes.
	return x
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
