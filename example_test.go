package poise_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/layers"
)

func Example() {
	c := poise.Mannequin().New(1) // Or poise.Load("guide.character.yaml").
	_ = c.SetDialogue(layers.Speaking)
	_, _ = c.MoveTo([]mgl32.Vec3{{0, 0, 4}}, layers.MoveOptions{})

	var joints []mgl32.Mat4
	for stepper := (poise.Stepper{Rate: 60}); stepper.Now() < 5*time.Second; {
		_ = c.Tick(stepper.Next())
		joints = c.Pose().Matrices(joints) // Draw these at c.Root().Matrix().
	}
	fmt.Printf("%d joints at %.2f\n", len(joints), c.Root().Position)
	// Output: 35 joints at [0.00 0.00 4.00]
}

func ExampleCharacter_Save() {
	c := poise.Mannequin().New(1)
	var before poise.Snapshot
	if err := c.Save(&before); err != nil {
		log.Fatal(err)
	}
	sit, _ := c.Play("sit", layers.PlayOptions{})
	_ = c.Tick(3 * time.Second)
	fmt.Println(c.Now(), c.Phase(sit))

	if err := c.Restore(&before); err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Now(), c.Phase(sit))
	// Output:
	// 3s main
	// 0s over
}
