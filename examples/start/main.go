// Command start is the program of docs/getting-started.md. Run it in its folder.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/layers"
)

func main() {
	def, err := poise.Load("hero.character.yaml")
	check(err)
	hero := def.New(1) // The seed decides every random choice.
	check(hero.SetDialogue(layers.Speaking))
	_, err = hero.MoveTo([]mgl32.Vec3{{0, 0, 2}}, layers.MoveOptions{})
	check(err)

	presenter := poise.NewPresenter(hero)
	var joints []mgl32.Mat4
	for stepper := (poise.Stepper{Rate: 60}); stepper.Now() < 6*time.Second; {
		check(hero.Tick(stepper.Next()))
		joints = presenter.Pose().Matrices(joints) // Draw these at hero.Root().Matrix().
		for _, e := range hero.Events() {
			if e.Type == layers.EventArrived {
				fmt.Printf("arrived at %.1f\n", hero.Root().Position)
			}
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
