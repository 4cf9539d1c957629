package controller_test

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
)

// shortestFade is the least time that a random definition takes over any fade.
const shortestFade = 50 * ms

// author makes up definitions. Every timeline of its second machine begins with a
// play called "probe" that nothing but a change of state stops.
type author struct {
	*rand.Rand
	probes map[string]controller.Play // By state.
}

func pick[T any](a author, from ...T) T { return from[a.IntN(len(from))] }

func (a author) chance(n int) bool { return a.IntN(n) == 0 }

// time is a multiple of 50 ms, so that many things fall in one instant.
func (a author) time() time.Duration { return time.Duration(1+a.IntN(8)) * shortestFade }

func (a author) event() string { return fmt.Sprint("e", a.IntN(5)) }

func (a author) state() string { return fmt.Sprint("s", a.IntN(5)) }

func (a author) play() controller.Play {
	p := controller.Play{
		Clip: pick(a, "attack", "slash", "ticks", "pose", "stroll", "flinch"), ID: pick(a, "x", "y"), Repeat: a.IntN(3), Wait: a.chance(3),
		SpeedRatio: new(pick(a, 1, 1, -1, 0.7, 3, 0)), FadeIn: a.time(), CompletionFadeOut: a.time(), Additive: a.chance(10),
	}
	switch a.IntN(6) {
	case 0:
		p.Clip, p.Blend = "", "move"
	case 1:
		p.SpeedRatio, p.SpeedParameter = nil, "p"
	case 2:
		p.Clip, p.Range.Start.Time, p.Range.End.Time = "slash", a.time(), 400*ms+a.time()
	}
	if a.chance(3) {
		p.Sync = &controller.Sync{
			Target: pick(a, "x", "y", "m0/x", "m1/probe"), Mode: controller.SyncMode(a.IntN(3)),
			Offset: pick(a, 0, 0.25, -1.5), Clamp: a.chance(3), Follow: a.chance(2),
		}
	}
	return p
}

func (a author) action() controller.Step {
	return pick[controller.Step](a, controller.Emit{Event: a.event()}, controller.Emit{Event: a.event()},
		controller.Send{Event: a.event()}, controller.Set{Parameter: "p", Value: pick(a, -1, 0, 0.3, 2)})
}

func (a author) steps(depth int) (steps controller.Steps) {
	for range 1 + a.IntN(4) {
		step := pick(a, a.action(), controller.Step(a.play()), controller.Step(a.play()), controller.Step(controller.Wait(a.time())),
			pick[controller.Step](a, controller.WaitEvent{Event: a.event()}, controller.Stop{Target: pick(a, "x", "y"), FadeOut: a.time()}),
			pick[controller.Step](a, controller.WaitMarker{Marker: pick(a, "first", "a", "last"), Target: "x"}, controller.WaitFrame{Frame: 6, Target: "y"}))
		if depth < 2 && a.chance(5) {
			step = pick[controller.Step](a, a.steps(depth+1), controller.Parallel{Steps: a.steps(depth + 1), Join: pick(a, controller.JoinAny, controller.JoinAll)})
		}
		steps = append(steps, step)
	}
	return steps
}

func (a author) responses(mayCut bool) (all []controller.Response) {
	for range a.IntN(4) {
		to := controller.To{State: a.state(), Force: a.chance(3), Return: a.chance(3), KeepStack: a.chance(3)}
		r := controller.Response{Event: a.event(), Target: to, Exclusive: a.chance(6)}
		if a.chance(3) {
			r.When = []controller.Test{pick(a, controller.Test{Parameter: "p", Op: ">", Value: 0.5},
				controller.Test{Window: "cancel"}, controller.Test{Machine: "m0", State: a.state()})}
		}
		switch a.IntN(7) {
		case 0, 1:
			if r.Target, r.OnActive.Keep = a.steps(0), !mayCut || a.chance(2); !r.OnActive.Keep {
				r.OnActive.FadeOut = a.time()
			}
		case 2:
			r.Target, r.Enqueue = pick[controller.Target](a, a.steps(0), to, controller.Pop{}), true
		case 3:
			r.Target = pick[controller.Target](a, controller.Pop{}, controller.Consume{}, controller.Ignore{})
		case 4:
			if r.When != nil {
				r.Event = ""
			}
		}
		all = append(all, r)
	}
	return all
}

