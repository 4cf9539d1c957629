package layers

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
)

// This file has what the voices of actions give: root motion and requests.

// moveRoot blends the root motion of the voices over a step.
func (a *action) moveRoot(s *Step) {
	b := a.body
	var warped *voice
	if a.warp.target.Set() {
		warped = a.warpedVoice(s)
	}

	var total exact.Place
	for age, v := range voices(a.voices[:]).all() {
		clip := &b.def.clips[v.clip]
		if clip.path == nil || s.From == s.Now || v == warped {
			continue
		}

		weight := v.weightThrough(s)
		if age > 0 {
			// A pass that hides a seam still travels in full.
			if before := &a.voices[age-1]; before.clip == v.clip && before.Completed() {
				weight += before.weightThrough(s)
			}
		}
		share := weight * float64(b.def.pelvisWeight(v.clip)) * b.exposure(clip.rank)

		from := v.At(s.From)
		to := v.At(s.Now)
		motion := clip.path.Between(from.Time, to.Time, to.Lap-from.Lap, 0, clip.length)
		total = total.Plus(motion, share)
	}

	if total != (exact.Place{}) {
		b.move(total)
	}
	if warped != nil {
		a.warpRoot(s, warped)
	}
}

// weightThrough returns the weight that a step's root motion counts at: that of
// the middle of its control interval, so that the total is the same at any rate.
func (v *voice) weightThrough(s *Step) float64 {
	if s.From >= v.Weight.End() {
		return v.Weight.Target()
	}
	return v.Weight.At(controlAfter(s.From) - time.Second/(2*controlRate))
}

func (a *action) request(port *arbiter.Port) {
	b := a.body
	vs := voices(a.voices[:])
	for age, v := range vs.all() {
		var r arbiter.Request
		v.fill(&r, b, age, v.Weight.At(b.now))
		port.Request(r)
		if r.Rank == arbiter.RankPosture {
			a.back(port, r)
		}
	}
	if vs[0].clip != 0 && b.def.oriented != nil {
		a.orient(port)
	}
}

// back makes up what a posture loses by ranking below the actions that it
// crossfades with. They leave it 1−cover of its weight, and the idle would show
// through the rest, so where they cover fully it asks for weight ÷ (1−cover).
func (a *action) back(port *arbiter.Port, posture arbiter.Request) {
	b := a.body

	// The other actions' cover is summed for each mask that they have.
	var masks [len(a.voices)]anim.MaskID
	var covers [len(a.voices)]float64
	count := 0
	for _, v := range voices(a.voices[:]).all() {
		clip := &b.def.clips[v.clip]
		if clip.rank == arbiter.RankPosture {
			continue
		}

		i := slices.Index(masks[:count], clip.mask)
		if i < 0 {
			i = count
			masks[i] = clip.mask
			count++
		}
		covers[i] += v.Weight.At(b.now)
	}

	for i, cover := range covers[:count] {
		if cover < 1 {
			r := posture
			r.Mask = b.def.backing[[2]anim.MaskID{posture.Mask, masks[i]}]
			r.Weight = float32(float64(r.Weight) * cover / (1 - cover))
			port.Request(r)
		}
	}
}

// hidesLegs reports whether one clip has the whole of the hips and the ankles.
func (a *action) hidesLegs() bool {
	for i := range voices(a.voices[:]).used() {
		v := &a.voices[i]
		if a.body.def.clips[v.clip].hasLegs && v.Weight.At(a.body.now) == 1 {
			return true
		}
	}
	return false
}

// findLegClips notes the clips whose masks have the whole of the hips and the ankles.
func (d *Definition) findLegClips() {
	if d.legs == nil {
		return
	}
	for id := 1; id < len(d.clips); id++ { // Zero is no clip.
		clip := &d.clips[id]
		mask := d.rig.Mask(clip.mask)
		clip.hasLegs = mask.Weight(d.body.Pelvis) == 1
		for leg := range d.legs {
			clip.hasLegs = clip.hasLegs && mask.Weight(d.legs[leg].reach.Tip) == 1
		}
	}
}
