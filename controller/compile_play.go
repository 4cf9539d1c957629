package controller

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/playback"
	"github.com/poise/poise/internal/problem"
)

func (c *compiler) compilePlay(play *Play, path string) int32 {
	m := &c.machines[c.machine]
	options := path + ".options"
	p := playDef{
		blend:             none,
		speedParameter:    none,
		speed:             1,
		weight:            1,
		wait:              play.Wait,
		additive:          play.Additive,
		repeat:            int(c.count(options+".repeat", play.Repeat)),
		fadeIn:            span(&c.problems, options+".fadeIn", play.FadeIn),
		completionFadeOut: optionalSpan(&c.problems, options+".completionFadeOut", play.CompletionFadeOut),
	}
	c.compileParts(&p, play, path)
	if play.SpeedRatio != nil {
		p.speed = *play.SpeedRatio
		c.problems.Add(options+".speedRatio", within(p.speed, -maxSpeed, maxSpeed))
	}
	if play.SpeedParameter != "" {
		p.speedParameter = c.lookup(&c.parameterNames, "parameter", play.SpeedParameter, options+".speedRatio")
		if play.SpeedRatio != nil {
			c.problems.Addf(options+".speedRatio", "give either a number or a parameter")
		}
	}
	if play.Weight != nil {
		p.weight = *play.Weight
		most := p.maxWeight()
		if len(p.parts) == 0 {
			most = anim.MaxAdditiveWeight // The clip is not known, and may be additive itself.
		}
		c.problems.Add(options+".weight", within(p.weight, 0, most))
	}
	index := int32(len(c.plays))
	id := cmp.Or(play.ID, play.Clip, play.Blend)
	if play.Sync != nil {
		var problems problem.List
		p.sync = resolveSync(&problems, play.Sync)
		c.problems.Add(options, problems.Err())
		machine := c.machine
		target := play.Sync.Target
		c.later = append(c.later, func() { c.aimSync(&c.plays[index].sync, machine, target, options+".sync.target") })
	}
	p.id, _ = c.ids.add(id)
	holder := address{machine: c.machine, index: p.id}
	c.idNames.list(m.name, id, holder)
	c.plays = append(c.plays, p)
	c.holders[holder] = append(c.holders[holder], index)
	m.samples = max(m.samples, len(p.parts))
	return index
}

func (p *playDef) maxWeight() float64 {
	if p.additive {
		return anim.MaxAdditiveWeight
	}
	return anim.MaxWeight
}

// compileParts finds a play's clips, their masks and its range.
func (c *compiler) compileParts(p *playDef, play *Play, path string) {
	m := &c.machines[c.machine]
	clipNames := []string{play.Clip}
	clipPath := path + ".clip"
	switch {
	case (play.Clip == "") == (play.Blend == ""):
		c.problems.Addf(path, "a play needs either a clip or a blend")
		clipNames = nil
	case play.Blend != "":
		clipNames = nil
		clipPath = path + ".blend"
		p.blend = c.lookup(&c.blendNames, "blend", play.Blend, clipPath)
		if p.blend != none {
			clipNames = c.blends[p.blend].clips
		}
		if play.Range != (Range{}) {
			c.problems.Addf(path+".options.range", "a blend takes no range")
		}
	}
	mask := m.mask
	if play.Mask != "" {
		mask = c.mask(play.Mask, path+".options.mask")
	}
	for _, name := range clipNames {
		if i := c.clip(name, play.Additive, clipPath); i != none {
			clip := &c.clips[i]
			p.parts, p.additive = append(p.parts, c.part(i, mask)), p.additive || clip.clip.Additive()
			m.travels = m.travels || clip.path != nil
		}
	}
	if play.Blend == "" && len(p.parts) == 1 {
		clip := &c.clips[p.parts[0].clip]
		path := path + ".options.range"
		before := len(c.problems)
		p.from, p.to = c.point(clip, play.Range.Start, 0, path+".start"), c.point(clip, play.Range.End, clip.length, path+".end")
		if p.from > p.to && len(c.problems) == before {
			c.problems.Addf(path, "it starts at %v, after its end at %v; a negative speedRatio plays backwards", p.from, p.to)
		}
	}
}

func (c *compiler) mask(name, path string) anim.MaskID {
	if c.lib == nil {
		return none
	}
	id, err := c.lib.Mask(name)
	c.problems.Add(path, err)
	return id
}

func (c *compiler) part(index int32, mask anim.MaskID) part {
	clip := &c.clips[index]
	rig := c.lib.Rig()
	if mask == none {
		if clip.keyed == none {
			clip.keyed = rig.AddMask(clip.clip.Mask())
		}
		mask = clip.keyed
		if clip.path != nil {
			return part{clip: index, mask: mask, rootWeight: 1} // It may travel by a joint above the root joint alone.
		}
	}
	return part{clip: index, mask: mask, rootWeight: float64(rig.Mask(mask).Weight(c.root))}
}

