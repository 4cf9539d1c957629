package retarget

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// How far dropping a key may move a joint: in radians, and in leg lengths.
const (
	angleTolerance = 4e-4
	placeTolerance = 1e-4
)

// widestKeyGap is short enough for a foot to keep to the ground between keys.
const widestKeyGap = 45 * time.Millisecond

// posed is a figure in one pose.
type posed struct {
	*figure
	frames frames
	turns  []exact.Quat // By joint: its turn from the T-pose, in upright space.
}

func newPosed(f *figure) posed {
	return posed{
		figure: f,
		frames: slices.Clone(f.rest),
		turns:  slices.Repeat([]exact.Quat{exact.Identity}, f.Skeleton.Len()),
	}
}

func (p *posed) at(r anim.Role) exact.Vec { return p.frames[p.joint(r)].at }

// solver poses the target like the source, through one clip.
type solver struct {
	*byRole
	source, target posed
	rests          []frame // The target's local frames at rest.
	// wholeBody is whether the clip keys the hips or a joint above them. One that does
	// not is for some of the body, and must stay so, since what a clip keys is its mask.
	wholeBody bool
	rootMoves bool      // Whether this clip has anything for the root.
	floor     float64   // The height of this clip's, in the source's upright space.
	hips      exact.Vec // Where the target's are.
}

// convert returns the transform channels for the target.
func (b *byRole) convert(c *anim.Clip, a *anim.Animation) (channels []anim.Channel) {
	var used []*anim.Channel // Those that move the body.
	for i := range a.Channels {
		ch := &a.Channels[i]
		if ch.Property == anim.Weights {
			continue
		}
		if extra := b.extras[ch.Joint]; extra != nil {
			channels = append(channels, extra.carry(*ch))
		}
		if _, needed := slices.BinarySearch(b.sources, ch.Joint); needed {
			used = append(used, ch)
		}
	}

	v := b.newSolver(used)
	tracks := v.tracks(used)
	times := evenOut(KeyTimes(a.Duration, used), widestKeyGap)
	v.floor = v.floorOf(c, used, times)
	for i := range tracks {
		tracks[i].samples = make([]exact.Quat, 0, len(times))
	}
	Sweep(b.from.Skeleton, c, times, func(p *anim.Pose) {
		v.solve(p)
		for i := range tracks {
			tracks[i].samples = append(tracks[i].samples, v.local(&tracks[i]))
		}
	})

	for i := range tracks {
		channels = append(channels, tracks[i].channel(times))
	}
	return channels
}

// newSolver returns the solver for a clip that has these channels.
func (b *byRole) newSolver(used []*anim.Channel) *solver {
	v := &solver{
		byRole: b,
		source: newPosed(b.from),
		target: newPosed(b.onto),
		rests:  make([]frame, b.onto.Skeleton.Len()),
	}
	for _, j := range b.targets {
		v.rests[j] = frameOf(b.onto.Skeleton.Rest(j))
	}

	hips := b.from.joint(anim.Hips)
	for _, ch := range used {
		if !b.from.Skeleton.Contains(ch.Joint, hips) {
			continue
		}
		v.wholeBody = true
		if b.root != anim.NoJoint && ch.Joint <= b.from.aboveHips() {
			v.rootMoves = true
		}
	}
	return v
}

// tracks lists what to key on the target, for a clip that has these channels.
func (v *solver) tracks(used []*anim.Channel) (tracks []track) {
	keyed := make([]bool, v.from.Skeleton.Len())
	for _, ch := range used {
		keyed[ch.Joint] = true
	}

	turns := make([]bool, len(v.driven))
	for _, l := range v.links {
		turns[l.joint] = v.wholeBody || keyed[l.a] || keyed[l.b]
	}
	for _, t := range slices.Concat(v.forearms, v.twists) {
		followsChild := t.neighbour > t.bone && turns[t.neighbour]
		turns[t.joint] = turns[t.bone] || followsChild
	}

	var movers []anim.Joint
	if v.rootMoves {
		movers = append(movers, v.root)
		turns[v.root] = true
	}
	if v.wholeBody {
		movers = append(movers, v.onto.joint(anim.Hips))
	}

	for _, j := range v.targets {
		if turns[j] {
			tracks = append(tracks, track{joint: j, property: anim.Rotation, tolerance: angleTolerance})
		}
	}
	for _, j := range movers {
		parent := v.onto.rest.of(v.onto.Skeleton.Parent(j))
		tolerance := parent.in(exact.Up.Scale(placeTolerance * v.onto.leg)).Len()
		tracks = append(tracks, track{joint: j, property: anim.Translation, tolerance: tolerance})
	}
	return tracks
}