func (a author) machine(name string, probed bool) controller.Machine {
	m := controller.Machine{
		Name: name, Initial: "s0", Responses: a.responses(!probed),
		Rules: []controller.Rule{{Duration: a.time(), Curve: new(anim.Ease(a.IntN(2)))}},
		// This state only makes sure that every id, marker and window exists.
		States: []controller.State{{Name: "spare", Timeline: controller.Steps{
			controller.Play{Clip: "ticks", ID: "x"}, controller.Play{Clip: "slash", ID: "y"},
		}}, {Name: "s0", Responses: a.responses(!probed), OnExit: controller.Steps{a.action()}}},
	}
	for i := 1; i < 5; i++ {
		s := controller.State{Name: fmt.Sprint("s", i), Timeline: a.steps(0), Responses: a.responses(!probed)}
		if i < 3 {
			s.Parent = "s0"
		}
		if a.chance(2) {
			s.Next = a.state()
		}
		if a.chance(4) {
			s.OnEnter, s.OnBlended = controller.Steps{a.action()}, controller.Steps{a.action()}
		}
		if probed {
			a.probes[s.Name] = controller.Play{
				Clip: "ticks", ID: "probe", Repeat: a.IntN(4), SpeedRatio: new(pick(a, 1, -1, 0.75, -3, 7)), CompletionFadeOut: a.time(),
			}
			s.Timeline = append(controller.Steps{a.probes[s.Name]}, s.Timeline...)
		}
		m.States = append(m.States, s)
	}
	if !probed {
		m.Rules[0].Sync = pick(a, nil, &controller.Sync{Follow: a.chance(2)})
	}
	return m
}

func (a author) spec() controller.Spec {
	return controller.Spec{
		Parameters: []controller.Parameter{{Name: "p", Default: 1}},
		Blends: []controller.Blend{{Name: "move", Parameters: []string{"p"}, Children: []controller.Child{
			{Clip: "pose", At: []float64{-1}}, {Clip: "slash", At: []float64{0}}, {Clip: "sprint", At: []float64{2}},
		}}},
		Machines:   []controller.Machine{a.machine("m0", false), a.machine("m1", true)},
		Capacities: controller.Capacities{Playbacks: 64, SideFlows: 2, Queue: 2, Stack: 2, Mailbox: 3},
	}
}

// input is a call at a time. It may be refused, alike in every run.
type input struct {
	at   time.Duration
	call func(*controller.Controller) error
}

func (a author) inputs() (all []input) {
	type c = *controller.Controller
	for at := time.Duration(0); len(all) < 30; at += pick(a, 0, a.time(), time.Duration(a.Int64N(int64(300*ms)))) {
		event, state, id := a.event(), pick(a, "m0/", "m1/")+a.state(), pick(a, "m0/x", "m1/y")
		span, x, flag := a.time(), a.Float64()*4-2, a.chance(2)
		dispatch := func(c c) error { _, err := c.Dispatch(event); return err }
		all = append(all, input{at, pick(a, dispatch, dispatch, dispatch,
			func(c c) error { return c.Post(event, span-shortestFade) },
			func(c c) error { return c.Set("p", x) },
			func(c c) error { return c.Change(controller.To{State: state, Return: flag}) },
			pick(a,
				func(c c) error { return c.Playback(id).Seek(2*span, flag) },
				func(c c) error { return c.Playback(id).SetSpeed(x) },
				func(c c) error { return c.Playback(id).Pause() },
				func(c c) error { return c.Freeze(0, flag) },
				func(c c) error { return c.Stop(span) },
				func(c c) error { return c.Start() }))})
	}
	return all
}
