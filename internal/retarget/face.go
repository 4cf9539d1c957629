package retarget

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/roles"
)

// withFace adds to the target's channels the turns of the jaw and eyes, where their
// names have not paired them already. One that the source holds at rest is left
// unkeyed, since exporters key every joint.
func (b *byRole) withFace(channels []anim.Channel, a *anim.Animation) []anim.Channel {
	for _, r := range roles.Face {
		if !b.from.inHead(r) || !b.onto.inHead(r) {
			continue
		}

		across := carrier{from: b.from, onto: b.onto, source: b.from.joint(r), target: b.onto.joint(r)}
		source := slices.IndexFunc(a.Channels, turning(across.source))
		paired := slices.ContainsFunc(channels, turning(across.target))
		if source >= 0 && !paired && leavesRest(b.from.Skeleton, &a.Channels[source]) {
			channels = append(channels, across.carry(a.Channels[source]))
		}
	}
	return channels
}

// inHead reports whether a role has a joint, which hangs from the head.
func (f *figure) inHead(r anim.Role) bool {
	_, misplaced := roles.Misplaced(f.Skeleton, &f.Humanoid, r)
	return f.Humanoid.Has(r) && !misplaced
}

// turning returns a test for the channel of a joint's rotation.
func turning(j anim.Joint) func(anim.Channel) bool {
	return func(ch anim.Channel) bool { return ch.Joint == j && ch.Property == anim.Rotation }
}

// leavesRest reports whether any key of a rotation is visibly off its joint's rest.
func leavesRest(s *anim.Skeleton, ch *anim.Channel) bool {
	const visible = 0.1 * degree

	rest := exact.Q(s.Rest(ch.Joint).Rotation)
	for v := range slices.Chunk(ch.Values, 4) {
		if rest.Angle(exact.Q(mgl32.Quat{V: mgl32.Vec3(v), W: v[3]}).Unit()) > visible {
			return true
		}
	}
	return false
}
