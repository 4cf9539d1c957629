package exact

// Rand is a SplitMix64 generator. It is plain data, so a copy continues alike.
type Rand uint64

// NewRand returns the stream of a seed that belongs to one named user.
func NewRand(seed uint64, stream string) Rand {
	r := Rand(seed)
	return Rand(r.next() ^ fnv(0xcbf29ce484222325, stream))
}

func (r *Rand) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	return scramble(uint64(*r))
}

// Mix folds a word into a hash.
func Mix(hash, word uint64) uint64 { return scramble(hash+0x9e3779b97f4a7c15) ^ scramble(word^hash<<1) }

// MixText folds a string into a hash.
func MixText(hash uint64, text string) uint64 { return Mix(fnv(hash, text), uint64(len(text))) }

// fnv is FNV-1a, without the allocation of package hash/fnv.
func fnv(hash uint64, text string) uint64 {
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * 0x100000001b3
	}
	return hash
}

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Float returns the next number, in [0, 1).
func (r *Rand) Float() float64 { return Mul(float64(r.next()>>11), 1.0/(1<<53)) }
