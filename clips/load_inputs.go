package clips

import "github.com/poise/poise/internal/gltfdoc"

// inputs reads the key times of one animation, most of whose channels share a few accessors.
type inputs struct {
	*gltfdoc.Document
	read   map[int][]float32 // By accessor, as is warned.
	warned map[int]bool
}

// What reading a key time counts against the size limit.
const (
	bytesAsSeconds  = 4
	bytesAsDuration = 8
)

// seconds is readSeconds, whose result may be shared. Every use counts against the size limit,
// since baking costs the same whether or not times are shared.
func (in *inputs) seconds(ref *gltfdoc.Value) []float32 {
	accessor := ref.Need().Int()
	seconds := in.read[accessor]
	cost := len(seconds) * (bytesAsSeconds + bytesAsDuration)
	if seconds != nil && int64(cost) <= in.BytesLeft() {
		ref.Spend(cost, 1)
		return seconds
	}

	seconds = readSeconds(ref, in.warned)
	sparse := ref.Follow("accessors").Get("sparse").Exists() // It then costs more.
	if !in.Failed() && !sparse {
		in.read[accessor] = seconds
	}
	return seconds
}

// readSeconds reads and checks key times. It warns once for each accessor.
func readSeconds(input *gltfdoc.Value, warned map[int]bool) []float32 {
	a := input.Accessor(gltfdoc.Scalar, gltfdoc.Floats)
	seconds := a.Floats(a.Count)
	for i, t := range seconds {
		switch {
		case t < -latestKey || t > latestKey:
			input.Fail("key %d of %s: the time %v s is out of range", i, a.Path(), t)
			return nil
		case i > 0 && t < seconds[i-1]:
			input.Fail("key %d of %s: time decreases from %v to %v s", i, a.Path(), seconds[i-1], t)
			return nil
		case i > 0 && t == seconds[i-1] && !warned[input.Int()]:
			warned[input.Int()] = true
			input.Warn("keys %d and %d of %s are both at %v s; the value jumps to the later one", i-1, i, a.Path(), t)
		}
	}
	input.Spend(len(seconds), bytesAsDuration)
	return seconds
}
