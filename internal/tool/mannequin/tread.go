package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// tread is a key of one foot: the spot that it is on or over, and how it is rolled there.
// Between two keys on one spot, the heel or the ball stays still.
type tread struct {
	time       float64
	x, lift, z float64
	yaw, pitch float64
}

// atHome returns a foot flat in the idle stance, after the root has travelled ahead.
func atHome(side anim.Side, ahead float64) tread {
	s := home(side)
	return tread{x: s.at.X, z: s.at.Z + ahead, yaw: s.yaw}
}

// when returns the tread as a key, with a pitch.
func (f tread) when(time, pitch float64) tread {
	f.time = time
	f.pitch = pitch
	return f
}

func (f tread) foot() foot {
	made := spot{at: vec(f.x, f.lift, f.z), yaw: f.yaw}.rolled(f.pitch)

	// The toes straighten in the air, but only as fast as the ball rises.
	dip := exact.Degrees(0.5 * f.lift / (toeTip.Z - bones[toes].at.Z))
	made.toes = max(made.toes-dip, 0)
	return made
}

// treading makes a foot glide through treads.
func (m motion) treading(side anim.Side, treads ...tread) motion {
	var keys track
	for _, f := range treads {
		keys.times = append(keys.times, f.time)
		keys.keys = append(keys.keys, []float64{f.x, f.lift, f.z, f.yaw, f.pitch})
	}

	return m.with(func(b *body, t float64) {
		var f tread
		for n, d := range [...]*float64{&f.x, &f.lift, &f.z, &f.yaw, &f.pitch} {
			*d = keys.value(n, t, false)
		}
		b.feet[side] = f.foot()
		b.agile = true
	})
}
