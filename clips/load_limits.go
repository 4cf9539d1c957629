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
	root := l.Root.Raw()
	animations := rawList(root, "animations")
	leastPerClip := int64(len(rawList(root, "nodes"))) * bytesPerRestingJoint
	if leastPerClip*int64(len(animations)) > l.BytesLeft() {
		l.Root.Get("animations").FailTooLarge()
	}

	// The count is a float, since a file may state numbers that overflow any integer.
	keys := 0.0
	accessors := rawList(root, "accessors")
	for i, animation := range animations {
		for _, channel := range rawList(animation, "channels") {
			sampler := rawFollow(channel, "sampler", rawList(animation, "samplers"))
			input := rawFollow(sampler, "input", accessors)
			keys += max(gltfdoc.Number(gltfdoc.Member(input, "count")), 0)
		}
		if !l.Root.Get("animations").At(i).Within(files.Keys, int64(min(keys, 1<<62))) {
			return
		}
	}
}

// rawList returns the array that is a member of a raw object, or else nil.
func rawList(object any, key string) []any {
	items, _ := gltfdoc.Member(object, key).([]any)
	return items
}

// rawFollow returns the item that a member of a raw object indexes, or else nil.
func rawFollow(object any, key string, items []any) any {
	if i := gltfdoc.Number(gltfdoc.Member(object, key)); i >= 0 && i < float64(len(items)) {
		return items[int(i)]
	}
	return nil
}
