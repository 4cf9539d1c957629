// Package statetest helps tests drive a character at random and compare its state.
package statetest

import (
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/layers"
)

// Monkey gives a character random commands.
type Monkey struct {
	*rand.Rand
	actions []string
	route   [2]mgl32.Vec3
	anchor  layers.Anchor
	odd     float64
	last    int
}

// NewMonkey returns the monkey of a seed.
func NewMonkey(def *poise.Definition, seed uint64) *Monkey {
	return &Monkey{Rand: rand.New(rand.NewPCG(seed, 99)), actions: def.Actions()}
}

// Near returns a point around the character.
func (m *Monkey) Near(c *poise.Character, reach, height float32) mgl32.Vec3 {
	p := c.Root().Position
	return mgl32.Vec3{p[0] + m.within(reach), height, p[2] + m.within(reach)}
}

// Poke gives one command, often of the same kind as the last, and allocates nothing.
func (m *Monkey) Poke(c *poise.Character) (err error) {
	if m.IntN(3) > 0 {
		m.last = m.IntN(19)
	}
	pointing := c.Pointing()
	switch m.last {
	case 0, 1:
		err = c.SetDialogue(layers.Dialogue(m.IntN(8)))
	case 2:
		err = c.SetDialogue(layers.Speaking)
	case 3:
		err = c.SetEnergy(m.Float32())
	case 4:
		err = c.SetSpeechLeft(time.Duration(m.IntN(20)) * 100 * time.Millisecond)
	case 5, 6:
		m.route = [2]mgl32.Vec3{m.Near(c, 8*m.Float32(), 0), m.Near(c, 8, 0)}
		_, err = c.MoveTo(m.route[:1+m.IntN(2)], layers.MoveOptions{Gait: layers.Gait(m.IntN(3))})
	case 7:
		_, err = c.Face(7 * m.Float32())
	case 8, 9:
		_, err = c.PointAt(m.Near(c, 4, 4*m.Float32()), layers.PointOptions{Hold: time.Duration(m.IntN(3)) * 500 * time.Millisecond})
	case 10:
		err = c.Track(pointing, m.Near(c, 4, 1))
	case 11:
		o := layers.PlayOptions{Hold: time.Duration(m.IntN(2)) * 500 * time.Millisecond}
		m.odd = float64(m.IntN(3)) / 2
		if m.IntN(5) == 0 {
			o.Weight = &m.odd
		} else if m.IntN(10) == 0 {
			o.Speed = &m.odd
		}
		m.anchor = (layers.Anchor{Position: m.Near(c, 1, 0), Yaw: 6 * m.Float32()})
		if m.IntN(4) == 0 {
			o.Anchor = &m.anchor
		}
		_, _ = c.Play(m.actions[m.IntN(len(m.actions))], o) // It may be refused.
	case 12, 13, 14:
		c.Stop([...]layers.Handle{c.Action(), pointing, c.Moving()}[m.IntN(3)])
	case 15:
		c.StopNow([...]layers.Handle{c.Action(), pointing, c.Moving()}[m.IntN(3)])
	case 16:
		err = c.SetPartner(m.Near(c, 6, 0))
	case 17:
		err = c.Beat(m.Float32())
	case 18:
		c.Cue("greeting")
	}
	return err
}

func (m *Monkey) within(reach float32) float32 {
	return float32(reach * (float32(2*float32(m.Float32())) - 1))
}
