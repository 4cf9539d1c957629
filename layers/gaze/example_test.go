package gaze_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/gaze"
)

func Example() {
	c := poise.Guide().New(1)
	_ = c.SetPartner(mgl32.Vec3{0, 1.7, 2})
	_ = c.SetDialogue(layers.Speaking)
	_ = feature.Give(c, gaze.At{LookAt: mgl32.Vec3{-2, 2, 1}, Hold: 1500 * time.Millisecond})

	layer, _ := feature.LayerOf[*gaze.Layer](c)
	for range 2 {
		_ = c.Tick(time.Second)
		fmt.Println(layer.Target())
	}
	// Output:
	// [-2 2 1] command
	// [0 1.7 2] partner
}
