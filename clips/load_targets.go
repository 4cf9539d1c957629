package clips

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/gltfdoc"
)

var properties = map[string]anim.Property{
	"translation": anim.Translation, "rotation": anim.Rotation, "scale": anim.Scale, "weights": anim.Weights,
}

// channelTarget is what a channel animates.
type channelTarget struct {
	joint    anim.Joint
	property anim.Property
	morph    int // The one morph target that a pointer picks out, or allMorphs.
}

const allMorphs = -1

// channelSource is a channel that will be used, and where it is in the file.
type channelSource struct {
	*gltfdoc.Value
	channelTarget
	pointed bool // Whether a pointer names its target.
}

// chooseChannels returns the last channel for each property of a node, and the channels
// that animate something else.
func (l *loader) chooseChannels(channels *gltfdoc.Value) (chosen []channelSource, skipped []*gltfdoc.Value) {
	expected := min(channels.Len(), 3*l.skeleton.Len())
	places := make(map[channelTarget]int, expected)
	chosen = make([]channelSource, 0, expected)
	for _, v := range channels.Items() {
		source, ok := l.readTarget(v)
		if !ok {
			skipped = append(skipped, v)
			continue
		}

		node := l.skeleton.Node(source.joint)
		if i, taken := places[source.channelTarget]; taken {
			v.Warn("%s animates the same %v of node %d; this later channel is used",
				chosen[i].Path(), source.property, node)
			chosen[i] = source
			continue
		}

		if source.property != anim.Weights && l.node(source.joint).Get("matrix").Exists() {
			v.Warn("node %d has a matrix, which glTF does not allow to be animated; its %v is replaced",
				node, source.property)
		}
		places[source.channelTarget] = len(chosen)
		chosen = append(chosen, source)
	}
	return chosen, skipped
}

// readTarget returns what a channel animates. It reports false if that is no part of a pose.
func (l *loader) readTarget(channel *gltfdoc.Value) (source channelSource, ok bool) {
	source.Value = channel
	target := channel.Get("target").Need()
	path := target.Get("path").Need()
	if path.Text() == "pointer" {
		source.pointed = true
		l.Optional("the channel is skipped", func() {
			pointer := target.Get("extensions").Get("KHR_animation_pointer").Get("pointer").Need()
			source.channelTarget, ok = l.followPointer(pointer)
		})
		return source, ok
	}

	property, known := properties[path.Text()]
	if !known {
		path.Warn("%.40q cannot be animated; the channel is skipped", path.Text())
		return source, false
	}
	node := target.Get("node")
	if !node.Exists() {
		target.Warn("there is no node; the channel is skipped")
		return source, false
	}

	source.channelTarget = channelTarget{joint: l.joint(node), property: property, morph: allMorphs}
	return source, source.joint != anim.NoJoint
}
