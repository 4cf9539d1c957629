package main

import "github.com/poise/poise/internal/exact"

// random is a seeded stream of choices.
type random struct{ exact.Rand }

func newRandom(seed int, stream string) *random {
	return &random{Rand: exact.NewRand(uint64(seed), stream)}
}

func (r *random) between(low, high float64) float64 { return exact.Lerp(low, high, r.Float()) }

func (r *random) chance(p float64) bool { return r.Float() < p }

func (r *random) below(n int) int { return int(r.Float() * float64(n)) }

// gain returns a factor on amplitude, evenly between two levels in decibels.
func (r *random) gain(low, high float64) float64 {
	const nepers = 0.11512925 // In a decibel.
	return exact.Exp(r.between(low, high) * nepers)
}

func pick[T any](r *random, items []T) T { return items[r.below(len(items))] }

func shuffle[T any](r *random, items []T) {
	for i := range items {
		j := r.below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
