package head

import (
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
)

type door = backstage.Door[insider]

// insider is what the face may ask of the head.
type insider struct{ l *Layer }

// Brows returns how far beats raise the brows at the end of the last tick, from 0 to 1.
func (in insider) Brows() float32 {
	st := &in.l.state
	if st.now >= st.busyUntil {
		return 0
	}

	raised := 0.0
	for i := range st.movements {
		m := &st.movements[i]
		raised += exact.Mul(m.brows, plateau(m.progress(st.now), 0.25, 0.45))
	}
	return float32(exact.Clamp(raised, 0, 1))
}
