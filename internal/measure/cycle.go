package measure

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Cycle is a span of a clip that would make a loop.
type Cycle struct {
	From, To time.Duration
	// Flaw is about how many of the rig's centimetres the joints must be moved to close
	// it, with more for a stride that turns or changes its pace.
	Flaw float64
}

// film is a clip's poses in place, at even times, for finding those that are alike.
type film struct {
	times  []time.Duration
	joints [][]exact.Vec // By time, some joints in the rig's centimetres.
	path   *Path
}

func (b *Body) filmOf(inPlace *anim.Clip, path *Path) *film {
	var watched []anim.Joint
	for _, role := range anim.Roles() {
		if b.Humanoid.Has(role) && role <= anim.RightToes {
			watched = append(watched, b.Humanoid.Joint(role))
		}
	}
	// Without roles, any few dozen joints will do.
	const mostWatched = 32
	for j := 0; !b.Humanoid.HasLegs() && j < b.Skeleton.Len(); j += b.Skeleton.Len()/mostWatched + 1 {
		watched = append(watched, anim.Joint(j))
	}

	f := &film{path: path}
	matrices := b.rest.Matrices(nil)
	b.sweep(inPlace, trackRate, func(t time.Duration, p *anim.Pose) {
		matrices = p.Matrices(matrices)
		joints := make([]exact.Vec, len(watched))
		for i, j := range watched {
			joints[i] = exact.Origin(&matrices[j]).Scale(1 / max(b.Centimetre(), 1e-9))
		}
		f.times = append(f.times, t)
		f.joints = append(f.joints, joints)
	})
	return f
}

// apart returns the mean distance between the joints at two samples.
func (f *film) apart(i, k int) float64 {
	sum := 0.0
	for j := range f.joints[i] {
		sum += f.joints[i][j].Sub(f.joints[k][j]).Len()
	}
	return sum / float64(len(f.joints[i]))
}

// seam is apart for two samples and for those a little inside them, so that the
// joints must be going the same way too.
func (f *film) seam(from, to int) float64 {
	const lookAside = 3
	if to+lookAside < len(f.times) {
		return (f.apart(from, to) + f.apart(from+lookAside, to+lookAside)) / 2
	}
	return (f.apart(from, to) + f.apart(max(from-lookAside, 0), max(to-lookAside, 0))) / 2
}

// index returns the first sample at or after a time, or the last.
func (f *film) index(t time.Duration) int {
	i, _ := slices.BinarySearch(f.times, t)
	return min(i, len(f.times)-1)
}

// Stride is a cycle from one step of a foot to its next.
type Stride struct {
	Cycle
	Velocity   exact.Vec // As the root sees it at the start.
	Alternates bool      // Whether the other foot steps once, about halfway through.
	Upright    bool      // Whether the hips start about as high as at rest.
	Flies      bool      // Whether both feet are in the air for some of it.
}

// Strides returns a clip's whole strides, each moved a little to where it would loop best.
func (b *Body) Strides(c *anim.Clip) (all []Stride, err error) {
	inPlace, path, err := b.Extract(c)
	if err != nil {
		return nil, err
	}
	f := b.filmOf(inPlace, path)
	gait := b.Gait(inPlace, path)
	pose := anim.NewPose(b.Skeleton)

	for side, contacts := range gait.Contacts[:2] {
		for n := 1; n < len(contacts); n++ {
			// It is timed from lift to lift, since a take often starts in a contact.
			// If the second lift is cut off, the landings must serve.
			from, to := contacts[n-1].To, contacts[n].To
			whole := contacts[n]
			if to == c.Duration() {
				from, to = contacts[n-1].From, contacts[n].From
				whole = contacts[n-1]
			}

			s := Stride{Cycle: f.bestNear(f.index(contacts[n-1].From), f.index(to)-f.index(from), b.Centimetre())}
			if s.To == s.From {
				continue
			}
			pose.Sample(inPlace, s.From)
			s.Upright = position(pose, b.Pelvis).Y > 0.8*b.RestPosition(b.Pelvis).Y
			s.Velocity = gait.Velocity
			if path != nil {
				s.Velocity = path.At(s.From).To(path.At(s.To)).Position.Level().Scale(1 / exact.Seconds(s.To-s.From))
			}
			s.describeSteps(whole, Contact{From: contacts[n-1].middle(), To: contacts[n].middle()}, gait.Contacts[1-side])
			all = append(all, s)
		}
	}
	return all, nil
}

func (c Contact) middle() time.Duration { return (c.From + c.To) / 2 }

func (c Contact) length() time.Duration { return c.To - c.From }

// describeSteps takes one of the foot's contacts, the span between the middles of two,
// and all of the other foot's.
func (s *Stride) describeSteps(own, between Contact, others []Contact) {
	after := func(t time.Duration) int {
		return sort.Search(len(others), func(i int) bool { return others[i].middle() > t })
	}
	others = others[after(between.From):after(between.To)]
	if len(others) != 1 {
		return
	}
	s.Alternates = (others[0].middle() - between.middle()).Abs() < between.length()/5
	s.Flies = own.length()+others[0].length() < (s.To-s.From)*4/5
}