func (c *compiler) clip(name string, additive bool, path string) int32 {
	if c.lib == nil {
		return none
	}
	p, err := c.lib.Prepare(name, clips.PrepareOptions{Additive: additive})
	if err != nil {
		c.problems.Add(path, err)
		return none
	}
	i, known := c.clipOf[p.Source]
	if !known {
		clip := clipDef{
			name:   name,
			source: p.Source,
			clip:   p.Clip,
			path:   measure.PathOf(p),
			length: p.Clip.Duration(),
			keyed:  none,
		}
		for _, m := range p.Clip.Markers() {
			if m.Time < clip.length { // So that reverse play, too, meets both edges of a window.
				m.Duration = min(m.Duration, clip.length-m.Time)
			}
			clip.markers = append(clip.markers, markerDef{Marker: m})
		}
		i = int32(len(c.clips))
		c.clips = append(c.clips, clip)
		c.clipOf[p.Source] = i
		_, err = playback.NewCues(p.Clip.Markers())
		c.problems.Add(path, err)
	}
	return i
}

// inside returns a time within the clip. It forgives the little by which a
// length that a file stored as a float32 can fall short.
func (d *clipDef) inside(t time.Duration) (time.Duration, bool) {
	return min(t, d.length), t >= 0 && t <= d.length+100*time.Microsecond
}

func (d *clipDef) frameTime(frame float64) (time.Duration, bool) {
	return d.inside(exact.Authored(frame / d.clip.FrameRate()))
}

func (c *compiler) point(clip *clipDef, p Point, fallback time.Duration, path string) time.Duration {
	t := fallback
	ok := true
	switch {
	case given(p.Time != 0, p.Frame != 0, p.Marker != "") > 1:
		c.problems.Addf(path, "give only one of time, frame and marker")
	case p.Time != 0:
		t, ok = clip.inside(p.Time.Round(time.Microsecond))
	case p.Frame != 0:
		t, ok = clip.frameTime(p.Frame)
	case p.Marker != "":
		i := slices.IndexFunc(clip.markers, func(m markerDef) bool { return m.called(p.Marker) })
		if i >= 0 {
			return clip.markers[i].Time
		}
		c.problems.Add(path, names.Unknown("marker", p.Marker, clip.markerNames(nil)))
	}
	if !ok {
		c.problems.Addf(path, "it is outside clip %q, which is %v long", clip.name, clip.length)
	}
	return t
}

func (d *clipDef) markerNames(dst []string) []string {
	for i := range d.markers {
		if !d.markers[i].silent {
			dst = append(dst, d.markers[i].Name)
		}
	}
	return dst
}

func (c *compiler) findID(machine int32, name string) (int32, error) {
	if id := c.ids.number(name); c.holders[address{machine: machine, index: id}] != nil {
		return id, nil
	}
	var own []string
	for id, name := range c.ids.names {
		if name != "" && c.holders[address{machine: machine, index: int32(id)}] != nil {
			own = append(own, name)
		}
	}
	return none, names.Unknown("playback", name, own)
}

func (c *compiler) aimSync(s *syncDef, machine int32, target, path string) {
	id, err := c.findID(machine, target)
	if prefix, rest, cut := strings.Cut(target, "/"); cut && err != nil && c.ports.number(prefix) != none {
		machine = c.ports.number(prefix)
		id, err = c.findID(machine, rest)
	}
	s.machine = machine
	s.id = id
	c.problems.Add(path, err)
}

// await marks what a step waits for in every clip that its target may be
// playing, and reports if none of them has it.
func (c *compiler) await(o *op, plays []int32) {
	var candidates []*clipDef
	found := false
	for _, p := range plays {
		found = found || len(c.plays[p].parts) == 0 // That has been reported.
		for _, part := range c.plays[p].parts {
			clip := &c.clips[part.clip]
			candidates = append(candidates, clip)
			found = clip.await(o) || found
		}
	}
	switch {
	case found:
	case o.name == "":
		c.problems.Addf(o.path+".frame", "frame %v is outside clip %q, which is %v long", o.value, candidates[0].name, candidates[0].length)
	default:
		var markers []string
		for _, clip := range candidates {
			markers = clip.markerNames(markers)
		}
		c.problems.Add(o.path+".marker", fmt.Errorf("clip %q: %w", candidates[0].name, names.Unknown("marker", o.name, markers)))
	}
}

func (d *clipDef) await(o *op) (found bool) {
	for i := range d.markers {
		if m := &d.markers[i]; m.answers(o) {
			m.awaited = true
			found = true
		}
	}
	if t, ok := d.frameTime(o.value); ok && o.name == "" && !found {
		d.markers = append(d.markers, markerDef{
			Marker:  anim.Marker{Time: t},
			frame:   o.value,
			silent:  true,
			awaited: true,
		})
		return true
	}
	return found
}

func (c *compiler) finishClips() {
	for i := range c.clips {
		clip := &c.clips[i]
		slices.SortStableFunc(clip.markers, func(a, b markerDef) int { return cmp.Compare(a.Time, b.Time) })
		markers := make([]anim.Marker, len(clip.markers))
		for k := range markers {
			markers[k] = clip.markers[k].Marker
		}
		clip.cues, _ = playback.NewCues(markers) // Reported where the clip was first played.
	}
}
