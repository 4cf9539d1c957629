package layers

import (
	"cmp"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/problem"
)

// locomotionContent is the clips of one profile that locomotion plays.
type locomotionContent struct {
	idles       []clipID
	idleChances []chance
	strides     [strideCount]stride
	pivotRate   float64 // The fastest turn on the spot that stepping can follow; 0 without legs.
	maneuvers   maneuverClips
}

func (c *locomotionContent) walks() bool { return c.strides[walkStride].clip != 0 }

func (c *compiler) compileLocomotion() {
	c.compileIdle()
	c.compileStrides()
	c.compileManeuvers()
}

func (c *compiler) compileIdle() {
	for i := range c.set.Idle {
		path := problem.Index("idle", i)
		v := &c.set.Idle[i]
		chance := c.chance(path, v)
		id := c.prepare(path+".clip", v.Clip, false, 0, arbiter.RankLocomotion)
		if chance.weight > 0 && id != 0 {
			c.idleName = cmp.Or(c.idleName, v.Clip)
			c.clips[id].feet = c.body.Feet(c.clips[id].baked, idleFeetRate)
			c.out.idles = append(c.out.idles, id)
			c.out.idleChances = append(c.out.idleChances, chance)
		}
	}

	if len(c.out.idles) > 0 && c.legs != nil {
		c.out.pivotRate = c.pivotRate(c.out.idles[0])
	}
	if len(c.out.idles) == 0 && len(c.problems) == 0 {
		c.problems.Addf("idle", "a set needs an idle clip with a weight above 0")
	}
}

// firstIdle returns the clip whose first frame other clips are derived from, or
// nil after a problem.
func (c *compiler) firstIdle() *anim.Clip {
	if len(c.out.idles) == 0 {
		return nil
	}
	return c.clips[c.out.idles[0]].baked
}