// bestNear returns the best stride that is within a sixth of a length in samples, and
// starts within half of it of a sample.
func (f *film) bestNear(start, length int, centimetre float64) Cycle {
	const shortest, longest = trackRate / 4, 3 * trackRate
	best := Cycle{Flaw: math.Inf(1)}
	if length < shortest || length > longest {
		return best
	}
	for from := max(start-length/2, 0); from <= start+length/2; from++ {
		for to := from + length - length/6; to <= min(from+length+length/6, len(f.times)-1); to++ {
			if flaw := f.seam(from, to) + f.unsteadiness(from, to, centimetre); flaw < best.Flaw {
				best = Cycle{From: f.times[from], To: f.times[to], Flaw: flaw}
			}
		}
	}
	return best
}

// unsteadiness returns how many centimetres a stride's halves differ by, and counts
// its turn as the way that a point half a metre out goes round.
func (f *film) unsteadiness(from, to int, centimetre float64) float64 {
	start := f.path.At(f.times[from])
	middle := f.path.At((f.times[from] + f.times[to]) / 2)
	end := f.path.At(f.times[to])
	uneven := end.Position.Sub(middle.Position).Sub(middle.Position.Sub(start.Position)).Len() / centimetre
	return exact.Mul(uneven, 0.25) + exact.Mul(math.Abs(end.Yaw-start.Yaw), 50)
}

// BestCycle returns the span of a clip that would loop best: a stride, or for a clip
// with none, at least half of it.
func (b *Body) BestCycle(c *anim.Clip) (Cycle, error) {
	strides, err := b.Strides(c)
	if err != nil {
		return Cycle{}, err
	}
	if strides != nil {
		return slices.MinFunc(strides, func(a, b Stride) int { return cmp.Compare(a.Flaw, b.Flaw) }).Cycle, nil
	}

	inPlace, path, err := b.Extract(c)
	if err != nil {
		return Cycle{}, err
	}
	f := b.filmOf(inPlace, path)
	last := len(f.times) - 1

	// Every pair is tried, so a long clip is looked at more sparsely. The longest of equals wins.
	const mostTried = 300
	skip := last/mostTried + 1
	best := Cycle{To: c.Duration(), Flaw: f.seam(0, last)}
	for from := 0; from <= last/2; from += skip {
		for to := last; to-from >= (last+1)/2; to -= skip {
			const worthIt = 0.01
			if flaw := f.seam(from, to); flaw < best.Flaw-worthIt {
				best = Cycle{From: f.times[from], To: f.times[to], Flaw: flaw}
			}
		}
	}
	return best, nil
}

// LongestStand returns the longest span in which a humanoid stands upright and nearly
// still, with its hands low. Its flaw is how far it is from loose, level standing. The
// span is empty if there is none.
func (b *Body) LongestStand(c *anim.Clip) (longest Cycle, err error) {
	const fastest = 12 // Centimetres a second, as a mean of the joints.
	inPlace, path, err := b.Extract(c)
	if err != nil || !b.Humanoid.HasLegs() {
		return longest, err
	}
	f := b.filmOf(inPlace, path)
	pose := anim.NewPose(b.Skeleton)

	const reach = 6 // Samples, over which jitter evens out.
	from := 0
	for i := 0; i+reach < len(f.times); i++ {
		moved := path.At(f.times[i+reach]).Position.Sub(path.At(f.times[i]).Position).Len() / b.Centimetre()
		speed := (f.apart(i, i+reach) + moved) / exact.Seconds(f.times[i+reach]-f.times[i])
		pose.Sample(inPlace, f.times[i])
		if speed > fastest || !b.standsLoosely(pose) {
			from = i + 1
			continue
		}
		if f.times[i+reach]-f.times[from] > longest.To-longest.From {
			longest = Cycle{From: f.times[from], To: f.times[i+reach], Flaw: f.apart(from, i+reach)}
		}
	}
	return longest, nil
}

// standsLoosely reports whether a pose has its hips high, its feet near each other on
// the ground, and any hands below its chest, which rules out a T-pose.
func (b *Body) standsLoosely(p *anim.Pose) bool {
	hips := position(p, b.Pelvis)
	left := position(p, b.Toes[0])
	right := position(p, b.Toes[1])
	for side := range anim.Side(2) {
		if hand := b.Humanoid.Joint(anim.LeftHand.On(side)); hand != anim.NoJoint && position(p, hand).Y > hips.Y+exact.Mul(20, b.Centimetre()) {
			return false
		}
	}
	level := math.Abs(left.Y-right.Y) < 5*b.Centimetre()
	together := left.Sub(right).Len() < 50*b.Centimetre()
	return level && together && hips.Y-left.Y > 0.9*b.legHeight()
}
