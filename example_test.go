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
	c := poise.Mannequin().New(1) // poise.Load reads a character of your own.
	_ = c.SetDialogue(layers.Speaking)
	_, _ = c.MoveTo([]mgl32.Vec3{{0, 0, 4}}, layers.MoveOptions{})
	var joints []mgl32.Mat4
	for stepper := (poise.Stepper{Rate: 60}); stepper.Now() < 5*time.Second; {
		_ = c.Tick(stepper.Next())
		joints = c.Pose().Matrices(joints) // In model space: world = root × model.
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

func ExampleLoad() {
	def, err := poise.Load("examples/start/hero.character.yaml")
	if err != nil {
		log.Fatal(err) // Every problem, with its file and line.
	}
	for _, f := range def.Features()[:2] {
		fmt.Println(f.Name, f.Status)
	}
	// Output:
	// idle working
	// walk working
}

func ExampleDefinition_NewCrowd() {
	def := poise.Mannequin()
	upload := func(_, _ []mgl32.Mat4) {}

	crowd, err := def.NewCrowd(poise.CrowdOptions{Capacity: 100, Threads: 2, Skin: &def.Model().Skins[0]})
	if err != nil {
		log.Fatal(err)
	}
	defer crowd.Close()

	m, _ := crowd.Add(1)
	_, _ = crowd.Character(m).MoveTo([]mgl32.Vec3{{0, 0, 1}}, layers.MoveOptions{})

	for stepper := (poise.Stepper{Rate: 60}); stepper.Now() < 3*time.Second; {
		_ = crowd.Tick(stepper.Next())
		upload(crowd.Matrices(), crowd.Roots())
		for m, e := range crowd.Events() {
			if e.Type == layers.EventArrived {
				fmt.Println("member", m.Index(), "arrived")
			}
		}
	}
	// Output: member 0 arrived
}
