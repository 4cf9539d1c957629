// Command ebiten shows a character in an Ebitengine window. Click to walk; the
// window lists the keys.
//
//	go run . [-rate 20] [CHARACTER_FILE]
//
// game.go is what an engine needs of poise: a fixed tick, a pose interpolated
// for drawing, and a prop in a hand. controls.go gives the commands. The rest
// draws in 3D with an engine made for 2D.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller"
)

// The window's size.
const width, height = 960, 640

func main() {
	rate := flag.Int("rate", 20, "ticks a second")
	shots := flag.String("shots", ".", "the `folder` for screenshots")
	flag.Parse()
	if err := run(flag.Args(), *rate, *shots); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string, rate int, shots string) error {
	switch {
	case len(args) > 1:
		return errors.New("give at most one character file, after any flags")
	case rate < 1 || rate > 1000:
		return errors.New("the rate must be from 1 to 1000")
	}

	def, err := define(args)
	if err != nil {
		return err
	}
	if len(def.Model().Meshes) == 0 {
		return fmt.Errorf("%s: the model has no mesh to show", args[0])
	}

	g, err := newGame(def, rate, shots)
	if err != nil {
		return err
	}
	ebiten.SetWindowTitle("poise")
	ebiten.SetWindowSize(width, height)
	ebiten.SetTPS(ebiten.SyncWithFPS) // The game keeps its own fixed tick.
	return ebiten.RunGame(g)
}

// define loads a character file with its meshes, or gives the mannequin a controller.
func define(args []string) (*poise.Definition, error) {
	if len(args) > 0 {
		return poise.LoadWith(args[0], poise.LoadOptions{Model: clips.Options{Meshes: true}})
	}

	spec := poise.MannequinSpec()
	spec.Controller = &controller.Spec{Machines: []controller.Machine{{
		Name:    "watch",
		Mask:    "upper",
		Initial: "calm",
		Rules:   []controller.Rule{{Duration: 300 * time.Millisecond}},
		States: []controller.State{
			{Name: "calm"},
			{Name: "alert", Timeline: controller.Steps{controller.Play{Clip: "LookAround", Repeat: 1}}, Next: "calm"},
			{Name: "puzzled", Timeline: controller.Steps{controller.Play{Clip: "Think"}}},
		},
		Responses: []controller.Response{
			{Event: "noise", Target: controller.To{State: "alert"}},
			{Event: "puzzle", Target: controller.To{State: "puzzled"}},
			{Event: "relax", Target: controller.To{State: "calm"}},
		},
	}}}
	return poise.Define(spec)
}
