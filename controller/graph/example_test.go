package graph_test

import (
	"fmt"
	"testing/fstest"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/controller/graph"
)

func Example() {
	files := fstest.MapFS{
		"robot.yaml": {Data: []byte("{model: builtin:mannequin, graph: system.yaml}")},
		"system.yaml": {Data: []byte(`
initial_state: my.robot/limp
default_transition: wake
transition_profiles:
  wake: {type: entry_gain_ramp, duration: 1}`)},
		"mods/robot/mod.yaml": {Data: []byte(`
id: my.robot
events: {power: {slot: button, value: 1}}
states:
  limp: {factory: crouch, params: {depth: 0.25}, gains: {kp: 0}}
  stand: {clip: Idle, gains: {kp: 80}}
routes: [{from: limp, event: power, to: stand}]`)},
	}
	crouch := func(s *graph.Setup) (graph.Behavior, error) {
		depth := s.Float("depth", 0.1)
		hips, err := s.Model.Skeleton.Find("hips")
		return graph.Code[struct{}]{Entry: func(f graph.Frame) {
			local := f.Pose.Local(hips)
			local.Translation[1] -= float32(depth)
			f.Pose.SetLocal(hips, local)
		}}, err
	}
	def, err := poise.LoadWith("robot.yaml", poise.LoadOptions{
		Files: files, GraphHost: graph.Host{Factories: map[string]graph.Factory{"crouch": crouch}},
	})
	check(err)

	robot, stepper := def.New(0), poise.Stepper{Rate: 4}
	g := robot.Graph()
	check(g.SetSlot("button", 1))
	for range 4 {
		check(robot.Tick(stepper.Next()))
		fmt.Println(robot.Now().Round(time.Millisecond), g.State().Name, g.Gains().Kp[0])
	}
	// Output:
	// 250ms my.robot/limp 20
	// 500ms my.robot/limp 40
	// 750ms my.robot/limp 60
	// 1s my.robot/stand 80
}
