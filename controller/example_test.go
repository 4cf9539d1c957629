package controller_test

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller"
)

// The examples play the clips of library(), which is a rig of three joints. A
// program would use clips.NewLibrary on a model from clips.Load.

// start makes a controller in the first of some states.
func start(states ...controller.State) *controller.Controller {
	c := controller.New(must(controller.Compile(controller.Spec{States: states}, library())), controller.Options{})
	check(c.SetState(states[0].Name))
	return c
}

// after ticks once and prints what is playing.
func after(c *controller.Controller, dt time.Duration) {
	check(c.Tick(dt))
	fmt.Print(c.Now(), " ", c.State(0), ":")
	for _, s := range c.Samples(nil, 0) {
		fmt.Printf(" %s at %v × %.2f", s.Clip, s.Time, s.Weight)
	}
	fmt.Println()
}

func show(n controller.Notification) { fmt.Println(n.Time, n.Kind, n.Name) }

func Example() {
	def, err := controller.Compile(controller.Spec{
		Initial: "idle",
		States:  []controller.State{{Name: "idle", Timeline: controller.Steps{controller.Play{Clip: "idle"}}}},
	}, library())
	check(err)

	c := controller.New(def, controller.Options{})
	c.On(controller.KindLoop, show)
	check(c.Start())
	after(c, 2500*ms)
	// Output:
	// 1s loop idle
	// 2s loop idle
	// 2.5s idle: idle at 500ms × 1.00
}

func Example_events() {
	c := start(controller.State{
		Name: "idle", Transition: 200 * ms,
		Timeline:  controller.Steps{controller.Play{Clip: "idle"}},
		Responses: []controller.Response{{Event: "move", Target: controller.To{State: "run"}}},
	}, controller.State{
		Name: "run", Transition: 200 * ms,
		Timeline:  controller.Steps{controller.Play{Clip: "run"}},
		Responses: []controller.Response{{Event: "stopMove", Target: controller.To{State: "idle"}}},
	})
	after(c, 500*ms)
	fmt.Println(c.Dispatch("move"))
	after(c, 100*ms)
	fmt.Println(c.Dispatch("stopMove"))
	after(c, 100*ms)
	// Output:
	// 500ms idle: idle at 500ms × 1.00
	// transition <nil>
	// 600ms run: idle at 600ms × 0.50 run at 100ms × 0.50
	// transition <nil>
	// 700ms idle: idle at 700ms × 0.25 run at 200ms × 0.25 idle at 100ms × 0.50
}

func Example_returning() {
	c := start(controller.State{
		Name:     "run",
		Timeline: controller.Steps{controller.Play{Clip: "run"}},
		Responses: []controller.Response{{
			Event:    "attack",
			Target:   controller.To{State: "attack", Return: true, ReturnTransition: 150 * ms},
			OnActive: controller.OnActive{FadeOut: 120 * ms},
		}},
	}, controller.State{
		Name: "attack", Transition: 120 * ms,
		Timeline: controller.Steps{controller.Play{Clip: "attack", Repeat: 1, Wait: true}},
	})
	must(c.Dispatch("attack"))
	after(c, 60*ms)
	after(c, 815*ms)
	// Output:
	// 60ms attack: run at 60ms × 0.50 attack at 60ms × 0.50
	// 875ms run: attack at 800ms × 0.50 run at 75ms × 0.50
}

func Example_parallel() {
	c := start(controller.State{
		Name: "intro",
		Timeline: controller.Steps{
			controller.Parallel{Steps: controller.Steps{
				controller.Play{Clip: "rotate", Repeat: 1, Wait: true},
				controller.Steps{controller.Wait(400 * ms), controller.Play{Clip: "wave", Repeat: 1, Wait: true}},
			}},
			controller.Emit{Event: "intro-finished"},
		},
	}, controller.State{
		Name: "idle", Transition: 200 * ms,
		Timeline: controller.Steps{controller.Play{Clip: "idle"}},
	})
	c.On(controller.KindEmit, show)
	c.On(controller.KindStateComplete, func(controller.Notification) { check(c.SetState("idle")) })
	after(c, time.Second)
	after(c, 1100*ms)
	// Output:
	// 1s intro: rotate at 1s × 1.00 wave at 600ms × 1.00
	// 2s emit intro-finished
	// 2.1s idle: rotate at 2s × 0.50 idle at 100ms × 0.50
}

func Example_markers() {
	c := start(controller.State{
		Name:     "idle",
		Timeline: controller.Steps{controller.Play{Clip: "idle"}},
		Responses: []controller.Response{{Event: "attack", Target: controller.Steps{
			controller.Play{Clip: "attack", Repeat: 1, FadeIn: 80 * ms},
			controller.WaitMarker{Marker: "hit"},
			controller.Emit{Event: "attack-hit"},
			controller.WaitMarker{Marker: "end"},
			controller.Play{Clip: "idle"},
		}}},
	})
	c.On(controller.KindEmit, show)
	must(c.Dispatch("attack"))
	after(c, time.Second)
	// Output:
	// 300ms emit attack-hit
	// 1s idle: idle at 200ms × 1.00
}

