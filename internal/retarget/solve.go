package retarget

import (
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// How far dropping a key may move a joint: in radians, and in leg lengths.
const angleTolerance, placeTolerance = 4e-4, 1e-4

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

// solver poses the target like the source.
type solver struct {
	*byRole
	source, target posed
	rests          []frame   // The target's local frames at rest.
	rootMoves      bool      // Whether this clip has anything for the root.
	hips           exact.Vec // Where the target's are.
}

// convert returns the transform channels for the target.
func (b *byRole) convert(c *anim.Clip, a *anim.Animation) (channels []anim.Channel) {
	s := b.from.Skeleton
	hips := b.from.joint(anim.Hips)
	v := solver{
		byRole: b,
		source: newPosed(b.from),
		target: newPosed(b.onto),
		rests:  make([]frame, b.onto.Skeleton.Len()),
	}
	for _, j := range b.targets {
		v.rests[j] = frameOf(b.onto.Skeleton.Rest(j))
	}
	var used []*anim.Channel
	keyed := make([]bool, s.Len())
	whole := false
	for i := range a.Channels {
		ch := &a.Channels[i]
		if ch.Property == anim.Weights {
			continue
		}
		if extra := b.extras[ch.Joint]; extra != nil {
			channels = append(channels, extra.carry(*ch))
		}
		if _, needed := slices.BinarySearch(b.sources, ch.Joint); needed {
			used, keyed[ch.Joint], whole = append(used, ch), true, whole || s.Contains(ch.Joint, hips)
			v.rootMoves = v.rootMoves || b.root != anim.NoJoint && ch.Joint != hips && s.Contains(ch.Joint, hips)
		}
	}
	tracks := v.tracks(keyed, whole)
	times := evenOut(keyTimes(a.Duration, used))
	for i := range tracks {
		tracks[i].samples = make([]exact.Quat, 0, len(times))
	}
	sweep(s, c, times, func(p *anim.Pose) {
		v.solve(p, whole)
		for i := range tracks {
			tracks[i].samples = append(tracks[i].samples, v.local(&tracks[i]))
		}
	})
	for i := range tracks {
		channels = append(channels, tracks[i].channel(times))
	}
	return channels
}

// tracks lists what to key. A clip that leaves the hips alone is for a part of
// the body, and must stay so, since what a clip keys is its mask.
func (v *solver) tracks(keyed []bool, whole bool) (tracks []track) {
	wanted := make([]bool, len(v.driven))
	for _, l := range v.links {
		wanted[l.joint] = whole || keyed[l.a] || keyed[l.b]
	}
	for _, t := range slices.Concat(v.forearms, v.twists) {
		wanted[t.joint] = wanted[t.bone] || t.neighbour > t.bone && wanted[t.neighbour]
	}
	var movers []anim.Joint
	if v.rootMoves {
		movers = append(movers, v.root)
		wanted[v.root] = true
	}
	if whole {
		movers = append(movers, v.onto.joint(anim.Hips))
	}
	for _, j := range v.targets {
		if wanted[j] {
			tracks = append(tracks, track{joint: j, property: anim.Rotation, tolerance: angleTolerance})
		}
	}
	for _, j := range movers {
		tolerance := v.onto.rest.of(v.onto.Skeleton.Parent(j)).in(exact.Up.Scale(placeTolerance * v.onto.leg)).Len()
		tracks = append(tracks, track{joint: j, property: anim.Translation, tolerance: tolerance})
	}
	return tracks
}

func (v *solver) local(t *track) exact.Quat {
	s := v.onto.Skeleton
	own := v.target.frames[t.joint]
	parent := v.target.frames.of(s.Parent(t.joint))
	if t.property == anim.Translation {
		at := parent.in(own.at.Sub(parent.at))
		return exact.Quat{X: at.X, Y: at.Y, Z: at.Z}
	}
	half, _ := splitScale(s.Rest(t.joint).Scale)
	return parent.turn.Inverse().Mul(own.turn).Mul(half).Unit()
}

func (v *solver) solve(p *anim.Pose, whole bool) {
	source := &v.source
	target := &v.target
	for _, j := range v.sources {
		source.frames[j] = source.frames.of(source.Skeleton.Parent(j)).then(frameOf(p.Local(j)))
		source.turns[j] = source.frames[j].turn.Mul(source.tee[j].turn.Inverse())
	}
	for _, l := range v.links {
		target.turns[l.joint] = source.turns[l.a]
		if l.part != 0 {
			target.turns[l.joint] = source.turns[l.a].Nlerp(source.turns[l.b], l.part)
		}
	}
	// A source's limb may also be aimed by translations, or by bendy segments.
	for _, top := range limbTops {
		for _, r := range [...]anim.Role{top, top + 1} {
			turn := &target.turns[target.joint(r)]
			*turn = exact.Between(turn.Rotate(target.line(target.tee, r, r+1)), source.line(source.frames, r, r+1)).Mul(*turn)
		}
	}
	if v.ground.spread > 0 {
		v.spreadArms()
	}
	if v.ground.level > 0 && whole {
		v.levelFeet()
	}
	for _, t := range v.forearms {
		target.turns[t.joint] = v.twisted(&t)
	}
	// The point between the hip joints is one that all rigs agree on.
	centre := source.middle(source.frames, anim.LeftUpperLeg).Sub(source.middle(source.tee, anim.LeftUpperLeg))
	hips := target.joint(anim.Hips)
	seat := target.middle(target.tee, anim.LeftUpperLeg)
	v.hips = seat.Add(centre.Scale(v.growth)).Add(target.turns[hips].Rotate(target.tee[hips].at.Sub(seat)))
	v.place()
	if whole {
		v.keepToGround()
		v.place()
	}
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
			root := v.source.Skeleton.Parent(v.source.joint(anim.Hips))
			f.at = target.rest[j].at.Add(v.source.frames[root].at.Sub(v.source.rest[root].at).Scale(v.growth))
			f.turn = v.source.turns[root].Mul(target.rest[j].turn)
		}
		target.frames[j] = f
	}
}
