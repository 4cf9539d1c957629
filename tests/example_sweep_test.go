package tests

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
)

func Example_sweep() {
	def := poise.Mannequin()
	c := def.New(1)
	tip, err := def.Socket("rightHand")
	if err != nil {
		log.Fatal(err)
	}

	var earlier, later, between poise.Frame
	var world []mgl32.Mat4
	scratch := anim.NewPose(def.Rig().Skeleton())

	c.Keep(&earlier)
	if err := c.Tick(20 * time.Millisecond); err != nil {
		log.Fatal(err)
	}
	c.Keep(&later)

	for t := earlier.Time(); t < later.Time(); t += 5 * time.Millisecond {
		between.Between(&earlier, &later, t)
		world = between.Sockets(world, scratch, tip)
		fmt.Printf("%v: %.1f\n", t, world[0].Col(3).Y())
	}
	// Output:
	// 0s: 0.9
	// 5ms: 0.9
	// 10ms: 0.9
	// 15ms: 0.9
}
