package bench

import (
	"runtime"
	"slices"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

const actionInterval = 4 * time.Second

// living is whole characters that move between walk and jog, speak with changing
// energy, point at a moving target and start an upper-body action every 4 s. What
// a character has no content for is refused, and so left out.
type living struct {
	*poise.Crowd
	scripts  []script
	action   string // Empty if there is none.
	walks    bool
	dt       time.Duration // Of the present tick.
	speakers []speaker     // One for each character of the workload alive.
}

// script is where one character has got to in its commands.
type script struct {
	pointing   layers.Handle
	nextAction time.Duration
}

func (b *Bench) living(def *poise.Definition, threads, workload int) (err error) {
	walk, _ := def.New(0).Speeds()
	l := &living{scripts: make([]script, b.characters), action: upperAction(def), walks: walk > 0}
	options := poise.CrowdOptions{
		Capacity: b.characters,
		Threads:  threads,
		NoPoses:  workload == workloadDecide,
		Before:   l.command,
	}
	if workload == workloadDistant {
		options.Details = details(def)
	}
	if l.Crowd, err = def.NewCrowd(options); err != nil {
		return err
	}

	b.countClips(def.Model(), def.Rig())
	b.groups = []group{l}
	b.outputBytes = outputBytes(def)
	b.stateBytes = heapBytes(def) - b.outputBytes

	for i := range l.scripts {
		m, err := l.Add(uint64(i))
		if err == nil {
			err = l.start(l.Character(m), i)
		}
		if err == nil && workload == workloadDistant {
			err = l.SetDetail(m, distanceOf(i))
		}
		if err != nil {
			l.Close()
			return err
		}
	}
	if workload == workloadAlive {
		l.speakers = newSpeakers(b.characters)
	}
	b.leftOut = l.leftOut()
	return nil
}

// leftOut names what the characters have no content for.
func (l *living) leftOut() (missing []string) {
	if !l.walks {
		missing = append(missing, "moving")
	}
	if l.scripts[0].pointing == 0 {
		missing = append(missing, "pointing")
	}
	if l.action == "" {
		missing = append(missing, "actions")
	}
	return missing
}

// upperAction returns an action that lets the character keep moving.
func upperAction(def *poise.Definition) string {
	for _, name := range slices.Concat([]string{"reload", "wave"}, def.Actions()) {
		c := def.New(0)
		if _, err := c.Play(name, layers.PlayOptions{}); err == nil && !c.Motion().Locked {
			return name
		}
	}
	return ""
}

// outputBytes returns a character's room for what deciding yields: the plan and events.
func outputBytes(def *poise.Definition) int {
	const events = 16 // As Tick promises.
	plan := def.New(0).Plan()
	return cap(plan.Entries)*int(unsafe.Sizeof(anim.Entry{})) +
		cap(plan.Goals)*int(unsafe.Sizeof(anim.Goal{})) +
		events*int(unsafe.Sizeof(layers.Event{}))
}

// heapBytes measures all that the heap holds for one new character.
func heapBytes(def *poise.Definition) int {
	var sample [100]*poise.Character
	var before, after runtime.MemStats
	runtime.GC()
	runtime.GC() // Pools let go of their contents in the second.
	runtime.ReadMemStats(&before)
	for i := range sample {
		sample[i] = def.New(0)
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(&sample)
	return (int(after.HeapAlloc) - int(before.HeapAlloc)) / len(sample)
}

func (l *living) start(c *poise.Character, i int) error {
	s := &l.scripts[i]
	lead := time.Duration(i) * stagger
	s.nextAction = lead + (actionInterval-lead%actionInterval)%actionInterval // The lead, rounded up to an interval.

	// Standing through the lead is quick, and staggers the clocks all the same.
	for ; lead > 0; lead -= min(lead, time.Hour) {
		if err := c.Tick(min(lead, time.Hour)); err != nil {
			return err
		}
	}

	l.steer(c)
	s.pointing, _ = c.PointAt(target(c), layers.PointOptions{})
	return c.SetDialogue(layers.Speaking)
}

// steer sends the character far ahead, at a speed between walk and jog.
func (l *living) steer(c *poise.Character) {
	if !l.walks {
		return
	}
	walk, jog := c.Speeds()
	fraction := 0.25 + exact.Mul(0.25, float64(c.Now()/actionInterval%3))
	speed := float32(exact.Lerp(float64(walk), float64(jog), fraction))
	ahead := [1]mgl32.Vec3{{0, 0, c.Root().Position[2] + 1000}}
	_, _ = c.MoveTo(ahead[:], layers.MoveOptions{Speed: speed})
}

// wave goes from 0 to 1 and back in a period.
func wave(now, period time.Duration) float32 {
	x := float32(2*(now%period)) / float32(period)
	return min(x, 2-x)
}

func target(c *poise.Character) mgl32.Vec3 {
	return mgl32.Vec3{float32(3 * wave(c.Now(), 5*time.Second)), 1.6, c.Root().Position[2] + 4}
}

// command gives a tick's commands. Their arguments are all in range.
func (l *living) command(m poise.Member, c *poise.Character) {
	s := &l.scripts[m.Index()]
	if c.Now() >= s.nextAction {
		s.nextAction += actionInterval
		if l.action != "" {
			_, _ = c.Play(l.action, layers.PlayOptions{})
		}
		l.steer(c)
	}
	if l.speakers != nil {
		l.speakers[m.Index()].converse(c, l.dt)
	} else {
		_ = c.SetEnergy(wave(c.Now(), 700*time.Millisecond))
	}
	_ = c.Track(s.pointing, target(c))
}

func (l *living) tick(dt time.Duration) {
	l.dt = dt
	_ = l.Tick(dt) // A sixtieth of a second is never refused.
}
