package layers

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
)

func (c *compiler) compileActions() {
	out := c.out
	out.cues = map[int32]accents{}
	scratch := anim.NewPose(c.body.Skeleton)
	for _, name := range slices.Sorted(maps.Keys(c.set.Actions)) {
		path := "actions." + name
		index := int32(len(out.actions))
		def := c.action(path, name, c.set.Actions[name])
		c.measureSpans(&def, scratch)
		out.actions = append(out.actions, def)

		c.alias(path, name, index)
		for i, alias := range def.Aliases {
			c.alias(problem.Index(path+".aliases", i), alias, index)
		}
		for _, tag := range def.Tags {
			c.tag(path, tag, index)
		}
	}
	c.compileBacking()

	// A set with no beats gets one that is made from its idle.
	idle := c.firstIdle()
	if len(out.beats.clips) == 0 && c.arms >= 0 && c.armLength > 0 && idle != nil {
		clip, err := forearmAccent(c.body, idle)
		c.problems.Add("", err)
		if err == nil {
			out.beats.add(c.addClip("", clip, c.arms, arbiter.RankBeat))
		}
	}
}

func (c *compiler) action(path, name string, a Action) actionDef {
	c.checkRanges(path, a)
	if a.Loop < LoopHold {
		c.problems.Addf(path+".loop", "%d is not a count", a.Loop)
	}
	c.problems.Add(path+".end", a.End.check())

	mask := c.mask(path+".mask", cmp.Or(a.Mask, "full"))
	rank := arbiter.RankAction
	if a.AllowOverlays {
		rank = arbiter.RankPosture
	}

	// The definition must not change with the caller's values.
	a.Speed = clone(a.Speed)
	a.Weight = clone(a.Weight)
	a.FadeIn = clone(a.FadeIn)
	a.FadeOut = clone(a.FadeOut)

	def := actionDef{
		Action: a,
		name:   name,
		clipRun: clipRun{
			intro: c.optional(path+".intro", a.Intro, false, mask, rank),
			main:  c.prepare(path+".clip", a.Clip, false, mask, rank),
			outro: c.optional(path+".outro", a.Outro, false, mask, rank),
		},
	}
	if main := &c.clips[def.main]; def.main != 0 && main.length >= shortestSwitch {
		def.seam = !c.body.Seamless(main.baked)
	}
	if !valueOr(a.Interruptible, true) {
		def.refusal = fmt.Errorf("%w: %q is still playing", ErrBusy, name)
	}

	switch a.Space {
	case SpaceLocal:
	case SpaceModel:
		c.measureOrientations(path+".space", &def)
	default:
		c.problems.Addf(path+".space", "%d is not a space", a.Space)
	}
	return def
}

func clone[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

func (c *compiler) alias(path, name string, action int32) {
	i, fresh := c.out.aliases.add(name)
	switch {
	case fresh:
		c.out.aliased = append(c.out.aliased, action)
	case c.out.aliased[i] != action:
		c.problems.Addf(path, "%q already names action %q", name, c.out.actions[c.out.aliased[i]].name)
	}
}

func (a *accents) add(id clipID) {
	a.clips = append(a.clips, id)
	a.chances = append(a.chances, chance{weight: 1})
}

// tag enters an action as ambient, as a beat, or as the gesture for a meaning.
func (c *compiler) tag(path, tag string, action int32) {
	out := c.out
	def := &out.actions[action]
	if names.Fold(tag) == "ambient" {
		out.ambient = append(out.ambient, action)
		out.ambientChances = append(out.ambientChances, chance{weight: 1})
		return
	}

	mask := c.arms
	if def.Mask != "" {
		mask = c.clips[def.main].mask
	}
	if def.main == 0 || mask < 0 {
		return
	}

	id := c.prepare(path+".clip", def.Clip, true, mask, arbiter.RankBeat)
	if names.Fold(tag) == "beat" {
		out.beats.add(id)
		return
	}
	if id != 0 {
		c.clips[id].stroke, c.clips[id].broad = measureCue(c.clips[def.main].baked, c.lib.Model().Skeleton)
	}
	i, _ := c.tags.add(tag)
	gestures := out.cues[i]
	gestures.add(id)
	out.cues[i] = gestures
}

// compileBacking derives the masks that a posture needs in a crossfade.
func (c *compiler) compileBacking() {
	var postures, others []anim.MaskID
	for i := range c.out.actions {
		def := &c.out.actions[i]
		masks := &others
		if def.AllowOverlays {
			masks = &postures
		}
		if mask := c.clips[def.main].mask; !slices.Contains(*masks, mask) {
			*masks = append(*masks, mask)
		}
	}

	whereCovered := func(posture, other float32) float32 {
		if other < 1 {
			return 0
		}
		return posture
	}
	for _, posture := range postures {
		for _, other := range others {
			c.backing[[2]anim.MaskID{posture, other}] = c.deriveMask(posture, other, whereCovered)
		}
	}

	// Each posture asks once for each mask of the other voices, which comes to most
	// when the two kinds share the room evenly.
	if len(postures) > 0 {
		const room = len(actionState{}.voices)
		masks := min(len(others), room/2)
		c.backingRequests = max(c.backingRequests, masks*(room-masks))
	}
}
