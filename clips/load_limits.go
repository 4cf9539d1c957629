package clips

import (
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/gltfdoc"
)

// ErrLimit is wrapped by the error for a file that passes one of the [Limits].
var ErrLimit = errLimit()

func errLimit() error { return files.ErrLimit }

// Limits bounds what reading one file may cost. The defaults, which zero selects,
// are far above real use; lower them for files that strangers upload. Those for
// YAML apply to the character file that names a model.
type Limits struct {
	_ struct{}
	// Bytes limits the sum of a model's file, its buffers, the data decoded from
	// them and the baked frames. The default is 1 GiB.
	Bytes int64
	// TextBytes limits the size of a YAML file. The default is 64 MiB.
	TextBytes int64
	// Nodes limits a model's nodes. The default is 100,000.
	Nodes int64
	// Keys limits the keys of all a model's channels. The default is 20 million.
	Keys int64
	// Values limits the values in a file's JSON or YAML, each of which takes some
	// hundred bytes while it is read. The default is 10 million.
	Values int64
	// Depth limits the nesting of JSON and YAML. The default is 200; the parsers stop
	// at 10,000 in any case.
	Depth int64
	// Aliases limits the values that a YAML file's aliases repeat. The default is
	// a million.
	Aliases int64
}

// bytesPerRestingJoint is the least that a clip takes for a joint.
const bytesPerRestingJoint = 16

// checkClips refuses clips that would pass a limit, before any is read. What is
// malformed is left for reading to report.
func (l *loader) checkClips() {
	root := l.Root.Peek()
	animations := root.Get("animations")
	leastPerClip := int64(root.Get("nodes").Len()) * bytesPerRestingJoint
	if leastPerClip*int64(animations.Len()) > l.BytesLeft() {
		l.Root.Get("animations").FailTooLarge()
	}

	// The count is a float, since a file may state numbers that overflow any integer.
	keys := 0.0
	accessors := root.Get("accessors")
	for i := range animations.Len() {
		channels := animations.At(i).Get("channels")
		samplers := animations.At(i).Get("samplers")
		for k := range channels.Len() {
			sampler := peekAt(samplers, channels.At(k).Get("sampler"))
			input := peekAt(accessors, sampler.Get("input"))
			keys += max(input.Get("count").Number(), 0)
		}
		if !l.Root.Get("animations").At(i).Within(files.Keys, int64(min(keys, 1<<62))) {
			return
		}
	}
}

// peekAt returns the item that a number indexes, or else an absent one.
func peekAt(items, ref gltfdoc.Peeked) gltfdoc.Peeked {
	if i := ref.Number(); i >= 0 && i < float64(items.Len()) {
		return items.At(int(i))
	}
	return items.At(-1)
}
