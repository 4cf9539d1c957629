package ragdoll

import (
	"errors"

	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/snapshot"
)

// Save leaves out the pose unless it shows.
func (l *layer) Save(dst []byte) []byte {
	dst, start := snapshot.BeginBytes(dst)
	dst = snapshot.End(feature.Save(dst, &l.state), start)
	if !l.state.showing {
		return dst
	}
	return l.slots[0].Save(append(dst, plain.Slice(l.locals)...))
}

var errDamaged = errors.New("the bytes are not a ragdoll of this skeleton")

func (l *layer) Restore(saved []byte) error {
	r := snapshot.Own(saved)
	var read state
	if err := feature.Restore(&read, r.Bytes()); err != nil {
		return err
	}
	if read.rising && len(l.tables.risings) == 0 {
		return errDamaged
	}

	if read.showing {
		locals := r.Take(len(plain.Slice(l.locals)))
		if r.Len() == 0 || !finite(locals) || l.slots[0].Restore(r.Take(r.Len())) != nil {
			return errDamaged
		}
		copy(plain.Slice(l.locals), locals)
	}
	l.state = read
	return nil
}

// finite reports whether bytes, which may not be aligned, are transforms that are.
func finite(saved []byte) bool {
	var one [1]float32
	for len(saved) > 0 {
		saved = saved[copy(plain.Slice(one[:]), saved):]
		if !exact.Finite(one[0]) {
			return false
		}
	}
	return true
}