// local returns a track's value in the pose that was last solved.
func (v *solver) local(t *track) exact.Quat {
	s := v.onto.Skeleton
	return t.between(s, v.target.frames.of(s.Parent(t.joint)), v.target.frames[t.joint])
}

// solve poses the target like one pose of the source.
func (v *solver) solve(p *anim.Pose) {
	v.readSource(p)
	v.followLinks()
	v.aimLimbs()

	if v.ground.spread > 0 {
		v.spreadArms()
	}
	if v.ground.level > 0 && v.wholeBody {
		v.levelFeet()
	}
	for _, t := range v.forearms {
		v.target.turns[t.joint] = v.twisted(&t)
	}

	v.placeHips()
	v.place()
	if v.wholeBody {
		v.keepToGround()
		v.place()
	}
}

func (v *solver) readSource(p *anim.Pose) {
	source := &v.source
	for _, j := range v.sources {
		parent := source.frames.of(source.Skeleton.Parent(j))
		source.frames[j] = parent.then(frameOf(p.Local(j)))
		if j == source.joint(anim.Hips) {
			source.frames[j].at.Y -= v.floor
		}
		source.turns[j] = source.frames[j].turn.Mul(source.tee[j].turn.Inverse())
	}
}

func (v *solver) followLinks() {
	for _, l := range v.links {
		turn := v.source.turns[l.a]
		if l.fraction != 0 {
			turn = turn.Nlerp(v.source.turns[l.b], l.fraction)
		}
		v.target.turns[l.joint] = turn
	}
}

// aimLimbs points each bone of a limb exactly as the source's does. Its turn alone
// may not, since a source's limb may also be aimed by translations or bendy segments.
func (v *solver) aimLimbs() {
	source := &v.source
	target := &v.target
	for _, top := range limbTops {
		for r := top; r <= top+1; r++ {
			turn := &target.turns[target.joint(r)]
			have := turn.Rotate(target.line(target.tee, r, r+1))
			want := source.line(source.frames, r, r+1)
			*turn = exact.Between(have, want).Mul(*turn)
		}
	}
}

// placeHips moves the target's seat, the point between its hip joints, as far for its
// size as the source's has moved. Rigs agree on that point, and not on the hips' own.
func (v *solver) placeHips() {
	source := &v.source
	target := &v.target
	move := source.middle(source.frames, anim.LeftUpperLeg).Sub(source.middle(source.tee, anim.LeftUpperLeg))

	hips := target.joint(anim.Hips)
	seat := target.middle(target.tee, anim.LeftUpperLeg)
	seatToHips := target.turns[hips].Rotate(target.tee[hips].at.Sub(seat))
	v.hips = seat.Add(move.Scale(v.growth)).Add(seatToHips)
}

// place computes the target's frames from its turns and its hips.
func (v *solver) place() {
	target := &v.target
	for _, t := range v.twists {
		target.turns[t.joint] = v.twisted(&t)
	}

	for _, j := range v.targets {
		f := target.frames.of(target.Skeleton.Parent(j)).then(v.rests[j])
		if v.driven[j] {
			f.turn = target.turns[j].Mul(target.tee[j].turn)
		}
		if j == target.joint(anim.Hips) {
			f.at = v.hips
		} else if j == v.root && v.rootMoves {
			root := v.from.aboveHips()
			travel := v.source.frames[root].at.Sub(v.source.rest[root].at)
			f.at = target.rest[j].at.Add(travel.Scale(v.growth))
			f.turn = v.source.turns[root].Mul(target.rest[j].turn)
		}
		target.frames[j] = f
	}
}
