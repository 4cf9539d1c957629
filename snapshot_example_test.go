package poise_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

// A peer learns late that the other player waved at tick 3, and simulates again.
func ExampleCharacter_Restore() {
	c, stepper := poise.Mannequin().New(1), poise.Stepper{Rate: 60}
	waved := map[int64]bool{}
	input := func(tick int64) {
		if waved[tick] {
			_, _ = c.Play("wave", layers.PlayOptions{})
		}
	}
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}

	var saved [8]poise.Snapshot
	step := func() {
		check(c.Save(&saved[stepper.Tick%8])) // Allocates only the first time.
		input(stepper.Tick)
		check(c.Tick(stepper.Next()))
	}
	rollBack := func(to int64) {
		present := stepper.Tick
		check(c.Restore(&saved[to%8]))
		for stepper.Tick = to; stepper.Tick < present; { // The stepper goes back too.
			step()
		}
	}

	for range 6 {
		step()
	}
	fmt.Println(c.Now(), c.Phase(c.Action()))
	waved[3] = true
	rollBack(3)
	fmt.Println(c.Now(), c.Phase(c.Action()))
	// Output:
	// 100ms over
	// 100ms main
}

func ExampleFrame_World() {
	def := poise.Mannequin()
	c, head := def.New(1), def.Model().Humanoid.Joint(anim.Head)
	_, _ = c.MoveTo([]mgl32.Vec3{{0, 0, 4}}, layers.MoveOptions{})
	const shotAt = 0
	var boxes []mgl32.Mat4

	var history [64]poise.Frame
	for tick := range 60 {
		_ = c.Tick(time.Second / 50)
		c.Keep(&history[tick%64])
	}
	scratch := anim.NewPose(def.Model().Skeleton)
	boxes = history[shotAt%64].World(boxes, scratch, head)

	fmt.Println("the head was behind where the character is now:", boxes[0].Col(3).Z() < c.Root().Position.Z()-0.5)
	// Output: the head was behind where the character is now: true
}
