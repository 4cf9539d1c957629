package motion

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// authored tells what the playing clips do with the toes by themselves. It poses each alone,
// on level ground and with its own root motion, and weighs the results by their shares.
type authored struct {
	rig   *anim.Rig
	body  *measure.Body
	paths []*measure.Path
	paces map[anim.Source]exact.Vec

	earlier     []anim.Entry // The last tick's.
	pose, start *anim.Pose   // Of one clip, now and as the tick began.
	toes        []authoredToe
}

// authoredToe is in the lengths and axes of the world.
type authoredToe struct {
	step  exact.Vec // Over the ground, in the last tick.
	depth float64   // Below its height at rest.
}

func newAuthored(rig *anim.Rig, body *measure.Body, paths []*measure.Path) *authored {
	return &authored{
		rig:   rig,
		body:  body,
		paths: paths,
		paces: map[anim.Source]exact.Vec{},
		pose:  anim.NewPose(rig.Skeleton()),
		start: anim.NewPose(rig.Skeleton()),
		toes:  make([]authoredToe, len(body.Legs)),
	}
}

// remember keeps a tick's entries for the next.
func (a *authored) remember(v *view) { a.earlier = append(a.earlier[:0], v.entries...) }

// observe sets the toes for a tick in which the root travelled. It reports false if a streamed
// pose has a share of the hips, since what that authors is not known.
func (a *authored) observe(v *view, shares *anim.Shares, travel exact.Vec) (known bool) {
	var held float64
	var depths [measure.MostLegs]float64
	for leg := range a.toes {
		depths[leg] = a.toes[leg].depth
		a.toes[leg] = authoredToe{}
	}

	for i := range v.entries {
		e := &v.entries[i]
		share := float64(shares.At(i, a.body.Pelvis))
		clip := a.rig.Clip(e.Source)
		switch {
		case share == 0 || a.rig.Additive(e.Source):
		case clip != nil:
			a.add(v, e, clip, share, travel)
		case e.Rank < arbiter.RankStream:
			held += share
		default:
			return false
		}
	}

	// A held pose is still, and as deep as what it was taken from.
	for leg := range a.toes {
		a.toes[leg].depth += exact.Mul(held, depths[leg])
	}
	return true
}

// add adds a share of what an entry's clip does.
func (a *authored) add(v *view, e *anim.Entry, clip *anim.Clip, share float64, travel exact.Vec) {
	length := clip.Duration()
	now := min(max(e.Time, 0), length)
	elapsed := a.elapsed(e, now, length, v.dt)
	move, from := a.paths[e.Source].Lately(now, elapsed, length)

	// A loop that walks in place authors no sliding for a root that goes along with it.
	pace := a.pace(e.Source).Scale(exact.Seconds(elapsed))
	along := travel.Turned(-v.root.Yaw).Scale(1 / v.scale).Dot(pace)
	if e.Rank == arbiter.RankLocomotion || 2*along > pace.Dot(pace) {
		move.Position = move.Position.Add(pace)
	}

	a.pose.Sample(clip, now)
	a.start.Sample(clip, from)
	weight := exact.Mul(share, v.scale)
	for leg, chain := range a.body.Legs {
		at := exact.V(a.pose.Position(chain.Toe))
		step := at.Sub(move.Local(exact.V(a.start.Position(chain.Toe)))).Level()

		toe := &a.toes[leg]
		toe.step = toe.step.Add(step.Turned(v.root.Yaw).Scale(weight))
		toe.depth += exact.Mul(weight, max(a.body.RestPosition(chain.Toe).Y-at.Y, 0))
	}
}

// elapsed returns how far an entry's clip has played in a tick. One that is new has not.
func (a *authored) elapsed(e *anim.Entry, now, length, tick time.Duration) (elapsed time.Duration) {
	found := false
	for i := range a.earlier {
		before := &a.earlier[i]
		if before.Source != e.Source || before.Port != e.Port {
			continue
		}

		step, continues := measure.Elapsed(min(max(before.Time, 0), length), now, length, tick)
		if continues && (!found || step.Abs() < elapsed.Abs()) {
			elapsed = step
			found = true
		}
	}
	return elapsed
}

func (a *authored) pace(source anim.Source) exact.Vec {
	pace, measured := a.paces[source]
	if !measured {
		pace = a.body.Pace(a.rig.Clip(source), a.paths[source])
		a.paces[source] = pace
	}
	return pace
}
