package layers

import "github.com/poise/poise/internal/exact"

// Seeded is a layer that makes random choices.
type Seeded interface {
	Layer
	// Seed gives the layer a stream of its own, to keep in its state. It is called as
	// the layer joins, and after each Reset has put back the state that it joined with.
	Seed(random Random)
}

// seedExtras gives each extra layer that wants one a stream named after its ports.
func (s *Stack) seedExtras(seed uint64) {
	for i := range s.extras {
		m := &s.extras[i]
		if m.seeded == nil {
			continue
		}
		random := Random{stream: exact.NewRand(seed, "extra")}
		for _, port := range m.names {
			random = random.Split(port)
		}
		m.seeded.Seed(random)
	}
}

// Random is a stream of random numbers that is the same on every platform. It holds
// no pointers, so it is saved with the state that it is part of.
type Random struct{ stream exact.Rand }

// Float returns the next number, from 0 up to but not including 1.
func (r *Random) Float() float64 { return r.stream.Float() }

// Split returns a stream for one purpose, so that drawing more for that leaves the
// others as they were. It does not move this stream on.
func (r Random) Split(purpose string) Random {
	return Random{stream: exact.NewRand(uint64(r.stream), purpose)}
}
