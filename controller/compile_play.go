package controller

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
)

// compilePlay adds a play to the definition's, and returns its index.
func (c *compiler) compilePlay(play *Play, path string) int32 {
	options := path + ".options"
	p := playDef{
		blend:             none,
		speedParameter:    none,
		speed:             1,
		weight:            1,
		wait:              play.Wait,
		additive:          play.Additive,
		fadeIn:            span(&c.problems, options+".fadeIn", play.FadeIn),
		completionFadeOut: optionalSpan(&c.problems, options+".completionFadeOut", play.CompletionFadeOut),
	}
	c.compileEnd(&p, play, options)
	c.compileClips(&p, play, path)
	if play.Blend == "" && len(p.clips) == 1 {
		c.compileRange(&p, play.Range, options+".range")
	}
	if len(p.clips) > 1 {
		c.align(&p)
	}
	c.compileSpeed(&p, play, options+".speedRatio")
	c.compileBodyOptions(&p, play, options)

	if play.Weight != nil {
		p.weight = *play.Weight
		most := p.maxWeight()
		if len(p.clips) == 0 {
			most = anim.MaxAdditiveWeight // The clip is not known, and may be additive itself.
		}
		c.problems.Add(options+".weight", within(p.weight, 0, most))
	}

	index := int32(len(c.plays))
	if play.Sync != nil {
		var problems problem.List
		p.sync = resolveSync(&problems, play.Sync)
		c.problems.Add(options, problems.Err())

		machine := c.machine
		c.later = append(c.later, func() {
			if _, err := c.findID(machine, play.Sync.Target); err != nil && play.Sync.Target == SyncLocomotion {
				c.syncToLocomotion(&c.plays[index], play, options+".sync")
				return
			}
			c.aimSync(&c.plays[index].sync, machine, play.Sync.Target, options+".sync.target")
		})
	}

	m := &c.machines[c.machine]
	id := cmp.Or(play.ID, play.Clip, play.Blend)
	p.id, _ = c.ids.add(id)
	holder := address{machine: c.machine, index: p.id}
	c.idNames.list(m.name, id, holder)
	c.holders[holder] = append(c.holders[holder], index)

	c.plays = append(c.plays, p)
	m.samples = max(m.samples, len(p.clips))
	return index
}

func (c *compiler) compileSpeed(p *playDef, play *Play, path string) {
	if play.SpeedRatio != nil {
		p.speed = *play.SpeedRatio
		c.problems.Add(path, within(p.speed, -maxSpeed, maxSpeed))
	}
	if play.SpeedParameter != "" {
		p.speedParameter = c.parameter(play.SpeedParameter, path)
		if play.SpeedRatio != nil {
			c.problems.Addf(path, "give either a number or a parameter")
		}
	}
}

func (p *playDef) maxWeight() float64 {
	if p.additive {
		return anim.MaxAdditiveWeight
	}
	return anim.MaxWeight
}

// compileClips finds a play's clips and their masks.
func (c *compiler) compileClips(p *playDef, play *Play, path string) {
	var clipNames []string
	var clipPath string
	switch {
	case countTrue(play.Clip != "", play.Blend != "") != 1:
		c.problems.Addf(path, "a play needs either a clip or a blend")
	case play.Clip != "":
		clipPath = path + ".clip"
		clipNames = []string{play.Clip}
	default:
		clipPath = path + ".blend"
		p.blend = c.lookup(&c.blendNames, "blend", play.Blend, clipPath)
		if p.blend != none {
			clipNames = c.blends[p.blend].clips
		}
		if play.Range != (Range{}) {
			c.problems.Addf(path+".options.range", "a blend takes no range")
		}
	}

	m := &c.machines[c.machine]
	mask := m.mask
	if play.Mask != "" {
		mask = c.mask(play.Mask, path+".options.mask")
	}
	p.mask = mask

	for _, name := range clipNames {
		i := c.clip(name, play.Additive, clipPath)
		if i == none {
			continue
		}
		clip := &c.clips[i]
		p.clips = append(p.clips, c.playClip(i, mask))
		p.additive = p.additive || clip.clip.Additive()
		m.travels = m.travels || clip.path != nil
	}
}

// compileRange finds the range of a play of one clip.
func (c *compiler) compileRange(p *playDef, given Range, path string) {
	clip := &c.clips[p.clips[0].clip]
	before := len(c.problems)
	p.from = c.point(clip, given.Start, 0, path+".start")
	p.to = c.point(clip, given.End, clip.length, path+".end")

	bothValid := len(c.problems) == before
	if bothValid && p.from > p.to {
		c.problems.Addf(path,
			"it starts at %v, after its end at %v; a negative speedRatio plays backwards", p.from, p.to)
	}
}

// point returns the time of a place in a clip, or the fallback if none is given.
func (c *compiler) point(clip *clipDef, p Point, fallback time.Duration, path string) time.Duration {
	t := fallback
	ok := true
	switch {
	case countTrue(p.Time != 0, p.Frame != 0, p.Marker != "") > 1:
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

func (c *compiler) mask(name, path string) anim.MaskID {
	if c.lib == nil {
		return none
	}
	id, err := c.lib.Mask(name)
	c.problems.Add(path, err)
	return id
}

// playClip returns a clip under a mask, or with none, under that of what it keys.
func (c *compiler) playClip(index int32, mask anim.MaskID) playClip {
	clip := &c.clips[index]
	rig := c.lib.Rig()
	if mask == none {
		if clip.keyed == none {
			clip.keyed = rig.AddMask(clip.clip.Mask())
		}
		mask = clip.keyed
		if clip.path != nil {
			// It may travel by a joint above the root joint alone.
			return playClip{clip: index, mask: mask, rootWeight: 1}
		}
	}

	rootWeight := rig.Mask(mask).Weight(c.root)
	return playClip{clip: index, mask: mask, rootWeight: float64(rootWeight)}
}

// findID returns the number of a playback id that some play of a machine has.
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

// aimSync points a sync at an id of its own machine, or failing that, at "machine/id".
func (c *compiler) aimSync(s *syncDef, machine int32, target, path string) {
	id, err := c.findID(machine, target)
	if err != nil {
		prefix, rest, qualified := strings.Cut(target, "/")
		if other := c.ports.number(prefix); qualified && other != none {
			machine = other
			id, err = c.findID(machine, rest)
		}
	}

	s.machine = machine
	s.id = id
	c.problems.Add(path, err)
}
