package exact

// Rand is a SplitMix64 generator. It is plain data, so a copy continues alike.
type Rand uint64

// The published constants of SplitMix64 and of 64-bit FNV-1a.
const (
	goldenGamma = 0x9e3779b97f4a7c15
	fnvOffset   = 0xcbf29ce484222325
	fnvPrime    = 0x100000001b3
)

// NewRand returns the stream of a seed that belongs to one named user.
func NewRand(seed uint64, stream string) Rand {
	r := Rand(seed)
	return Rand(r.next() ^ fnv(fnvOffset, stream))
}

func (r *Rand) next() uint64 {
	*r += goldenGamma
	return scramble(uint64(*r))
}

// Mix folds a word into a hash.
func Mix(hash, word uint64) uint64 { return scramble(hash+goldenGamma) ^ scramble(word^hash<<1) }

// MixText folds a string into a hash.
func MixText(hash uint64, text string) uint64 { return Mix(fnv(hash, text), uint64(len(text))) }

// fnv is FNV-1a, without the allocation of package hash/fnv.
func fnv(hash uint64, text string) uint64 {
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * fnvPrime
	}
	return hash
}

// scramble is SplitMix64's finalizer, which spreads each bit of z over the whole word.
func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Float returns the next number, in [0, 1), from the 53 bits that a float64 holds.
func (r *Rand) Float() float64 { return Mul(float64(r.next()>>11), 1.0/(1<<53)) }
