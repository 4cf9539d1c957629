// Command fighter runs a short fight on a controller and prints what happens.
//
// It shows a blend space for moving, an attack with a hit marker and a cancel
// window, a combo whose input is buffered, and a second machine on the upper
// body. It uses the mannequin, or the KayKit knight if given its path:
//
//	go run ./examples/fighter [Knight.glb]
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	ctl "github.com/poise/poise/controller"
	"github.com/poise/poise/layers"
)

const ms = time.Millisecond

// moves names a model's clips.
type moves struct {
	idle, walk, run, guard string
	opener, finisher       string
	walkSpeed, runSpeed    float64
	attackSpeed            float64
	hits                   [2]time.Duration // Into the opener and the finisher.
}

var (
	// The mannequin has no weapon, so it jabs: its pointing clips, played fast.
	mannequin = moves{
		idle:        "Idle",
		walk:        "Walk",
		run:         "Jog",
		guard:       "Think",
		opener:      "PointRight",
		finisher:    "PointLeft",
		walkSpeed:   1.3,
		runSpeed:    2.8,
		attackSpeed: 2,
		hits:        [2]time.Duration{500 * ms, 500 * ms},
	}
	knight = moves{
		idle:        "Idle",
		walk:        "Walking_A",
		run:         "Running_A",
		guard:       "Blocking",
		opener:      "1H_Melee_Attack_Slice_Diagonal",
		finisher:    "1H_Melee_Attack_Chop",
		walkSpeed:   0.7,
		runSpeed:    4.5,
		attackSpeed: 1,
		hits:        [2]time.Duration{400 * ms, 600 * ms},
	}
)

func (m moves) controller() *ctl.Spec {
	attack := func(clip string) ctl.Steps {
		return ctl.Steps{
			ctl.Play{Clip: clip, Repeat: 1, SpeedRatio: &m.attackSpeed},
			ctl.WaitMarker{Marker: "hit"},
			ctl.Emit{Event: "hit"},
		}
	}

	return &ctl.Spec{
		Parameters: []ctl.Parameter{{Name: "speed"}},
		Blends: []ctl.Blend{{
			Name:       "gait",
			Parameters: []string{"speed"},
			Children: []ctl.Child{
				{Clip: m.idle, At: []float64{0}},
				{Clip: m.walk, At: []float64{m.walkSpeed}},
				{Clip: m.run, At: []float64{m.runSpeed}},
			},
		}},
		Machines: []ctl.Machine{{
			Name:    "body",
			Initial: "move",
			Mask:    "full",
			Rules:   []ctl.Rule{{Duration: 150 * ms, Curve: new(anim.EaseSmoothstep)}},
			States: []ctl.State{{
				Name:      "move",
				Timeline:  ctl.Steps{ctl.Play{Blend: "gait"}},
				Responses: []ctl.Response{{Event: "attack", Target: ctl.To{State: "opener", Return: true}}},
			}, {
				Name:     "opener",
				Timeline: attack(m.opener),
				Responses: []ctl.Response{{
					Event:  "attack",
					When:   []ctl.Test{{Window: "cancel"}},
					Target: ctl.To{State: "finisher", KeepStack: true},
				}},
			}, {
				Name:     "finisher",
				Timeline: attack(m.finisher),
			}},
		}, {
			Name:    "upper",
			Initial: "free",
			Mask:    "upper",
			Rules:   []ctl.Rule{{Duration: 200 * ms}},
			States: []ctl.State{
				{Name: "free", Responses: []ctl.Response{{Event: "guard", Target: ctl.To{State: "guard"}}}},
				{
					Name:      "guard",
					Timeline:  ctl.Steps{ctl.Play{Clip: m.guard}},
					Responses: []ctl.Response{{Event: "relax", Target: ctl.To{State: "free"}}},
				},
			},
		}},
	}
}

func (m moves) define(model *clips.Model) (*poise.Definition, error) {
	return poise.Define(poise.Spec{
		Model:      model,
		Controller: m.controller(),
		Markers: map[string][]anim.Marker{
			m.opener:   {{Name: "hit", Time: m.hits[0]}, {Name: "cancel", Time: m.hits[0] + 100*ms, Duration: 300 * ms}},
			m.finisher: {{Name: "hit", Time: m.hits[1]}},
		},
	})
}

// input stands in for a player: run up behind a guard, stop, and strike twice.
// The second press comes too early, so it waits for the cancel window.
func (m moves) input(c *ctl.Controller, tick int64) error {
	var err error
	switch tick {
	case 60:
		_, err = c.Dispatch("guard")
	case 150:
		_, err = c.Dispatch("relax")
	case 200, 205:
		err = c.Post("attack", 600*ms)
	}
	if err != nil {
		return err
	}

	// The speed rises over the first second, and falls over the one that ends at tick 190.
	sixtieths := max(min(tick, 60, 190-tick), 0)
	return c.Set("speed", m.runSpeed*float64(sixtieths)/60)
}

// fight plays six seconds, calling show after each tick.
func fight(m moves, model *clips.Model, show func(c *poise.Character)) error {
	def, err := m.define(model)
	if err != nil {
		return err
	}

	c := def.New(0)
	stepper := poise.Stepper{Rate: 60}
	for stepper.Tick < 360 {
		if err := m.input(c.Controller(), stepper.Tick); err != nil {
			return err
		}
		if err := c.Tick(stepper.Next()); err != nil {
			return err
		}
		show(c)
	}
	return nil
}

func run(out io.Writer, args []string) (err error) {
	m := mannequin
	model := poise.MannequinSpec().Model
	if len(args) > 0 {
		m = knight
		if model, err = clips.Load(args[0], clips.Options{}); err != nil {
			return err
		}
	}

	return fight(m, model, func(c *poise.Character) {
		for _, e := range c.Events() {
			if e.Type == layers.EventStateChange || e.Type == layers.EventEmit {
				fmt.Fprintf(out, "%.3f %s: %s %s\n", e.Time.Seconds(), e.Port, e.Type, e.Name)
			}
		}
	})
}

func main() {
	if err := run(os.Stdout, os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}
