package bench

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

const actionInterval = 4 * time.Second

// crowd is whole characters that move between walk and jog, speak with changing
// energy, point at a moving target and start an upper-body action every 4 s.
type crowd struct {
	members  []member
	action   string
	pose     *anim.Pose // Nil to only decide.
	matrices []mgl32.Mat4
}

type member struct {
	*poise.Character
	pointing   layers.Handle
	nextAction time.Duration
}

func (b *Bench) living(def *poise.Definition, poses bool) (func(first, count int) (group, error), error) {
	action, err := upperAction(def)
	if err != nil {
		return nil, err
	}
	b.clipBytes, b.stateBytes = clipBytes(def.Model().Clips, def.Rig().Clips()), stateBytes(def)
	return func(first, count int) (group, error) {
		c := &crowd{action: action, members: make([]member, count)}
		if s := def.Model().Skeleton; poses {
			c.pose, c.matrices = anim.NewPose(s), make([]mgl32.Mat4, count*s.Len())
		}
		for i := range c.members {
			if err := c.members[i].start(def, first+i); err != nil {
				return nil, fmt.Errorf("bench: the character does not suit this workload: %w", err)
			}
		}
		return c, nil
	}, nil
}

// upperAction returns the first action that lets the character keep moving.
func upperAction(def *poise.Definition) (string, error) {
	for _, name := range []string{"reload", "wave"} {
		if _, err := def.New(0).Play(name, layers.PlayOptions{}); err == nil {
			return name, nil
		}
	}
	for _, name := range def.Actions() {
		c := def.New(0)
		if _, err := c.Play(name, layers.PlayOptions{}); err == nil && !c.Motion().Locked {
			return name, nil
		}
	}
	return "", errors.New("bench: the character does not suit this workload: it has no upper-body action")
}

// stateBytes measures what the heap gives to one new character.
func stateBytes(def *poise.Definition) int {
	const sample = 100
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range sample {
		runtime.KeepAlive(def.New(0))
	}
	runtime.ReadMemStats(&after)
	return int((after.TotalAlloc - before.TotalAlloc) / sample)
}

func (m *member) start(def *poise.Definition, i int) error {
	m.Character = def.New(uint64(i))
	lead := time.Duration(i) * stagger
	m.nextAction = lead + (actionInterval-lead%actionInterval)%actionInterval
	// Standing through the lead is quick, and staggers the clocks all the same.
	err := cmp.Or(m.SetDialogue(layers.Speaking), m.Tick(lead), m.steer())
	if err == nil {
		m.pointing, err = m.PointAt(m.target(), layers.PointOptions{})
	}
	return err
}

// steer sends the character far ahead, at a speed between walk and jog.
func (m *member) steer() error {
	walk, jog := m.Speeds()
	part := 0.25 + exact.Mul(0.25, float64(m.Now()/actionInterval%3))
	ahead := [1]mgl32.Vec3{{0, 0, m.Root().Position[2] + 1000}}
	_, err := m.MoveTo(ahead[:], layers.MoveOptions{Speed: float32(exact.Lerp(float64(walk), float64(jog), part))})
	return err
}

// wave goes from 0 to 1 and back in a period.
func wave(now, period time.Duration) float32 {
	x := float32(2*(now%period)) / float32(period)
	return min(x, 2-x)
}

func (m *member) target() mgl32.Vec3 {
	return mgl32.Vec3{float32(3 * wave(m.Now(), 5*time.Second)), 1.6, m.Root().Position[2] + 4}
}

func (c *crowd) tick(dt time.Duration) {
	for i := range c.members {
		m := &c.members[i]
		// Every argument here was accepted at the start, so none can be refused.
		if m.Now() >= m.nextAction {
			m.nextAction += actionInterval
			_, _ = m.Play(c.action, layers.PlayOptions{})
			_ = m.steer()
		}
		_ = m.SetEnergy(wave(m.Now(), 700*time.Millisecond))
		_ = m.Track(m.pointing, m.target())
		_ = m.Tick(dt)
		if c.pose != nil {
			joints := c.pose.Skeleton().Len()
			m.PoseInto(c.pose)
			c.pose.Matrices(c.matrices[i*joints : (i+1)*joints])
		}
	}
}
