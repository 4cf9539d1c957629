package clips

import (
	"regexp"
	"strconv"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/gltfdoc"
	"github.com/poise/poise/internal/retarget"
)

// nodePointer matches the targets of KHR_animation_pointer that are part of a pose. Its
// groups are the node, the property, and for a single weight, the morph target.
var nodePointer = regexp.MustCompile(`^/nodes/(0|[1-9][0-9]*)/(translation|rotation|scale|weights)(?:/(0|[1-9][0-9]*))?$`)

// followPointer returns what a channel's pointer animates, or warns and reports false.
func (l *loader) followPointer(pointer *gltfdoc.Value) (target channelTarget, ok bool) {
	match := nodePointer.FindStringSubmatch(pointer.Text())
	if match == nil || match[3] != "" && match[2] != "weights" {
		if curveName(pointer.Text()) == "" {
			pointer.Warn("%.80q is no part of a pose; the channel is skipped", pointer.Text())
		}
		return target, false
	}

	node, err := strconv.Atoi(match[1])
	if err != nil || node >= l.nodes.Len() {
		pointer.Warn("there is no node %.20s; the channel is skipped", match[1])
		return target, false
	}
	target = channelTarget{joint: l.skeleton.Joint(node), property: properties[match[2]], morph: allMorphs}
	if match[3] == "" {
		return target, true
	}

	target.morph, err = strconv.Atoi(match[3])
	if err != nil || target.morph >= len(l.skeleton.Morphs(target.joint)) {
		pointer.Warn("node %d has no morph target %.20s; the channel is skipped", node, match[3])
		return target, false
	}
	return target, true
}

// gatherWeights replaces the channels that each animate one morph target by one channel
// for their joint. sources says what each channel animates.
func (l *loader) gatherWeights(channels []anim.Channel, sources []channelSource) (gathered []anim.Channel) {
	var joints []anim.Joint
	singles := map[anim.Joint][]singleWeight{}
	whole := map[anim.Joint]bool{}
	gathered = make([]anim.Channel, 0, len(channels))
	for i, source := range sources {
		if source.morph == allMorphs {
			gathered = append(gathered, channels[i])
			if source.property == anim.Weights {
				whole[source.joint] = true
			}
			continue
		}
		if singles[source.joint] == nil {
			joints = append(joints, source.joint)
		}
		singles[source.joint] = append(singles[source.joint], singleWeight{channelSource: source, keys: channels[i]})
	}

	for _, j := range joints {
		if whole[j] {
			singles[j][0].Warn("another channel animates all the weights of node %d; those for single weights are skipped",
				l.skeleton.Node(j))
			continue
		}
		gathered = append(gathered, l.mergeWeights(j, singles[j]))
	}
	return gathered
}

// singleWeight is a channel for one morph target.
type singleWeight struct {
	channelSource
	keys anim.Channel
}

// mergeWeights returns a linear channel for all of a joint's morph targets. The single ones
// may differ in times and interpolation, so they are baked together and sampled.
func (l *loader) mergeWeights(j anim.Joint, singles []singleWeight) anim.Channel {
	merged := anim.Channel{Joint: j, Property: anim.Weights}
	place := singles[0].Value

	// Each is baked on a joint of its own.
	var a anim.Animation
	var nodes []anim.Node
	for i, single := range singles {
		nodes = append(nodes, anim.Node{Parent: -1, Rest: anim.Identity(), Morphs: make([]anim.Morph, 1)})
		single.keys.Joint = anim.Joint(i)
		a.Channels = append(a.Channels, single.keys)
	}
	scratch, err := anim.NewSkeleton(nodes)
	if err != nil {
		place.Fail("%w", err)
		return merged
	}
	baked := l.bake(place, scratch, a)
	if l.Failed() {
		return merged
	}

	morphs := l.skeleton.Morphs(j)
	var linear []*anim.Channel
	for _, ch := range baked.Animation().Channels {
		linear = append(linear, &ch)
	}
	merged.Times = retarget.KeyTimes(baked.Duration(), linear)
	if !place.Spend(len(merged.Times), 4*len(morphs)) {
		return merged
	}

	weights := make([]float32, len(morphs))
	for i, morph := range morphs {
		weights[i] = morph.Rest
	}
	retarget.Sweep(scratch, baked, merged.Times, func(pose *anim.Pose) {
		for i, single := range singles {
			weights[single.morph] = pose.Morph(anim.Joint(i), 0)
		}
		merged.Values = append(merged.Values, weights...)
	})
	return merged
}