func Example_keepAndEnqueue() {
	c := start(controller.State{
		Name:     "introWalk",
		Timeline: controller.Steps{controller.Play{Clip: "walk", Repeat: 1, Wait: true}},
		Responses: []controller.Response{
			{Event: "flinch", OnActive: controller.OnActive{Keep: true}, Target: controller.Steps{
				controller.Play{Clip: "flinch", Repeat: 1, FadeIn: 50 * ms, Wait: true},
			}},
			{Event: "queueAttack", Enqueue: true, Target: controller.Steps{
				controller.Play{Clip: "attack", Repeat: 1, Wait: true},
			}},
		},
	})
	fmt.Println(must(c.Dispatch("flinch")), must(c.Dispatch("queueAttack")))
	after(c, 200*ms)
	after(c, time.Second)
	// Output:
	// steps enqueue
	// 200ms introWalk: walk at 200ms × 1.00 flinch at 200ms × 1.00
	// 1.2s introWalk: attack at 200ms × 1.00
}

func ExampleSync() {
	c := start(controller.State{Name: "layeredRun", Timeline: controller.Steps{
		controller.Play{Clip: "run_lower", ID: "lowerLoop"},
		controller.Play{Clip: "pistol_upper", Sync: &controller.Sync{Target: "lowerLoop", Follow: true}},
	}})
	after(c, 500*ms)
	// Output:
	// 500ms layeredRun: run_lower at 500ms × 1.00 pistol_upper at 1s × 1.00
}

func Example_halfBody() {
	inStep := &controller.Sync{Target: "lowerLoop", Mode: controller.SyncTime}
	c := start(controller.State{
		Name: "layeredRun",
		Timeline: controller.Steps{
			controller.Play{Clip: "run_lower", ID: "lowerLoop"},
			controller.Play{Clip: "run_upper", ID: "upperLoop", Sync: inStep},
		},
		Responses: []controller.Response{{Event: "shoot", OnActive: controller.OnActive{Keep: true}, Target: controller.Steps{
			controller.Stop{Target: "upperLoop", FadeOut: 80 * ms},
			controller.Parallel{Steps: controller.Steps{
				controller.Play{Clip: "shoot_upper", Repeat: 1, FadeIn: 80 * ms, Wait: true},
				controller.Steps{controller.Wait(350 * ms), controller.Emit{Event: "shoot-fire"}},
			}},
			controller.Play{Clip: "run_upper", ID: "upperLoop", FadeIn: 120 * ms, Sync: inStep},
		}}},
	})
	c.On(controller.KindEmit, show)
	must(c.Dispatch("shoot"))
	after(c, 660*ms)
	// Output:
	// 350ms emit shoot-fire
	// 660ms layeredRun: run_lower at 660ms × 1.00 shoot_upper at 600ms × 0.50 run_upper at 660ms × 0.50
}

// This builds a clip from keys, and poses a rig with nothing but an arbiter.
func ExampleController_Request() {
	lib := library()
	skeleton := lib.Rig().Skeleton()
	root := must(skeleton.Find("root"))
	check(lib.AddClip(must(anim.Bake(skeleton, anim.Animation{Name: "spin", Channels: []anim.Channel{
		anim.EulerKeys(root, []anim.Key[mgl32.Vec3]{{}, {Time: 2 * time.Second, Value: mgl32.Vec3{0, 2 * math.Pi, 0}}}),
	}}))))
	def := must(controller.Compile(controller.Spec{
		Initial: "intro",
		States:  []controller.State{{Name: "intro", Timeline: controller.Steps{controller.Play{Clip: "spin"}}}},
	}, lib))

	c := controller.New(def, controller.Options{})
	a := must(arbiter.New(lib.Rig(), def.Ports(), def.Capacity()))
	check(c.Claim(a))
	check(c.Start())

	check(c.Tick(time.Second))
	a.Begin()
	c.Request()
	pose := anim.NewPose(skeleton)
	pose.Evaluate(lib.Rig(), a.Resolve())

	fmt.Printf("turned %.0f°\n", 2*math.Acos(math.Abs(float64(pose.Local(root).Rotation.W)))*180/math.Pi)
	// Output:
	// turned 180°
}

func ExampleEachTick() {
	type charge struct{ Held time.Duration }
	c := start(controller.State{
		Name: "duck",
		Hook: controller.EachTick(func(t controller.Tick, data *charge) {
			if data.Held += t.Delta; data.Held >= time.Second {
				check(t.Controller.SetState("blast"))
			}
		}),
	}, controller.State{Name: "blast", Timeline: controller.Steps{controller.Play{Clip: "attack"}}})
	after(c, 500*ms)
	after(c, 500*ms)
	// Output:
	// 500ms duck:
	// 1s blast: attack at 0s × 1.00
}
