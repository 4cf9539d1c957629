package graph_test

import (
	"fmt"
	"testing/fstest"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/layers"
)

const folder = "../../examples/mods/"

func Example() {
	def, err := poise.Load(folder + "robot.character.yaml")
	check(err)
	robot, stepper := def.New(0), poise.Stepper{Rate: 5}
	g := robot.Graph()
	for _, stick := range []int32{0, 1, 1} {
		check(g.SetSlot("stick", stick))
		check(robot.Tick(stepper.Next()))
		fmt.Printf("%s, kp %.0f\n", g.State().Name, g.Gains().Kp[0]) // Drive the joints towards robot.Pose().
	}
	// Output:
	// com.example.base/stand, kp 80
	// com.example.base/stand, kp 110
	// com.example.base/walk, kp 120
}

func ExampleLoad() {
	system, err := graph.Load(folder+"system.yaml", graph.LoadOptions{})
	check(err)
	for _, s := range system.States()[:3] {
		fmt.Println(s.Manifest.Index, s.Manifest.Label, s.Name)
	}
	fmt.Println(system.Slots())
	// Output:
	// 0 Stand com.example.base/stand
	// 1 Walk com.example.base/walk
	// 2 rise com.example.base/rise
	// [stick button_a risen button_b waved]
}

func ExampleCheck() {
	files := fstest.MapFS{
		"system.yaml":         {Data: []byte("{initial_state: my.robot/stand, default_transition: cut, transition_profiles: {cut: {type: instant}}}")},
		"mods/robot/mod.yaml": {Data: []byte("id: my.robot\nevents: {go: stick}\nstates: {stand: , walk: }\nroutes: [{from: stand, event: go, to: wlak}]")},
	}
	for _, d := range graph.Check("system.yaml", graph.LoadOptions{Files: files}) {
		fmt.Println(d)
	}
	// Output:
	// mods/robot/mod.yaml:4: error: routes[0].to: unknown state "my.robot/wlak"; the closest is "my.robot/walk"
}

func ExampleCode() {
	crouch := func(s *graph.Setup) (graph.Behavior, error) {
		speed := s.Float("speed", 0.1) // From the state's params.
		hips, err := s.Model.Skeleton.Find("hips")
		return graph.Code[float64]{
			Entry:   func(graph.Frame) {}, // The rest pose.
			Running: true,
			Update: func(t graph.Tick, depth *float64, f graph.Frame) {
				*depth = min(*depth+float64(speed*t.Delta.Seconds()), 0.3)
				local := f.Pose.Local(hips)
				local.Translation[1] -= float32(*depth)
				f.Pose.SetLocal(hips, local)
			},
		}, err
	}
	host := graph.Host{Factories: map[string]graph.Factory{"crouch": crouch}}

	def, err := poise.LoadWith("robot.yaml", poise.LoadOptions{GraphHost: host, Files: fstest.MapFS{
		"robot.yaml":          {Data: []byte("{model: builtin:mannequin, graph: system.yaml}")},
		"system.yaml":         {Data: []byte("{initial_state: my.robot/low, default_transition: cut, transition_profiles: {cut: {type: instant}}}")},
		"mods/robot/mod.yaml": {Data: []byte("{id: my.robot, states: {low: {factory: crouch, params: {speed: 0.2}}}}")},
	}})
	check(err)
	robot, hips := def.New(0), must(def.Model().Skeleton.Find("hips"))
	standing := robot.Pose().Local(hips).Translation[1]
	for range 2 {
		check(robot.Tick(time.Second))
		fmt.Printf("%.2f m down\n", standing-robot.Pose().Local(hips).Translation[1])
	}
	// Output:
	// 0.20 m down
	// 0.30 m down
}

// A graph as the only layer of a stack, without a character.
func ExampleNew() {
	system, err := graph.Load(folder+"system.yaml", graph.LoadOptions{})
	check(err)
	lib := clips.NewLibrary(poise.MannequinSpec().Model)
	def, err := graph.Compile(system, lib, graph.Host{}, controller.Options{})
	check(err)
	body, err := layers.Compile(lib, nil, nil)
	check(err)

	g := graph.New(def)
	stack, err := layers.NewStack(body, 0, g.Layer())
	check(err)
	check(g.Fire("com.example.base/sit"))
	check(stack.Tick(time.Second))
	fmt.Println(g.State().Manifest.Label, stack.Ports())
	// Output: Sit [graph]
}
