package face

import (
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/retarget"
)

// mix turns the weights of channels into those of morph targets. Few of either show at
// once, so it lists those that do, and touches no others.
type mix struct {
	tables *tables

	weights   []float32 // By channel, for the rig's own.
	expressed []float32 // How much of each of those came from an expression.
	channels  []channelID

	morphs  []float32 // By target.
	listed  []bool
	targets []int32 // Those that are listed: all that are not zero, here or in the slot.
	jaw     float32

	free      [groupCount]float32 // How much of each group a stream leaves.
	allowed   [groupCount]float32 // How much the avatar's overriding expressions leave.
	mouthKept float32             // How much of its mouth an expression keeps.
	blinking  bool                // Whether the character's own blink is under way.
}

func newMix(t *tables) mix {
	return mix{
		tables:    t,
		weights:   make([]float32, len(t.channels)),
		expressed: make([]float32, len(t.channels)),
		channels:  make([]channelID, 0, len(t.channels)),
		morphs:    make([]float32, len(t.targets)),
		listed:    make([]bool, len(t.targets)),
		targets:   make([]int32, 0, len(t.targets)),
	}
}

// begin forgets the last tick's weights.
func (m *mix) begin() {
	for _, id := range m.channels {
		m.weights[id] = 0
		m.expressed[id] = 0
	}
	m.channels = m.channels[:0]
	for _, target := range m.targets {
		m.morphs[target] = 0
	}

	m.jaw = 0
	m.free = [groupCount]float32{1, 1, 1, 1}
	m.allowed = m.free
}

// add gives a channel more weight.
func (m *mix) add(id channelID, weight float32) { m.spread(id, weight, 0) }

// addExpression is add for what gives way to speech.
func (m *mix) addExpression(id channelID, weight float32) { m.spread(id, weight, 1) }

func (m *mix) spread(id channelID, weight, expressed float32) {
	if !(weight > 0) {
		return
	}
	ingredients := m.tables.channels[id].ingredients
	if ingredients == nil {
		ingredients = []ingredient{{channel: id, weight: 1}}
	}

	for _, p := range ingredients {
		more := float32(weight * p.weight)
		if !slices.Contains(m.channels, p.channel) {
			m.channels = append(m.channels, p.channel)
		}
		m.weights[p.channel] += more
		m.expressed[p.channel] += float32(more * expressed)
	}
}

// fade scales what a channel has been given so far.
func (m *mix) fade(id channelID, factor float32) {
	m.weights[id] *= factor
	m.expressed[id] *= factor
	for _, p := range m.tables.channels[id].ingredients {
		m.fade(p.channel, factor)
	}
}

// resolve applies VRM's rules to the channels, and then the channels to the targets.
func (m *mix) resolve() {
	t := m.tables
	if t.ofAvatar != nil {
		m.applyOverrides()
	}

	for _, id := range m.channels {
		c := &t.channels[id]
		weight := m.weights[id]
		// An expression that overrides the mouth has had this settled by its author.
		ofMouth := weight
		if c.overrides[mouthGroup] == retarget.OverrideNone {
			ofMouth -= float32(min(m.expressed[id], weight) * (1 - m.mouthKept))
		}

		for _, b := range c.binds {
			if b.target == jawTarget || t.targets[b.target].group == mouthGroup {
				m.move(b.target, float32(ofMouth*b.weight))
			} else {
				m.move(b.target, float32(weight*b.weight))
			}
		}
	}
}

// applyOverrides rounds the binary expressions, and has some hold back others. One that
// is binary is off as soon as it is held back at all.
func (m *mix) applyOverrides() {
	const binaryThreshold = 0.5
	for _, id := range m.channels {
		c := &m.tables.channels[id]
		weight := min(m.weights[id], 1)
		if c.binary {
			weight = 0
			if m.weights[id] > binaryThreshold {
				weight = 1
			}
		}
		m.weights[id] = weight

		for g, override := range c.overrides {
			switch {
			case override == retarget.OverrideBlend:
				m.allowed[g] = max(m.allowed[g]-weight, 0)
			case override == retarget.OverrideBlock && weight > 0:
				m.allowed[g] = 0
			}
		}
	}

	for _, id := range m.channels {
		c := &m.tables.channels[id]
		m.weights[id] *= m.allowed[c.group]
		if c.binary && m.weights[id] < 1 {
			m.weights[id] = 0
		}
	}
}

// move adds to a target's weight.
func (m *mix) move(target int32, by float32) {
	if target == jawTarget {
		m.jaw += by
		return
	}
	if !m.listed[target] {
		m.listed[target] = true
		m.targets = append(m.targets, target)
	}
	m.morphs[target] += by
}

// store writes the weights into a slot, and stops listing those that are now zero there.
func (m *mix) store(slot *anim.Slot) {
	t := m.tables
	kept := m.targets[:0]
	for _, i := range m.targets {
		target := &t.targets[i]
		// A blink must not push a drooping lid through the cheek. Between blinks, an avatar's
		// expressions add up as VRM says.
		if target.group == blinkGroup && (m.blinking || t.ofAvatar == nil) {
			m.morphs[i] = min(m.morphs[i], 1)
		}
		slot.SetMorph(t.skeleton, target.joint, target.morph, m.morphs[i])

		m.listed[i] = m.morphs[i] != 0
		if m.listed[i] {
			kept = append(kept, i)
		}
	}
	m.targets = kept
}

// showing reports, after store, whether any target has a weight.
func (m *mix) showing() bool { return len(m.targets) > 0 }
