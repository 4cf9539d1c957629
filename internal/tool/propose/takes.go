package propose

import (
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
	*clip
	take    *clip
	options clips.CutOptions
	cost    float64 // Less is better, among those of one name.
	why     string
}

// chooseCuts returns the best loop of each kind that the other clips do not supply.
func (s *sorter) chooseCuts() ([]*cut, error) {
	var chosen []*cut
	for _, take := range s.unused(func(c *clip) bool { return c.take && !c.says(otherWays...) }) {
		for _, find := range []func(*clip) (*cut, error){s.findStand, s.findStride} {
			c, err := find(take)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", take.file.Path, err)
			}
			if c == nil || s.supplies(c) {
				continue
			}

			i := slices.IndexFunc(chosen, func(other *cut) bool { return other.described == c.described })
			if i < 0 {
				chosen = append(chosen, c)
			} else if c.cost < chosen[i].cost {
				chosen[i] = c
			}
		}
	}
	return chosen, nil
}

// supplies reports whether a clip that is no take is named for what a cut does. The
// mannequin's clips give way to a user's, but for a stand that was not meant as an idle.
func (s *sorter) supplies(c *cut) bool {
	return slices.ContainsFunc(s.clips, func(other *clip) bool {
		givesWay := other.stock() && (!c.says("idle") || c.take.says("idle"))
		return !other.take && !givesWay && slices.Equal(other.words, c.words)
	})
}

// cutOut makes and measures a loop. Its times are rounded as the file will give them.
func (s *sorter) cutOut(take *clip, span measure.Cycle, speed float64) (*cut, error) {
	c := &cut{take: take, cost: span.Flaw}
	c.options = clips.CutOptions{
		From:  span.From.Round(time.Millisecond),
		To:    span.To.Round(time.Millisecond),
		Loop:  true,
		Speed: speed,
	}
	baked, err := clips.Cut(s.scaled, take.baked, "", c.options)
	if err != nil {
		return nil, err
	}
	c.clip, err = s.describe(baked, "", "")
	return c, err
}

// call says what a cut does.
func (c *cut) call(name string) {
	c.described = name
	c.words = wordsOf(name)
}

// findStand returns the idle that a take holds, or nil. A take that is named as one is
// used for as much of its length as will loop, however it fidgets.
func (s *sorter) findStand(take *clip) (*cut, error) {
	const (
		shortest = 400 * time.Millisecond
		longest  = 10 * time.Second
		// A brief stand would be seen to repeat, so it is slowed towards this length.
		restful = 3 * time.Second
		slowest = 0.25
	)
	named := take.calm() && take.says("idle")
	find := s.body.LongestStand
	if named {
		find = s.body.BestCycle
	}
	span, err := find(take.baked)
	if err != nil || span.To-span.From < shortest {
		return nil, err
	}
	if !named {
		span.To = min(span.To, span.From+longest)
	}

	length := span.To - span.From
	speed := exact.Clamp(math.Round(100*float64(length)/float64(restful))/100, slowest, 1)
	c, err := s.cutOut(take, span, speed)
	if err != nil || !c.calm() {
		return nil, err
	}

	c.call("Idle")
	c.why = "the longest stand in the takes"
	c.cost = -length.Seconds()
	if named {
		c.why = "by name"
		c.cost -= time.Hour.Seconds()
	}
	return c, nil
}

// findStride returns the best stride of a take, or nil if it has none.
func (s *sorter) findStride(take *clip) (*cut, error) {
	span, found, err := s.body.BestStride(take.baked)
	if err != nil || !found {
		return nil, err
	}
	take.strides = !take.jumps()
	c, err := s.cutOut(take, span, 1)
	if err != nil || !c.stands || !c.alternates() {
		return nil, err
	}

	usual := usualWalk
	switch {
	case c.heads(0) && c.flies():
		c.call("Jog")
		usual = usualJog
	case c.heads(0):
		c.call("Walk")
	case c.heads(180):
		c.call("WalkBack")
	case c.heads(90):
		c.call("StrafeLeft")
	default:
		c.call("StrafeRight")
	}

	// A stride that is off the usual speed by a tenth counts as a seam of a centimetre.
	ratio := c.speed / (usual * 100 * s.body.Centimetre())
	c.cost += exact.Mul(10, max(ratio, 1/ratio)-1)
	c.why = "the steadiest stride at a usual pace"
	return c, nil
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

// alternates reports whether a loop has one step on each foot, about half of it apart.
func (c *clip) alternates() bool {
	left, right := c.Contacts[anim.Left], c.Contacts[anim.Right]
	if len(left) != 1 || len(right) != 1 {
		return false
	}
	apart := ((left[0].From + left[0].To) - (right[0].From + right[0].To)).Abs() / 2
	return math.Abs(float64(apart)/float64(c.baked.Duration())-0.5) < 0.2
}

// flies reports whether a loop that alternates has both feet in the air for some of the time.
func (c *clip) flies() bool {
	var down time.Duration
	for _, contacts := range c.Contacts {
		down += contacts[0].To - contacts[0].From
	}
	return down < c.baked.Duration()*4/5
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
		s.leave(quote(take.name), "walking or running, of which another clip has a better stride")
		alone := take.borrowed && len(take.file.Model.Clips) == 1
		if alone {
			s.files = slices.DeleteFunc(s.files, func(f *file) bool { return f == take.file })
		}
		return alone
	})
}

// addCuts names the cuts and writes their entries.
func (s *sorter) addCuts(cuts []*cut) {
	seconds := func(d time.Duration) string { return strconv.FormatFloat(float64(d.Milliseconds())/1000, 'f', -1, 64) }
	for _, c := range cuts {
		keys := []string{"clip: " + c.take.ref, "from: " + seconds(c.options.From), "to: " + seconds(c.options.To), "loop: true"}
		if c.options.Speed != 1 {
			keys = append(keys, fmt.Sprint("speed: ", c.options.Speed))
		}
		c.name = s.freeName(c.described)
		c.borrowed = true
		c.cutFrom = c.take
		s.addCut(c.clip, keys, c.why)
	}
}
