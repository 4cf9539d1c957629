package propose

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// A raw take seldom loops, and its name seldom says what it holds. So the loops that
// a set needs are looked for in all the takes, and the best of each kind is cut out.

// cut is a loop that a take holds.
type cut struct {
	name    string // Says what it does, such as "Walk".
	take    *clip
	options clips.CutOptions
	cost    float64 // Less is better, among those of one name.
	why     string
}

// newCut rounds a span's times as the file will give them.
func newCut(take *clip, span measure.Cycle) *cut {
	from := span.From.Round(time.Millisecond)
	to := span.To.Round(time.Millisecond)
	return &cut{take: take, options: clips.CutOptions{From: from, To: to, Loop: true, Speed: 1}}
}

// chooseCuts returns the best loop of each kind that the other clips do not supply.
func (s *sorter) chooseCuts() ([]*cut, error) {
	var all []*cut
	for _, take := range s.unused(func(c *clip) bool { return c.take && !c.says(otherWays...) }) {
		for _, find := range []func(*clip) ([]*cut, error){s.findStand, s.findStrides} {
			found, err := find(take)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", take.file.Path, err)
			}
			all = append(all, found...)
		}
	}

	all = slices.DeleteFunc(all, s.supplies)
	slices.SortStableFunc(all, func(a, b *cut) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.cost, b.cost)) })
	return slices.CompactFunc(all, func(a, b *cut) bool { return a.name == b.name }), nil
}

// supplies reports whether a clip that is no take is named for what a cut does. The
// mannequin's clips give way to a user's, but for a stand that was not meant as an idle.
func (s *sorter) supplies(c *cut) bool {
	words := wordsOf(c.name)
	return slices.ContainsFunc(s.clips, func(other *clip) bool {
		givesWay := other.stock() && (c.name != idleCut || c.take.says("idle"))
		return !other.take && !givesWay && slices.Equal(other.words, words)
	})
}

const idleCut = "Idle"

// findStand returns the idle that a take holds, if any. A take that is named as one is
// used for as much of its length as will loop, however it fidgets.
func (s *sorter) findStand(take *clip) ([]*cut, error) {
	const (
		shortest = 400 * time.Millisecond
		longest  = 10 * time.Second
		// A brief stand would be seen to repeat, so it is slowed towards this length.
		restful = 3 * time.Second
		slowest = 0.25
	)
	if take.calm() && take.says("idle") {
		span, err := s.body.BestCycle(take.baked)
		if err != nil || span.To-span.From < shortest {
			return nil, err
		}
		c := newCut(take, span)
		c.name = idleCut
		c.why = "by name"
		c.cost = math.Inf(-1)
		return []*cut{c}, nil
	}

	span, err := s.body.LongestStand(take.baked)
	if err != nil || span.To-span.From < shortest {
		return nil, err
	}
	span.To = min(span.To, span.From+longest)
	length := span.To - span.From

	c := newCut(take, span)
	c.name = idleCut
	c.why = "the longest stand in the takes"
	c.cost = -length.Seconds()
	c.options.Speed = exact.Clamp(math.Round(100*float64(length)/float64(restful))/100, slowest, 1)
	return []*cut{c}, nil
}

// findStrides returns a cut for each stride in which a take walks or runs upright.
func (s *sorter) findStrides(take *clip) (cuts []*cut, err error) {
	strides, err := s.body.Strides(take.baked)
	for _, stride := range strides {
		if !stride.Alternates || !stride.Upright {
			continue
		}
		c := newCut(take, stride.Cycle)
		c.name = gaitOf(stride)
		c.why = "the steadiest stride at a usual pace"

		// A stride that is off the usual speed by a tenth counts as a seam of a centimetre.
		usual := usualWalk
		if c.name == "Jog" {
			usual = usualJog
		}
		ratio := stride.Velocity.Len() / (usual * 100 * s.body.Centimetre())
		c.cost = stride.Flaw + exact.Mul(10, max(ratio, 1/ratio)-1)

		const mostFlaw = 25 // A stride that is worse is part of a turn, a start or a stop.
		if c.cost < mostFlaw {
			cuts = append(cuts, c)
		}
	}

	// A jump may have a stride or two round it.
	const fewStrides = 4
	take.strides = len(strides) > 0 && !take.jumps() || len(cuts) > fewStrides
	return cuts, err
}

// gaitOf names a stride.
func gaitOf(stride measure.Stride) string {
	switch heading := exact.Degrees(stride.Velocity.Yaw()); {
	case math.Abs(heading) > 135:
		return "WalkBack"
	case heading > 45:
		return "StrafeLeft"
	case heading < -45:
		return "StrafeRight"
	case stride.Flies:
		return "Jog"
	}
	return "Walk"
}

// jumps reports whether a clip ever lands on both feet at once.
func (c *clip) jumps() bool {
	const together = 80 * time.Millisecond
	for _, left := range c.Contacts[anim.Left] {
		with := func(right clips.Contact) bool { return (right.From - left.From).Abs() < together }
		if left.From > 2*together && slices.ContainsFunc(c.Contacts[anim.Right], with) {
			return true
		}
	}
	return false
}

// dropTakes uses up the takes that are cut or that only walk or run, since those are no
// actions. One of the second kind with a file to itself is left out of the character,
// which so loads sooner.
func (s *sorter) dropTakes(cuts []*cut) {
	s.clips = slices.DeleteFunc(s.clips, func(take *clip) bool {
		if slices.ContainsFunc(cuts, func(c *cut) bool { return c.take == take }) {
			take.used = take.strides || take.says("idle")
			return false
		}
		if !take.strides {
			return false
		}

		take.used = true
		s.leave(quote(take.name), "walking or running, for which another clip was chosen")
		alone := take.borrowed && len(take.file.Model.Clips) == 1
		if alone {
			s.files = slices.DeleteFunc(s.files, func(f *file) bool { return f == take.file })
		}
		return alone
	})
}

// addCuts makes the cuts and writes their entries.
func (s *sorter) addCuts(cuts []*cut) error {
	seconds := func(d time.Duration) string { return strconv.FormatFloat(float64(d.Milliseconds())/1000, 'f', -1, 64) }
	for _, c := range cuts {
		baked, err := clips.Cut(s.scaled, c.take.baked, c.name, c.options)
		if err != nil {
			return fmt.Errorf("%s: %w", c.take.file.Path, err)
		}
		made, err := s.describe(baked, s.freeName(c.name), c.name)
		if err != nil {
			return fmt.Errorf("%s: %w", c.take.file.Path, err)
		}
		made.borrowed = true
		made.cutFrom = c.take

		keys := []string{"clip: " + c.take.ref, "from: " + seconds(c.options.From), "to: " + seconds(c.options.To), "loop: true"}
		if c.options.Speed != 1 {
			keys = append(keys, fmt.Sprint("speed: ", c.options.Speed))
		}
		s.addCut(made, keys, c.why)
	}
	return nil
}
